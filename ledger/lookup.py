"""The wording behind an event number, even where the thing itself is gone from the sheets."""

from ledger.events import Entry, Event
from ledger.events.moments import (
    CharacterReborn,
    Choice,
    DefiningMomentBrought,
    MomentBrought,
    MomentNoted,
)
from ledger.events.party import CharacterJoined, SheetEdited
from ledger.events.tokens import TriggerSet
from ledger.history import History


def character_name(history: History, number: int) -> str:
    if character := history.table.characters.get(number):
        return character.name
    joined = current_event(history, number)
    return joined.name if isinstance(joined, CharacterJoined) else f"@{number}"


def moment_of(history: History, roll: int) -> Entry | None:
    """A roll's moment is stored right after it, or right after the correction that gave it one."""
    for before in (roll, *history.table.corrections.get(roll, ())):
        entry = history.source.entry(before + 1) if before < history.head else None
        if entry and isinstance(entry.event, MomentNoted) and entry.event.roll == roll:
            return history.current(entry)
    return None


def moment_text(history: History, number: int) -> str:
    noted = moment_of(history, number)
    moment = noted.event if noted else current_event(history, number)
    return moment.text if isinstance(moment, MomentNoted | MomentBrought) else f"@{number}"


def defining_text(history: History, character: int, number: int) -> str:
    owner = history.table.characters.get(character)
    if owner and number in owner.defining:
        return owner.defining[number].text
    entry = history.source.entry(number)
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
    entry = history.source.entry(number)
    return history.current(entry).event if entry else None
