"""`moth deaths` and `moth pool`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

from cli.render.counts import death_lines, pool_lines, purse_lines
from cli.render.lines import aside_lines
from cli.terminal import options
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag, valued
from ledger.model.errors import Refusal
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from projections import death_counts, pools


def deaths(call: Invocation, name: options.AnyName = None) -> None:
    """Count deaths, with their causes, gains, ties and losses."""
    history = call.history()
    names = [] if name is None else [name]
    counts = death_counts.deaths(history, *names)
    call.show(counts, chain(call.past_note(history), death_lines(counts, name is not None)))


def pool(
    call: Invocation,
    name: options.Name,
    purse: Annotated[bool, flag("--purse", "The purse's history, in place of the dice.")] = False,
    path: Annotated[
        Path | None, valued("--output", "PATH", "Write the chart as SVG or PNG.")
    ] = None,
) -> None:
    """Show how a character's dice, or purse, changed over time."""
    history = call.history()
    character = find_character(history.table, name)
    if path is not None:
        _write_chart(call, history, character.number, path, purse)
        return
    dice = [] if purse else pools.pool(history, character.number)
    with_purse = purse or (character.tokens is not None and not call.json)
    tokens = pools.purse(history, character.number) if with_purse else []
    lines = chain(
        call.past_note(history),
        pool_lines(character.name, dice) if character.defining and not purse else (),
        purse_lines(character.name, tokens) if with_purse else (),
    )
    call.show(tokens if purse else dice, lines)


def _write_chart(
    call: Invocation, history: History, character: int, path: Path, purse: bool
) -> None:
    from cli import files
    from cli.render.book.png import timelines_png
    from cli.render.keepsake import keepsake_of

    files.check_destination(path)
    kind = path.suffix.lower().lstrip(".")
    if kind not in ("svg", "png"):
        step = "Give a path that ends in .svg or .png."
        raise Refusal("The chart is written as SVG or PNG.", step)
    keepsake = keepsake_of(call.path, history, call.at is not None, [character])
    chart = timelines_png(keepsake, purse) if kind == "png" else keepsake.picture(purse).encode()
    aside = files.write(path, [chart])
    answer = {"output": str(path), "format": kind, "set_aside": str(aside) if aside else None}
    call.show(answer, [f"Wrote {path}.", *aside_lines(aside)])
    keepsake.footer.check()
