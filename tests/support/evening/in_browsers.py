"""Guests who fill in the pages' forms in real browsers, by keyboard or with the buttons."""

from playwright.sync_api import expect

from tests.support.browsing import DESK, PHONE, next_page
from tests.support.evening.actions import ACTIONS
from tests.support.evening.filling import fill
from tests.support.evening.forms import TICKS, find, forms_in
from tests.support.evening.places import GM
from tests.support.evening.tabs import ask
from tests.support.serving import Page

KEYBOARD = "keyboard"
BUTTONS = "buttons"
_CLOSED_DRAWERS = "details:not([open]):has(form#{}) > summary"
_FIELDS = "input:not([type=hidden]), select, textarea"


class Browsers:
    def __init__(self, evening, visit):
        self._evening = evening
        self.pages = {
            seat: visit(guest, DESK if seat == GM else PHONE)
            for seat, guest in evening.guests.items()
        }

    def play(self, name, way, times=1):
        """Play an action, again and again on one page if `times` says so. None may be refused."""
        evening, action = self._evening, ACTIONS[name]
        place = evening.chance.choice(evening.places(action))
        if action.first:
            before = evening.places(ACTIONS[action.first], place.character)
            self._play(action.first, before[0], way)
        for _ in range(times):
            self._play(name, place, way)

    def _play(self, name, place, way):
        evening, action, page = self._evening, ACTIONS[name], self.pages[place.seat]
        page.bring_to_front()  # In Firefox, Space ticks nothing in a window without the focus.
        self._go_to(place)
        form = evening.chance.choice(find(forms_in(page.content()), action.form_at(place)))
        turn = evening.turn(f"{name} ({way})", place, form)
        typed = fill(turn, action.typed)
        for drawer in page.locator(_CLOSED_DRAWERS.format(form.id)).element_handles():
            _press(drawer, way)
        if "word" in typed:
            _press(page.locator(f"#{form.id} .word summary"), way)
        for field, values in typed.items():
            _enter(page, form, field, values, way)
        with next_page(page):
            evening.reached[_send(page, form, typed, action.button, way)] += 1
        if page.locator("#preview").count():
            evening.stored_nothing()
            evening.reached["previewed"] += 1
            with next_page(page):
                _press(page.get_by_role("button", name="Store it"), way)
        answer = page.locator("#answer.refused, #answer[data-repeat]").all_inner_texts()
        assert not answer, f"{turn.words} was not carried out: {answer}"
        evening.stored_once(turn, typed, action.stores)
        evening.reached[name] += 1

    def _go_to(self, place):
        """Whoever is at a panel already stays there, and waits for the script to update it."""
        guest, page = self._evening.guests[place.seat], self.pages[place.seat]
        if page.url == guest.url + place.page and place.page.startswith("?who="):
            now = Page(ask(guest, place.page))
            stamp = next(has["data-stamp"] for _, has in now.tags if has.get("id") == "panel")
            expect(page.locator("#panel")).to_have_attribute("data-stamp", stamp)
            self._evening.reached["stayed on the page"] += 1
        else:
            page.goto(guest.url + place.page)


def _press(target, way):
    if way == KEYBOARD:
        target.press("Enter")
    else:
        target.click()


def _enter(page, form, name, values, way):
    for index, control in enumerate(form.named(name)):
        field = page.locator(f'#{form.id} [name="{name}"]').nth(index)
        if control.type in TICKS:
            if control.value not in values or control.checked:
                continue
            if way == KEYBOARD:
                field.press("Space")
            else:
                field.check()
        elif control.type == "select":
            field.select_option(values[index])
        elif control.type != "hidden" and index < len(values):
            field.fill(values[index])


def _send(page, form, typed, button, way):
    """Send the form, and say how that was done."""
    within = page.locator(f"#{form.id}")
    # Enter in a field throws no dice unless real ones are typed there.
    guarded = within.locator("[data-guard]").count() and not typed.get("dice")
    has_fields = within.locator(_FIELDS).count()
    if way == KEYBOARD and has_fields and not (guarded or button):
        within.locator(_FIELDS).last.press("Enter")
        return "Enter in a field"
    _press(within.locator(f'button[name="{button}"]' if button else "button").last, way)
    return "Enter on a button" if way == KEYBOARD else "a click on a button"
