"""What happened in a campaign, and what may happen next.

The names below are the public API, and docs/python.md describes them. The modules are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.campaign import Campaign
    from ledger.commands.base import Command, Remedy
    from ledger.commands.copies import Merge
    from ledger.commands.play import (
        AddTo,
        BeginSession,
        Challenge,
        Die,
        Edit,
        Join,
        LoseFrom,
        Note,
        Pass,
        Promote,
        Rebirth,
        Recover,
        Rest,
        Roll,
        SetHouseRule,
        SetTrigger,
        TakeOpportunity,
    )
    from ledger.commands.rulings import (
        AcceptLooseEnds,
        Correct,
        Dispute,
        Move,
        Narrate,
        Redo,
        Undo,
        Uphold,
    )
    from ledger.dice import highest_only
    from ledger.draft import Batch
    from ledger.errors import Damage, Refusal
    from ledger.replay.history import History
    from ledger.results import AlreadyStored, NeedsConfirmation, Stored

__all__ = [
    "AcceptLooseEnds",
    "AddTo",
    "AlreadyStored",
    "Batch",
    "BeginSession",
    "Campaign",
    "Challenge",
    "Command",
    "Correct",
    "Damage",
    "Die",
    "Dispute",
    "Edit",
    "History",
    "Join",
    "LoseFrom",
    "Merge",
    "Move",
    "Narrate",
    "NeedsConfirmation",
    "Note",
    "Pass",
    "Promote",
    "Rebirth",
    "Recover",
    "Redo",
    "Refusal",
    "Remedy",
    "Rest",
    "Roll",
    "SetHouseRule",
    "SetTrigger",
    "Stored",
    "TakeOpportunity",
    "Undo",
    "Uphold",
    "highest_only",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, since a command's start-up is nearly all imports."""
        commands = (f"commands.{each}" for each in ("base", "play", "rulings", "copies"))
        modules = ("campaign", *commands, "dice", "draft", "errors", "results")
        for module in modules if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
