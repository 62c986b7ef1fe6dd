"""Whether a form or a button has gone stale.

It carries a stamp: the ledger's head, and a digest of each value that it depends on. It is refused
only if one of those has changed, and is told which.
"""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from attrs import frozen

from cli.seats.calls import Call, PendingCalls
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.events import Throw
from ledger.model.state import Character, Table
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
from ledger.sealing.commands import Seal, word_of
from projections.wording.events import describe

THROW = "throw"
"""The form by which a player answers the GM's killing."""
_UPHOLD, _ACCEPT, _SESSION, _SEAL = "uphold", "accept", "session", "seal"
_SEND_AGAIN = "Nothing was stored. Check it, and send it again if it still applies."


class Stale(Refusal):
    def __init__(self, *changed: str, step: str = _SEND_AGAIN) -> None:
        super().__init__(" ".join(changed), step)


class Resealed(Stale):
    """A seal that is newer than a word could have been made to suit it."""

    def __init__(self) -> None:
        super().__init__("The dice's seal has changed, so this throw needs a new word.")


class Subject(NamedTuple):
    """Which form it is, and what it is about. 0 stands for no character, or no event."""

    form: str
    character: int = 0
    event: int = 0


@frozen
class Basis:
    """What a form or a button showed when it was made."""

    subject: Subject
    stamp: str
    called: bool = False
    """It answers the GM's call for a roll."""
    lost_choice: str = ""
    """The label of what had been chosen in it, if that has since gone from the page."""
    anchor: str = ""
    """Of the seal that it showed, if it takes a word."""
    call: str | None = None
    """For a form that would answer any call, the `call_mark` of the one that it showed."""


class Dependency(NamedTuple):
    value: object
    if_changed: str
    matters_to: Callable[[Any], bool] = lambda command: True

    @property
    def mark(self) -> str:
        return digest(self.value)[:8]


def digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]


def call_mark(call: Call | None) -> str:
    """Digits that tell one call from another. Empty for none."""
    return str(int(digest(call)[:8], 16)) if call else ""


def must_show_the_call(pending: PendingCalls, basis: Basis) -> None:
    """Any roll ends its character's call, so it must not be one that was meant for another."""
    call = pending.calls.get(basis.subject.character)
    if call and basis.call not in (None, call_mark(call)):
        wanted = f": {call.action}" if call.action else "."
        cause = f"The GM now calls for a roll against {call.target}{wanted}"
        raise Stale(cause, step="Nothing was stored. Answer that call first.")


def subject_of(history: History, command: Command) -> Subject:
    """The form that a button for this command stands for. They go stale together."""
    if isinstance(command, Uphold) and len(command.events) == 1:
        return Subject(_UPHOLD, event=history.find(command.events[0]))
    if isinstance(command, AcceptLooseEnds) and len(command.events) == 1:
        return Subject(_ACCEPT, event=history.find(command.events[0]))
    for form, kind in _SHEET_FORMS.items():
        if type(command) is kind.command:
            name = getattr(command, "character")  # noqa: B009 - each of these commands has one
            return Subject(form, find_character(history.table, name).number)
    if isinstance(command, Uphold | AcceptLooseEnds):
        return Subject(_ACCEPT)
    if isinstance(command, Seal):
        return Subject(_SEAL)
    return Subject(_SESSION if isinstance(command, BeginSession) else "remedy")


def stamp(history: History, pending: PendingCalls, subject: Subject) -> str:
    marks = [each.mark for each in _dependencies(history, pending, subject)]
    return ".".join([str(history.head), *marks])


def must_be_fresh(history: History, pending: PendingCalls, basis: Basis, command: Command) -> None:
    """Refuse the command, with all that has changed under its form, if anything has."""
    subject, seal = basis.subject, history.table.seal
    if basis.anchor and word_of(command) and not (seal and seal.anchor == basis.anchor):
        raise Resealed
    head, *marks = basis.stamp.split(".")
    dependencies = list(_dependencies(history, pending, subject))
    if not (head.isdecimal() and len(head) < 10 and len(marks) == len(dependencies)):
        raise Stale("The table is no longer the one that this form was made for.")
    changed = list(_thrown_since(history, int(head), subject))
    for dependency, mark in zip(dependencies, marks, strict=True):
        if dependency.mark != mark and dependency.matters_to(command):
            changed.append(dependency.if_changed)
    if basis.lost_choice:
        changed.append(f'You had chosen "{basis.lost_choice[:80]}", which is no longer on offer.')
    if changed:
        raise Stale(*changed)
    if basis.called and subject.character not in pending.calls:
        raise Stale("The GM no longer calls for this roll.")


def _thrown_since(history: History, head: int, subject: Subject) -> Iterator[str]:
    """The character's latest throw of this kind, if it is new. Someone else may have entered it."""
    kind = _SHEET_FORMS.get(subject.form)
    if kind is None or kind.overtaken_by is None:
        return
    for entry in history.backwards():
        if entry.number <= head:
            return
        if entry.after is not None or entry.number in history.table.left_out:
            continue
        event = entry.event
        if isinstance(event, kind.overtaken_by) and event.character == subject.character:
            yield f"@{entry.number} came first: {describe(history, history.current(entry))}"
            return


def _dependencies(
    history: History, pending: PendingCalls, subject: Subject
) -> Iterator[Dependency]:
    table, form, event = history.table, subject.form, subject.event
    character = table.characters.get(subject.character)
    if character and form in _SHEET_FORMS:
        yield from _SHEET_FORMS[form].depends_on(table, character)
    if character and form == THROW:
        killing = pending.deaths.get(character.number)
        now = "changed" if killing else "withdrawn, or thrown for"
        yield Dependency(killing, f"The GM's call for {character.name}'s death has been {now}.")
    if form == _SESSION:
        yield Dependency(len(table.sessions), f"It is now session {len(table.sessions)}.")
    if form == _SEAL:  # Each needless seal is one more that the audit must remark on.
        yield Dependency(table.seal, "The dice have been sealed in the meantime.")
    if event:
        yield Dependency(history.current(history.entry(event)), f"@{event} has been changed.")
    if form in (_UPHOLD, _ACCEPT):
        loose_ends = table.loose_ends.get(event) if event else table.loose_ends
        yield Dependency(
            table.disputes.get(event),
            f"The disputes about @{event} have changed.",
            matters_to=lambda command: isinstance(command, Uphold),  # Only that closes them.
        )
        yield Dependency(loose_ends, "The loose ends have changed.")


def _of_roll(table: Table, character: Character) -> Iterator[Dependency]:
    held = [(number, each.dice) for number, each in character.defining.items()]
    now = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
    yield Dependency((held, character.deaths), f"{character.name}'s dice have changed: now {now}.")
    yield Dependency(table.rules.empty_pool, "The house rule for a roll with no dice has changed.")


def _of_death(_: Table, character: Character) -> Iterator[Dependency]:
    miss = killing_miss(character)
    now = f"The miss that can kill is now @{miss}." if miss else "No miss can kill now."
    yield Dependency(miss, now, lambda command: not getattr(command, "story", False))
    own, gm = death_dice(character)
    now = f"{character.name} would now throw {dice_count(own)}, and the GM {gm}."
    yield Dependency((own, gm), now)


def _of_rebirth(_: Table, character: Character) -> Iterator[Dependency]:
    now = "death has changed" if character.death else "life has already begun again"
    yield Dependency(character.death, f"{character.name}'s {now}.")


def _of_opportunity(_: Table, character: Character) -> Iterator[Dependency]:
    oldest = next(iter(character.opportunities), None)
    gone = f"That opportunity of {character.name}'s is no longer the next to take."
    yield Dependency(oldest, gone)


def _of_edit(_: Table, character: Character) -> Iterator[Dependency]:
    yield _replaced_by("rename", "name", character.name)
    yield _replaced_by("player", "player", character.player)
    yield _replaced_by("archetype", "archetype", character.archetype)
    yield _replaced_by("tokens", "number of tokens", character.tokens)


def _replaced_by(field: str, what: str, value: object) -> Dependency:
    """A value on the sheet, which matters only to an edit that sets this field."""
    now = "none" if value in (None, "") else value
    return Dependency(
        value, f"The {what} is now {now}.", lambda edit: getattr(edit, field, None) is not None
    )


@frozen
class _SheetForm:
    command: type[Command]
    depends_on: Callable[[Table, Character], Iterator[Dependency]] = lambda *_: iter(())
    overtaken_by: type[Throw] | None = None


# The forms that depend on a character's sheet. Any other is held only to the rules.
_SHEET_FORMS = {
    "roll": _SheetForm(Roll, _of_roll, overtaken_by=FateTempted),
    "challenge": _SheetForm(Challenge, overtaken_by=ChallengeFaced),
    "die": _SheetForm(Die, _of_death),
    "rebirth": _SheetForm(Rebirth, _of_rebirth),
    "opportunity": _SheetForm(TakeOpportunity, _of_opportunity),
    "edit": _SheetForm(Edit, _of_edit),
}
CHECKED_FORMS = {*_SHEET_FORMS, THROW, _UPHOLD, _ACCEPT, _SESSION, _SEAL}
"""The names that have checks of their own. A form that is given another name loses them."""
