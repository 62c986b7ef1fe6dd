"""`moth` without a subcommand: the help, the version and shell completion."""

from importlib.metadata import version
from itertools import groupby
from typing import Annotated, Any

import typer

from cli.listing import AN_EVENING, COMMANDS
from cli.render.lines import Line
from cli.shell import registry
from cli.terminal import output
from cli.terminal.powershell import install_completion, powershell

ABOUT = (
    "Deathshead is a campaign ledger for Defining Moments and D6 Tokens.\n"
    "New here? Try `moth demo`, or start a campaign with `moth init TITLE`."
)


def without_a_command(arguments: list[str]) -> int | None:
    if arguments[:1] == ["reroll"]:
        raise typer.BadParameter("To roll an event's dice again, give `moth correct N --reroll`.")
    if "--install-completion" in arguments and (program := powershell()):
        output.say(install_completion(program))
        return None
    code: int | None = root().main(arguments, "moth", standalone_mode=False)
    return code


def root() -> Any:
    app = registry.app_of(*COMMANDS, completion=True)
    app.callback(invoke_without_command=True, add_help_option=False)(_options)
    return typer.main.get_command(app)


def _options(
    ledger: Annotated[str | None, typer.Option()] = None,
    json: Annotated[bool, typer.Option("--json")] = False,
    show_version: Annotated[bool, typer.Option("--version")] = False,
    show_help: Annotated[bool, typer.Option("--help", "-h")] = False,
) -> None:
    output.say([f"moth {version('deathshead')}"] if show_version else _help())
    raise typer.Exit(0 if show_version or show_help else 2)


def _help() -> list[Line | str]:
    lines: list[Line | str] = ["Usage: moth [--ledger PATH] [--json] COMMAND ...", "", ABOUT]
    lines += ["", Line("For an evening's play", "title")]
    for name in AN_EVENING:
        lines.append(Line(f"  {name:<12} {registry.command(name).help.splitlines()[0]}", hang=15))
    lines += ["", Line("The rest", "title")]
    others = (name for name in COMMANDS if name not in AN_EVENING)
    for group, names in groupby(others, lambda name: COMMANDS[name].group):
        lines.append(Line(f"  {group:<12} {', '.join(names)}", hang=15))
    return [
        *lines,
        "",
        "`moth chronicle --output book.pdf` makes a book, and `lives.png` a picture.",
        "`moth COMMAND --help` gives a command's flags, and `moth --version` the version.",
        "`moth --install-completion` makes your shell complete commands and names.",
    ]
