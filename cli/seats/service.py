"""The one way to act at a shared table. It knows neither HTTP nor Discord.

A front end turns its input into a `Submission`, and shows the result in its own medium. In
between, the command is signed, permitted, checked for staleness, and previewed or stored once.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from attrs import frozen

from cli.seats.calls import PendingCalls
from cli.seats.calls_file import CallsFile
from cli.seats.disputes import must_not_dispute_twice
from cli.seats.permissions import permit
from cli.seats.remedies import always_previewed
from cli.seats.seat import Seat
from cli.seats.staleness import THROW, Basis, must_be_fresh, must_show_the_call
from ledger.campaign import Campaign
from ledger.model.commands import Command, Name
from ledger.model.errors import LedgerMoved, Refusal, RequestReused
from ledger.play.moments.commands import Die
from ledger.play.moments.events import FateTempted
from ledger.replay.history import History
from ledger.results import AlreadyStored, NeedsConfirmation, Stored
from projections.wording.events import describe

PREVIEW_MOVED = "The table has moved on since the preview."


class AnotherCampaign(Exception):
    """The file at the path is no longer the campaign that the seats were given for."""


@frozen(kw_only=True)
class Submission:
    command: Command
    request: str | None = None
    """The same for every try of one form or button, so that it is stored once."""
    content: str = ""
    """What was typed. A request that returns with other content is refused."""
    basis: Basis | None = None
    """What the form or button showed. None for a command that was typed just now."""
    seen: str | None = None
    """From a preview, which this confirms."""


@frozen
class Preview:
    """Nothing is stored yet. To confirm it, submit the command again with `result.seen`."""

    result: NeedsConfirmation
    moved: bool
    """It replaces an earlier preview, since which the ledger has changed."""


class TableService:
    def __init__(self, campaign: Campaign, identity: str) -> None:
        self._campaign = campaign
        self._identity = identity
        self._calls = CallsFile(identity)
        self._lock = threading.RLock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """No other thread acts at the table until the block ends.

        Every method takes a turn, before the campaign's locks and that of the calls. A front end
        takes one to make several steps one, or to change what it keeps itself.
        """
        with self._lock:
            yield

    def now(self) -> tuple[History, PendingCalls]:
        """Catch up with the ledger, and with the calls that still stand in it."""
        with self.turn():
            history = self._history()
            return history, self._calls.read(history)

    def submit(self, seat: Seat, submission: Submission) -> Stored | Preview:
        """Store a command, or preview it if it changes the past and is not yet confirmed."""
        command = seat.signed(submission.command)
        needs_preview = always_previewed(command)
        seen = submission.seen if needs_preview else None
        # A preview shows the table as it is now, whatever the form showed.
        basis = None if needs_preview else submission.basis
        called: set[int] = set()  # Storing a roll ends its call, so they are read before.

        def check(history: History) -> None:
            self._must_be_ours(history)
            pending = self._calls.read(history)
            _check(history, pending, seat, command, basis)
            called.update(pending.calls)

        with self.turn():
            if needs_preview and not seen:
                return Preview(self._campaign.preview(command, precondition=check), moved=False)
            try:
                result = self._campaign.execute(
                    command,
                    confirmed=bool(seen),
                    seen=seen or None,
                    precondition=check,
                    request=submission.request,
                    content=submission.content,
                )
            except LedgerMoved:
                return Preview(self._campaign.preview(command, precondition=check), moved=True)
            except RequestReused as reused:
                raise self._explained(reused, submission.request) from None
            if isinstance(result, NeedsConfirmation):
                return Preview(result, moved=False)
            if not (seat.gm or isinstance(result, AlreadyStored)):
                self._note_own_target(result, called)
            return result

    def call(self, seat: Seat, name: Name, target: int | None, action: str) -> str:
        """Call for a roll, or without a target for nothing, in place of any call or killing."""
        with self._changing_calls() as (history, pending):
            return pending.call(history.table, seat, name, target, action)

    def kill(self, seat: Seat, death: Die, basis: Basis | None = None) -> str:
        """Ask a character's player to throw for this death."""
        seat.must_be_gm()
        death = seat.signed(death)
        with self._changing_calls() as (history, pending):
            if basis:
                must_be_fresh(history, pending, basis, death)
            return pending.kill(history, seat, death)

    def spare(self, seat: Seat, name: Name) -> str:
        """Withdraw a killing that has not been thrown for."""
        with self._changing_calls() as (history, pending):
            return pending.spare(history.table, seat, name)

    def offer(self, seat: Seat, helper: Name, to: Name | None) -> str:
        """Offer a token for a friend's next challenge, or without a friend withdraw the offer."""
        with self._changing_calls() as (history, pending):
            return pending.offer(history.table, seat, helper, to)

    def _history(self) -> History:
        history = self._campaign.history()
        self._must_be_ours(history)
        return history

    def _must_be_ours(self, history: History) -> None:
        if history.table.identity != self._identity:
            raise AnotherCampaign

    @contextmanager
    def _changing_calls(self) -> Iterator[tuple[History, PendingCalls]]:
        with self.turn():
            history = self._history()
            with self._calls.open(history) as pending:
                yield history, pending

    def _note_own_target(self, result: Stored, called: set[int]) -> None:
        entry = result.entries[0]
        if isinstance(entry.event, FateTempted) and entry.event.character not in called:
            # The roll is stored, and must be answered so even if this cannot be kept.
            with suppress(Refusal, OSError), self._calls.open(result.history) as pending:
                pending.note_own_target(entry, entry.event.target)

    def _explained(self, reused: RequestReused, request: str | None) -> RequestReused:
        """The refusal, with what the request stored the first time. It may be this very play."""
        number = self._campaign.stored_by(request) if request else None
        if number is None:
            return reused
        history = self._campaign.history()
        first = history.entry(number)
        return RequestReused(
            f"An earlier try, with other details, was already stored as @{first.number}: "
            f"{describe(history, first)}",
            "Nothing was stored this time. Send it again only if it is new play.",
        )


def _check(
    history: History, pending: PendingCalls, seat: Seat, command: Command, basis: Basis | None
) -> None:
    """Refuse what may not be stored. This runs under the ledger's write lock."""
    # A call that has come or gone is not the player's fault, so they hear of that first.
    if basis:
        must_show_the_call(pending, basis)
    if basis and basis.subject.form == THROW:
        must_be_fresh(history, pending, basis, command)
    permit(seat, command, history, pending)
    if basis:
        must_be_fresh(history, pending, basis, command)
    must_not_dispute_twice(history, seat, command)
