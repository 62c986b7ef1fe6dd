"""From any command to its draft, under the write lock. Only `Campaign` may store the draft."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from ledger.deciding.decision import Decision
from ledger.deciding.draft import Draft
from ledger.deciding.throws import Throws
from ledger.merging.commands import Merge
from ledger.model.commands import Command
from ledger.model.dice import Roller, fair_roller
from ledger.results import Possibility
from ledger.rulings.commands import Undo
from ledger.sealing import secret_files
from ledger.sealing.commands import Seal
from ledger.sealing.current import CurrentSeal
from ledger.storage.reader import Reader, Taken, possible

if TYPE_CHECKING:
    from ledger.merging.comparison import Copy


class Decided(NamedTuple):
    draft: Draft
    taken: Taken | None = None
    outcomes: tuple[Possibility, ...] = ()
    """For the preview of a throw into the past."""


@frozen
class Drafting:
    reader: Reader
    command: Command
    recorded: str
    by: str
    request: str | None
    own_roller: Roller | None

    def decide(self, other: "Copy | None", agreed: bool, previewing: bool) -> Decided:
        if other and isinstance(self.command, Merge):
            return self._merge(self.command, other, agreed)
        if isinstance(self.command, Seal):
            return self._seal(self.command, previewing)
        history = self.reader.draft()[1]
        seal = CurrentSeal(history.table.seal, history) if history.table.seal else None
        decision = Decision(self.command, self._new_draft, seal, self.own_roller)
        draft = decision.to_preview() if previewing else decision.to_store(agreed)
        is_shown_first = previewing or draft.unconfirmed
        return Decided(draft, outcomes=decision.outcomes(draft) if is_shown_first else ())

    def _new_draft(self, throws: Throws, agreed: bool) -> Draft:
        pending, history = self.reader.draft()
        if not isinstance(self.command, Undo):  # An undo may be what clears a forgery.
            possible(history)
        draft = Draft(pending, history.table, throws, self.recorded, self.by, agreed)
        draft.request = self.request
        return draft

    def _merge(self, command: Merge, theirs: "Copy", agreed: bool) -> Decided:
        from ledger.merging.comparison import Copy
        from ledger.merging.merge import merge

        draft, store = self._new_draft(Throws(fair_roller()), agreed), self.reader.store
        ours = Copy(store.path.name, store, self.reader.catch_up())
        return Decided(draft, merge(draft, command, ours, theirs))

    def _seal(self, command: Seal, previewing: bool) -> Decided:
        draft, secret = self._new_draft(Throws(fair_roller()), True), secret_files.new_secret()
        draft.seal(command, secret.anchor)
        if not previewing:  # The secret is on the disk before its event is.
            secret_files.save(secret)
        return Decided(draft)
