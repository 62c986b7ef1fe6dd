from contextlib import closing
from itertools import chain
from typing import Annotated

from cli.commands import options
from cli.commands.options import valued
from cli.desk import Desk
from cli.output import fields_of
from cli.render.log import log_lines, show_lines
from ledger.commands.turn import find_character
from ledger.errors import Damage, Refusal
from ledger.history import History
from ledger.storage.codec import EVENT_TYPES
from ledger.storage.inspection import Inspection
from ledger.text import fold, series
from projections.log import Filter, Log, LogRow
from projections.watching import find_session

# The commands whose events have another name.
_ALIASES = {"die": "death", "undone": "undo", "correction": "correct", "start": "init"}


def log(
    desk: Desk,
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
    """List events as they were stored. Undone play stays visible, struck through."""
    if last is not None and last < 0:
        raise Refusal(f"--last cannot be {last}.", "Give how many events to show.")
    types = frozenset(_type(typed) for each in type_ or () for typed in each.split(","))

    def rows(history: History) -> list[LogRow]:
        table = history.table
        character = None if name is None else find_character(table, name).number
        sitting = None if session is None else find_session(table, session)
        most = last and min(last, history.head)
        return list(Log(history).rows(Filter(character, sitting, types, search, most)))

    try:
        history = desk.history()
        found = rows(history)
    except Damage:
        with closing(Inspection(desk.path)) as inspection:
            found = rows(desk.looking_back(History(inspection, inspection.head())))
        desk.show(found, log_lines(found, damaged=inspection.faults) if found else [])
        raise
    desk.show(found, chain(desk.past_note(history), log_lines(found)))


def show(desk: Desk, number: options.Number) -> None:
    """Show one event: its facts, its odds, its causes, what came of it and every ruling."""
    from projections import show as showing

    history = desk.history()
    shown = showing.show(history, history.number(number))
    answer = fields_of(shown.row) | fields_of(shown)
    del answer["row"]
    desk.show(answer, show_lines(shown))


def _type(typed: str) -> str:
    word = fold(typed)
    for form in (word, word.removesuffix("s")):
        if _ALIASES.get(form, form) in EVENT_TYPES:
            return _ALIASES.get(form, form)
    options = series(sorted(EVENT_TYPES), "or", most=len(EVENT_TYPES))
    raise Refusal(f'There is no event type "{typed}".', f"Choose {options}.")
