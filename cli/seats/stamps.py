"""What a form or a button rests on. It is refused only if that has changed, and is told what."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

from cli.seats.calls import CallsAndOffers
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.state import Character
from ledger.model.text import count, dice_count
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.moments.events import FateTempted
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.party.commands import BeginSession, Edit
from ledger.play.tokens.commands import Challenge, TakeOpportunity
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import AcceptLooseEnds, Uphold
from projections.wording.events import describe

Fields = Mapping[str, str]
PREVIEW_MOVED = "The table has moved on since the preview."
_WORDS: dict[type, str] = {
    Roll: "roll",
    Die: "die",
    Rebirth: "rebirth",
    Challenge: "challenge",
    TakeOpportunity: "opportunity",
    Edit: "edit",
    BeginSession: "session",
    AcceptLooseEnds: "accept",
    Uphold: "accept",
}


class Stale(Refusal):
    def __init__(self, *changed: str) -> None:
        step = "Nothing was stored. Check it, and send it again if it still applies."
        super().__init__(" ".join(changed), step)


class Ground(NamedTuple):
    value: object
    changed: str
    matters: Callable[[Fields], object] = lambda _: True


class Subject(NamedTuple):
    command: str
    who: int
    n: int


def subject_of(history: History, command: Command) -> Subject:
    """A button goes stale when the form that it stands for would."""
    if isinstance(command, Uphold) and len(command.events) == 1:
        return Subject("uphold", 0, history.find(command.events[0]))
    word, name = _WORDS.get(type(command), "remedy"), getattr(command, "character", None)
    if name is None or word in ("remedy", "accept"):
        return Subject(word, 0, 0)
    return Subject(word, find_character(history.table, name).number, 0)


def stamp(history: History, said: CallsAndOffers, subject: Subject) -> str:
    marks = (digest(ground.value)[:8] for ground in _grounds(history, said, subject))
    return ".".join((str(history.head), *marks))


def changes(history: History, said: CallsAndOffers, subject: Subject, fields: Fields) -> list[str]:
    then, *marks = fields.get("stamp", "").split(".")
    grounds = list(_grounds(history, said, subject))
    if not (then.isdecimal() and len(then) < 10 and len(marks) == len(grounds)):
        return ["The table is no longer the one that this form was made for."]
    found = list(_thrown_since(history, int(then), subject))
    for ground, mark in zip(grounds, marks, strict=True):
        if digest(ground.value)[:8] != mark and ground.matters(fields):
            found.append(ground.changed)
    if gone := fields.get("gone"):
        found.append(f'You had chosen "{gone[:80]}", which is no longer on offer.')
    if fields.get("called") and not found and subject.who not in said.calls:
        found.append("The GM no longer calls for this roll.")
    return found


def _thrown_since(history: History, then: int, subject: Subject) -> Iterator[str]:
    """It may be this very throw, entered by someone else."""
    if subject.command not in (FateTempted.TAG, ChallengeFaced.TAG):
        return
    for entry in history.backwards():
        if entry.number <= then:
            return
        event, standing = entry.event, entry.number not in history.table.left_out
        if not isinstance(event, FateTempted | ChallengeFaced) or entry.after is not None:
            continue
        if standing and (event.TAG, event.character) == (subject.command, subject.who):
            yield f"@{entry.number} came first: {describe(history, history.current(entry))}"
            return


def _grounds(history: History, said: CallsAndOffers, subject: Subject) -> Iterator[Ground]:
    table, (command, who, n) = history.table, subject
    if character := table.characters.get(who):
        yield from _of_character(history, said, command, character)
    if command == "session":
        yield Ground(len(table.sessions), f"It is now session {len(table.sessions)}.")
    if n:
        yield Ground(history.current(history.entry(n)), f"@{n} has been changed.")
    if command in ("uphold", "accept"):
        loose = table.loose_ends
        yield Ground(table.disputes.get(n), f"The disputes about @{n} have changed.")
        yield Ground(loose.get(n) if n else loose, "The loose ends have changed.")


def _of_character(
    history: History, said: CallsAndOffers, command: str, character: Character
) -> Iterator[Ground]:
    name = character.name
    match command:
        case "roll":
            held = [(number, each.dice) for number, each in character.defining.items()]
            now = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
            yield Ground((held, character.deaths), f"{name}'s dice have changed: now {now}.")
            empty = history.table.rules.empty_pool
            yield Ground(empty, "The house rule for a roll with no dice has changed.")
        case "die":
            own, gm = death_dice(character)
            miss = killing_miss(character)
            now = f"The miss that can kill is now @{miss}." if miss else "No miss can kill now."
            yield Ground(miss, now, lambda fields: not fields.get("story"))
            yield Ground((own, gm), f"{name} would now throw {dice_count(own)}, and the GM {gm}.")
        case "throw":
            called = said.deaths.get(character.number)
            now = "changed" if called else "withdrawn, or thrown for"
            yield Ground(called, f"The GM's call for {name}'s death has been {now}.")
        case "rebirth":
            now = "death has changed" if character.death else "life has already begun again"
            yield Ground(character.death, f"{name}'s {now}.")
        case "opportunity":
            oldest = next(iter(character.opportunities), None)
            yield Ground(oldest, f"That opportunity of {name}'s is no longer the next to take.")
        case "edit":
            yield _replaces("rename", "name", name)
            yield _replaces("player", "player", character.player)
            yield _replaces("archetype", "archetype", character.archetype)
            yield _replaces("tokens", "number of tokens", character.tokens)


def _replaces(field: str, what: str, value: object) -> Ground:
    now = "none" if value in (None, "") else value
    return Ground(value, f"The {what} is now {now}.", lambda fields: fields.get(field))


def digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]
