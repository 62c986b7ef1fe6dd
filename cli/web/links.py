"""Who gets in. The secrets live in the GM's own folder, since the ledger gets passed around."""

import json
import secrets

from cli.seats import Seat
from cli.seats.seat import as_player
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.model.text import LONGEST_NAME, as_name, as_seen, comparable, same_person
from ledger.storage.home import campaign_file, replace_private


class Links:
    def __init__(self, table: Table, gm_name: str, renew: bool = False) -> None:
        self._path = campaign_file("links", table.identity, ".json")
        self.identity = table.identity
        self._gm_name = gm_name
        self.gm = _secret()
        self.players: dict[str, str] = {}
        self.withdrawn: list[str] = []
        """Those who get no link again until they are invited by name."""
        self.newest = ""
        """Who was last invited by name."""
        self._load(table)
        if renew:
            self.gm = _secret()
            self.players = {name: _secret() for name in self.players}
        self._save(self.players, self.withdrawn)

    def seat(self, secret: str) -> Seat | None:
        if _matches(self.gm, secret):
            return Seat(self._gm_name, gm=True)
        for name, own in self.players.items():
            if _matches(own, secret):
                return Seat(name)
        return None

    def invite(self, name: str, renew: bool = False) -> None:
        name = as_name(name, "player's name")
        known = self._known(name)
        name = known or as_player(name, self._gm_name)
        if known is None or renew:
            self._give(name)
        self.newest = name

    def invite_party(self, table: Table) -> None:
        for character in table.party:
            name = character.player
            is_blank = not comparable(as_seen(name))
            passed_over = (self._gm_name, *self.withdrawn, *self.players)
            if not is_blank and not any(same_person(name, each) for each in passed_over):
                self._give(as_name(name, "player's name"))

    def withdraw(self, name: str) -> None:
        known = self._known(name)
        if known is None:
            raise Refusal(f"{name[:LONGEST_NAME]} has no link.", "There is nothing to withdraw.")
        others = {each: own for each, own in self.players.items() if each != known}
        self._save(others, [*self.withdrawn, known])
        self.newest = ""

    def _load(self, table: Table) -> None:
        try:
            saved = json.loads(self._path.read_bytes())
            gm = _well_formed(saved["gm"])
            players = {name: _well_formed(own) for name, own in saved["players"].items()}
            withdrawn = [str(name) for name in saved.get("withdrawn", ())]
        except (ValueError, KeyError, TypeError, AttributeError):  # New, or spoiled.
            return
        if "exact" not in saved:
            players = {_as_on_the_sheets(table, name): own for name, own in players.items()}
        self.gm, self.players, self.withdrawn = gm, players, withdrawn

    def _known(self, name: str) -> str | None:
        return next((each for each in self.players if same_person(each, name)), None)

    def _give(self, name: str) -> None:
        withdrawn = [each for each in self.withdrawn if not same_person(each, name)]
        self._save(self.players | {name: _secret()}, withdrawn)

    def _save(self, players: dict[str, str], withdrawn: list[str]) -> None:
        """Write a change, and only then let it take effect."""
        saved = {"gm": self.gm, "players": players, "withdrawn": withdrawn, "exact": True}
        replace_private(self._path, json.dumps(saved))
        # Replaced whole, so that a request on another thread never sees them change.
        self.players, self.withdrawn = players, withdrawn


def _as_on_the_sheets(table: Table, name: str) -> str:
    """Whose link this was meant to be. The first release took Rene's link for René's too."""
    alike = [
        c.player for c in table.characters.values() if comparable(c.player) == comparable(name)
    ]
    return name if any(same_person(name, each) for each in alike) else next(iter(alike), name)


def _secret() -> str:
    return secrets.token_hex(16)


def _matches(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))


def _well_formed(secret: str) -> str:
    if len(bytes.fromhex(secret)) != 16:
        raise ValueError(secret)
    return secret
