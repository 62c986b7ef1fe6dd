"""All the columns and kinds of row, and the ways people spell them."""

import re
from typing import Any

from cli.spreadsheet.kinds import joining, moments, party, tokens
from cli.spreadsheet.kinds.kind import RowKind
from ledger.model.text import comparable, series
from ledger.play.moments.events import MomentNoted
from ledger.play.party.events import CampaignStarted, EventLost

KINDS: tuple[RowKind[Any], ...] = (*joining.KINDS, *moments.KINDS, *tokens.KINDS, *party.KINDS)
KIND_OF_EVENT: dict[type, RowKind[Any]] = {kind.event: kind for kind in KINDS if kind.event}
KIND_NAMES = series((kind.name for kind in KINDS), "or", most=len(KINDS))
WITHOUT_A_ROW = (CampaignStarted, EventLost, MomentNoted)
"""The last is a cell in its roll's row."""

_OF_ANY_ROW = ("Date", "Session", "Player", "Kind", "Notes")
_IN_ORDER = (
    *("Date", "Session", "Player", "Character", "Kind", "What", "Using", "Target", "Dice"),
    *("GM dice", "Result", "Choice", "No gear", "Helpers", "Tokens", "Notes"),
    *("Moment", "Archetype", "Deaths", "Story", "As played", "Value"),
)
COLUMNS = tuple(dict.fromkeys([*_IN_ORDER, *(name for kind in KINDS for name in kind.columns)]))
"""Any other that a kind declares comes last."""


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", comparable(text))


_OTHER_HEADERS = {"gmsdice": "GM dice", "helper": "Helpers", "note": "Notes", "token": "Tokens"}
_HEADERS = {_squeezed(column): column for column in COLUMNS} | _OTHER_HEADERS
_KIND_NAMED = {name: kind for kind in KINDS for name in (kind.name, *kind.other_names)}


def column_of(header: str) -> str | None:
    return _HEADERS.get(_squeezed(header[:100]))


def kind_of(typed: str) -> RowKind[Any] | None:
    return _KIND_NAMED.get(comparable(typed[:100]))


def may_fill(kind: RowKind[Any], column: str) -> bool:
    if column in _OF_ANY_ROW or column in kind.columns:
        return True
    if column == "Result":
        return kind.judge is not None
    return column == "Tokens" and bool(kind.depends_on)
