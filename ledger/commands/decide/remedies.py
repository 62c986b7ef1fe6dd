"""From a mismatch to the commands that would get past it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from ledger.commands.base import Command, Remedy
from ledger.commands.play import (
    Challenge,
    Die,
    Edit,
    Rebirth,
    Rest,
    Roll,
    SetHouseRule,
    rebirth_choice,
)
from ledger.commands.rulings import Correct
from ledger.errors import Refusal
from ledger.events.moments import Choice
from ledger.mismatch import Kind, Mismatch, Option
from ledger.replay.state import Character, Table
from ledger.rules.challenge import could_help

_CHOICES = {
    Choice.PROMOTE: 'Make "{}" a Defining Moment',
    Choice.ADD_TO: 'Add a die to "{}"',
    Choice.LOSE_FROM: 'Lose a die from "{}"',
    Choice.PASS: "Pass",
}


def refusal_of(
    table: Table, mismatch: Mismatch, command: Command | None = None, late: bool = False
) -> Refusal:
    """New play cannot clear the way for what is `late`, at an earlier place in the story."""
    remedies = [*_another_way(table, mismatch, command), *(() if late else _first(table, mismatch))]
    return Refusal(mismatch.cause, mismatch.next_step, remedies, mismatch.kind)


def choosing(command: Die | Rebirth | Correct, options: Sequence[Option]) -> list[Remedy]:
    """The command with each choice that a rebirth could make."""
    alike = Counter((option.choice, option.text) for option in options)
    return [
        Remedy(
            _CHOICES[choice].format(text)
            + f" (@{subject})" * (alike[choice, text] > 1)
            + " (suggested)" * suggested,
            evolve(command, choice=rebirth_choice(choice, subject)),
        )
        for choice, subject, text, suggested in options
    ]


def _another_way(table: Table, mismatch: Mismatch, command: Command | None) -> Iterator[Remedy]:
    """The same command, changed."""
    kind = mismatch.kind
    if kind in (Kind.DICE, Kind.GM_DICE) and isinstance(command, Roll | Die | Challenge | Correct):
        yield Remedy("Keep it as played, as a loose end", evolve(command, as_played=True))
    elif kind is Kind.CHOICE and isinstance(command, Die | Rebirth | Correct):
        yield from choosing(command, mismatch.options)
    elif kind is Kind.TOKENS and isinstance(command, Challenge) and not command.helpers:
        due, held = map(int, mismatch.detail.split("/"))
        friends = could_help(table, table.characters[mismatch.character or 0])
        for friend in friends if due - held == 1 else ():
            yield Remedy(f"Let {friend.name} help", evolve(command, helpers=friend.name))


def _first(table: Table, mismatch: Mismatch) -> Iterator[Remedy]:
    """Another command, which clears the way."""
    kind, detail = mismatch.kind, mismatch.detail
    if kind is Kind.SOURCE:
        yield Remedy("Allow real and rolled dice alike", SetHouseRule("dice", "either"))
    elif kind is Kind.TARGET:
        yield Remedy("Allow every target", SetHouseRule("targets", "1-6"))
    elif kind is Kind.SKILL and (wanted := detail.partition("/")[0]).isdigit() and "/" in detail:
        yield Remedy(f"Allow {wanted} skills", SetHouseRule("skills", wanted))
    elif character := table.characters.get(mismatch.character or 0):
        yield from _on_the_sheet(character, kind, detail)


def _on_the_sheet(character: Character, kind: Kind, detail: str) -> Iterator[Remedy]:
    name = character.name
    if kind is Kind.DEAD:
        yield Remedy(f"Bring {name} back to life", Rebirth(name))
    elif kind is Kind.TOKENS and character.tokens is not None:
        yield Remedy(f"Let {name} rest", Rest(name))
    elif kind is Kind.NAME:
        yield Remedy(f"Rename {name}", Edit(name), "rename")
    elif kind is Kind.SHEET and detail == "retired":
        yield Remedy(f"Bring {name} back from retirement", Edit(name, retired=False))
    elif kind is Kind.SHEET and detail == "no-purse":
        yield Remedy(f"Give {name} a purse", Edit(name), "tokens")
    elif kind is Kind.SHEET and detail == "no-moments":
        yield Remedy(f"Give {name} a first Defining Moment", Edit(name), "moment")
