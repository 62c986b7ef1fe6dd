"""The names that the shell and the prompt offer for completion."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import typer

from cli.terminal.invocation import Invocation
from ledger.model.errors import Damage, Refusal
from ledger.model.house import MEANINGS
from ledger.model.state import Table
from ledger.model.text import comparable
from ledger.replay.lookup import find_character

# Which kind of name each parameter takes.
KINDS = {
    "name": "character",
    "names": "character",
    "about": "character",
    "character": "character",
    "helper": "character",
    "for_": "character",
    "using": "defining",
    "add_to": "defining",
    "lose_from": "defining",
    "promote": "moment",
    "skill": "skill",
    "drop_skill": "skill",
    "trigger": "trigger",
    "benefit": "benefit",
    "house_rule": "rule",
}


def candidates(table: Table, parameter: str, owner: str | None, typed: str) -> list[str]:
    """The names for a parameter that hold what was typed. `owner` is the command's character."""
    try:
        owners = [find_character(table, owner)] if owner else table.party
    except Refusal:
        owners = []
    names = {
        "character": [character.name for character in table.characters.values()],
        "defining": [held.text for each in owners for held in each.defining.values()],
        "moment": [moment.text for each in owners for moment in each.moments.values()],
        "skill": [skill for each in owners for skill in each.skills],
        "trigger": [trigger.name for trigger in table.triggers.values()],
        "benefit": ["effect", "information", "token"],
        "rule": list(MEANINGS),
    }.get(KINDS.get(parameter, ""), [])
    return [name for name in dict.fromkeys(names) if comparable(typed) in comparable(name)]


def completer(parameter: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(context: typer.Context, incomplete: str) -> list[str]:
        given = context.params.get("ledger") or context.find_root().params.get("ledger")
        call = Invocation(ledger=Path(given) if given else None)
        try:
            table = call.campaign.history().table
        except (Refusal, Damage):
            table = Table()
        owner = context.params.get("name") or next(iter(context.args), None)
        names = candidates(table, parameter, owner, incomplete.strip("'\""))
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
