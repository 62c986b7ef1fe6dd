"""Rules tested in memory: `given(*commands).when(command).then(*expectations)`.

`then` fails if the command was refused, and `then_refused` if it was not.
"""

from random import Random

from ledger import Refusal
from ledger.deciding.draft import Draft
from ledger.facade import Throws
from ledger.model.dice import fair_roller
from ledger.model.state import Table
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.party.commands import Start
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.pending import Pending
from projections import party, sheet


def given(*commands, start=None):
    """The campaign's start is @1, so the first command's event is @2."""
    return Scene([start or Start("Test"), *commands])


class Scene:
    def __init__(self, commands):
        roller = fair_roller(Random(1))
        self._draft = Draft(
            Pending(None, 0), Table(), Throws(roller), "2026-01-01T00:00:00Z", "gm", True
        )
        self.events, self.refusal = [], None
        for command in commands:
            self._draft.execute(command)

    @property
    def history(self):
        return self._draft.history

    def when(self, command):
        before = self._draft.head, party(self.history, retired=True)
        try:
            self.events, self.refusal = [e.event for e in self._draft.execute(command)], None
        except Refusal as refusal:
            self.events, self.refusal = [], refusal
        if self.refusal:
            assert (self._draft.head, party(self.history, retired=True)) == before
        return self

    def then(self, expectation, *more):
        if self.refusal:
            raise self.refusal
        for check in (expectation, *more):
            check(self)
        return self

    def then_refused(self, cause, *, next_step="", remedies=None):
        """The texts are parts of the refusal's. `remedies` are all of its remedies' commands."""
        assert self.refusal, f"It was accepted: {self.events}"
        assert cause in self.refusal.cause
        if next_step:
            assert next_step in self.refusal.next_step
        if remedies is not None:
            assert [remedy.command for remedy in self.refusal.remedies] == remedies
        return self


def _expect(read, expected):
    def check(scene):
        assert read(scene) == expected

    return check


def _judged(kind, outcome):
    return _expect(lambda s: (type(s.events[0]), outcome_of(s.events[0])), (kind, outcome))


def rolled(outcome):
    return _judged(FateTempted, outcome)


def died(outcome):
    return _judged(CharacterDied, outcome)


def faced(outcome):
    return _judged(ChallengeFaced, outcome)


def threw(*counts):
    """How many dice the player threw, and at a death the GM."""
    return _expect(
        lambda s: tuple(dice.count for dice in tuple(s.events[0].sides.values())), counts
    )


def recorded(**facts):
    """Facts of the command's main event."""
    return _expect(lambda s: {fact: getattr(s.events[0], fact) for fact in facts}, facts)


def has(name, **fields):
    """Fields of a sheet."""
    return _expect(lambda s: {f: getattr(sheet(s.history, name), f) for f in fields}, fields)


def holds(name, dice):
    """Every Defining Moment's dice, by its text."""
    return _expect(
        lambda s: {held.text: held.dice for held in sheet(s.history, name).defining_moments}, dice
    )


def gathered(name, *texts):
    return _expect(lambda s: tuple(m.text for m in sheet(s.history, name).moments), texts)


def purses(**tokens):
    return _expect(lambda s: {name: sheet(s.history, name).tokens for name in tokens}, tokens)


def shows(projection, expected):
    """`projection` takes the history."""
    return _expect(lambda s: projection(s.history), expected)
