"""A command as the line that would give it in a shell."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from attrs import fields

from cli.listing import COMMANDS
from cli.parsing.pasting import pasteable
from ledger.facade import Batch
from ledger.model.commands import Command, PlayCommand
from ledger.model.dice import Dice, DiceSource
from ledger.model.facts import declared_facts
from ledger.play.moments.commands import Pass, Promote, RebirthChoice
from ledger.rulings.commands import AcceptLooseEnds, Correct, Undo

_WORDS = {given: word for word, listing in COMMANDS.items() for given in listing.gives}
_SHARED_FIELDS = {field.name for field in fields(PlayCommand)}
# The fields whose flag has another name.
_FLAGS = {
    "character": "for",
    "everyone": "all",
    "skills": "skill",
    "helpers": "helper",
    "add_skills": "add-skill",
    "drop_skills": "drop-skill",
}
# The values that have a spelling of their own.
_SPECIAL: dict[tuple[str, object], tuple[str, ...]] = {
    ("using", "all"): ("--all",),
    ("using", ()): ("--unaided",),
    ("skills", ()): ("--no-skill",),
    ("helpers", ()): ("--no-helpers",),
    ("tokens", "none"): ("--no-purse",),
    ("played_on", ""): ("--played-on", "none"),
    ("retired", True): ("--retire",),
    ("retired", False): ("--return",),
    ("story", False): ("--no-story",),
    ("no_gear", False): ("--gear",),
}


def command_line(command: Command, needs: str = "", ledger: PurePath | None = None) -> str:
    """The line to paste, or a batch's lines. A field that it still `needs` is in capitals."""
    if isinstance(command, Batch) and not callable(command.commands):
        return "\n".join(command_line(each, ledger=ledger) for each in command.commands)
    return pasteable(*command_words(command, needs), ledger=ledger)


def command_words(command: Command, needs: str = "") -> Iterator[str]:
    word = _WORDS[type(command).__name__]
    given = _given(command, needs)
    yield word
    if isinstance(command, Undo) and given.pop("since", False):
        yield "--since"
        given.setdefault("event", "last")
    if isinstance(command, AcceptLooseEnds) and command.character is None:
        yield "--loose-ends" if command.events else "--all"
    for name in COMMANDS[word].arguments:
        # The space keeps text such as "-2 morale" from being read as a flag.
        yield from (re.sub("^-", " -", each) for each in _texts(given.pop(name, ())))
    if isinstance(command, Correct) and "character" in given:
        yield from ("--character", given.pop("character"))
    for name, value in given.items():
        yield from _flag(name, value)


def _given(command: Command, needs: str) -> dict[str, Any]:
    """The fields that are not at their defaults, the command's own before the shared ones."""
    given: dict[str, Any] = {}
    for field in sorted(declared_facts(type(command)), key=lambda f: f.name in _SHARED_FIELDS):
        value = getattr(command, field.name)
        if field.name == needs:
            given[field.name] = needs.upper()
        elif value != field.default:
            takes_names = {str, int} <= field.types and field.name != "after_session"
            given[field.name] = _by_number(value) if takes_names else value
    return given


def _by_number(names: object) -> object:
    """Where a name is expected, an event's number is written as @12."""
    if isinstance(names, tuple):
        return tuple(f"@{each}" if isinstance(each, int) else each for each in names)
    return f"@{names}" if isinstance(names, int) else names


def _flag(name: str, value: Any) -> Iterator[str]:
    flag = f"--{_FLAGS.get(name, name).replace('_', '-')}"
    if (name, value) in _SPECIAL:
        yield from _SPECIAL[name, value]
    elif value is True:
        yield flag
    elif isinstance(value, Dice):
        yield flag.replace("dice", "highest") if value.source is DiceSource.HIGHEST else flag
        yield "".join(map(str, value.faces)) or "none"
    elif isinstance(value, RebirthChoice):
        yield f"--{value.KIND}"
        if not isinstance(value, Pass):
            yield str(_by_number(value.subject))
        if isinstance(value, Promote) and value.text:
            yield from ("--as", value.text)
    else:
        for text in _texts(value):
            yield from (flag, text) if text else [f"{flag}="]  # Windows PowerShell drops "".


def _texts(value: object) -> Iterator[str]:
    for each in value if isinstance(value, tuple) else (value,):
        if isinstance(each, tuple):  # A line of a paper sheet.
            yield "{}={}".format(*each)
        elif isinstance(each, PurePath):
            yield each.as_posix()
        else:
            yield str(each)
