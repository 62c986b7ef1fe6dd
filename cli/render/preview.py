"""A ruling or late entry: what it does, or would do."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cli.desk import Report
from cli.output import Line
from cli.render.play import event_line, play_json, short_name
from ledger.change import Change
from ledger.events.rulings import PlayCorrected
from ledger.state import Table
from ledger.text import count, fold, numbers
from projections.loose_ends import LooseGroup
from projections.preview import Preview, Told, preview
from projections.wording import outcome_of

if TYPE_CHECKING:
    from ledger.stakes import Stakes

MOST_MENDS = 4


def change_report(change: Change) -> Report:
    seen = preview(change)
    first = change.entries[0]
    answer = play_json(change.entries) | {
        "falls": seen.falls,
        "returns": seen.returns,
        "loose_ends": seen.loose_ends,
        "mended": seen.mended,
        "sheets": seen.sheets,
    }
    if isinstance(first.event, PlayCorrected) and outcome_of(first.event.play):
        played = play_json([first._replace(event=first.event.play)])
        answer = played | answer
    late = [Line(f"  Entered late, after @{first.after}.", "dim")] if first.after else []
    stored = [event_line(told.number, told.text, "title") for told in seen.stored]
    if len(change.entries) > len(stored):
        stored.append(Line(f"  and {len(change.entries) - len(stored):,} more events."))
    consequences = list(_consequences(seen, change.after.table))
    advice = [Line(text, "dim") for text in seen.advice]
    return Report(
        answer,
        [*stored, *late, *consequences, *(Line(text, "warn") for text in seen.still_down)],
        ["Preview:", *stored, *late, *consequences, *advice, *seen.still_down],
        seen.spreads,
    )


def reroll_lines(stakes: "Stakes") -> list[Line | str]:
    lines: list[Line | str] = [
        Line(f"The dice of @{stakes.target} would be rolled again.", "title"),
        "They are stored as they fall, and shown only then. The old dice stay on record.",
    ]
    could = {"fall": stakes.falls, "return": stakes.returns, "become loose": stakes.loose_ends}
    return lines + [f"  Could {verb}: {numbers(found)}" for verb, found in could.items() if found]


def loose_lines(groups: Sequence[LooseGroup], table: Table | None = None) -> Iterator[Line | str]:
    for group in groups:
        yield f"  {group.name}"
        for run in group.runs:
            if len(run.numbers) > 3:
                span = f"{len(run.numbers)} events from @{run.numbers[0]} to @{run.numbers[-1]}"
            else:
                span = numbers(run.numbers)
            yield Line(f"    {span}: {run.gist}.", hang=6)
            for mend in run.mends[:MOST_MENDS]:
                yield f"      {mend}"
            if len(run.mends) > MOST_MENDS:
                more = count(len(run.mends) - MOST_MENDS, "more choice")
                yield f"      or {more}: see `moth show {run.numbers[0]}`"
    if groups:
        known = table and table.names.get(fold(groups[0].name))
        one = table and known and len(groups) == 1 and short_name(table, table.characters[known])
        whose = f"--for {one}" if one else "--all"
        yield f"  They stand as played. To accept them: moth uphold {whose}"


def _consequences(seen: Preview, table: Table) -> Iterator[Line | str]:
    yield from _events("Falls", seen.fallen, seen.falls)
    yield from _events("Returns", seen.returned, seen.returns)
    if seen.loose:
        yield Line(f"Loose ends ({len(seen.loose_ends)} new)", "title")
        yield from loose_lines(seen.loose, table)
    if seen.looser:
        yield Line(f"Loose for a further reason: {numbers(seen.looser, most=6)}", "warn")
    if seen.mended:
        yield Line(f"Mended: {numbers(seen.mended, most=6)}", "good")
    for changed in seen.sheets:
        yield Line(f"Sheet of {changed.name}", "title")
        yield from (Line(f"  {difference}", hang=4) for difference in changed.differences)


def _events(heading: str, told: list[Told], everything: list[int]) -> Iterator[Line | str]:
    if told:
        yield Line(heading, "title")
    for each in told:
        yield event_line(each.number, each.text + (each.why and f" [{each.why}]"), indent="  ")
    if len(everything) > len(told):
        yield f"  and {len(everything) - len(told):,} more, up to @{everything[-1]}"
