"""A short evening in real browsers, by keyboard and with the buttons."""

import pytest

from tests.support.evening.evening import an_evening
from tests.support.evening.in_browsers import BUTTONS, KEYBOARD, Browsers
from tests.support.evening.tabs import TABS, ask
from tests.support.reached import TIMES

EITHER = "either"
PROGRAMME = [
    # An action, the way in which it is sent, and how many times in a row.
    ("roll real dice", KEYBOARD, 3),
    ("seal", EITHER, 1),
    ("roll with a word", EITHER, 1),
    ("answer a call", BUTTONS, 1),
    ("offer", EITHER, 1),
    ("scrape through", KEYBOARD, 1),
    ("take an opportunity", EITHER, 1),
    ("note", KEYBOARD, 1),
    ("narrate", EITHER, 1),
    ("dispute", KEYBOARD, 1),
    ("uphold", BUTTONS, 1),
    ("correct wording", KEYBOARD, 1),
    ("give a roll away", BUTTONS, 1),
    ("set a house rule", KEYBOARD, 1),
    ("move a note", EITHER, 1),
    ("late note", BUTTONS, 1),
    ("throw", KEYBOARD, 1),
    ("be reborn", BUTTONS, 1),
    ("undo the latest", EITHER, 1),
    ("redo", EITHER, 1),
]
LEAST = {
    "Enter in a field": 8,
    "Enter on a button": 1,
    "a click on a button": 5,
    "previewed": 5,
    "stayed on the page": 3,
}


@pytest.mark.posix
@pytest.mark.parametrize("seed", range(TIMES))
@pytest.mark.long
def test_no_script_fails_and_every_action_is_stored_once(moth, visit, script_errors, seed):
    with an_evening(moth, seed) as evening:
        browsers = Browsers(evening, visit)
        for name, way, times in PROGRAMME:
            either = evening.chance.choice([KEYBOARD, BUTTONS])
            browsers.play(name, either if way == EITHER else way, times)
            assert not script_errors
        evening.reached.must_include(LEAST, times=1)
        (seal,) = moth.json("audit")["seals"]
        assert seal["with_word"] >= 2  # One was typed, and one drawn in answer to the call.

        for tab in {tab.kind: tab for tab in TABS}.values():
            guest = evening.guests[tab.seat]
            if 'src="table.js"' in ask(guest, tab.page).text:
                browsers.pages[tab.seat].goto(guest.url + tab.page)
        assert not script_errors
        assert not any(page.locator("#findings h2").count() for page in browsers.pages.values())
        assert moth.json("audit")["intact"]
