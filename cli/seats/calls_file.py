"""The file of calls and offers. They outlast a restart, and every process sees the same ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from attrs import evolve
from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter
from filelock import FileLock, Timeout

from cli.seats.calls import PendingCalls
from ledger.model.errors import Refusal
from ledger.replay.history import History
from ledger.storage.home import campaign_file, replace_private

LOCK_SECONDS = 10
_converter = make_converter()


class CallsFile:
    def __init__(self, identity: str) -> None:
        self._path = campaign_file("calls", identity, ".json")
        self._lock = FileLock(self._path.with_suffix(".lock"), LOCK_SECONDS, mode=0o600)

    def read(self, history: History) -> PendingCalls:
        """The calls that stand in this history. It takes the lock only if one has lapsed."""
        saved = self._load()
        pending = deepcopy(saved)
        pending.lapse(history)
        if _differ(pending, saved):  # What has lapsed must not return with an undo.
            with self._locked():
                self._catch_up(history)
        return pending

    @contextmanager
    def open(self, history: History) -> Iterator[PendingCalls]:
        """Keep what the block changes. Nobody else changes them meanwhile."""
        with self._locked():
            before = self._catch_up(history)
            pending = deepcopy(before)
            yield pending
            if pending != before:
                self._save(pending)

    def _catch_up(self, history: History) -> PendingCalls:
        """Drop from the file what has lapsed, unless another process has seen later play."""
        saved = self._load()
        if saved.head > history.head and history.store.entry(saved.head):
            return saved
        pending = deepcopy(saved)
        pending.lapse(history)
        if _differ(pending, saved):
            self._save(pending)
        return pending

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            held = self._lock.acquire()
        except Timeout:
            raise Refusal(
                f"Another web table or bot has held the GM's calls for {LOCK_SECONDS} seconds.",
                "Let it finish, or close it, and try again.",
            ) from None
        with held:
            yield

    def _load(self) -> PendingCalls:
        try:
            return _converter.loads(self._path.read_bytes() or "{}", PendingCalls)
        except (ValueError, OSError, BaseValidationError, Refusal):  # They can be said again.
            return PendingCalls()

    def _save(self, pending: PendingCalls) -> None:
        replace_private(self._path, _converter.dumps(pending))


def _differ(one: PendingCalls, other: PendingCalls) -> bool:
    """Do they differ in anything but how far play has been taken into account?"""
    return evolve(one, head=other.head) != other
