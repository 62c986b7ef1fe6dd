"""One event, now or as it was, and the rulings on it that can succeed."""

from attrs import evolve, frozen

from cli.parsing.numbers import read_number
from cli.render.lines import styled
from cli.render.log import show_lines
from cli.seats import permit
from cli.seats.staleness import digest
from cli.web.correction_form import correction_inputs
from cli.web.fact_inputs import Input
from cli.web.form_reader import as_shown
from cli.web.page_request import PageRequest
from ledger.facade import kept_rebirths, narrate, rehearse
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.events import Part, Play, Throw
from ledger.model.state import Why
from ledger.play.moments.events import FateTempted
from ledger.play.party.events import CampaignStarted, NoteWritten
from ledger.replay.history import History
from ledger.replay.lookup import table_at
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import Narrate, Redo, Undo
from ledger.rulings.rules import does_not_stand
from projections.log import LogRow
from projections.show import Shown, show

WORTH_TRYING = 2_000
"""A trial replays everything after the event. Further back, the preview finds out."""


@frozen
class Offer:
    """An undo or a redo."""

    refusal: Refusal | None
    """Why it cannot be given, if it cannot."""


@frozen(kw_only=True)
class CorrectionForm:
    inputs: list[Input]
    thrown: bool
    reroll: bool
    keep_rebirth: bool

    @property
    def was(self) -> str:
        return as_shown({each.name: each.values for each in self.inputs})


@frozen(kw_only=True)
class Rulings:
    """What a seat can rule on an event."""

    redo: Offer | None = None
    undo: Offer | None = None
    keep_rebirth: bool = False
    undo_since: bool = False
    correct: CorrectionForm | None = None
    move: bool = False
    uphold: bool = False
    fallen: Refusal | None = None
    """Why the play fell, and what would bring it back."""

    @property
    def any(self) -> bool:
        return self != Rulings()


def event_page(request: PageRequest) -> str:
    history = request.view.history
    shown = _asked_for(request, history)
    row, lines = shown.row, styled(show_lines(shown))
    can = _rulings(history, row) if request.seat.gm else Rulings()
    return request.render(
        "event",
        row=row,
        played=isinstance(row.facts, Play),
        lines=lines,
        facts_stamp=digest(lines),
        stamp=digest(row, shown.rulings, shown.mismatches, can),
        can=can,
        narrates=_can_narrate(request, history, row.number),
        sessions=history.table.sessions,
    )


def past_event_page(request: PageRequest) -> str:
    history = request.when.history(request.view.history)
    shown = _asked_for(request, history)
    # Today's story up to an event knows of the later rulings, but not of the later play.
    effects = [row for row in shown.effects if history.place(row.number) < history.stop]
    used_by = [number for number in shown.used_by if history.place(number) < history.stop]
    shown = evolve(shown, effects=effects, used_by=used_by)
    lines = [line for line in styled(show_lines(shown)) if not line.remedy]
    return request.render("past_event", number=shown.row.number, lines=lines, head=history.head)


def would_refuse(history: History, number: int, command: Command) -> Refusal | None:
    """Try a ruling on this event, unless that is too far back."""
    if history.head - number > WORTH_TRYING:
        return None
    try:
        rehearse(history, command)
    except Refusal as refusal:
        return refusal
    return None


def _asked_for(request: PageRequest, history: History) -> Shown:
    return show(history, history.find(read_number(request.query.get("n", "last"))))


def _rulings(history: History, row: LogRow) -> Rulings:
    number, play, table = row.number, row.facts, history.table
    if number in table.undos or (row.down and row.down.why is Why.UNDONE):
        return Rulings(redo=Offer(would_refuse(history, number, Redo(number))))
    if not isinstance(play, Play):
        return Rulings()
    undo = None
    if not isinstance(play, CampaignStarted):
        undo = Offer(would_refuse(history, number, Undo(number)))
    if not row.stands:
        fallen = does_not_stand(number, table.left_out) if row.down else None
        return Rulings(undo=undo, fallen=fallen)
    then = table_at(history, number)
    has_a_rebirth = _has_a_rebirth(history, number)
    by_itself = not isinstance(play, CampaignStarted | Part)
    doubted = isinstance(play, NoteWritten) and number in doubtful_notes(history)
    return Rulings(
        undo=undo,
        keep_rebirth=has_a_rebirth,
        undo_since=by_itself and history.find("last") != number,
        correct=CorrectionForm(
            inputs=list(correction_inputs(history, then, row)),
            thrown=isinstance(play, Throw),
            reroll=then.rules.dice != "entered",
            keep_rebirth=has_a_rebirth and isinstance(play, FateTempted),
        ),
        move=by_itself,
        uphold=row.disputed or row.loose_end or doubted,
    )


def _can_narrate(request: PageRequest, history: History, number: int) -> bool:
    command = Narrate(number, "anything")
    try:
        permit(request.seat, command, history, request.view.pending)
        narrate(history, command)
    except Refusal:
        return False
    return True


def _has_a_rebirth(history: History, number: int) -> bool:
    try:
        return bool(kept_rebirths(history, [number]))
    except Refusal:
        return False
