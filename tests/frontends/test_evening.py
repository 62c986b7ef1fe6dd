"""A whole evening over HTTP, with every kind of page open."""

import pytest

from cli.web.app import ASSETS
from cli.web.form_commands import _COMMANDS
from cli.web.pages import PAGES
from tests.support.evening.actions import ACTIONS
from tests.support.evening.evening import an_evening
from tests.support.evening.over_http import Guests
from tests.support.evening.tabs import open_tabs
from tests.support.reached import TIMES

LONGEST = 400
"""The evening ends as soon as it has reached every case, or else after this many tries."""
LEAST = dict.fromkeys(ACTIONS, 1) | {
    "actions": 200,
    "previewed": 40,
    "chose a way": 1,
    "went back": 2,
    "refused": 3,
    "sent twice at once": 10,
    "resent at once": 8,
    "resent later": 8,
    "other play with a spent id": 5,
}


@pytest.mark.posix
@pytest.mark.parametrize("seed", range(TIMES))
@pytest.mark.long
def test_nothing_hangs_and_every_action_is_stored_once(moth, seed):
    with an_evening(moth, seed) as evening:
        guests = Guests(evening)
        with open_tabs(evening.guests) as tabs:
            for _ in range(LONGEST):
                guests.act()
                tabs.check()
                if not evening.reached.too_rare(LEAST):
                    break
            tabs.await_news_of(evening.campaign.history().head)
        evening.reached.must_include(LEAST, times=1)
        unopened = {*PAGES, *ASSETS, "live", "news"} - set(tabs.fetched)
        assert not unopened, "These pages need an entry in TABS."
        unsent = {*_COMMANDS, *guests.offered} - guests.taken
        assert not unsent, "These forms need an entry in ACTIONS."
        assert moth.json("audit")["intact"]
