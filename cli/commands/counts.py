from itertools import chain
from pathlib import Path
from typing import Annotated

from cli.commands import options
from cli.commands.options import flag, valued
from cli.desk import Desk
from cli.render.counts import death_lines, pool_lines, purse_lines
from ledger.commands.turn import find_character
from ledger.errors import Refusal
from ledger.history import History
from projections import deaths as death_counts
from projections import pool as pools


def deaths(desk: Desk, name: options.AnyName = None) -> None:
    """Count deaths, with their causes, gains, ties and losses."""
    history = desk.history()
    table = history.table
    characters = table.characters if name is None else [find_character(table, name).number]
    counts = death_counts.deaths(history, characters)
    desk.show(counts, chain(desk.past_note(history), death_lines(counts, name is not None)))


def pool(
    desk: Desk,
    name: options.Name,
    purse: Annotated[bool, flag("--purse", "The purse's history, in place of the dice.")] = False,
    path: Annotated[Path | None, valued("--output", "PATH", "Write the chart as SVG.")] = None,
) -> None:
    """Show how a character's dice, or purse, changed over time."""
    history = desk.history()
    character = find_character(history.table, name)
    if path is not None:
        _write_chart(desk, history, character.number, path, purse)
        return
    dice = [] if purse else pools.pool(history, character.number)
    with_purse = purse or (character.tokens is not None and not desk.json)
    tokens = pools.purse(history, character.number) if with_purse else []
    lines = chain(
        desk.past_note(history),
        pool_lines(character.name, dice) if character.defining and not purse else (),
        purse_lines(character.name, tokens) if with_purse else (),
    )
    desk.show(tokens if purse else dice, lines)


def _write_chart(desk: Desk, history: History, character: int, path: Path, purse: bool) -> None:
    from cli.formats import files
    from cli.render.keepsake import Keepsake, foot_of
    from projections.timeline import timelines

    files.check_destination(path)
    if path.suffix.lower() != ".svg":
        raise Refusal("The chart is written as SVG.", "Give a path that ends in .svg.")
    foot = foot_of(desk.campaign.store, history, past=desk.at is not None)
    files.write_text(path, Keepsake(timelines(history, [character]), foot).document("svg", purse))
    desk.show({"output": str(path), "format": "svg"}, [f"Wrote {path}."])
