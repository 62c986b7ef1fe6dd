"""Projections as JSON. Their field names are the keys."""

import json
from typing import Any

import attrs
import orjson

from cli.render.lines import UNSAFE
from ledger.model.commands import Remedy
from projections.json_keys import NOT_IN_JSON


def as_json(value: object, indent: bool = True) -> str:
    options = orjson.OPT_NON_STR_KEYS | (orjson.OPT_INDENT_2 if indent else 0)
    text = orjson.dumps(value, default=_jsonable, option=options).decode()
    return UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1], text)


def fields_of(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False, filter=lambda field, _: field.metadata != NOT_IN_JSON)


def _jsonable(value: object) -> object:
    if isinstance(value, Remedy):
        from cli.render.command_lines import command_line

        return command_line(value.command, value.needs)
    if attrs.has(type(value)):
        return fields_of(value)
    if hasattr(value, "denominator"):
        return str(value)
    raise TypeError(type(value))
