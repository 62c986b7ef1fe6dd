"""The command that takes a correction back."""

import shlex
from collections.abc import Iterator
from typing import Any

from attrs import fields

from ledger.dice import Dice, Source
from ledger.events import Event
from ledger.events.moments import CharacterReborn, Choice, MomentNoted
from ledger.events.rulings import PlayCorrected
from ledger.history import History

_FLAGS = {
    "action": "text",
    "how": "text",
    "title": "text",
    "name": "rename",
    "gm_dice": "gm-dice",
    "why_death_fails": "why-death-fails",
}
_LISTS = {
    "using": ("--using", "--unaided"),
    "helpers": ("--helper", "--no-helpers"),
    "skills": ("--skill", "--no-skill"),
}


def take_back(history: History, command: int) -> str:
    """For the corrections stored by one command: its target's, and maybe its moment's."""
    words: list[str] = []
    for entry in history.source.entries(command - 1, history.head):
        if entry.command != command:
            break
        if not isinstance(entry.event, PlayCorrected):
            continue
        target = entry.event.target
        index = history.table.corrections[target].index(entry.number)
        before, after = history.versions(history.entry(target))[index : index + 2]
        if words and isinstance(before.event, MomentNoted):
            words += ["--moment", before.event.text]
            continue
        words += [str(target), *_restoring(before.event, after.event)]
        if before.on != after.on:
            words += ["--played-on", before.on or "none"]
    return f"moth correct {shlex.join(words)}"


def changed_facts(before: Event, after: Event) -> Iterator[tuple[str, Any, Any]]:
    for field in fields(type(before)):
        old, new = getattr(before, field.name), getattr(after, field.name, None)
        if old != new and field.name != "as_played":
            yield field.name, old, new


def _restoring(before: Event, after: Event) -> Iterator[str]:
    if isinstance(before, CharacterReborn):
        yield f"--{before.choice}"
        if before.subject:
            yield f"@{before.subject}"
        if before.choice is Choice.PROMOTE:
            yield from ("--as", before.text)
        return
    for name, old, _ in changed_facts(before, after):
        flag = "--value" if before.TAG == "paper-defining" and name == "dice" else None
        flag = flag or f"--{_FLAGS.get(name, name)}"
        if isinstance(old, Dice):
            yield flag.replace("dice", "highest") if old.source is Source.HIGHEST else flag
            yield ",".join(map(str, old.faces)) or "none"
        elif name in _LISTS:
            each, none = _LISTS[name]
            for item in old:
                yield from (each, item if isinstance(item, str) else f"@{item}")
            if not old:
                yield none
        elif name == "miss":
            yield "--story" if old is None else "--no-story"
        elif name == "no_gear":
            yield "--no-gear" if old else "--gear"
        elif name in ("about", "trigger"):
            yield from (flag, f"@{old}" if old else "")
        elif name == "tokens" and old is None:
            yield "--no-purse"
        elif not (name == "tokens" and before.TAG == "recover"):
            yield from (flag, str(old))
