"""What a ruling or late entry does, in words that a table can read aloud."""

from attrs import Factory, frozen

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.state import Why
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.results import NeedsConfirmation, Result
from ledger.rulings.events import PlayRedone
from ledger.rulings.rules import does_not_stand
from projections.log import why_left_out
from projections.rulings.death_choices import death_choices
from projections.rulings.loose_ends import LooseGroup, grouped
from projections.rulings.questions import Question, note_questions
from projections.rulings.sheet_changes import SheetChange, sheet_changes
from projections.wording.events import describe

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


def consequences(result: Result) -> Consequences:
    """What any command did, or would do. Plain play changes no other event."""
    change, previewed = result.change, isinstance(result, NeedsConfirmation)
    history = change.after
    falls, returns, loosened = change.falls, change.returns, change.loosened
    notes = list(note_questions(history, since=change.before.head)) if result.revises else []
    return Consequences(
        stored=stored_events(change),
        falls=falls,
        returns=returns,
        loose_ends=loosened,
        looser=change.looser,
        mended=change.mended,
        fallen=[_told(history, number) for number in falls[:MOST_TOLD]],
        returned=[_told(history, number) for number in returns[:MOST_TOLD]],
        loose=grouped(history, loosened),
        sheets=sheet_changes(change),
        remedies=list(death_choices(result.command, change)) if previewed else [],
        kept=sorted(history.table.kept.keys() - change.before.table.kept.keys()),
        notes=notes,
        changing_session=change.changing_session,
        closed_disputes=change.closed_disputes,
        still_down=_still_down(change),
        doubted=[_told(history, note.events[0]) for note in notes],
    )


def stored_events(change: Change) -> list[Told]:
    first = change.entries[:MOST_TOLD]
    return [Told(entry.number, describe(change.after, entry)) for entry in first]


def _told(history: History, number: int) -> Told:
    down = why_left_out(history, number)
    why = down.text if down and down.why is not Why.UNDONE else ""
    return Told(number, describe(history, history.current(history.entry(number))), why)


def _still_down(change: Change) -> list[Refusal]:
    ruling, down = change.main, change.after.table.left_out
    targets = ruling.targets if isinstance(ruling, PlayRedone) else ()
    return [does_not_stand(number, down) for number in targets if number in down][:MOST_TOLD]
