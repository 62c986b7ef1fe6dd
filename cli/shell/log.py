"""`moth log` and `moth show`."""

from contextlib import closing
from itertools import chain
from typing import Annotated

from cli.parsing.numbers import read_number
from cli.render.as_json import fields_of
from cli.render.log import log_lines, show_lines
from cli.terminal import options
from cli.terminal.invocation import Invocation
from cli.terminal.options import valued
from ledger.model.errors import Damage, Refusal
from ledger.model.text import comparable, series
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.sessions import find_session
from ledger.storage.codec import EVENT_TYPES
from ledger.storage.inspection import Inspection
from projections.log import Filter, Log, LogRow

# The commands whose events have another name.
_ALIASES = {"die": "death", "undone": "undo", "correction": "correct", "start": "init"}


def log(
    call: Invocation,
    name: options.AnyName = None,
    session: options.Session = None,
    type_: Annotated[
        list[str] | None, valued("--type", "T", "Only this type, such as roll or undo. Repeatable.")
    ] = None,
    search: Annotated[
        str, valued("--search", "TEXT", "Only events that hold this, in any case or accents.")
    ] = "",
    last: Annotated[int | None, valued("--last", "N", "Only the last N that match.")] = None,
) -> None:
    """List events as they were stored. Undone play stays visible, marked as such."""
    if last is not None and last < 0:
        raise Refusal(f"--last cannot be {last}.", "Give how many events to show.")
    types = frozenset(_type(typed) for each in type_ or () for typed in each.split(","))

    def rows(history: History, folded: bool = False) -> list[LogRow]:
        table = history.table
        wanted = Filter(
            None if name is None else find_character(table, name).number,
            session=None if session is None else find_session(table, session),
            types=types,
            search=search,
            last=None if last is None else min(last, history.head),
            folded=folded,
        )
        return list(Log(history).rows(wanted))

    try:
        history = call.history()
        found = rows(history, folded=not call.json)
    except Damage:
        with closing(Inspection(call.path)) as inspection:
            found = rows(call.looking_back(History(inspection, inspection.head())))
        call.show(found, log_lines(found, damaged=inspection.faults) if found else [])
        raise
    call.show(found, chain(call.past_note(history), log_lines(found)))


def show(call: Invocation, number: options.Number) -> None:
    """Show one event: its facts, its odds, its causes, what came of it and every ruling."""
    from projections import show as showing

    history = call.history()
    shown = showing.show(history, history.find(read_number(number)))
    answer = fields_of(shown.row) | fields_of(shown)
    del answer["row"]
    call.show(answer, show_lines(shown))


def _type(typed: str) -> str:
    word = comparable(typed)
    for form in (word, word.removesuffix("s")):
        if _ALIASES.get(form, form) in EVENT_TYPES:
            return _ALIASES.get(form, form)
    options = series(sorted(EVENT_TYPES), "or", most=len(EVENT_TYPES))
    raise Refusal(f'There is no event type "{typed}".', f"Choose {options}.")
