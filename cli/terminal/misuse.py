"""What typer and pydantic find wrong with a command line, in a person's words."""

import re
from typing import Any

import typer
from typer._click.exceptions import BadOptionUsage, MissingParameter, NoSuchOption

from ledger.model.errors import Refusal
from ledger.model.names import nearest
from ledger.model.text import series

_WANTED = {"int": "a whole number, in digits", "float": "a number, such as 0.25"}


def misuse(error: typer.TyperException, path: str) -> Refusal:
    cause, step = _explained(error)
    return Refusal(cause, f"{step} See `{path} --help`.".lstrip())


def _explained(error: typer.TyperException) -> tuple[str, str]:
    if isinstance(error, NoSuchOption):
        near = series(nearest(error.option_name, error.possibilities or ()), "or")
        step = f"Did you mean {near}?" if near else ""
        return f"There is no flag {error.option_name[:40]}.", step
    if isinstance(error, BadOptionUsage):
        lacking = "requires" in error.message
        return f"{error.option_name} {'needs a' if lacking else 'takes no'} value.", ""
    if isinstance(error, MissingParameter) and error.param:
        return f"{_name(error.param)} is missing.", ""
    if isinstance(error, typer.BadParameter):
        return _bad_value(error), ""
    message = error.format_message()
    if extra := re.fullmatch(r"Got unexpected extra argument\(s\) \((.*)\)", message, re.DOTALL):
        step = "Put text of several words, or spaced dice, in quotes."
        return f'"{extra[1][:60]}" is left over.', step
    return message.replace("No such command", "There is no command"), ""


def _bad_value(error: typer.BadParameter) -> str:
    if error.param is None:
        return error.message
    name = _name(error.param)
    faults = getattr(error.__cause__, "errors", None)
    if faults is None:
        return f"{name}: {error.message}"
    fault = faults()[0]
    wanted = _WANTED.get(fault["type"].partition("_")[0])
    if "|" in (error.param.metavar or ""):
        wanted = series(str(error.param.metavar).split("|"), "or")
    typed = str(fault["input"])[:40]
    return f'{name} takes {wanted}, not "{typed}".' if wanted else f'{name} cannot be "{typed}".'


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(parameter.opts[0])
    return str(parameter.metavar or parameter.name).strip("[].")
