"""Character sheets."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from ledger.model.commands import Name
from ledger.model.state import Character, Table
from ledger.play.moments.rules.death import can_still_kill, killing_miss
from ledger.replay.history import History
from ledger.replay.lookup import find_character


@frozen
class HeldDice:
    number: int
    text: str
    dice: int


@frozen
class Gathered:
    number: int
    text: str
    outcome: str


@frozen
class Sheet:
    number: int
    name: str
    former_names: tuple[str, ...]
    player: str
    alive: bool
    retired: bool
    deaths: int
    dice: int
    defining_moments: list[HeldDice]
    moments: list[Gathered]
    killing_miss: int | None
    tokens: int | None
    skills: tuple[str, ...]
    archetype: str
    opportunities: list[int]
    loose_ends: list[int]
    can_still_kill: bool


def sheet(history: History, character: Name) -> Sheet:
    return sheets(history.table, [find_character(history.table, character)])[0]


def party(history: History, *, retired: bool = False) -> list[Sheet]:
    table = history.table
    return sheets(table, table.characters.values() if retired else table.party)


def sheets(table: Table, characters: Iterable[Character]) -> list[Sheet]:
    loose: dict[int | None, list[int]] = defaultdict(list)
    for number, found in table.loose_ends.items():
        for character in {mismatch.character for mismatch in found}:
            loose[character].append(number)
    return [_sheet(character, sorted(loose[character.number])) for character in characters]


def held_dice(character: Character) -> list[HeldDice]:
    return [HeldDice(number, *defining) for number, defining in character.defining.items()]


def _sheet(character: Character, loose_ends: list[int]) -> Sheet:
    return Sheet(
        number=character.number,
        name=character.name,
        former_names=character.former_names,
        player=character.player,
        alive=character.alive,
        retired=character.retired,
        deaths=character.deaths,
        dice=character.dice,
        defining_moments=held_dice(character),
        moments=[Gathered(number, *moment) for number, moment in character.moments.items()],
        killing_miss=killing_miss(character),
        tokens=character.tokens,
        skills=character.skills,
        archetype=character.archetype,
        opportunities=list(character.opportunities),
        loose_ends=loose_ends,
        can_still_kill=can_still_kill(character),
    )
