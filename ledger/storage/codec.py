"""Entries as stored bytes, and back. Reading is strict: nothing is coerced."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any, get_args, get_origin

import orjson
from attrs import asdict
from cattrs import Converter

from ledger.model.dice import Dice, DiceSource
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Event, MergedFrom, Play
from ledger.play.kinds import KINDS
from ledger.rulings.events import RULINGS, PlayCorrected

EVENT_TYPES: dict[str, type[Event]] = {
    each.TAG: each for each in (*(kind.event for kind in KINDS), *RULINGS)
}

# Facts at their default are left out, which makes the defaults part of the format.
_converter = Converter(omit_if_default=True, detailed_validation=False)


class Unreadable(Exception):
    pass


def encode(entry: Entry) -> bytes:
    body: dict[str, object] = {
        "number": entry.number,
        "type": entry.event.TAG,
        "command": entry.command,
        "recorded": entry.recorded,
        "by": entry.by,
    }
    for key in ("on", "after", "origin", "request"):
        if (value := getattr(entry, key)) is not None:
            body[key] = value
    if entry.ahead:
        body["ahead"] = True
    if entry.merged:
        body["merged"] = entry.merged._asdict()
    try:
        body["facts"] = facts_of(entry.event)
        encoded = orjson.dumps(body)
        decode(encoded)  # A program may pass 5.0 for 5, and what is stored can never be changed.
    except (Unreadable, TypeError) as error:
        cause = f"A value cannot be stored: {error}."
        raise Refusal(cause, "Give each field a value of its own type.") from None
    return encoded


def decode(body: bytes) -> Entry:
    try:
        data = orjson.loads(body)
        event = _read_event(data)
        number, command, by = data["number"], data["command"], data["by"]
        if type(number) is not int or type(command) is not int or type(by) is not str:
            raise ValueError("its number, command or author is of the wrong type")
        if type(event) is PlayCorrected and event.on is not None:
            _day(event.on)
        entry = Entry(number, event, command, _time(data["recorded"]), by)
        return entry if len(data) == 6 else _with_options(entry, data)
    except orjson.JSONDecodeError:
        raise Unreadable("its text is garbled") from None
    except KeyError as error:
        raise Unreadable(f"it lacks {error}, or that is unknown") from None
    except Refusal as refusal:
        raise Unreadable(refusal.cause.rstrip(".")) from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise Unreadable(str(error)) from None


def facts_of(event: Event) -> dict[str, Any]:
    facts: dict[str, Any] = _converter.unstructure(event)
    return facts


def unknown_facts(body: bytes) -> list[str]:
    """The keys that reading this body ignores, and that storing it again would therefore drop."""
    entry = decode(body)
    known = entry._asdict() | {"type": entry.event.TAG, "facts": entry.event}
    return list(_unknown_keys(orjson.loads(body), known))


def _unknown_keys(stored: Any, known: Any) -> Iterator[str]:
    if isinstance(stored, list):
        for pair in zip(stored, known, strict=True):
            yield from _unknown_keys(*pair)
    elif isinstance(stored, dict):
        for key, value in stored.items():
            if key == "play" and isinstance(known, PlayCorrected):
                yield from _unknown_keys(value, {"type": known.play.TAG, "facts": known.play})
            elif key in (values := _by_key(known)):
                yield from _unknown_keys(value, values[key])
            else:
                yield key


def _by_key(known: Any) -> dict[str, Any]:
    if isinstance(known, dict):
        return known
    if isinstance(known, MergedFrom):
        return known._asdict()
    return asdict(known, recurse=False)


def _with_options(entry: Entry, data: dict[str, Any]) -> Entry:
    on, after, origin = data.get("on"), data.get("after"), data.get("origin")
    if after is not None and not (
        type(after) is int and 0 < after < entry.number and isinstance(entry.event, Play)
    ):
        raise ValueError("it is placed after an event that is not before it")
    origin, request = (e if e is None else _exactly(e, str) for e in (origin, data.get("request")))
    merged = data.get("merged")
    if merged is not None:
        numbers = (_exactly(merged[key], int) for key in ("number", "merge"))
        merged = MergedFrom(_exactly(merged["hash"], str), *numbers)
    ahead = _exactly(data.get("ahead", False), bool)
    return Entry(*entry[:5], on if on is None else _day(on), after, origin, ahead, merged, request)


def _time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1970 <= moment.year < 9999:
        raise ValueError(f"{text!r} is not a time in UTC")
    return text


def _day(text: str) -> str:
    return date.fromisoformat(text).isoformat()


def _read_event(data: Any) -> Event:
    kind = EVENT_TYPES[data["type"]]
    return _converter.structure(data["facts"], kind)


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def _is_tuple(kind: object) -> bool:
    return get_origin(kind) is tuple


def _tuple_hook(kind: Any) -> Callable[[Any, Any], tuple[Any, ...]]:
    item = get_args(kind)[0]
    read = _converter.get_structure_hook(item)
    return lambda value, _: tuple([read(each, item) for each in _exactly(value, list)])


@lru_cache(maxsize=4096)
def _dice(spelled: bytes) -> Dice:
    data = orjson.loads(spelled)
    faces = tuple(_exactly(face, int) for face in _exactly(data["faces"], list))
    return Dice(faces, DiceSource(data["source"]), _exactly(data.get("unseen", 0), int))


def _read_dice(data: Any, _: object) -> Dice:
    """Most throws have been seen before, and dice are frozen, so they are shared.

    They are looked up by their JSON, in which 1, 1.0 and true differ as they do not in a dict.
    """
    return _dice(orjson.dumps(data))


def _read_play(data: Any, _: object) -> Event:
    play = _read_event(data)
    if not isinstance(play, Play):
        raise TypeError("only play can be corrected")
    return play


def _write_play(play: Play) -> dict[str, object]:
    return {"type": play.TAG, "facts": facts_of(play)}


def _is_any_play(kind: object) -> bool:
    """A correction holds play of any kind, which is therefore stored with its tag."""
    return kind is Play


for _kind in (int, str, bool):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
_converter.register_structure_hook_factory(_is_tuple, _tuple_hook)
_converter.register_structure_hook(Dice, _read_dice)
_converter.register_structure_hook_func(_is_any_play, _read_play)
_converter.register_unstructure_hook_func(_is_any_play, _write_play)
