"""Entries as stored bytes, and back. Reading is strict: nothing is coerced."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

import orjson
from attrs import asdict

from ledger.model.errors import Refusal
from ledger.model.events import Entry, MergedFrom, Play
from ledger.rulings.events import PlayCorrected
from ledger.storage.converter import EVENT_TYPES, event_reader, facts_of, structure

__all__ = ["EVENT_TYPES", "Unreadable", "decode", "encode", "facts_of", "unknown_facts"]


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
        event = event_reader(data["type"])(data["facts"], None)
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
    on, after = data.get("on"), data.get("after")
    if after is not None and not (
        type(after) is int and 0 < after < entry.number and isinstance(entry.event, Play)
    ):
        raise ValueError("it is placed after an event that is not before it")
    return entry._replace(
        on=None if on is None else _day(on),
        after=after,
        origin=structure(data.get("origin"), str | None),
        ahead=structure(data.get("ahead", False), bool),
        merged=_merged_from(data.get("merged")),
        request=structure(data.get("request"), str | None),
    )


def _merged_from(data: Any) -> MergedFrom | None:
    if data is None:
        return None
    return MergedFrom(
        structure(data["hash"], str), structure(data["number"], int), structure(data["merge"], int)
    )


def _time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 1970 <= moment.year < 9999:
        raise ValueError(f"{text!r} is not a time in UTC")
    return text


def _day(text: str) -> str:
    return date.fromisoformat(text).isoformat()
