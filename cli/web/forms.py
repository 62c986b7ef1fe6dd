"""Forms: what each was made from, and what was typed into one that was refused."""

import secrets

from attrs import frozen
from starlette.datastructures import ImmutableMultiDict

from cli.web.site import Site, digest
from ledger.errors import Refusal
from ledger.names import event_number
from ledger.replay.history import History
from ledger.replay.state import Character, Table
from ledger.rules.challenge import could_help

Fields = ImmutableMultiDict[str, str]


def number_in(fields: Fields, name: str) -> int:
    """0 if the field is not there."""
    typed = fields.get(name, "").strip().lstrip("@") or "0"
    number = event_number(f"@{typed}")
    if number is None:
        raise Refusal(f'"{typed[:40]}" is not a number.', "Give one such as 12.")
    return number


@frozen
class Form:
    name: str
    hidden: dict[str, object]
    typed: Fields | None = None

    def id(self, field: str, value: object = "") -> str:
        return f"{self.name}-{field}-{digest(value)[:6]}"

    def value(self, field: str, default: str = "", index: int = 0) -> str:
        if self.typed is None:
            return default
        values = self.typed.getlist(field)
        return values[index] if index < len(values) else ""

    def checked(self, field: str, value: object, default: bool = False) -> bool:
        return default if self.typed is None else str(value) in self.typed.getlist(field)


@frozen
class Forms:
    site: Site
    history: History
    refused: Fields | None = None

    def __call__(self, command: str, who: int = 0, n: int = 0, variant: str = "") -> Form:
        name = "-".join(str(part) for part in (command, who, n, variant) if part)
        hidden = {
            "form": name,
            "command": command,
            "who": who,
            "n": n,
            "stamp": stamp(self.site, self.history, command, who, n),
            "once": f"{self.site.run}.{secrets.token_hex(8)}",
        }
        mine = self.refused is not None and self.refused.get("form") == name
        return Form(name, hidden, self.refused if mine else None)


def stamp(site: Site, history: History, command: str, who: int, n: int) -> str:
    """Of what a form rests on, and no more: another player's roll must not make it stale."""
    table = history.table
    if who:
        return digest(table.characters.get(who), table.rules, site.said.calls.get(who))
    if command == "session":
        return digest(len(table.sessions))
    facts = history.current(history.entry(n)) if n else None
    if command not in ("uphold", "accept"):
        return digest(facts)
    loose = table.loose_ends
    return digest(facts, table.disputes.get(n), loose.get(n) if n else loose)


def panel_stamp(site: Site, table: Table, character: Character | None) -> str:
    """Of all that a character's panel shows, so that a page knows when to fetch it again."""
    party = [(each.number, each.name, each.player, each.alive) for each in table.party]
    if character is None:
        return digest(party, table.rules, site.run)
    helpers = [each.number for each in could_help(table, character)]
    call = site.said.calls.get(character.number)
    return digest(party, table.rules, site.run, character, call, helpers, site.said.offers)
