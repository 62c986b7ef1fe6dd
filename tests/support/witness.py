"""A browser that watches the ledger from the audit page."""

from playwright.sync_api import expect

from tests.support.browsing import press, sees
from tests.support.helpers import forging

MISSING = "Play that this device saw is missing or changed"


def holds(page, receipt):
    """Waits for it, so that whatever was to be found has been."""
    expect(page.locator("#held code")).to_have_text(receipt)


def receipt_of(moth):
    return moth("receipt").strip()


def watching(moth, visit, guest):
    page = visit(guest)
    page.goto(guest.url + "audit")
    holds(page, receipt_of(moth))
    return page


def findings(page):
    return page.locator("#findings h2").all_text_contents()


def says(page, level, title):
    sees(title, page, within=f"#standing.{level} h2")


def paste(page, receipt):
    for closed in page.locator("#pasting:not([open]) summary").all():
        closed.click()
    page.locator("#receipts textarea").fill(receipt)
    press(page, "Check")


def rewrite(moth, old, new):
    with forging(moth.path) as events:
        (note,) = (each["facts"] for each in events if each["facts"].get("text") == old)
        note["text"] = new


def began_long_ago(page):
    page.evaluate("witness.change((held) => (held.since = '2020-01-01T12:00:00Z'))")


def dismiss(page, title):
    page.locator("#findings .finding", has_text=title).get_by_text("Dismiss", exact=True).click()


def agree(page, title):
    for closed in page.locator("#agreeing:not([open]) summary").all():
        closed.click()
    page.locator("#unsettled .finding", has_text=title).get_by_text("My group agreed").click()
