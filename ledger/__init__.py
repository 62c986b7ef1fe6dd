"""What happened in a campaign, and what may happen next.

The names below are the public API, and docs/python.md describes them. The modules are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.campaign import Campaign
    from ledger.deciding.batch import Batch
    from ledger.merging.commands import Merge
    from ledger.model.commands import Command, Remedy
    from ledger.model.dice import highest_only
    from ledger.model.errors import Damage, Refusal
    from ledger.play.moments.commands import AddTo, Die, LoseFrom, Pass, Promote, Rebirth, Roll
    from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule
    from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
    from ledger.replay.history import History
    from ledger.results import AlreadyStored, NeedsConfirmation, Stored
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
    from ledger.sealing.commands import Seal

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
    "Seal",
    "SetHouseRule",
    "SetTrigger",
    "Stored",
    "TakeOpportunity",
    "Undo",
    "Uphold",
    "highest_only",
]

_MODULES = (
    "campaign",
    "model.commands",
    "model.errors",
    "model.dice",
    "play.party.commands",
    "play.moments.commands",
    "play.tokens.commands",
    "rulings.commands",
    "merging.commands",
    "sealing.commands",
    "results",
    "deciding.batch",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import a public name on first use, since a command's start-up is nearly all imports."""
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
