"""A ruling or late entry: what it does, or would do."""

from collections.abc import Iterator

from cli.render.lines import Line, event_line, offered
from cli.render.play import play_json
from ledger.model.events import Throw
from ledger.model.text import numbers
from ledger.results import NeedsConfirmation, Result
from ledger.rulings.events import PlayCorrected
from projections.rulings.consequences import Consequences, Told
from projections.rulings.death_choices import DeathChoice
from projections.rulings.loose_ends import LooseGroup, accepting

MOST_MENDS = 4
MOST_NOTES = 3


def consequences_json(effects: Consequences) -> dict[str, object]:
    return {
        "falls": effects.falls,
        "returns": effects.returns,
        "loose_ends": effects.loose_ends,
        "mended": effects.mended,
        "sheets": effects.sheets,
        "kept": effects.kept,
        "changing_session": effects.changing_session,
        "closed_disputes": effects.closed_disputes,
        "choices": effects.remedies,
        "notes": [note.number for note in effects.doubted],
    }


def change_json(result: Result, effects: Consequences) -> dict[str, object]:
    first = result.entries[0]
    answer = play_json(result.entries) | consequences_json(effects)
    if isinstance(first.event, PlayCorrected) and isinstance(first.event.play, Throw):
        return play_json([first._replace(event=first.event.play)]) | answer
    return answer


def change_lines(result: Result, effects: Consequences) -> Iterator[Line | str]:
    if isinstance(result, NeedsConfirmation):
        yield "Preview:"
    yield from stored_lines(effects.stored)
    if len(result.entries) > len(effects.stored):
        yield f"  and {len(result.entries) - len(effects.stored):,} more events."
    if after := result.entries[0].after:
        yield Line(f"  Entered late, after @{after}.", "dim")
    yield from consequence_lines(effects)


def stored_lines(stored: list[Told]) -> list[Line]:
    return [event_line(each.number, each.text, "title") for each in stored]


def consequence_lines(effects: Consequences) -> Iterator[Line | str]:
    yield from _on_play_and_sheets(effects)
    yield from _note_lines(effects)
    if len(effects.remedies) > 1:
        yield Line("The table's choices", "title")
        yield from offered(effects.remedies)
    for held in effects.still_down:
        yield Line(f"Still does not stand: {held.cause} {held.next_step}", "warn")
        yield from offered(held.remedies)


def hidden_dice_json(preview: NeedsConfirmation) -> dict[str, object]:
    if (stakes := preview.stakes) is None:
        return {"number": preview.number}
    return {
        "number": preview.number,
        "falls": stakes.falls,
        "returns": stakes.returns,
        "loose_ends": stakes.loose_ends,
    }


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
            yield Line(f"    {run.summary}", hang=6)
            yield from offered(run.mends, "      ", MOST_MENDS)


def _on_play_and_sheets(effects: Consequences) -> Iterator[Line | str]:
    yield from _events("Falls", effects.fallen, effects.falls)
    if effects.kept:
        yield Line(f"Stays, as a turning point: {numbers(effects.kept, most=6)}", "good")
    yield from _events("Returns", effects.returned, effects.returns)
    if effects.loose:
        yield Line(f"Loose ends ({len(effects.loose_ends)} new)", "title")
        yield from loose_lines(effects.loose)
        yield from offered(accepting(effects.loose))
    if effects.looser:
        yield Line(
            f"Already loose, and now in one more way: {numbers(effects.looser, most=6)}", "warn"
        )
    if effects.mended:
        yield Line(f"Mended: {numbers(effects.mended, most=6)}", "good")
    if effects.changing_session:
        yield Line(f"Now in another session: {numbers(effects.changing_session)}", "warn")
    if effects.closed_disputes:
        yield Line(
            f"This closes the dispute about {numbers(effects.closed_disputes, most=6)}.", "warn"
        )
    for changed in effects.sheets:
        yield Line(f"Sheet of {changed.name}", "title")
        yield from (Line(f"  {difference}", hang=4) for difference in changed.differences)


def _events(heading: str, told: list[Told], everything: list[int]) -> Iterator[Line | str]:
    if told:
        yield Line(heading, "title")
    for each in told:
        text = f"{each.text} [{each.why}]" if each.why else each.text
        yield event_line(each.number, text, indent="  ")
    if len(everything) > len(told):
        yield f"  and {len(everything) - len(told):,} more, up to @{everything[-1]}"


def _note_lines(effects: Consequences) -> Iterator[Line | str]:
    if effects.doubted:
        yield Line("Later notes, which may no longer be true", "title")
    for note, question in zip(effects.doubted[:MOST_NOTES], effects.notes, strict=False):
        yield Line(f"  @{note.number} {note.text}", hang=4)
        yield from offered(question.remedies, "    ")
    if rest := effects.doubted[MOST_NOTES:]:
        yield f"  and {numbers((note.number for note in rest), most=6)}"


def offered_now(preview: list[Line]) -> list[Line]:
    """A preview without the remedies that apply only once it is stored."""
    return [line for line in preview if isinstance(line.remedy, DeathChoice | None)]
