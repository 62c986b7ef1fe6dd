"""What the table cares about in a change: who lives, with what dice, and what is left to settle."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.model.events import Part
from ledger.model.mismatch import MismatchKind
from ledger.model.state import Character
from ledger.model.text import count, dice_count, series
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.replay.sessions import Calendar
from ledger.rulings.events import PlayMoved, PlayRedone, PlayUndone
from projections.wording.names import all_named


class Statement(NamedTuple):
    text: str
    tone: str = ""
    """`good` or `warn`, if it is either."""


def standings(change: Change, also: Iterable[int] = ()) -> list[str]:
    """Where each character stands afterwards, if that has changed or they are named in `also`."""
    old, new = change.before.table.characters, change.after.table.characters
    asked, told = set(also), []
    for number, character in (old | new).items():
        if number not in new:
            told.append(f"{character.name} leaves the campaign")
            continue
        before = old.get(number, character)
        if number in asked or number not in old or _measures(before) != _measures(character):
            told.append(_standing(before, character))
    return told


def left_to_settle(change: Change) -> str:
    table, loosened = change.after.table, change.loosened
    older = len(table.loose_ends) - len(loosened)
    text = count(len(loosened), "new loose end") if loosened else "No new loose end"
    kinds = ({found.kind for found in table.loose_ends[number]} for number in loosened)
    if rebirths := sum(MismatchKind.CHOICE in each for each in kinds):
        text += f", with {count(rebirths, 'rebirth')} to choose again"
    if older:
        text += f". {count(older, 'older one')} {'is' if older == 1 else 'are'} still open"
    return text


def reach(change: Change) -> Iterator[Statement]:
    """The play that falls or returns, beyond what the command itself names."""
    ruled = {
        target
        for entry in change.entries
        if isinstance(entry.event, PlayUndone | PlayRedone)
        for target in entry.event.targets
    }
    for verb, events in (("Falls", change.falls), ("Returns", change.returns)):
        others = [number for number in events if number not in ruled]
        # A moment is worth naming only where it goes without its roll.
        wholes = _wholes(change.after, others) or ([] if ruled & set(events) else others)
        if wholes:
            yield Statement(f"{verb}: {all_named(change.after, wholes)}.")


def side_effects(change: Change) -> Iterator[Statement]:
    history = change.after
    if kept := sorted(history.table.kept.keys() - change.before.table.kept.keys()):
        yield Statement(f"Stays, as a turning point: {all_named(history, kept)}.", "good")
    if looser := change.looser:
        text = f"Already a loose end, and now in one more way: {all_named(history, looser)}."
        yield Statement(text, "warn")
    if mended := change.mended:
        yield Statement(f"Adds up again: {all_named(history, mended)}.", "good")
    yield from _changes_of_session(change)
    moved = [entry.event.target for entry in change.entries if isinstance(entry.event, PlayMoved)]
    if disputed := [number for number in moved if number in history.table.open_disputes]:
        text = f"A move closes no dispute. If it settles it, uphold {all_named(history, disputed)}."
        yield Statement(text, "warn")
    if closed := change.closed_disputes:
        yield Statement(f"This closes the dispute about {all_named(history, closed)}.", "warn")


def _measures(character: Character) -> tuple[object, ...]:
    return character.alive, character.deaths, character.dice, character.tokens


def _standing(before: Character, after: Character) -> str:
    def held(now: str, new: int, old: int | None) -> str:
        return now if old in (None, new) else f"{now} (was {old:,})"

    holds = []
    if after.defining or before.defining:
        holds.append(held(count(after.deaths, "death"), after.deaths, before.deaths))
        holds.append(held(dice_count(after.dice), after.dice, before.dice))
    if after.tokens is not None:
        holds.append(held(count(after.tokens, "token"), after.tokens, before.tokens))
    state = "lives" if after.alive else "is dead"
    return f"{after.name} {state}, with {series(holds)}" if holds else f"{after.name} {state}"


def _wholes(history: History, events: list[int]) -> list[int]:
    return [number for number in events if not isinstance(history.entry(number).event, Part)]


def _changes_of_session(change: Change) -> Iterator[Statement]:
    if not (shifted := change.changing_session):
        return
    history, calendar = change.after, Calendar(change.after)
    by_session: dict[int, list[int]] = {}
    for number in shifted:
        by_session.setdefault(calendar.session_of(history.entry(number)), []).append(number)
    for ordinal, events in by_session.items():
        where = session_text(calendar, ordinal)
        yield Statement(f"Now {where}: {all_named(history, events)}.", "warn")


def session_text(calendar: Calendar, ordinal: int) -> str:
    session = calendar.session(ordinal)
    if session is None:
        return "before the first session"
    return f'in session {ordinal}, "{session.title}"' if session.title else f"in session {ordinal}"
