"""Rulings, late entries and hand changes: all that the dice did not decide, one to a command."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator

from attrs import evolve, frozen

from ledger.model.events import Entry, Part, Play
from ledger.model.text import numbers, series
from ledger.play.kinds import HAND_CHANGES
from ledger.replay.sessions import local_time
from ledger.rulings.events import ResultNarrated
from ledger.sealing.events import DiceSealed
from projections.log import Log, remarks
from projections.wording.facts import Changed, corrections_made
from projections.wording.nouns import noun_of


@frozen
class Intervention:
    number: int
    events: list[int]
    type: str
    """Its event's type, or `late` for late entries."""
    by: str
    recorded: str
    date: str
    """The local day on which it was recorded, which its author cannot choose."""
    text: str
    changes: list[Changed]
    remarks: list[str]
    own: bool
    """Was it made by the player of a character whom it concerns?"""


def intervenes(entry: Entry) -> bool:
    event = entry.event
    ruling = not isinstance(event, Play | ResultNarrated | DiceSealed)
    return ruling or entry.after is not None or type(event) in HAND_CHANGES


def interventions(
    log: Log, entries: Iterable[Entry], wanted: Callable[[Entry], bool], own: Container[int] = ()
) -> list[Intervention]:
    """`entries` are all that intervene, since only then is it plain where a command ends."""
    found = []
    for command in _commands(sorted(entries, key=lambda entry: entry.number)):
        chosen = list(filter(wanted, command))
        wholes = [e for e in chosen if not isinstance(e.event, Part)]
        if wholes and wholes[0].after is not None and wholes[0].command != wholes[-1].command:
            found.append(_late_run(log, chosen, wholes, own))
            found += (_single(log, [e], own) for e in wholes if type(e.event) in HAND_CHANGES)
        elif wholes:
            found.append(_single(log, chosen, own))
    return found


def _commands(entries: list[Entry]) -> Iterator[list[Entry]]:
    command: list[Entry] = []
    for entry in entries:
        if command and not (entry.command == command[-1].command or _same_file(command, entry)):
            yield command
            command = []
        command.append(entry)
    if command:
        yield command


def _same_file(run: list[Entry], entry: Entry) -> bool:
    """A file's rows are stored in one go, and only the first carries its fingerprint."""
    first = run[0]
    return (
        None not in (first.origin, first.after, entry.after)
        and entry.origin is None
        and (entry.number, entry.recorded, entry.by)
        == (run[-1].number + 1, first.recorded, first.by)
    )


def _single(log: Log, entries: list[Entry], own: Container[int]) -> Intervention:
    first, history = entries[0], log.history
    row = log.row(first)
    if first.after is not None:
        text = f"{first.by} entered late, {_place(log, entries)}: {row.text}"
    elif isinstance(first.event, Play):
        text = f"{row.text} Entered by {first.by}."
    else:
        text = row.text
    # A roll's moment may be corrected with it, and so close a dispute of its own.
    others = (log.row(each).closed_disputes for each in entries[1:] if each.after is None)
    closed = sorted({*row.closed_disputes}.union(*others))
    replaced = [Changed(*each) for each in history.table.replaced.get(first.number, ())]
    return Intervention(
        number=first.number,
        events=[entry.number for entry in entries],
        type=row.type if first.after is None else "late",
        by=first.by,
        recorded=first.recorded,
        date=local_time(first.recorded)[:10],
        text=text,
        changes=replaced or corrections_made(history, first),
        remarks=remarks(evolve(row, after=None, closed_disputes=closed)),
        own=any(entry.number in own for entry in entries),
    )


def _late_run(
    log: Log, entries: list[Entry], wholes: list[Entry], own: Container[int]
) -> Intervention:
    nouns = Counter(noun_of(entry.event) for entry in wholes)
    held = series(noun.counted(total) for noun, total in nouns.items())
    first, last = entries[0], entries[-1]
    left_out = [entry.number for entry in wholes if entry.number in log.history.table.left_out]
    return evolve(
        _single(log, [first], own),
        events=[entry.number for entry in entries],
        text=f"{first.by} entered late, {_place(log, entries)}: {held}, up to @{last.number}.",
        changes=[],
        remarks=[f"no longer standing: {numbers(left_out, most=6)}"] if left_out else [],
        own=any(entry.number in own for entry in entries),
    )


def _place(log: Log, entries: list[Entry]) -> str:
    inside = {entry.number for entry in entries}
    afters = {entry.after or 0 for entry in entries[1:]} - inside | {entries[0].after or 0}
    first, last = (log.calendar.session_of(entries[end]) for end in (0, -1))
    sessions = f"session {first}" if first == last else f"sessions {first or 1} to {last}"
    return f"after {numbers(sorted(afters), most=6)}" + (f" ({sessions})" if last else "")
