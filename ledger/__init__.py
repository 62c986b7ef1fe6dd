"""What happened in a campaign, and what may happen next.

The names below are the public API, and docs/python.md describes them. The modules are private.
"""

from ledger.campaign import Campaign
from ledger.commands.base import Command, Remedy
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
from ledger.commands.rulings import AcceptLooseEnds, Correct, Dispute, Redo, Undo, Uphold
from ledger.dice import highest_only
from ledger.draft import Batch
from ledger.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.results import NeedsConfirmation, Stored

__all__ = [
    "AcceptLooseEnds",
    "AddTo",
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
