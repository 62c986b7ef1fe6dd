"""One event, and the rulings on it that can succeed."""

from cli.parsing.numbers import read_number
from cli.render.lines import Line, refusal_lines, styled
from cli.render.log import show_lines
from cli.seats import permit
from cli.seats.stamps import digest
from cli.web.correcting import present_facts
from cli.web.posted import as_shown
from cli.web.visit import Visit
from ledger.facade import kept_rebirths, narrate, rehearse
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.events import Part, Play, Throw
from ledger.model.state import Why
from ledger.play.party.events import CampaignStarted, NoteWritten
from ledger.replay.history import History
from ledger.replay.lookup import table_at
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import Narrate, Redo, Undo
from ledger.rulings.rules import does_not_stand
from projections.log import LogRow
from projections.show import show

WORTH_TRYING = 2_000
"""A trial replays everything after the event. Further back, the preview finds out."""


def event(visit: Visit) -> str:
    history = visit.view.history
    shown = show(history, history.find(read_number(visit.query.get("n", "last"))))
    row, lines = shown.row, styled(show_lines(shown))
    can = _rulings(history, row) if visit.seat.gm else {}
    return visit.render(
        "event",
        row=row,
        played=isinstance(row.facts, Play),
        lines=lines,
        facts_stamp=digest(lines),
        stamp=digest(row, shown.rulings, shown.mismatches, can),
        can=can,
        narrates=_narrates(visit, history, row.number),
        sessions=history.table.sessions,
    )


def _rulings(history: History, row: LogRow) -> dict[str, object]:
    """By name. An undo or redo holds the lines that say why it cannot be given, if it cannot."""
    n, play, table = row.number, row.facts, history.table
    if n in table.undos or (row.down and row.down.why is Why.UNDONE):
        return {"redo": in_the_way(history, n, Redo(n))}
    if not isinstance(play, Play):
        return {}
    can: dict[str, object] = {}
    if row.down:
        can["fallen"] = refusal_lines(does_not_stand(n, table.left_out))
    if not isinstance(play, CampaignStarted):
        can["undo"] = in_the_way(history, n, Undo(n))
    if not row.stands:
        return can
    then = table_at(history, n)
    facts = list(present_facts(history, then, row))
    whole = not isinstance(play, CampaignStarted | Part)
    doubted = isinstance(play, NoteWritten) and n in doubtful_notes(history)
    return can | {
        "correct": facts,
        "was": as_shown({fact.name: fact.values for fact in facts}),
        "thrown": isinstance(play, Throw),
        "reroll": isinstance(play, Throw) and then.rules.dice != "entered",
        "uphold": row.disputed or row.loose_end or doubted,
        "keep": _has_a_rebirth(history, n),
        "since": whole and history.find("last") != n,
        "move": whole,
    }


def _narrates(visit: Visit, history: History, number: int) -> bool:
    command = Narrate(number, "anything")
    try:
        permit(visit.seat, command, history, visit.view.said)
        narrate(history, command)
    except Refusal:
        return False
    return True


def in_the_way(history: History, number: int, command: Command) -> list[Line]:
    if history.head - number > WORTH_TRYING:
        return []
    try:
        rehearse(history, command)
    except Refusal as refusal:
        return refusal_lines(refusal)
    return []


def _has_a_rebirth(history: History, number: int) -> bool:
    try:
        return bool(kept_rebirths(history, [number]))
    except Refusal:
        return False
