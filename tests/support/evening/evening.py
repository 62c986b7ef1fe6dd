"""What every evening has: a server, a seed, and an account of what was done and stored."""

import faulthandler
import json
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from random import Random
from unittest.mock import patch

from cli.web.rates import LIMITS
from ledger.campaign import Campaign
from tests.support.evening.actions import ANYTHING, NOTHING
from tests.support.evening.filling import Turn
from tests.support.evening.places import GM, OPENED_AT, OPENING
from tests.support.helpers import ROOT, bodies
from tests.support.reached import Reached
from tests.support.serving import serving


class Evening:
    def __init__(self, table, campaign, seed):
        self.guests = {GM: table.gm, **table.players}
        self.campaign = campaign
        self.chance = Random(seed)
        self.reached = Reached()
        self.diary = []
        self._events = bodies(campaign.path)
        assert len(self._events) == OPENED_AT

    def places(self, action, character=None):
        places = action.places(self.campaign.history())
        if character is None:
            return places
        return [each for each in places if each.character.number == character.number]

    def turn(self, name, place, form):
        words = f"Turn {len(self.diary) + 1:04}"
        self.diary.append(f"{words}: {name}, by {place.seat} with {form.id} on /{place.page}")
        return Turn(place, form, self.chance, words)

    def stored_nothing(self):
        new = self._new_events()
        assert not new, f"Nothing should have been stored, but this was: {new}"

    def stored_once(self, turn, typed, stores):
        """Check that the ledger has grown by this turn's events, and by no others."""
        if stores == NOTHING:
            self.stored_nothing()
            return
        new = self._new_events()
        requests = [each for each in new if "request" in each]
        assert len(requests) == 1, f"{turn.words} was stored {len(requests)} times: {new}"
        assert {each["by"] for each in new} == {turn.place.seat}, new
        if stores != ANYTHING:
            assert len({each["command"] for each in new}) == 1, f"Not one command: {new}"
            assert new[0]["type"] == stores, f"Not a {stores}: {new}"
            if [turn.words] in typed.values():
                assert turn.words in json.dumps(new), f"{turn.words} lost its words: {new}"
            for word in typed.get("word", ()):
                assert new[0]["facts"]["dice"]["proof"]["word"] == word.lower(), new
        self._events += new

    def holds_only_what_was_answered(self):
        assert bodies(self.campaign.path) == self._events

    def _new_events(self):
        with closing(sqlite3.connect(self.campaign.path)) as db:
            newer = "SELECT body FROM events WHERE number > ? ORDER BY number"
            return [json.loads(body) for (body,) in db.execute(newer, [len(self._events)])]


@contextmanager
def an_evening(moth, seed):
    """Open the table. A failure gains the seed, the last turns, and what the server was doing."""
    moth.play(OPENING)
    stacks = moth.folder / "stacks.txt"
    with ExitStack() as stack:
        with _inherited_by_the_server(stacks):
            table = stack.enter_context(serving())
        evening = Evening(table, stack.enter_context(Campaign.open(moth.path)), seed)
        try:
            yield evening
        except Exception as failure:
            table.close(signal.SIGUSR1)
            failure.add_note("\n".join([f"Seed {seed}. The last turns:", *evening.diary[-5:]]))
            failure.add_note(f"The server's threads:\n{_own_frames(stacks)}\n{table.errors}")
            raise
        evening.holds_only_what_was_answered()
        assert table.close() == 0, f"Seed {seed}. Ctrl-C did not close the table in good order."


@contextmanager
def _inherited_by_the_server(stacks):
    """Hours of play take seconds here, so no rate is limited. SIGUSR1 writes the stacks out."""
    with stacks.open("w") as file, patch.dict(LIMITS, clear=True):
        faulthandler.register(signal.SIGUSR1, file, chain=True)
        try:
            yield
        finally:
            faulthandler.unregister(signal.SIGUSR1)


def _own_frames(stacks):
    """The innermost of the product's frames, for each thread that has any."""
    product = tuple(f'  File "{ROOT / each}' for each in ("cli", "ledger", "projections"))
    shown = []
    for thread in stacks.read_text().split("\n\n"):
        if frames := [line for line in thread.splitlines() if line.startswith(product)]:
            shown.append("\n".join(frames[:4]))
    return "\n\n".join(shown)
