"""The GM's calls in words."""

from attrs import frozen

from cli.seats.calls import CallsAndOffers
from ledger.model.state import Table
from ledger.model.text import person


@frozen
class Summons:
    player: str
    who: int
    text: str


def summonses(table: Table, said: CallsAndOffers) -> list[Summons]:
    """Deaths come first."""
    found = []
    for number, death in said.deaths.items():
        character = table.characters[number]
        text = f"The GM has killed {character.name}, and asks you to throw: {death.how}"
        found.append(Summons(person(character.player), number, text))
    for number, call in said.calls.items():
        character = table.characters[number]
        text = f"The GM asks {character.name} to roll against {call.target}"
        text += f": {call.action}" if call.action else "."
        found.append(Summons(person(character.player), number, text))
    return found
