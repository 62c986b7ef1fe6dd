"""At a shared table, each person has one open dispute about a piece of play."""

from cli.seats.seat import Seat
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.text import same_person
from ledger.replay.history import History
from ledger.rulings.commands import Dispute


def own_dispute(history: History, seat: Seat, play: int) -> int | None:
    """This seat's open dispute about an event, if it has one."""
    for dispute in history.table.open_disputes.get(play, ()):
        if same_person(history.entry(dispute).by, seat.name):
            return dispute
    return None


def must_not_dispute_twice(history: History, seat: Seat, command: Command) -> None:
    if not isinstance(command, Dispute):
        return
    play = history.find(command.event)
    if earlier := own_dispute(history, seat, play):
        cause = f"You have already disputed @{play}, at @{earlier}."
        raise Refusal(cause, "It stays open until the GM rules on it.")
