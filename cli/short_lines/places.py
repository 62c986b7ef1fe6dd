"""A late line's names mean what they meant at its place in the story."""

from ledger.facade import Batch, rehearse
from ledger.model.commands import PlayCommand
from ledger.model.state import Table
from ledger.replay.history import History


def table_before(history: History, command: PlayCommand) -> Table:
    if not command.late:
        return history.table
    met: list[Table] = []
    look = Batch(
        lambda draft: met.append(draft.table),
        after=command.after,
        after_session=command.after_session,
    )
    rehearse(history, look)
    return met[0]
