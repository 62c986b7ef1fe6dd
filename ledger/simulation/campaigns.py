"""A whole simulated campaign, for benchmarks: both games, sessions, retirements and rulings."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from ledger.deciding.draft import Draft
from ledger.play.moments.events import FateTempted
from ledger.play.party.commands import BeginSession, Edit, Join
from ledger.play.tokens.commands import Recover, Rest, SetTrigger
from ledger.rulings.commands import AcceptLooseEnds, Correct, Dispute, Undo, Uphold
from ledger.simulation.careers import Habits, Player
from ledger.simulation.purses import MEAL, SKILL, Economy, face

PLAYERS = ("Ada", "Kofi", "Lena", "Noor")
NAMES = ("Maren", "Ilo", "Teodóra", "Wren", "Björn", "Riya", "Tomé", "Inés", "Dáithí")
TURNS_IN_A_SESSION = 45
SESSIONS_BETWEEN_RETIREMENTS = 10
SESSIONS_BETWEEN_RULINGS = 5
FIRST_DAY = date(2000, 1, 6)


def turns(draft: Draft, habits: Habits, chance: Random) -> Iterator[None]:
    """Weekly play without end. It pauses after each roll or challenge, for the caller to stop."""
    draft.execute(SetTrigger(MEAL, 2))
    players = [_join(draft, player, habits, chance) for player in PLAYERS]
    while True:
        session = len(draft.table.sessions) + 1
        draft.execute(BeginSession(on=FIRST_DAY + timedelta(weeks=session)))
        if session % SESSIONS_BETWEEN_RETIREMENTS == 0:
            leaving = players.pop(0).character
            draft.execute(Edit(leaving.name, retired=True))
            players.append(_join(draft, leaving.player, habits, chance))
        draft.execute(Rest(everyone=True))
        for _ in range(TURNS_IN_A_SESSION):
            _turn(draft, chance.choice(players), chance)
            yield
        if session % SESSIONS_BETWEEN_RULINGS == 0:
            _settle_a_dispute(draft, chance)
            for player in players:
                player.refresh()


def _join(draft: Draft, player: str, habits: Habits, chance: Random) -> Player:
    name = f"{chance.choice(NAMES)} {len(draft.table.characters) + 1:05}"
    (joined,) = draft.execute(Join(name, player, "Left home by night", SKILL))
    return Player(draft, joined.number, habits, chance)


def _turn(draft: Draft, player: Player, chance: Random) -> None:
    if chance.random() < 0.75:
        player.take_turn()
    elif face(draft, player.character, Economy(), chance) is None:
        draft.execute(Recover([each.name for each in draft.table.party], MEAL))
        player.take_turn()


def _settle_a_dispute(draft: Draft, chance: Random) -> None:
    rolls = (
        entry for entry in draft.history.standing_play() if isinstance(entry.event, FateTempted)
    )
    number = [next(rolls).number for _ in range(chance.randint(1, 10))][-1]
    draft.execute(Dispute(number, "The die was cocked"))
    verdict = chance.random()
    if verdict < 0.5:
        draft.execute(Undo(number, "Agreed"))
    elif verdict < 0.8:
        draft.execute(Correct(number, reroll=True))
    else:
        draft.execute(Uphold(number, "It was flat"))
    if draft.table.loose_ends:
        draft.execute(AcceptLooseEnds())
