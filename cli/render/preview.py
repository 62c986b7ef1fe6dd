"""A ruling or late entry: what it does, or would do."""

from collections.abc import Iterator
from itertools import takewhile

from cli.render.lines import Line, event_line, offered
from cli.render.play import play_json
from ledger.model.events import Throw
from ledger.model.text import numbers
from ledger.results import NeedsConfirmation, Result
from ledger.rulings.events import PlayCorrected
from projections.rulings.consequences import Consequences, Told
from projections.rulings.loose_ends import LooseGroup, accepting

MOST_MENDS = 4
MOST_NOTES = 3
CHOICES = Line("The table's choices", "title")


def consequences_json(seen: Consequences) -> dict[str, object]:
    lists = "falls returns loose_ends mended sheets kept changing_session closed_disputes"
    answer = {key: getattr(seen, key) for key in lists.split()}
    return answer | {"choices": seen.remedies, "notes": [note.events[0] for note in seen.notes]}


def change_json(result: Result, seen: Consequences) -> dict[str, object]:
    first = result.entries[0]
    answer = play_json(result.entries) | consequences_json(seen)
    if isinstance(first.event, PlayCorrected) and isinstance(first.event.play, Throw):
        return play_json([first._replace(event=first.event.play)]) | answer
    return answer


def change_lines(result: Result, seen: Consequences) -> Iterator[Line | str]:
    previewed = isinstance(result, NeedsConfirmation)
    yield from ["Preview:"] * previewed
    yield from (event_line(told.number, told.text, "title") for told in seen.stored)
    if len(result.entries) > len(seen.stored):
        yield f"  and {len(result.entries) - len(seen.stored):,} more events."
    if after := result.entries[0].after:
        yield Line(f"  Entered late, after @{after}.", "dim")
    yield from consequence_lines(seen)


def consequence_lines(seen: Consequences) -> Iterator[Line | str]:
    yield from _on_play_and_sheets(seen)
    if seen.notes:
        yield Line("Later notes, which may no longer be true", "title")
    for note in seen.notes[:MOST_NOTES]:
        yield Line(f"  {note.text.rpartition(' [')[0]}", hang=4)
        yield from offered(note.remedies, "    ")
    if len(seen.notes) > MOST_NOTES:
        yield f"  and {numbers((note.events[0] for note in seen.notes[MOST_NOTES:]), most=6)}"
    if len(seen.remedies) > 1:
        yield CHOICES
        yield from offered(seen.remedies)
    for held in seen.still_down:
        yield Line(f"Still does not stand: {held.cause} {held.next_step}", "warn")
        yield from offered(held.remedies)


def hidden_dice_lines(preview: NeedsConfirmation) -> list[Line | str]:
    hidden = "They are stored as they fall, and shown only then."
    if (stakes := preview.stakes) is None:
        return [Line(f"The product will roll dice into the past. {hidden}", "warn")]
    could = {"fall": stakes.falls, "return": stakes.returns, "become loose": stakes.loose_ends}
    return [
        Line(f"The dice of @{stakes.target} would be rolled again.", "title"),
        f"{hidden} The old dice stay on record.",
        *(f"  Could {verb}: {numbers(found)}" for verb, found in could.items() if found),
    ]


def loose_lines(groups: list[LooseGroup]) -> Iterator[Line | str]:
    for group in groups:
        yield f"  {group.name}"
        for run in group.runs:
            if len(run.numbers) > 3:
                span = f"{len(run.numbers)} events from @{run.numbers[0]} to @{run.numbers[-1]}"
            else:
                span = numbers(run.numbers)
            yield Line(f"    {span}: {run.gist}.", hang=6)
            yield from offered(run.mends, "      ", MOST_MENDS)


def _on_play_and_sheets(seen: Consequences) -> Iterator[Line | str]:
    yield from _events("Falls", seen.fallen, seen.falls)
    if seen.kept:
        yield Line(f"Stays, as a turning point: {numbers(seen.kept, most=6)}", "good")
    yield from _events("Returns", seen.returned, seen.returns)
    if seen.loose:
        yield Line(f"Loose ends ({len(seen.loose_ends)} new)", "title")
        yield from loose_lines(seen.loose)
        yield from offered(accepting(seen.loose))
    if seen.looser:
        yield Line(
            f"Already loose, and now in one more way: {numbers(seen.looser, most=6)}", "warn"
        )
    if seen.mended:
        yield Line(f"Mended: {numbers(seen.mended, most=6)}", "good")
    if seen.changing_session:
        yield Line(f"Now in another session: {numbers(seen.changing_session)}", "warn")
    if seen.closed_disputes:
        yield Line(
            f"This closes the dispute about {numbers(seen.closed_disputes, most=6)}.", "warn"
        )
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


def offered_now(preview: list[Line]) -> list[Line]:
    """Only the table's choices can be made before a ruling is stored."""
    start = preview.index(CHOICES) if CHOICES in preview else len(preview)
    choices = list(takewhile(lambda line: line.remedy, preview[start + 1 :]))
    return [line for line in preview if not line.remedy or line in choices]
