"""A command as the line that would give it in a shell."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from attrs import fields

from cli.parsing.pasting import pasteable
from ledger.facade import Batch
from ledger.merging.commands import Merge
from ledger.model.commands import Command
from ledger.model.dice import Dice, DiceSource
from ledger.play.moments.commands import Die, Pass, Promote, Rebirth, RebirthChoice, Roll
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.rulings.commands import (
    AcceptLooseEnds,
    Correct,
    Dispute,
    Move,
    Narrate,
    Redo,
    Undo,
    Uphold,
)

# Each command's word, and the fields that are its arguments. Every other field is a flag.
_USAGES: dict[type, str] = {
    Start: "init title",
    BeginSession: "session title",
    Note: "note text",
    SetHouseRule: "rule name value",
    Join: "join name",
    Edit: "edit character",
    Roll: "roll character action",
    Die: "die character how",
    Rebirth: "rebirth character",
    Challenge: "challenge character action",
    TakeOpportunity: "opportunity character benefit text",
    Rest: "rest characters",
    SetTrigger: "trigger name",
    Recover: "recover characters",
    Dispute: "dispute event",
    Uphold: "uphold events",
    AcceptLooseEnds: "uphold",
    Undo: "undo event",
    Redo: "redo event",
    Correct: "correct event",
    Narrate: "narrate event text",
    Move: "move event",
    Merge: "merge other",
}
_FLAGS = {"character": "for", "everyone": "all", "skills": "skill", "helpers": "helper"}
_FLAGS |= {"add_skills": "add-skill", "drop_skills": "drop-skill"}
# The values that have a spelling of their own.
_SPECIAL: dict[tuple[str, object], str] = {
    ("using", "all"): "--all",
    ("using", ()): "--unaided",
    ("skills", ()): "--no-skill",
    ("helpers", ()): "--no-helpers",
    ("tokens", "none"): "--no-purse",
    ("played_on", ""): "--played-on none",
    ("retired", True): "--retire",
    ("retired", False): "--return",
    ("story", False): "--no-story",
    ("no_gear", False): "--gear",
    ("since", True): "",
}
_NAMING = ("character", "characters", "using", "helpers", "about", "trigger", "subject")


def command_line(command: Command, needs: str = "", ledger: PurePath | None = None) -> str:
    """A field that it still `needs` is shown in capitals. A batch has a line for each command."""
    if isinstance(command, Batch) and not callable(command.commands):
        return "\n".join(command_line(each, ledger=ledger) for each in command.commands)
    return pasteable(*command_words(command, needs), ledger=ledger)


def command_words(command: Command, needs: str = "") -> Iterator[str]:
    word, *arguments = _USAGES[type(command)].split()
    own, shared = fields(type(command)), ("by", "on", "after", "after_session")
    given = {
        field.name: needs.upper() if field.name == needs else getattr(command, field.name)
        for field in sorted(own, key=lambda field: field.name in shared)
        if field.name == needs or getattr(command, field.name) != field.default
    }
    yield word
    if isinstance(command, Undo) and command.since:
        yield "--since"
        given.setdefault("event", "last")
    if isinstance(command, AcceptLooseEnds) and command.character is None:
        yield "--all"
    for name in arguments:
        # The space keeps text such as "-2 morale" from being read as a flag.
        yield from (re.sub("^-", " -", each) for each in _values(name, given.pop(name, ())))
    if isinstance(command, Correct) and "character" in given:
        yield from ("--character", *_values("character", given.pop("character")))
    for name, value in given.items():
        yield from _flag(name, value)


def _flag(name: str, value: Any) -> Iterator[str]:
    flag = f"--{_FLAGS.get(name, name).replace('_', '-')}"
    if (name, value) in _SPECIAL:
        yield from _SPECIAL[name, value].split()
    elif value is True:
        yield flag
    elif isinstance(value, Dice):
        yield flag.replace("dice", "highest") if value.source is DiceSource.HIGHEST else flag
        yield "".join(map(str, value.faces)) or "none"
    elif isinstance(value, RebirthChoice):
        yield f"--{value.KIND}"
        yield from () if isinstance(value, Pass) else _values("subject", value.subject)
        yield from ("--as", value.text) if isinstance(value, Promote) and value.text else ()
    else:
        for each in _values(name, value):
            yield from (flag, each) if each else [f"{flag}="]  # Windows PowerShell drops "".


def _values(name: str, value: Any) -> Iterator[str]:
    for each in value if isinstance(value, tuple) else (value,):
        if isinstance(each, tuple):  # A line of a paper sheet.
            yield "{}={}".format(*each)
        else:
            each = each.as_posix() if isinstance(each, PurePath) else each
            yield f"@{each}" if name in _NAMING and isinstance(each, int) else str(each)
