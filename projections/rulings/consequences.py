"""What a ruling or late entry does, in words that a table can read aloud."""

from collections.abc import Iterator
from itertools import islice

from attrs import Factory, evolve, frozen

from ledger.facade import take_back
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Revision, whole_of
from ledger.model.state import Why
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.replay.sessions import Calendar
from ledger.results import NeedsConfirmation, Result
from projections.log import why_left_out
from projections.rulings.after_a_redo import lasting_corrections, still_left_out
from projections.rulings.death_choices import death_choices
from projections.rulings.loose_ends import LooseGroup, by_character
from projections.rulings.questions import Question, note_questions
from projections.rulings.sheet_changes import SheetChange, sheet_changes
from projections.rulings.summary import (
    Statement,
    left_to_settle,
    reach,
    session_text,
    side_effects,
    standings,
)
from projections.wording.events import describe
from projections.wording.names import all_named, named

MOST_TOLD = 12


@frozen
class Told:
    """An event in words."""

    number: int
    text: str
    why: str = ""
    """Why it falls, unless it was undone itself."""


@frozen
class Consequences:
    stored: list[Told]
    falls: list[int]
    returns: list[int]
    loose_ends: list[int]
    looser: list[int]
    """Loose already, and now in one more way."""
    mended: list[int]
    fallen: list[Told]
    returned: list[Told]
    """`falls` and `returns` in words, cut short at what can still be read aloud."""
    loose: list[LooseGroup]
    sheets: list[SheetChange]
    remedies: list[Remedy]
    """In a preview that takes a death away, the table's choices."""
    kept: list[int]
    """Rebirths that stay, although their death falls."""
    notes: list[Question]
    """Later notes that may no longer be true."""
    changing_session: list[int]
    closed_disputes: list[int]
    still_down: list[Refusal]
    """Why play that a redo was meant to bring back still does not stand."""
    doubted: list[Told] = Factory(list)
    """Each of `notes` in words."""
    summary: list[Statement] = Factory(list)
    """What to read first. It leaves out no kind of effect, but `reach`."""
    reach: list[Statement] = Factory(list)
    """`fallen` and `returned` in brief."""
    still_corrected: list[Remedy] = Factory(list)
    """After a redo, the way to take back each correction that its undo may have forced."""


def consequences(result: Result) -> Consequences:
    """What any command did, or would do. Plain play changes no other event."""
    effects = effects_of(result.change, result.revises)
    if isinstance(result, NeedsConfirmation):
        return evolve(effects, remedies=list(death_choices(result.command, result.change)))
    return effects


def effects_of(change: Change, revises: bool = True) -> Consequences:
    history = change.after
    falls, returns, loosened = change.falls, change.returns, change.loosened
    notes = list(note_questions(history, since=change.before.head)) if revises else []
    corrections = list(islice(lasting_corrections(change), MOST_TOLD))
    return Consequences(
        stored=stored_events(change),
        falls=falls,
        returns=returns,
        loose_ends=loosened,
        looser=change.looser,
        mended=change.mended,
        fallen=[_told(history, number) for number in falls[:MOST_TOLD]],
        returned=[_told(history, number) for number in returns[:MOST_TOLD]],
        loose=by_character(history, loosened),
        sheets=sheet_changes(change),
        remedies=[],
        kept=sorted(history.table.kept.keys() - change.before.table.kept.keys()),
        notes=notes,
        changing_session=change.changing_session,
        closed_disputes=change.closed_disputes,
        still_down=still_left_out(change)[:MOST_TOLD],
        doubted=[_told(history, note.events[0]) for note in notes],
        summary=list(_summary(change, notes, corrections)) if revises else [],
        reach=list(reach(change)),
        still_corrected=[
            evolve(remedy, label=f"Take back the correction @{correction.number}")
            for correction in corrections
            for remedy in take_back(history, correction)
        ],
    )


def stored_events(change: Change) -> list[Told]:
    first = change.entries[:MOST_TOLD]
    return [Told(entry.number, describe(change.after, entry)) for entry in first]


def late_place(history: History, entry: Entry) -> str:
    """Where a late entry stands in the story. Nothing, for any other."""
    if entry.after is None:
        return ""
    calendar, follows = Calendar(history), whole_of(history.entry(entry.after))
    text = f"Entered late, after {named(history, follows)}"
    if history.table.sessions:
        text += f", {session_text(calendar, calendar.session_of(entry))}"
    return f"{text}."


def _summary(
    change: Change, notes: list[Question], corrections: list[Entry]
) -> Iterator[Statement]:
    history = change.after
    yield from (Statement(f"{each}.") for each in standings(change))
    yield from side_effects(change)
    for correction in corrections:
        told = describe(history, correction)
        yield Statement(f"This still stands: @{correction.number} {told}", "warn")
    if change.loosened:
        yield Statement(f"Left to settle: {left_to_settle(change)}.", "warn")
        if len(change.loosened) == 1:
            groups = by_character(history, change.loosened)
            yield from (Statement(run.summary, "warn") for each in groups for run in each.runs)
    elif history.table.loose_ends and isinstance(change.main, Revision):
        yield Statement(f"{left_to_settle(change)}.")
    yield from _doubted(history, notes)


def beside_its_cost(change: Change) -> list[Statement]:
    """What `summary` says, apart from where everyone stands and what is left to settle."""
    notes = list(note_questions(change.after, since=change.before.head))
    return [*side_effects(change), *_doubted(change.after, notes)]


def _doubted(history: History, notes: list[Question]) -> Iterator[Statement]:
    if doubted := [note.events[0] for note in notes]:
        which = "A later note" if len(doubted) == 1 else "Later notes"
        yield Statement(f"{which} may no longer be true: {all_named(history, doubted)}.")


def _told(history: History, number: int) -> Told:
    left_out = why_left_out(history, number)
    why = left_out.text if left_out and left_out.why is not Why.UNDONE else ""
    return Told(number, describe(history, history.current(history.entry(number))), why)
