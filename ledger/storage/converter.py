"""The one cattrs converter for stored facts. Reading is strict: nothing is coerced."""

from collections.abc import Callable
from enum import EnumType, StrEnum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import orjson
from cattrs import Converter

from ledger.model.dice import Dice, DiceSource, Proof
from ledger.model.events import Event, Play
from ledger.play.kinds import KINDS
from ledger.rulings.events import RULINGS

Hook = Callable[[Any, Any], Any]
"""Takes a stored value and the type that it should have."""

EVENT_TYPES: dict[str, type[Event]] = {
    each.TAG: each for each in (*(kind.event for kind in KINDS), *RULINGS)
}

# Facts at their default are left out, which makes the defaults part of the format.
_converter = Converter(omit_if_default=True, detailed_validation=False)


def facts_of(event: Event) -> dict[str, Any]:
    facts: dict[str, Any] = _converter.unstructure(event)
    return facts


def structure(value: Any, kind: Any) -> Any:
    return _converter.structure(value, kind)


@cache
def event_reader(tag: str) -> Hook:
    return _converter.get_structure_hook(EVENT_TYPES[tag])


def _exactly(kind: type) -> Hook:
    def read(value: Any, _: object) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")
        return value

    return read


def _unmarked(annotation: Any) -> Hook:
    """A fact's marks say nothing about how it is stored."""
    kind = get_args(annotation)[0]
    if isinstance(kind, EnumType):  # Only the hook for enums needs to be told its type.
        return lambda value, _: kind(value)
    return _converter.get_structure_hook(kind)


def _optional(annotation: Any) -> Hook:
    (kind,) = set(get_args(annotation)) - {NoneType}
    read = _converter.get_structure_hook(kind)
    return lambda value, _: None if value is None else read(value, kind)


def _tuple(annotation: Any) -> Hook:
    kind = get_args(annotation)[0]
    read, read_list = _converter.get_structure_hook(kind), _exactly(list)
    return lambda value, _: tuple([read(each, kind) for each in read_list(value, list)])


def _read_dice(data: Any, _: object) -> Dice:
    """Most throws have been seen before, and dice are frozen, so they are shared.

    They are looked up by their JSON, in which 1, 1.0 and true differ as they do not in a dict.
    """
    if "proof" not in data:
        return _dice(orjson.dumps(data))
    plain = _dice(orjson.dumps(data | {"proof": None}))
    return Dice(plain.faces, plain.source, plain.unseen, _read_proof(data["proof"], Proof))


@lru_cache(maxsize=4096)
def _dice(spelled: bytes) -> Dice:
    data = orjson.loads(spelled)
    faces = _converter.structure(data["faces"], tuple[int, ...])
    return Dice(faces, DiceSource(data["source"]), _converter.structure(data.get("unseen", 0), int))


def _read_play(data: Any, _: object) -> Play:
    play = event_reader(data["type"])(data["facts"], None)
    if not isinstance(play, Play):
        raise TypeError("only play can be corrected")
    return play


def _write_play(play: Play) -> dict[str, object]:
    return {"type": play.TAG, "facts": facts_of(play)}


def _is_any_play(kind: object) -> bool:
    """A correction holds play of any kind, which is therefore stored with its tag."""
    return kind is Play


def _is_a(*origins: object) -> Callable[[object], bool]:
    return lambda annotation: get_origin(annotation) in origins


for _kind in (int, str, bool):
    _converter.register_structure_hook(_kind, _exactly(_kind))
_converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
_converter.register_structure_hook_factory(_is_a(Annotated), _unmarked)
_converter.register_structure_hook_factory(_is_a(Union, UnionType), _optional)
_converter.register_structure_hook_factory(_is_a(tuple), _tuple)
_converter.register_structure_hook(Dice, _read_dice)
_converter.register_structure_hook_func(_is_any_play, _read_play)
_converter.register_unstructure_hook_func(_is_any_play, _write_play)
_read_proof = _converter.get_structure_hook(Proof)
