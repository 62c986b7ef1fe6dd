"""Rolling for Ana (@2) in a browser, and following her words."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.support.browsing import choose_move, only_in_chromium, press
from tests.support.helpers import bodies

ALARM = "#findings [role=alert]"


def words_sent_by(page):
    """A list that grows by the word of each form that the page posts."""
    only_in_chromium(page.context.browser, "read what a page posts")
    sent = []

    def note(request):
        if request.method == "POST":
            sent.append(parse_qs(request.post_data).get("word", [""])[0])

    page.on("request", note)
    return sent


def words_stored(moth):
    sides = (
        each["facts"].get(side, {}) for each in bodies(moth.path) for side in ("dice", "gm_dice")
    )
    return [side["proof"]["word"] for side in sides if "proof" in side]


def fill_roll(page, word="", dice=""):
    choose_move(page, "Tempt fate")
    form = page.locator("form[id^=roll-2]")
    form.locator("[name=what]").fill("Leapt")
    if form.locator("[name=target][type=radio]").count():
        form.locator('[name=target][value="4"]').check()
    if word:
        form.locator(".word summary").click()
        form.locator("[name=word]").fill(word)
    form.locator("[name=dice]").fill(dice)


def roll(page, **typed):
    fill_roll(page, **typed)
    press(page, "Roll")


def audit_lists(page, guest, vouched=0, doubted=0, unstored=0):
    page.goto(guest.url + "audit")
    for name, items in (("vouched", vouched), ("doubted", doubted), ("unstored", unstored)):
        expect(page.locator(f"#{name} li")).to_have_count(items)
