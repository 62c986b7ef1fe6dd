"""What the bot remembers between runs. It is kept in the GM's own folder, never in the ledger."""

import secrets
import sqlite3
from enum import StrEnum
from typing import Any

from attrs import asdict, field, frozen
from sqlite_utils import Database
from sqlite_utils.db import NotFoundError

from ledger.model.text import same_person
from ledger.storage.home import campaign_file

MOST_BUTTONS = 20_000


class ButtonKind(StrEnum):
    """Which handler a press goes to. The values are stored, so they never change."""

    REMEDY = "remedy"
    CALLED = "called"
    """A roll that the GM has called for."""
    HELPED = "helped"
    """A challenge, with whatever help has been offered by the time it is pressed."""
    CONFIRM = "confirm"
    THROW = "throw"
    OFFER = "offer"
    CLAIM = "claim"


@frozen
class ButtonAction:
    """What a button does. A custom_id has room only for its key."""

    kind: ButtonKind = field(converter=ButtonKind)
    remedy: str = ""
    """Packed."""
    stamp: str = ""
    """Of what it depends on, or for a preview, of the ledger that it saw."""
    who: int = 0
    """A character's number, or for a claim a Discord ID."""
    name: str = ""
    """The seat that is claimed, or the character who offers."""


class Memory:
    def __init__(self, identity: str) -> None:
        path = campaign_file("discord", identity, ".db")
        self._db = Database(sqlite3.connect(path, check_same_thread=False), execute_plugins=False)
        self._db.execute("PRAGMA synchronous = EXTRA")  # A power cut must not give a seat back.
        self.players: dict[int, str] = {r["user"]: r["name"] for r in self._db.table("seats").rows}
        """By Discord ID. Replaced whole, since completion reads it from another thread."""

    def close(self) -> None:
        self._db.close()

    def get(self, setting: str) -> str:
        return str(self._row("settings", setting).get("value", ""))

    def set(self, **settings: object) -> None:
        rows = [{"key": key, "value": str(value)} for key, value in settings.items()]
        self._db.table("settings").insert_all(rows, pk="key", replace=True)

    def seat(self, user: int, name: str) -> None:
        """Give someone a seat. They lose any other, and so does whoever held this one."""
        self.unseat(name)
        self._db.table("seats").insert({"user": user, "name": name}, pk="user", replace=True)
        self.players = self.players | {user: name}

    def unseat(self, name: str) -> bool:
        holders = [user for user, held in self.players.items() if same_person(held, name)]
        for user in holders:
            self._db.table("seats").delete(user)
        self.players = {user: held for user, held in self.players.items() if user not in holders}
        return bool(holders)

    def remember(self, actions: list[ButtonAction]) -> list[str]:
        """Store them, and give each one's key. The oldest are forgotten."""
        keys = [secrets.token_hex(8) for _ in actions]
        buttons = self._db.table("buttons")
        rows = [
            asdict(each) | {"key": key, "kind": each.kind.value}
            for key, each in zip(keys, actions, strict=True)
        ]
        if rows:
            buttons.insert_all(rows, pk="key")
            buttons.delete_where("rowid <= (SELECT max(rowid) FROM buttons) - ?", [MOST_BUTTONS])
        return keys

    def action(self, key: str) -> ButtonAction | None:
        row = self._row("buttons", key)
        if not row:
            return None
        del row["key"]
        return ButtonAction(**row)

    def _row(self, table: str, key: str) -> dict[str, Any]:
        try:
            return self._db.table(table).get(key) if self._db.table(table).exists() else {}
        except NotFoundError:
            return {}
