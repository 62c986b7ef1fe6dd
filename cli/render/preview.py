"""A ruling or late entry: what it does, or would do."""

from collections.abc import Iterator

from cli.render.lines import Line, event_line, offered
from cli.render.play import play_json
from ledger.model.events import Throw
from ledger.results import NeedsConfirmation, Result
from ledger.rulings.events import PlayCorrected
from projections.rulings.consequences import Consequences, Told, late_place
from projections.rulings.hidden_throws import WHY_HIDDEN, HiddenPreview
from projections.rulings.loose_ends import WHAT_A_LOOSE_END_IS, LooseGroup, offer_to_accept
from projections.rulings.questions import Question
from projections.rulings.summary import Statement

MOST_MENDS = 4
LOOSE_END_EXPLAINED = Line(f"  {WHAT_A_LOOSE_END_IS}", "dim", hang=2)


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


def hidden_json(number: int, preview: HiddenPreview) -> dict[str, object]:
    """`falls`, `returns` and `loose_ends` are what any outcome could bring."""
    answer: dict[str, object] = {"number": number}
    if effects := [each for _, each in preview.effects]:
        answer["falls"] = sorted({event for each in effects for event in each.falls})
        answer["returns"] = sorted({event for each in effects for event in each.returns})
        answer["loose_ends"] = sorted({event for each in effects for event in each.loose_ends})
    outcomes = {name: consequences_json(each) for name, each in preview.effects if name}
    return answer | {"outcomes": outcomes}


def change_lines(result: Result, effects: Consequences) -> Iterator[Line | str]:
    """All that it does, the gist first."""
    previewed = isinstance(result, NeedsConfirmation)
    if previewed:
        yield "Preview:"
    yield from event_lines(result, effects)
    yield from consequence_lines(effects, previewed)


def event_lines(result: Result, effects: Consequences) -> Iterator[Line | str]:
    yield from stored_lines(effects.stored)
    if len(result.entries) > len(effects.stored):
        yield f"  and {len(result.entries) - len(effects.stored):,} more events."
    if place := late_place(result.history, result.entries[0]):
        yield Line(f"  {place}", "dim", hang=4)


def stored_lines(stored: list[Told]) -> list[Line]:
    return [event_line(each.number, each.text, "title") for each in stored]


def brief_lines(effects: Consequences) -> Iterator[Line]:
    """Enough to decide on."""
    yield from statement_lines([*effects.summary, *effects.reach])
    yield from _still_left_out(effects, previewed=True)


def statement_lines(statements: list[Statement]) -> list[Line]:
    return [Line(f"  {each.text}", each.tone, hang=4) for each in statements]


def consequence_lines(effects: Consequences, previewed: bool) -> Iterator[Line | str]:
    """A preview offers only the table's choices: other remedies apply once it is stored."""
    yield from statement_lines(effects.summary)
    if not previewed:
        yield from offered(effects.still_corrected)
    yield from _events("Falls", effects.fallen, effects.falls)
    yield from _events("Returns", effects.returned, effects.returns)
    if effects.loose:
        yield Line(f"Loose ends ({len(effects.loose_ends)} new)", "title")
        yield LOOSE_END_EXPLAINED
        yield from loose_lines(effects.loose, with_remedies=not previewed)
        if not previewed:
            yield from offered(offer_to_accept(effects.loose))
    for changed in effects.sheets:
        yield Line(f"Sheet of {changed.name}", "title")
        yield from (Line(f"  {difference}", hang=4) for difference in changed.differences)
    yield from _still_left_out(effects, previewed)
    if len(effects.remedies) > 1:
        yield Line("The table's choices", "title")
        yield from offered(effects.remedies)


def hidden_lines(preview: HiddenPreview) -> Iterator[Line | str]:
    yield "Preview:"
    yield from stored_lines(preview.stored)
    if preview.more:
        yield f"  and {preview.more:,} more events."
    if preview.place:
        yield Line(f"  {preview.place}", "dim", hang=4)
    yield Line(f"  {WHY_HIDDEN}", "warn", hang=4)
    for each in preview.outcomes:
        yield Line(each.heading, "title")
        yield from statement_lines(each.statements)
    if any(each.loose_ends for _, each in preview.effects):
        yield LOOSE_END_EXPLAINED


def loose_lines(groups: list[LooseGroup], with_remedies: bool = True) -> Iterator[Line | str]:
    for group in groups:
        yield f"  {group.name}"
        for run in group.runs:
            yield Line(f"    {run.summary}", hang=6)
            if with_remedies:
                yield from offered(run.mends, "      ", MOST_MENDS)


def detail_lines(question: Question) -> list[Line]:
    return [Line(f"  {each}", "dim", hang=6) for each in question.details]


def _still_left_out(effects: Consequences, previewed: bool) -> Iterator[Line]:
    for held in effects.still_down:
        yield Line(f"Still does not stand: {held.cause} {held.next_step}", "warn")
        if not previewed:
            yield from offered(held.remedies)


def _events(heading: str, told: list[Told], everything: list[int]) -> Iterator[Line | str]:
    if told:
        yield Line(heading, "title")
    for each in told:
        text = f"{each.text} [{each.why}]" if each.why else each.text
        yield event_line(each.number, text, indent="  ")
    if len(everything) > len(told):
        yield f"  and {len(everything) - len(told):,} more, up to @{everything[-1]}"
