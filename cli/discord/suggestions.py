"""What could be done next, as remedies for the buttons under a post."""

from collections.abc import Iterator, Sequence

from cli.seats.calls import PendingCalls
from ledger.facade import rehearse
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Action, Entry, Throw
from ledger.model.mismatch import MismatchKind
from ledger.model.state import Character, Table
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Rebirth, Roll
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.events import CharacterJoined
from ledger.play.tokens.commands import Challenge, TakeOpportunity, benefits
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Dispute, Narrate, Undo, Uphold
from ledger.rulings.events import PlayDisputed
from projections.next_steps import next_steps


def steps_after(history: History, entries: Sequence[Entry]) -> list[Remedy]:
    first = entries[0]
    if isinstance(first.event, PlayDisputed):
        target, why = first.event.target, first.event.reason
        return [Remedy("Uphold it", Uphold(target)), Remedy("Undo it", Undo(target, why))]
    if isinstance(first.event, CharacterJoined):
        return []
    return next_steps(history.table, first)


def replies_to(history: History, entry: Entry) -> Iterator[Remedy]:
    event = history.current(entry).event
    if isinstance(event, Action) and not event.result:
        yield Remedy("Say how it goes", Narrate(entry.number, ""), "text")
    if isinstance(event, Throw):
        yield Remedy("Dispute", Dispute(entry.number, ""), "reason")


def answers_to_call(table: Table, pending: PendingCalls, who: int) -> Iterator[Remedy]:
    """The ways to answer the GM's call for a death or a roll, as the house rule on dice allows."""
    may_roll, may_enter = table.rules.dice != "entered", table.rules.dice != "rolled"
    if killing := pending.deaths.get(who):
        death, has_dice = killing.command(who, None), killing.due[0] > 0
        if may_roll or not has_dice:
            yield Remedy("Throw the dice", death)
        if may_enter and has_dice:
            yield Remedy("Enter real dice", death, "dice")
    elif call := pending.calls.get(who):
        roll = Roll(who, call.action, call.target)
        yield Remedy("Roll", roll, "" if call.action else "action")
        if may_roll and may_enter and call.action:
            yield Remedy("Enter real dice", roll, "dice")


def open_steps(table: Table, character: Character) -> list[Remedy]:
    """The choices that wait for a character's player, however long ago they came up."""
    if not character.alive:
        return choosing(Rebirth(character.number), rebirth_options(table, character))
    return benefits(TakeOpportunity(character.number)) if character.opportunities else []


def needs_help(history: History, challenge: Challenge) -> bool:
    """Is the purse too light, while a friend's is not?"""
    try:
        rehearse(history, challenge)
    except Refusal as refusal:
        table = history.table
        if refusal.fact == MismatchKind.TOKENS:
            return bool(could_help(table, find_character(table, challenge.character)))
    return False
