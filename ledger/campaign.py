"""The one way in: lock, catch up, decide, and then store or preview.

What only writing needs is imported late, since a reader's start-up is nearly all imports.
"""

import getpass
import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self, cast, runtime_checkable

from attrs import evolve

from ledger.merging.commands import Merge
from ledger.model.arguments import argument, checked
from ledger.model.commands import Command
from ledger.model.dice import fair_roller
from ledger.model.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.replay.pending import SNAPSHOT_EVERY
from ledger.storage.reader import Reader, possible
from ledger.storage.requests import Requests, request_digest
from ledger.storage.store import Store

if TYPE_CHECKING:
    from ledger.drafting import Decided
    from ledger.merging.comparison import Copy
    from ledger.results import NeedsConfirmation, Stored

Precondition = Callable[[History], object]
"""Runs under the write lock, and may refuse."""


@runtime_checkable
class Random(Protocol):
    """A `random.Random`, or anything else that can throw a die, such as its module."""

    def randrange(self, stop: int, /) -> int: ...


class Campaign:
    """Threads may share one. They take turns, with each other and with its histories' reads."""

    def __init__(
        self,
        store: Store,
        by: str | None = None,
        chance: Random | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        snapshot_every: int = SNAPSHOT_EVERY,
    ) -> None:
        if not isinstance(store, Store):
            raise Refusal(
                "A Campaign is not made by calling its class.",
                "Use Campaign.open(path), or Campaign.create(path, title) for a new ledger.",
            )
        self.by = login_name() if by is None else by
        self.before_commit: Callable[[], None] = lambda: None
        """Called at the last moment at which an interruption still stores nothing."""
        self._own_roller = fair_roller(cast("random.Random", chance)) if chance else None
        self._clock = clock
        self._reader = Reader(store, snapshot_every)
        self._requests = Requests()
        self._turn = store.turn
        """Taken before the file's write lock, and never after it."""

    @classmethod
    @checked
    def open(
        cls, path: str | PathLike[str], *, by: str | None = None, chance: Random | None = None
    ) -> Self:
        """`by` is the author of commands that name none, and `chance` throws the dice."""
        return cls(Store.open(Path(path).expanduser()), by, chance)

    @classmethod
    @checked
    def create(
        cls,
        path: str | PathLike[str],
        title: str,
        *,
        why_death_fails: str = "",
        by: str | None = None,
        chance: Random | None = None,
    ) -> Self:
        from ledger.play.party.commands import Start

        with Store.create(Path(path).expanduser()) as store:
            cls(store, by).execute(Start(title, why_death_fails))
        return cls.open(path, by=by, chance=chance)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            self.store.close()

    @property
    def store(self) -> Store:
        return self._reader.store

    @property
    def path(self) -> Path:
        return self.store.path

    def history(self) -> History:
        """The campaign as it is now."""
        with self._turn:
            self._reader.follow()
            history = self._reader.catch_up()
        if not history.table.identity:
            raise Damage(1, "is missing: the ledger has no start.")
        return history

    @checked
    def execute(
        self,
        command: Command,
        *,
        confirmed: bool = False,
        seen: str | None = None,
        precondition: Precondition | None = None,
        request: str | None = None,
        content: str | None = None,
    ) -> "Stored | NeedsConfirmation":
        """Store a command's events, unless it needs confirming first.

        It does if it changes other events than its target, or rolls dice into the past. No lock is
        held while a person reads a preview, so it is then decided afresh, if the ledger is still as
        the preview had `seen` it. A `request` that was stored before is answered, and not repeated.
        If `content` stands for what was asked, and differs from that time, it is refused instead.
        """
        from ledger.deciding.preview import preview_of, tip
        from ledger.results import Stored, already_stored

        digest = None if request is None else request_digest(request, content)
        with self._other(command) as other, self._locked():
            if digest and (number := self._requests.find(self.store, digest)):
                return already_stored(command, number, self._reader.catch_up())
            self._check(seen, precondition, other)
            draft, taken, outcomes = self._decide(command, other, confirmed, digest)
            if draft.unconfirmed:
                preview = preview_of(command, draft, outcomes, tip(self.store, other))
                return evolve(preview, request=request, content=content)
            if taken and not draft.pending.added:
                return Stored(command, draft.head + 1, draft.change, draft.revised)
            self._reader.append(draft.pending, draft.history, taken)
            self.before_commit()
            self.store.commit()
            self._reader.committed(draft.history)
        return Stored(command, draft.before.head + 1, draft.change, draft.revised)

    @checked
    def preview(
        self, command: Command, *, precondition: Precondition | None = None
    ) -> "NeedsConfirmation":
        """What any command would do. Dice that the product throws here are never stored."""
        from ledger.deciding.preview import preview_of, tip

        with self._other(command) as other, self._locked():
            self._check(None, precondition, other)
            draft, _, outcomes = self._decide(command, other, agreed=True, previewing=True)
            return preview_of(command, draft, outcomes, tip(self.store, other))

    def confirm(self, result: "Stored | NeedsConfirmation") -> "Stored":
        """Store what was previewed, unless the ledger has moved since."""
        from ledger.results import NeedsConfirmation, Stored

        hint = "Give it what `execute` or `preview` answered."
        argument("Campaign.confirm", "result", result, Stored | NeedsConfirmation, hint)
        while isinstance(result, NeedsConfirmation):
            result = self.execute(
                result.command,
                confirmed=True,
                seen=result.seen,
                request=result.request,
                content=result.content,
            )
        return result

    def stored_by(self, request: str) -> int | None:
        """The first event that a request has stored, if it has."""
        with self._turn:
            self._reader.follow()
            return self._requests.find(self.store, request_digest(request))

    def rebuild(self) -> int:
        """Verify every event, then make the guards, views and snapshot afresh."""
        with self._write_lock():
            self.store.derive()
            self._reader.forget()
            pending, history = self._reader.draft()
            self._reader.append(pending, possible(history))
            self.store.commit()
        return history.head

    def _other(self, command: Command) -> AbstractContextManager["Copy | None"]:
        """A merge's other copy, opened and audited."""
        if not isinstance(command, Merge):
            return nullcontext()
        from ledger.proof.other_copy import other_copy

        return other_copy(command.other, self.path)

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        with self._turn:
            self._reader.follow()
            with self.store.locked():
                yield

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._write_lock():
            if faults := self.store.guard_faults():
                raise Damage(None, faults[0], derived=True)
            yield

    def _check(
        self, seen: str | None, precondition: Precondition | None, other: "Copy | None"
    ) -> None:
        from ledger.deciding.preview import must_be_as_seen

        if precondition:
            precondition(self._reader.catch_up())
        if seen is not None:
            must_be_as_seen(seen, self.store, other)

    def _decide(
        self,
        command: Command,
        other: "Copy | None",
        agreed: bool,
        request: str | None = None,
        previewing: bool = False,
    ) -> "Decided":
        from ledger.drafting import Drafting

        recorded = self._clock().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        drafting = Drafting(self._reader, command, recorded, self.by, request, self._own_roller)
        return drafting.decide(other, agreed, previewing)


def login_name() -> str:
    with suppress(KeyError, OSError):  # A container's user may have none.
        return getpass.getuser()
    return "unknown"
