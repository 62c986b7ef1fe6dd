"""From a name to a character, and from an event number to its wording even if it is gone."""

from collections.abc import Iterator
from itertools import pairwise

from ledger.model.commands import Name, Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Event, Part, whole_of
from ledger.model.names import pick
from ledger.model.outcomes import Choice
from ledger.model.state import Character, Table, Why
from ledger.model.text import comparable
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import (
    CharacterReborn,
    DefiningMomentBrought,
    MomentBrought,
    MomentNoted,
)
from ledger.play.moments.rules.rebirth import as_if_dead
from ledger.play.party.events import CharacterJoined, SheetEdited, cast_of
from ledger.play.tokens.events import TriggerSet
from ledger.replay.history import History
from ledger.rulings.events import CopyPreferred


def find_character(table: Table, name: Name) -> Character:
    number = name if isinstance(name, int) else table.names.get(comparable(name))
    if number in table.characters:
        return table.characters[number]
    if not table.characters:
        raise nobody_joined(f'No character fits "{name}": nobody has joined.')
    try:
        names = {number: character.name for number, character in table.characters.items()}
        return table.characters[pick(name, names, "character")]
    except Refusal as refusal:
        for character in table.characters.values():
            if comparable(str(name)) in map(comparable, character.former_names):
                hint = f'"{name}" is now called {character.name}. {refusal.next_step}'
                raise Refusal(refusal.cause, hint) from None
        raise


def nobody_joined(cause: str) -> Refusal:
    from ledger.play.party.commands import Join

    joining = Remedy("Add a character", Join("NAME"), "moment")
    return Refusal(cause, "A character must join first.", [joining])


def character_name(history: History, number: int) -> str:
    if character := history.table.characters.get(number):
        return character.name
    joined = current_event(history, number)
    return joined.name if isinstance(joined, CharacterJoined) else f"@{number}"


def moment_of(history: History, roll: int) -> Entry | None:
    """A roll's moment is stored right after it, or right after the correction that gave it one."""
    for before in (roll, *history.table.corrections.get(roll, ())):
        entry = history.store.entry(before + 1) if before < history.head else None
        if entry and isinstance(entry.event, MomentNoted) and entry.event.roll == roll:
            return history.current(entry)
    return None


def paper_sheet(history: History, joining: int) -> Iterator[Entry]:
    """Its lines are stored right after the joining."""
    for number in range(joining + 1, history.head + 1):
        entry = history.entry(number)
        if not isinstance(entry.event, DefiningMomentBrought | MomentBrought):
            return
        yield entry


def parts_of(history: History, whole: int) -> tuple[int, ...]:
    """A roll's moment, or a joining's paper sheet."""
    if isinstance(history.entry(whole).event, CharacterJoined):
        return tuple(entry.number for entry in paper_sheet(history, whole))
    noted = moment_of(history, whole)
    return (noted.number,) if noted else ()


def last_part(history: History, whole: int) -> int:
    """The whole itself, if it has no parts."""
    parts = parts_of(history, whole)
    return parts[-1] if parts else whole


def table_at(history: History, number: int) -> Table:
    """What an event is checked against: the table just before it."""
    table, event = history.table_before(history.place(number)), current_event(history, number)
    if (keep := history.table.kept.get(number)) and isinstance(event, CharacterReborn):
        as_if_dead(table.characters[event.character], event, keep)
    return table


def moment_text(history: History, number: int) -> str:
    noted = moment_of(history, number)
    moment = noted.event if noted else current_event(history, number)
    return moment.text if isinstance(moment, MomentNoted | MomentBrought) else f"@{number}"


def defining_text(history: History, character: int, number: int) -> str:
    owner = history.table.characters.get(character)
    if owner and number in owner.defining:
        return owner.defining[number].text
    entry = history.store.entry(number)
    for version in reversed(history.versions(entry) if entry else []):
        match version.event:
            case CharacterJoined(moment=text) | SheetEdited(moment=str(text)):
                return text
            case DefiningMomentBrought(text=text):
                return text
            case CharacterReborn(choice=Choice.PROMOTE, subject=int(subject), text=text):
                return text or moment_text(history, subject)
    return f"@{number}"


def trigger_name(history: History, number: int) -> str:
    trigger = current_event(history, number)
    return trigger.name if isinstance(trigger, TriggerSet) else f"@{number}"


def current_event(history: History, number: int) -> Event | None:
    entry = history.store.entry(number)
    return history.current(entry).event if entry else None


def past_its_parts(history: History, number: int) -> int:
    """A moment stays right after its roll, and a paper sheet with its joining."""
    entry = history.entry(number)
    whole = whole_of(entry)
    while number < history.head and entry.after != whole:
        following = history.entry(number + 1)
        if not isinstance(following.event, Part) or following.event.whole != whole:
            break
        number += 1
    return number


def restores_a_choice(history: History, entry: Entry) -> bool:
    """Was this ruling written by a merge, to give the state that it chose between two copies?"""
    first = history.ruling(entry.command) if entry.command != entry.number else None
    return first is not None and isinstance(first.event, CopyPreferred)


def felled_by(history: History, number: int) -> int | None:
    """The undo or correction because of which this play does not stand."""
    left_out = history.table.left_out
    why, source = left_out[number]
    while why is Why.CAUSE_LEFT_OUT:
        why, source = left_out[source]
    if why is Why.UNDONE:
        return source
    if why is Why.CAUSE_CHANGED:
        return _last_change_of_owner_or_outcome(history, source)
    return None


def _last_change_of_owner_or_outcome(history: History, throw: int) -> int | None:
    versions = history.versions(history.entry(throw))
    states = [(cast_of(version)[:1], outcome_of(version.event)) for version in versions]
    steps = zip(history.table.corrections.get(throw, ()), pairwise(states), strict=False)
    return max((correction for correction, (old, new) in steps if old != new), default=None)
