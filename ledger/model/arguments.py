"""Checking what a program passes in against the annotations, once, where it enters.

A value that can mean only one thing is taken as that, such as 1 for True or 3.0 for 3.
"""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import cache, wraps
from numbers import Number
from operator import is_
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import attrs

from ledger.model.commands import CheckedFields, Command, Day, is_empty
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.text import series
from ledger.model.whole_numbers import is_whole_number

P = ParamSpec("P")
T = TypeVar("T")


class _StrictFlag:
    """A flag that an event or a name could be given to by a slip."""


_SEVERAL = "Put several commands in a Batch."
_YES = ("true", "1", "1.0", "yes", "y", "on", "all", "everyone")
_NO = ("false", "f", "0", "0.0", "no", "n", "off", "none", "null", "")
_WORDS: dict[object, str] = {
    NoneType: "None",
    bool: "True or False",
    _StrictFlag: "True or False",
    int: "a whole number",
    str: "text",
    Day: 'a date, text such as "2026-09-03"',
    PathLike: "a Path",
    Callable: "a function",
    Dice: "a list of whole numbers, highest_only(face)",
}


class _Misfit(Exception):
    pass


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """The function, refusing any argument that its annotation does not allow."""
    signature = inspect.signature(function)

    @wraps(function)
    def checking(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        for name, value in call.arguments.items():
            parameter = signature.parameters[name]
            kind = parameter.annotation
            if parameter.kind is parameter.VAR_POSITIONAL:
                each = [argument(function.__qualname__, name, one, kind) for one in value]
                call.arguments[name] = tuple(each)
            elif kind is not parameter.empty:
                call.arguments[name] = argument(function.__qualname__, name, value, kind)
        return function(*call.args, **call.kwargs)

    return checking


def argument(owner: str, name: str, value: Any, kind: Any, hint: str = "") -> Any:
    """The value as one of that kind, or a refusal that says what it takes."""
    try:
        return _fitted(value, kind)
    except _Misfit:
        if kind is Command and isinstance(value, Iterable) and not isinstance(value, str):
            hint = _SEVERAL
        cause = f"In {owner}, `{name}` cannot be {_shown(value)}."
        raise Refusal(cause, f"It takes {_described(kind)}. {hint}".strip(), fact=name) from None


def _fitted(value: Any, kind: Any) -> Any:
    if kind in (str, int, bool) and type(value) is kind:
        return value
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return _one_of(value, parts)
    if origin in (tuple, Iterable):
        return _items(value, parts)
    if origin in (bool, _StrictFlag):
        return _flag(value, strict=origin is _StrictFlag)
    if origin is int:
        return _whole_number(value)
    if origin is Day:
        return _day(value)
    if origin is Literal:
        fits = isinstance(value, str) and value in parts
    else:
        # A class is callable, and has its instances' methods, but is never what was meant.
        fits = isinstance(value, origin) and not isinstance(value, type)
    if not fits:
        raise _Misfit
    return _with_fitted_fields(value)


def _one_of(value: Any, kinds: tuple[Any, ...]) -> Any:
    if type(value) in (NoneType, str, int) and type(value) in kinds:
        return value
    for kind in kinds:
        with suppress(_Misfit):
            return _fitted(value, kind)
    # `seeded and Random(1)` means None. But False for a fact could as well mean "take it away".
    if NoneType in kinds and is_empty(value) and not any(map(_is_fact, kinds)):
        return None
    raise _Misfit


def _is_fact(kind: Any) -> bool:
    return kind in (str, int, Day, Dice) or get_origin(kind) is Literal


def _items(value: Any, kinds: tuple[Any, ...]) -> tuple[Any, ...]:
    if is_empty(value) and _is_list(kinds):
        return ()
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise _Misfit
    items = tuple(value)
    if _is_list(kinds):
        kinds = kinds[:1] * len(items)
    if len(items) != len(kinds):
        raise _Misfit
    fitted = tuple(map(_fitted, items, kinds))
    return items if all(map(is_, items, fitted)) else fitted


def _is_list(kinds: tuple[Any, ...]) -> bool:
    return len(kinds) == 1 or kinds[1] is Ellipsis


def _flag(value: Any, strict: bool) -> bool:
    """As Python reads it, unless the yes that Python sees is most likely a slip."""
    try:
        if not value:
            return False
    except (TypeError, ValueError):  # An array is neither true nor false.
        raise _Misfit from None
    word = str(value).strip().lower()
    if word in _YES:
        return True
    # A function was left uncalled, and a rebirth's choice was meant for the next field.
    if strict or word in _NO or callable(value) or isinstance(value, CheckedFields):
        raise _Misfit
    return True


def _whole_number(value: Any) -> int:
    if not is_whole_number(value):
        raise _Misfit
    return int(value)


def _day(value: Any) -> Day:
    with suppress(TypeError, ValueError):
        if value == "" or date.fromisoformat(value):
            return Day(value)
    raise _Misfit


def _with_fitted_fields(value: Any) -> Any:
    """A command or a rebirth's choice is checked field by field."""
    changes = {}
    for field in _fields_of(type(value)):  # type: ignore[arg-type]
        given = getattr(value, field.name)
        if given is field.default:
            continue
        if field.default in ("", 0) and is_empty(given):
            fitted = field.default
        else:
            hint = field.metadata.get("hint", "")
            kind = _StrictFlag if field.metadata.get("strict") else field.type
            fitted = argument(type(value).__name__, field.name, given, kind, hint)
        if fitted is not given:
            changes[field.name] = fitted
    return attrs.evolve(value, **changes) if changes else value


@cache
def _fields_of(kind: type) -> tuple[Any, ...]:
    """What a program's own subclass adds is its own affair."""
    if not issubclass(kind, CheckedFields):
        return ()
    ours = next(base for base in kind.__mro__ if base.__module__.startswith("ledger."))
    return tuple(attrs.fields(ours)) if attrs.has(ours) else ()


def _described(kind: Any) -> str:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return series(map(_described, parts), "or")
    if origin is Literal:
        return ", ".join(f'"{each}"' for each in parts)
    if origin in (tuple, Iterable) and _is_list(parts):
        return f"a list (each {_described(parts[0])})"
    if origin is tuple:
        return f"a pair of {series(map(_described, parts))}"
    return _WORDS.get(origin) or _one(origin)


def _shown(value: object) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__}"
    if isinstance(value, tuple):  # A command holds as a tuple whatever was given as a list.
        return reprlib.repr(list(value))
    plain = isinstance(value, str | bytes | Number | list | dict | set | None)
    return reprlib.repr(value) if plain else _one(type(value))


def _one(kind: type) -> str:
    return f"{'an' if kind.__name__[0] in 'AEIOUaeiou' else 'a'} {kind.__name__}"
