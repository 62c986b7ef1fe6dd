"""What a character can do now, and which one of those moves leads their page."""

from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from cli.seats import PendingCalls
from cli.seats.staleness import call_mark
from ledger.model.events import Action
from ledger.model.state import Character, Table
from ledger.play.acting import player_narrates, unable
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterReborn
from ledger.play.moments.rules.death import killing_miss
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History

RECENT_PLAY = 30


class Move(StrEnum):
    REBIRTH = "rebirth"
    THROW = "throw"
    KILL = "die"
    CALL = "call"
    CALLED_ROLL = "called"
    OPPORTUNITY = "opportunity"
    NARRATE = "narrate"
    ROLL = "roll"
    CHALLENGE = "challenge"


class Lead(NamedTuple):
    move: Move | None
    pressing: bool = False
    """Someone waits for it, so it opens even on a page that is already shown."""


class RecentAction(NamedTuple):
    number: int
    play: Action
    in_this_life: bool


def recent_actions(history: History) -> list[RecentAction]:
    """The latest rolls and challenges, newest first."""
    actions, reborn = [], set()
    for entry in islice(history.standing_play(), RECENT_PLAY):
        event = entry.event
        if isinstance(event, CharacterReborn):
            reborn.add(event.character)
        elif isinstance(event, Action):
            actions.append(RecentAction(entry.number, event, event.character not in reborn))
    return actions


def offering(table: Table, pending: PendingCalls, friend: Character) -> list[Character]:
    """Those whose offer of a token this character could take up now."""
    if unable(friend) or friend.tokens is None or friend.number in pending.deaths:
        return []
    helpers = could_help(table, friend)
    return [each for each in helpers if pending.offers.get(each.number) == friend.number]


def form_name(move: Move, who: int, pending: PendingCalls) -> str:
    """Each call has a form of its own, so that nothing typed for another roll gets into it."""
    if move is Move.CALLED_ROLL:
        return f"roll-{who}-called-{call_mark(pending.calls[who])}"
    return f"{move}-{who}"


def players_lead(
    table: Table,
    pending: PendingCalls,
    character: Character,
    latest: RecentAction | None,
    just_thrown: int | None,
) -> Lead:
    if not character.alive:
        return Lead(Move.REBIRTH, pressing=True)
    if character.number in pending.deaths:
        return Lead(Move.THROW, pressing=True)
    if character.number in pending.calls and character.defining:
        return Lead(Move.CALLED_ROLL, pressing=True)
    if latest and latest.number in character.opportunities:
        return Lead(Move.OPPORTUNITY)
    if latest and latest.number == just_thrown:
        # What has a cost is the GM's to tell, and then the result is all there is to see.
        return Lead(Move.NARRATE if player_narrates(outcome_of(latest.play)) else None)
    if offering(table, pending, character):
        return Lead(Move.CHALLENGE, pressing=True)
    last_paid = latest is not None and isinstance(latest.play, ChallengeFaced)
    if not character.defining or (last_paid and character.tokens):
        return Lead(Move.CHALLENGE)
    return Lead(Move.ROLL)


def gms_lead(pending: PendingCalls, character: Character) -> Lead:
    if not character.alive:
        return Lead(Move.REBIRTH, pressing=True)
    if character.number in pending.deaths or character.number in pending.calls:
        return Lead(None)  # It is the player's turn.
    if killing_miss(character):
        return Lead(Move.KILL, pressing=True)
    return Lead(Move.CALL if character.defining else Move.CHALLENGE)
