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

from cli.desk import Desk
from ledger.errors import Refusal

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
RULING = (*SIGNED, "dry_run", "yes")
PLAY = (*RULING, "after")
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
    _listed("Play", "party", SIGNED, "init")
    | _listed("Play", "party", PLAY, "session note join edit rule")
    | _listed("Play", "moments", PLAY, "roll die rebirth")
    | _listed("Play", "tokens", PLAY, "challenge opportunity rest trigger recover")
    | _listed("Rulings", "rulings", RULING, "dispute uphold undo redo")
    | _listed("Rulings", "correct", RULING, "correct")
    | _listed("Reading", "sheets", PAST, "sheet")
    | _listed("Reading", "counts", PAST, "deaths pool")
    | _listed("Reading", "log", PAST, "log")
    | _listed("Reading", "log", ANYWHERE, "show")
    | _listed("Reading", "timeline", PAST, "timeline")
    | _listed("Reading", "timeline", ANYWHERE, "recap")
    | _listed("Reading", "audit", ANYWHERE, "audit receipt")
    | _listed("Chance", "odds", ANYWHERE, "odds")
    | _listed("Chance", "luck", ANYWHERE, "luck")
    | _listed("Chance", "simulate", ANYWHERE, "simulate")
    | _listed("At the table", "play", PLAY, "play")
    | _listed("At the table", "serve", (*ANYWHERE, "by"), "serve")
    | _listed("Files", "spreadsheets", PLAY, "import")
    | _listed("Files", "spreadsheets", ANYWHERE, "export")
    | _listed("Files", "upkeep", ANYWHERE, "backup restore salvage rebuild")
    | _listed("Files", "demo", ANYWHERE, "demo")
)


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


def run(desk: Desk, name: str, arguments: list[str]) -> None:
    """The one way in, from the shell, a journal or the prompt."""
    # The parser uses up the list that it is given.
    with command(name).make_context(f"moth {name}", list(arguments), obj=desk) as context:
        context.command.invoke(context)


def misuse(error: typer.TyperException, path: str) -> Refusal:
    cause = error.format_message().replace(", unable to parse string as an integer", ".")
    quotes = "Put text of several words, or spaced dice, in quotes. " * ("extra argument" in cause)
    return Refusal(cause, f"{quotes}See `{path} --help`.")


def _with_shared_options(name: str) -> Callable[..., None]:
    """A command takes a `Desk` first. Typer is shown the shared options that fill it instead."""
    listing = COMMANDS[name]
    module = import_module(f"cli.commands.{listing.module}")
    function = getattr(module, f"{name}_", None) or getattr(module, name)

    def invoke(context: typer.Context, **values: Any) -> None:
        given = {key: values.pop(key) for key in listing.shared}
        desk = context.obj or Desk()
        if desk.console.draft and (given["ledger"] or given.get("dry_run")):
            raise typer.BadParameter("--ledger and --dry-run belong on `moth play`, not on a line.")
        given = {key: value for key, value in given.items() if value not in (None, False)}
        function(evolve(desk, **given) if given else desk, **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = list(inspect.signature(function).parameters.values())[1:]
    defaults = Desk()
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
    invoke.__doc__ = function.__doc__
    return invoke
