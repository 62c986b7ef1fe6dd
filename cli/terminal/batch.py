"""Storing a whole file of play in one transaction: a journal, or a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from cli.render.lines import Line
from cli.render.results import Answer, answer_to, with_notices
from cli.render.sheets import standing_lines
from cli.terminal.executing import carry_out
from cli.terminal.invocation import Invocation
from cli.terminal.repeats import Repeat, compare
from ledger.facade import Batch, Draft
from ledger.model.errors import Refusal
from ledger.model.text import count
from ledger.results import Result

MOST_ERRORS = 200
"""A file is read no further."""


class PlayFile(NamedTuple):
    name: str
    unit: str
    """What its items are called: commands, or rows."""
    contents: Callable[[], Iterable[Iterable[str]]]
    """Each item by value, so that saving a file another way does not make it a new one."""
    run: Callable[[Draft, Repeat | None, bool], int]
    """Executes the items and counts them, given what is known of the file, and --only-new."""
    creates: bool = False
    """It starts with `init`."""
    finds_places: bool = False
    """It may make late entries unasked, which are then shown in full."""
    doubt: str = ""
    """About its encoding."""


def listed_errors(name: str, errors: Sequence[str]) -> str:
    more = " (the first of more)" if len(errors) >= MOST_ERRORS else ""
    return "\n".join([f"{name} has {count(len(errors), 'error')}{more}:", *errors])


def store_file(
    call: Invocation, file: PlayFile, again: bool = False, only_new: bool = False
) -> Answer:
    with doubting_its_encoding(call, file):
        return try_file(call, file, again, only_new)


@contextmanager
def doubting_its_encoding(call: Invocation, file: PlayFile) -> Iterator[None]:
    """A wrong encoding may be why the file is refused."""
    try:
        yield
    except Refusal:
        call.console.say(_doubted(file, ""), error=True)
        raise


def try_file(call: Invocation, file: PlayFile, again: bool, only_new: bool) -> Answer:
    items = last = 0
    way_back = ""

    def script(draft: Draft) -> None:
        nonlocal items, last
        repeat = compare(file.contents(), draft.before.table.files)
        draft.origin = repeat.origin
        items = file.run(draft, None if again else repeat, only_new)
        last = draft.head

    def tell(result: Result) -> Answer:
        nonlocal way_back
        way_back = _way_back(call, file, result, last)
        events = last - result.number + 1
        counts: dict[str, object] = {"number": last, "first": result.number, "events": events}
        late = call.late or (file.finds_places and any(each.after for each in result.entries))
        if late and (result.entries or events):
            json, lines = answer_to(result)
            return Answer(json | counts if result.entries else json, lines)
        verb = "would store" if call.dry_run else "stored"
        what = f"{file.name}: {count(items, file.unit)} {verb} {count(events, 'event')}"
        title = Line(f"{what}, @{result.number} to @{last}.", "title")
        sheets = standing_lines(result.history.table) if result.entries else ()
        return with_notices(Answer(counts, [title, *sheets]), result)

    # With a ledger there already, `init` gets its own refusal, or the file's repeat does.
    with call.creating() if file.creates and not call.path.exists() else nullcontext():
        answer = carry_out(call, Batch(script), tell)
    notice = _doubted(file, way_back)
    if call.json:
        call.console.say(notice, error=True)
    return answer._replace(lines=[*answer.lines, *notice])


def _doubted(file: PlayFile, way_back: str) -> list[Line]:
    if not file.doubt:
        return []
    step = f"If that is wrong, {way_back}name its encoding, as in --encoding cp1250."
    return [Line(file.doubt, "warn"), Line(step, "warn")]


def _way_back(call: Invocation, file: PlayFile, result: Result, last: int) -> str:
    if call.dry_run:
        return "only `moth undo --since` will take it back. So "
    if file.creates:
        return f"delete {call.path} and "
    if result.revises:
        return f"`moth undo` @{result.number} to @{last}, add --again and "
    undo = call.console.to_paste("undo", "--since", str(result.number))
    return f"take it back with `{undo}`. Then add --again and "
