"""A command's result, in words and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cli.render.lines import Line, event_line
from cli.render.play import play_json, play_lines
from cli.render.sheets import standing_lines
from ledger.model.events import Entry, Part
from ledger.model.text import count, series
from ledger.replay.history import History
from ledger.results import AlreadyStored, NeedsConfirmation, Result
from projections.notices import notices
from projections.wording.events import describe

SAMPLE_DICE = "These dice are only a sample. Others are thrown when this is stored."


class Answer(NamedTuple):
    json: dict[str, object]
    lines: list[Line | str]


def answer_to(result: Result) -> Answer:
    if isinstance(result, AlreadyStored):
        told = (event_line(e.number, describe(result.history, e)) for e in result.entries)
        lines: list[Line | str] = [
            Line(f"That was already stored as @{result.number}.", "title"),
            *told,
        ]
        return Answer(play_json(result.entries) | {"already_stored": True}, lines)
    return with_notices(_what_happened(result), result)


def with_notices(answer: Answer, result: Result) -> Answer:
    found = notices(result)
    lines = [*answer.lines, *(Line(f"  {each}", "warn") for each in found)]
    if isinstance(result, NeedsConfirmation) and result.throws and not result.hides_dice:
        lines.append(Line(SAMPLE_DICE, "warn"))
        return Answer(answer.json | {"notices": found, "sample_dice": True}, lines)
    return Answer(answer.json | {"notices": found}, lines)


def _what_happened(result: Result) -> Answer:
    if not result.revises:
        return Answer(play_json(result.entries), [*play_lines(result.entries, result.history)])
    # Imported only now, so that plain play starts quickly.
    from cli.render import preview
    from projections.rulings.consequences import consequences
    from projections.rulings.hidden_throws import hidden_preview

    if merging := result.change.merging:
        from cli.render.copies import merge_answer

        return Answer(*merge_answer(result, merging))
    if isinstance(result, NeedsConfirmation) and result.hidden:
        hidden = hidden_preview(result.hidden)
        return Answer(preview.hidden_json(result.number, hidden), [*preview.hidden_lines(hidden)])
    effects = consequences(result)
    return Answer(preview.change_json(result, effects), [*preview.change_lines(result, effects)])


def batch_lines(entries: Sequence[Entry], history: History) -> Iterator[Line | str]:
    """A summary of more events than could be told one by one."""
    kinds = Counter(entry.event.TAG for entry in entries if not isinstance(entry.event, Part))
    who = series(dict.fromkeys(entry.by for entry in entries))
    span = f"@{entries[0].number} to @{entries[-1].number}"
    yield Line(f"{who} recorded {count(len(entries), 'event')}, {span}.", "title")
    yield ", ".join(f"{kind}: {total:,}" for kind, total in kinds.most_common())
    yield from standing_lines(history.table)
