"""One saved table, so that everyday commands replay only the last few hundred events.

It is only a cache. Its checksum ties it to its own bytes, to the hash of the event at which it was
made, to the code that folded it, and to the file's schema counter, which moves if anyone so much
as lifts a guard. A snapshot whose checksum does not match is ignored.
"""

import zlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

import orjson
from cattrs import Converter

from ledger.model.mismatch import Detail
from ledger.model.state import Table


class Saved(NamedTuple):
    through: int
    head: int
    checksum: str
    state: bytes


def dump(table: Table) -> bytes:
    # cattrs leaves named tuples as they are, and orjson takes only plain ones.
    return orjson.dumps(_converter().unstructure(table), tuple, orjson.OPT_NON_STR_KEYS)


def load(state: bytes) -> Table | None:
    try:
        return _converter().structure(orjson.loads(state), Table)
    except (ValueError, TypeError, KeyError, AttributeError, IndexError):
        return None


def checksum(made_in: str, state: bytes) -> str:
    return f"{made_in}/{zlib.crc32(state)}"


@cache
def _converter() -> Converter:
    converter = Converter(detailed_validation=False, omit_if_default=True)
    # `Table.spent` is most of a long campaign's snapshot, and two lists load far faster.
    converter.register_unstructure_hook_func(
        _maps_numbers, lambda numbers: [list(numbers), list(numbers.values())]
    )
    converter.register_structure_hook_func(
        _maps_numbers, lambda lists, _: dict(zip(*lists, strict=True))
    )
    converter.register_unstructure_hook(Detail, _with_its_type)
    converter.register_structure_hook(Detail, _by_its_type)
    return converter


def _with_its_type(detail: Detail) -> list[object]:
    return [get_args(Detail).index(type(detail)), detail]


def _by_its_type(saved: list[Any], _: object) -> Any:
    index, detail = saved
    return _converter().structure(detail, get_args(Detail)[index])


def _maps_numbers(kind: object) -> bool:
    return kind == dict[int, int]


@cache
def code_version() -> int:
    """From the source itself, so that no change to a rule can forget to raise it."""
    checksum = 0
    for file in sorted(Path(__file__).parent.parent.rglob("*.py")):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum
