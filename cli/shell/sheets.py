"""`moth sheet`."""

from itertools import chain
from typing import Annotated

from cli.render.as_json import fields_of
from cli.render.sheets import explained_lines, party_lines
from cli.terminal import options
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag
from ledger.replay.lookup import find_character
from projections.sheets import sheets


def sheet(
    call: Invocation,
    name: options.AnyName = None,
    explain: Annotated[
        bool, flag("--explain", "Trace each die and token to the event that gave it.")
    ] = False,
    retired: Annotated[bool, flag("--retired", "Include retired characters.")] = False,
) -> None:
    """Show a character's sheet, or the party's."""
    history = call.history()
    table = history.table
    everyone = list(table.characters.values()) if retired else table.party
    shown = sheets(table, everyone if name is None else [find_character(table, name)])
    answers = [fields_of(each) for each in shown]
    lines = party_lines(history, shown)
    if explain:
        from projections.pools import provenance

        traces = [provenance(history, each.number) for each in shown]
        answers = [a | {"explained": trace} for a, trace in zip(answers, traces, strict=True)]
        lines = chain(lines, *map(explained_lines, shown, traces))
    call.show(answers if name is None else answers[0], chain(call.past_note(history), lines))
