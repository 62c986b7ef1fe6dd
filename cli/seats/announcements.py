"""The GM's calls in words."""

from attrs import frozen

from cli.seats.calls import PendingCalls
from ledger.model.state import Table
from ledger.model.text import person


@frozen
class Announcement:
    player: str
    who: int
    text: str


def announcements(table: Table, pending: PendingCalls) -> list[Announcement]:
    """One for each killing, and then one for each call for a roll."""
    found = []
    for number, death in pending.deaths.items():
        character = table.characters[number]
        text = f"The GM has killed {character.name}, and asks you to throw: {death.how}"
        found.append(Announcement(person(character.player), number, text))
    for number, call in pending.calls.items():
        character = table.characters[number]
        text = f"The GM asks {character.name} to roll against {call.target}"
        text += f": {call.action}" if call.action else "."
        found.append(Announcement(person(character.player), number, text))
    return found
