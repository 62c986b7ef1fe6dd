from itertools import chain
from typing import Annotated

from cli.commands import options
from cli.commands.options import flag
from cli.desk import Desk
from cli.output import fields_of
from cli.render.sheets import explained_lines, party_lines
from ledger.commands.turn import find_character
from projections.sheet import sheets


def sheet(
    desk: Desk,
    name: options.AnyName = None,
    explain: Annotated[
        bool, flag("--explain", "Trace each die and token to the event that gave it.")
    ] = False,
    retired: Annotated[bool, flag("--retired", "Include retired characters.")] = False,
) -> None:
    """Show a character's sheet, or the party's."""
    history = desk.history()
    table = history.table
    everyone = list(table.characters.values()) if retired else table.party
    shown = sheets(table, everyone if name is None else [find_character(table, name)])
    answers = [fields_of(each) for each in shown]
    lines = party_lines(history, shown)
    if explain:
        from projections.pool import provenance

        traces = [provenance(history, each.number) for each in shown]
        answers = [a | {"explained": trace} for a, trace in zip(answers, traces, strict=True)]
        lines = chain(lines, *map(explained_lines, shown, traces))
    desk.show(answers if name is None else answers[0], chain(desk.past_note(history), lines))
