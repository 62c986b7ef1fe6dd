"""Forms: what each was made from, and what was typed into one that was refused."""

import secrets

from attrs import frozen
from starlette.datastructures import ImmutableMultiDict

from cli.web.hall import Hall, digest
from ledger.history import History
from ledger.rules.challenge import could_help
from ledger.state import Character, Table

Fields = ImmutableMultiDict[str, str]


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
    hall: Hall
    history: History
    refused: Fields | None = None

    def __call__(self, move: str, who: int = 0, n: int = 0, variant: str = "") -> Form:
        name = "-".join(str(part) for part in (move, who, n, variant) if part)
        hidden = {
            "form": name,
            "move": move,
            "who": who,
            "n": n,
            "stamp": stamp(self.hall, self.history, move, who, n),
            "once": f"{self.hall.sitting}.{secrets.token_hex(8)}",
        }
        mine = self.refused is not None and self.refused.get("form") == name
        return Form(name, hidden, self.refused if mine else None)


def stamp(hall: Hall, history: History, move: str, who: int, n: int) -> str:
    """Of what a form rests on, and no more: another player's roll must not make it stale."""
    table = history.table
    if who:
        return digest(table.characters.get(who), table.rules, hall.calls.get(who))
    if move == "session":
        return digest(len(table.sessions))
    facts = history.current(history.entry(n)) if n else None
    if move != "uphold":
        return digest(facts)
    loose = table.loose_ends
    return digest(facts, table.disputes.get(n), loose.get(n) if n else loose)


def panel_stamp(hall: Hall, table: Table, character: Character | None) -> str:
    """Of all that a character's panel shows, so that a page knows when to fetch it again."""
    party = [(each.number, each.name, each.player, each.alive) for each in table.party]
    if character is None:
        return digest(party, table.rules, hall.sitting)
    helpers = [each.number for each in could_help(table, character)]
    call = hall.calls.get(character.number)
    return digest(party, table.rules, hall.sitting, character, call, helpers, hall.offers)
