"""Building a listed command with typer, and running it. Its module is imported only then."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

import typer
from attrs import evolve
from typer import Option

from cli.listing import COMMANDS, SUBCOMMANDS
from cli.shell.grouped_help import FLAG_GROUPS, GroupedHelp
from cli.terminal.completion import Names, names_taken_by
from cli.terminal.invocation import Invocation, at_home
from ledger.model.commands import Command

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


class Shape(NamedTuple):
    """A command's parameters, as typer built them."""

    arguments: list[Any]
    flags: dict[str, Any]
    names: dict[str, Names]
    """By parameter, the kind of name that it takes."""


def app_of(*names: str, completion: bool = False) -> typer.Typer:
    app = typer.Typer(add_completion=completion, rich_markup_mode=None)
    for name in names:
        app.command(name, cls=GroupedHelp if name in FLAG_GROUPS else None)(
            _with_shared_options(name)
        )
    return app


@cache
def command(name: str) -> Any:
    return typer.main.get_command(app_of(name))


@cache
def shape(name: str) -> Shape:
    parameters = command(name).params
    options = [each for each in parameters if each.param_type_name == "option"]
    flags = {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}
    arguments = [each for each in parameters if each not in options]
    return Shape(arguments, flags, names_taken_by(function(name)))


@cache
def marks(name: str, parameter: str) -> tuple[object, ...]:
    """All that a parameter is annotated with, beside its type. A shared option has nothing."""
    declared = inspect.signature(function(name)).parameters.get(parameter)
    return get_args(declared.annotation)[1:] if declared else ()


@cache
def function(name: str) -> Callable[..., Any]:
    """The function of that name. One whose name is taken, as `import` is, ends in an underscore."""
    words = name.split()
    module = import_module(f"cli.{COMMANDS[words[0]].module}")
    found: Callable[..., Any] = getattr(module, f"{name}_", None) or getattr(module, words[-1])
    return found


def run(call: Invocation, name: str, arguments: list[str]) -> None:
    if "--help" in arguments and f"{name} {arguments[0]}" in SUBCOMMANDS:
        name = f"{name} {arguments[0]}"
    # The parser uses up the list that it is given.
    with command(name).make_context(f"moth {name}", list(arguments), obj=call) as context:
        context.command.invoke(context)


def _with_shared_options(name: str) -> Callable[..., None]:
    """The command's function as typer sees it, with the options that fill an `Invocation` too."""
    listing, own_function = COMMANDS[name.split()[0]], function(name)

    def invoke(context: typer.Context, **values: Any) -> None:
        values = {k: at_home(v) if isinstance(v, Path) else v for k, v in values.items()}
        shared = {key: values.pop(key) for key in listing.shared}
        given = {key: value for key, value in shared.items() if value not in (None, False)}
        call = evolve(context.obj or Invocation(), **given)
        call.console.ledger = call.ledger
        if name in ("undo", "redo") and not any(map(values.get, ("number", "since", "for_"))):
            call = evolve(call, unnamed=True)
        if listing.in_journals:
            _give(call, own_function(**values))
        else:
            own_function(call, **values)

    own = list(inspect.signature(own_function).parameters.values())
    if not listing.in_journals:
        del own[0]  # The `Invocation`.
    parameters = _typer_parameters(own, listing.shared)
    invoke.__dict__["__signature__"] = inspect.Signature(parameters)
    invoke.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    invoke.__doc__ = own_function.__doc__
    return invoke


def _give(call: Invocation, made: Command | Callable[[Invocation], None]) -> None:
    if isinstance(made, Command):
        from cli.terminal.executing import execute

        execute(call, made)
    else:  # `rule` without a value only shows.
        made(call)


def _typer_parameters(
    own: list[inspect.Parameter], shared: tuple[str, ...]
) -> list[inspect.Parameter]:
    keyword, defaults = inspect.Parameter.KEYWORD_ONLY, Invocation()
    return [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(parameter.replace(kind=keyword) for parameter in own),
        *(
            inspect.Parameter(key, keyword, default=getattr(defaults, key), annotation=SHARED[key])
            for key in shared
        ),
    ]
