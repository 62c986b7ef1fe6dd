"""Trying a command on a history, to see what it would do."""

from ledger.deciding.draft import Draft
from ledger.deciding.throws import Throws
from ledger.model.commands import Command
from ledger.model.dice import fair_roller
from ledger.model.errors import Refusal
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.replay.pending import Pending


def rehearse(history: History, command: Command, by: str = "trial") -> Change:
    """What a command would do to a history."""
    pending = Pending(history.store, history.head)
    throws = Throws(fair_roller(), sealed=history.table.seal is not None)
    draft = Draft(pending, history.table, throws, recorded="", by=by, agreed=True)
    draft.execute(command)
    return draft.change


def tried(history: History, command: Command, by: str = "trial") -> Change | None:
    try:
        return rehearse(history, command, by)
    except Refusal:
        return None
