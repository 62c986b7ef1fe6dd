"""The list of commands. Only the one that is run gets imported and built."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from attrs import evolve
from typer import Option

from cli.terminal.invocation import Invocation, at_home

SHARED: dict[str, Any] = {
    "ledger": Annotated[
        Path | None,
        Option(metavar="PATH", help="The ledger. Default: $MOTH_LEDGER, else campaign.db."),
    ],
    "json": Annotated[bool, Option("--json", help="Print one JSON value, and ask nothing.")],
    "by": Annotated[
        str | None,
        Option(metavar="WHO", help="The author. Default: $MOTH_USER, else the login name."),
    ],
    "on": Annotated[str | None, Option(metavar="DATE", help="The day it was played.")],
    "after": Annotated[
        str | None, Option(metavar="N", help="A late entry: it takes its place after event N.")
    ],
    "after_session": Annotated[
        str | None, Option(metavar="N", help="A late entry, after the last play of session N.")
    ],
    "request": Annotated[
        str | None,
        Option(metavar="ID", help="For scripts: a command with this ID is stored only once."),
    ],
    "yes": Annotated[bool, Option("--yes", "-y", help="Store without asking.")],
    "dry_run": Annotated[bool, Option("--dry-run", help="Show what would happen. Store nothing.")],
    "at": Annotated[
        str | None, Option(metavar="N", help="Show what the table saw just after event N.")
    ],
    "corrected": Annotated[
        bool, Option("--corrected", help="With --at: today's story up to N, rulings applied.")
    ],
}
ANYWHERE = ("ledger", "json")
SIGNED = (*ANYWHERE, "by", "on")
RULING = (*SIGNED, "dry_run", "yes", "request")
PLAY = (*RULING, "after", "after_session")
PAST = (*ANYWHERE, "at", "corrected")


class Listing(NamedTuple):
    module: str
    shared: tuple[str, ...]
    group: str


class Shape(NamedTuple):
    """A command's parameters, as typer built them."""

    arguments: list[Any]
    flags: dict[str, Any]


def _listed(group: str, module: str, shared: tuple[str, ...], names: str) -> dict[str, Listing]:
    return dict.fromkeys(names.split(), Listing(module, shared, group))


COMMANDS = (
    _listed("Play", "shell.grammar.party", SIGNED, "init")
    | _listed("Play", "shell.grammar.party", PLAY, "session note join edit rule")
    | _listed("Play", "shell.grammar.moments", PLAY, "roll die rebirth")
    | _listed("Play", "shell.grammar.tokens", PLAY, "challenge opportunity rest trigger recover")
    | _listed("Play", "shell.grammar.rulings", (*ANYWHERE, "by", "dry_run", "request"), "narrate")
    | _listed("Rulings", "shell.grammar.rulings", RULING, "dispute uphold undo redo")
    | _listed("Rulings", "shell.grammar.correct", RULING, "correct")
    | _listed("Rulings", "shell.grammar.rulings", RULING, "move")
    | _listed("Rulings", "shell.settle", (*ANYWHERE, "by"), "settle")
    | _listed("Reading", "shell.sheets", PAST, "sheet")
    | _listed("Reading", "shell.counts", PAST, "deaths pool")
    | _listed("Reading", "shell.log", PAST, "log")
    | _listed("Reading", "shell.log", ANYWHERE, "show")
    | _listed("Reading", "shell.timeline", PAST, "timeline")
    | _listed("Reading", "shell.timeline", ANYWHERE, "recap")
    | _listed("Reading", "shell.audit", ANYWHERE, "audit receipt")
    | _listed("Chance", "shell.odds", ANYWHERE, "odds")
    | _listed("Chance", "shell.luck", ANYWHERE, "luck")
    | _listed("Chance", "shell.simulate", ANYWHERE, "simulate")
    | _listed("At the table", "play", PLAY, "play")
    | _listed("At the table", "web.serve", (*ANYWHERE, "by"), "serve")
    | _listed("At the table", "discord.command", ("ledger", "by"), "discord")
    | _listed("Files", "spreadsheet.commands", PLAY, "import")
    | _listed("Files", "spreadsheet.commands", ANYWHERE, "export")
    | _listed("Files", "shell.copies", ANYWHERE, "compare")
    | _listed("Files", "shell.copies", (*ANYWHERE, "by", "dry_run", "yes"), "merge")
    | _listed("Files", "shell.upkeep", ANYWHERE, "backup restore repair salvage rebuild")
    | _listed("Files", "journal.demo", ANYWHERE, "demo")
)
SUBCOMMANDS = ("simulate moments", "simulate tokens", "simulate campaign")
STORING = [name for name, listed in COMMANDS.items() if listed.module.startswith("shell.grammar")]
"""These make a `Command` and do nothing else. The rest are handed an `Invocation` first."""


def app_of(*names: str, completion: bool = False) -> typer.Typer:
    app = typer.Typer(add_completion=completion, rich_markup_mode=None)
    for name in names:
        app.command(name)(_with_shared_options(name))
    return app


@cache
def command(name: str) -> Any:
    return typer.main.get_command(app_of(name))


@cache
def shape(name: str) -> Shape:
    parameters = command(name).params
    options = [each for each in parameters if each.param_type_name == "option"]
    flags = {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}
    return Shape([each for each in parameters if each not in options], flags)


@cache
def function(name: str) -> Callable[..., Any]:
    first, _, own = name.partition(" ")
    module = import_module(f"cli.{COMMANDS[first].module}")
    found: Callable[..., Any] = getattr(module, f"{name}_", None) or getattr(module, own or first)
    return found


def run(call: Invocation, name: str, arguments: list[str]) -> None:
    if "--help" in arguments and f"{name} {arguments[0]}" in SUBCOMMANDS:
        name = f"{name} {arguments[0]}"
    # The parser uses up the list that it is given.
    with command(name).make_context(f"moth {name}", list(arguments), obj=call) as context:
        context.command.invoke(context)


def _with_shared_options(name: str) -> Callable[..., None]:
    """Typer is shown the shared options that fill an `Invocation`, beside the command's own."""
    listing, own_function = COMMANDS[name.partition(" ")[0]], function(name)

    def invoke(context: typer.Context, **values: Any) -> None:
        values = {k: at_home(v) if isinstance(v, Path) else v for k, v in values.items()}
        shared = {key: values.pop(key) for key in listing.shared}
        given = {key: value for key, value in shared.items() if value not in (None, False)}
        call = evolve(context.obj or Invocation(), **given)
        call.console.ledger = call.ledger
        if name in ("undo", "redo") and not any(map(values.get, ("number", "since", "for_"))):
            call = evolve(call, unnamed=True)
        if name not in STORING:
            own_function(call, **values)
        elif callable(made := own_function(**values)):
            made(call)
        else:
            from cli.terminal.executing import execute

            execute(call, made)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = list(inspect.signature(own_function).parameters.values())[name not in STORING :]
    defaults = Invocation()
    parameters = [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(parameter.replace(kind=keyword) for parameter in own),
        *(
            inspect.Parameter(key, keyword, default=getattr(defaults, key), annotation=SHARED[key])
            for key in listing.shared
        ),
    ]
    invoke.__dict__["__signature__"] = inspect.Signature(parameters)
    invoke.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    invoke.__doc__ = own_function.__doc__
    return invoke
