"""The names that the shell and the prompt offer for completion."""

import os
import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from inspect import signature
from pathlib import Path
from typing import get_args

import typer

from cli.terminal.invocation import Invocation
from ledger.model.errors import Damage, Refusal
from ledger.model.house import MEANINGS
from ledger.model.outcomes import Benefit
from ledger.model.state import Table
from ledger.model.text import comparable
from ledger.replay.lookup import find_character


class Names(Enum):
    """The kinds of name that a parameter can take."""

    CHARACTERS = auto()
    DEFINING_MOMENTS = auto()
    GATHERED_MOMENTS = auto()
    SKILLS = auto()
    TRIGGERS = auto()
    BENEFITS = auto()
    HOUSE_RULES = auto()


def names_taken_by(grammar: Callable[..., object]) -> dict[str, Names]:
    """The parameters of a command's function that were declared to take a name."""
    kinds = {completer(kind): kind for kind in Names}
    return {
        parameter.name: kinds[mark.autocompletion]
        for parameter in signature(grammar).parameters.values()
        for mark in get_args(parameter.annotation)
        if getattr(mark, "autocompletion", None) in kinds
    }


def candidates(table: Table, kind: Names, owner: str | None, typed: str) -> list[str]:
    """The names of a kind that hold what was typed. `owner` is the command's character."""
    try:
        owners = [find_character(table, owner)] if owner else table.party
    except Refusal:
        owners = []
    names = {
        Names.CHARACTERS: [character.name for character in table.characters.values()],
        Names.DEFINING_MOMENTS: [held.text for each in owners for held in each.defining.values()],
        Names.GATHERED_MOMENTS: [
            moment.text for each in owners for moment in each.moments.values()
        ],
        Names.SKILLS: [skill for each in owners for skill in each.skills],
        Names.TRIGGERS: [trigger.name for trigger in table.triggers.values()],
        Names.BENEFITS: [benefit.value for benefit in Benefit],
        Names.HOUSE_RULES: list(MEANINGS),
    }[kind]
    return [name for name in dict.fromkeys(names) if comparable(typed) in comparable(name)]


@cache
def completer(kind: Names) -> Callable[[typer.Context, str], list[str]]:
    def complete(context: typer.Context, incomplete: str) -> list[str]:
        given = context.params.get("ledger") or context.find_root().params.get("ledger")
        call = Invocation(ledger=Path(given) if given else None)
        try:
            table = call.campaign.history().table
        except (Refusal, Damage):
            table = Table()
        owner = context.params.get("name") or next(iter(context.args), None)
        names = candidates(table, kind, owner, incomplete.strip("'\""))
        return [_Offer(_for_the_shell(name)) for name in names]

    return complete


class _Offer(str):
    """Typer drops what does not start with the typed letters, but "ine" should offer "Inés"."""

    def startswith(self, *_: object) -> bool:
        return True


def _for_the_shell(name: str) -> str:
    """Bash and PowerShell insert an offer as it is, so a name would fall into words."""
    shell = os.environ.get("_MOTH_COMPLETE")
    if shell in ("complete_powershell", "complete_pwsh") and not name.isalnum():
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", name) + "'"
    if shell != "complete_bash":
        return name
    opened = os.environ.get("COMP_WORDS", "").rpartition("\n")[2][:1]
    if opened == "'":
        return name.replace("'", "'\\''")
    return re.sub(r'["$`\\]' if opened == '"' else r"[^\w.,-]", r"\\\g<0>", name)
