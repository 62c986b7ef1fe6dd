"""From a mismatch to the commands that would get past it."""

from collections.abc import Iterator

from attrs import evolve

from ledger.model.commands import Command, Remedy
from ledger.model.errors import Refusal
from ledger.model.mismatch import Condition, Detail, Mismatch, MismatchKind, Shortfall, TooMany
from ledger.model.state import Character, Table
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import Edit, SetHouseRule
from ledger.play.tokens.commands import Challenge, Rest
from ledger.play.tokens.rules.challenge import could_help
from ledger.rulings.commands import Correct


def refusal_of(
    table: Table, mismatch: Mismatch, command: Command | None = None, late: bool = False
) -> Refusal:
    """The refusal that a mismatch leads to, with the commands that would get past it."""
    remedies = list(_another_way(table, mismatch, command))
    if not late:  # New play cannot clear the way at an earlier place in the story.
        remedies += _first(table, mismatch)
    return Refusal(mismatch.cause, mismatch.next_step, remedies, mismatch.kind)


def _another_way(table: Table, mismatch: Mismatch, command: Command | None) -> Iterator[Remedy]:
    """The same command, changed."""
    kind = mismatch.kind
    if kind in (MismatchKind.DICE, MismatchKind.GM_DICE) and isinstance(
        command, Roll | Die | Challenge | Correct
    ):
        yield Remedy("Keep it as played, as a loose end", evolve(command, as_played=True))
    elif kind is MismatchKind.CHOICE and isinstance(command, Die | Rebirth | Correct):
        yield from choosing(command, mismatch.options)
    elif isinstance(mismatch.detail, Shortfall) and isinstance(command, Challenge):
        one_helper_would_do = mismatch.detail.due - mismatch.detail.held == 1
        if one_helper_would_do and mismatch.character and not command.helpers:
            for friend in could_help(table, table.characters[mismatch.character]):
                yield Remedy(f"Let {friend.name} help", evolve(command, helpers=friend.name))


def _first(table: Table, mismatch: Mismatch) -> Iterator[Remedy]:
    """Another command, which clears the way."""
    kind, detail = mismatch.kind, mismatch.detail
    if kind is MismatchKind.SOURCE:
        yield Remedy("Allow real and rolled dice alike", SetHouseRule("dice", "either"))
    elif kind is MismatchKind.TARGET:
        yield Remedy("Allow every target", SetHouseRule("targets", "1-6"))
    elif kind is MismatchKind.SKILL and isinstance(detail, TooMany):
        yield Remedy(f"Allow {detail.given} skills", SetHouseRule("skills", str(detail.given)))
    elif character := table.characters.get(mismatch.character or 0):
        yield from _on_the_sheet(character, kind, detail)


def _on_the_sheet(character: Character, kind: MismatchKind, detail: Detail) -> Iterator[Remedy]:
    name = character.name
    if kind is MismatchKind.DEAD:
        yield Remedy(f"Bring {name} back to life", Rebirth(name))
    elif kind is MismatchKind.TOKENS and character.tokens is not None:
        yield Remedy(f"Let {name} rest", Rest(name))
    elif kind is MismatchKind.NAME:
        yield Remedy(f"Rename {name}", Edit(name), "rename")
    elif detail is Condition.RETIRED:
        yield Remedy(f"Bring {name} back from retirement", Edit(name, retired=False))
    elif detail is Condition.NO_PURSE:
        yield Remedy(f"Give {name} a purse", Edit(name), "tokens")
    elif detail is Condition.NO_DEFINING_MOMENT:
        yield Remedy(f"Give {name} a first Defining Moment", Edit(name), "moment")
