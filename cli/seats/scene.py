"""What carries a scene on at a shared table, as remedies for anyone's buttons."""

from collections.abc import Iterator, Sequence

from cli.seats.calls import CallsAndOffers
from ledger.facade import rehearse
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Action, Entry, Throw
from ledger.model.mismatch import MismatchKind
from ledger.model.state import Character, Table
from ledger.model.text import required
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.events import CharacterJoined
from ledger.play.tokens.commands import Challenge, TakeOpportunity, benefits
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Dispute, Narrate, Undo, Uphold
from ledger.rulings.events import PlayDisputed
from projections.next_steps import next_steps

OFFER_HELP = "Offer help"
FACE_IT = "Face it, with the help offered"


def steps_after(history: History, entries: Sequence[Entry]) -> list[Remedy]:
    first = entries[0]
    if isinstance(first.event, PlayDisputed):
        target, why = first.event.target, first.event.reason
        return [Remedy("Uphold it", Uphold(target)), Remedy("Undo it", Undo(target, why))]
    return [] if isinstance(first.event, CharacterJoined) else next_steps(history.table, first)


def replies_to(history: History, entry: Entry) -> Iterator[Remedy]:
    event = history.current(entry).event
    if isinstance(event, Action) and not event.result:
        yield Remedy("Say how it goes", Narrate(entry.number, ""), "text")
    if isinstance(event, Throw):
        yield Remedy("Dispute", Dispute(entry.number, ""), "reason")


def answers_to(table: Table, said: CallsAndOffers, who: int) -> Iterator[Remedy]:
    """To the GM's call for a death or a roll."""
    rolled, real = table.rules.dice != "entered", table.rules.dice != "rolled"
    if death := said.deaths.get(who):
        yield from [Remedy("Throw the dice", Die(who, death.how))] * (rolled or not death.due[0])
        yield from [Remedy("Enter real dice", Die(who, death.how), "dice")] * (
            real and death.due[0] > 0
        )
    elif call := said.calls.get(who):
        roll = Roll(who, call.action, call.target)
        yield Remedy("Roll", roll, "" if call.action else "action")
        yield from [Remedy("Enter real dice", roll, "dice")] * (
            real and rolled and bool(call.action)
        )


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
        return refusal.fact == MismatchKind.TOKENS and bool(
            could_help(table, find_character(table, challenge.character))
        )
    return False


def asks_for_help(character: Character, challenge: Challenge) -> str:
    action = required(challenge.action, "action")
    return f"{character.name} asks for help, and each friend may pay 1 token: {action}"
