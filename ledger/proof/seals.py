"""Auditing sealed dice. It reads stored events and not the story, and needs no secret."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from enum import StrEnum

from attrs import Factory, define, frozen

from ledger.model.dice import DiceSource, Proof
from ledger.model.events import Entry
from ledger.proof.forged_throws import forged_throws
from ledger.proof.stored_throws import StoredThrow, StoredThrows
from ledger.sealing.events import DiceSealed
from ledger.sealing.links import is_link


class Irregularity(StrEnum):
    MERGED = "merged"
    OUT_OF_TURN = "out_of_turn"
    REUSED = "reused"
    UNSEALED = "unsealed"
    UNPROVEN = "unproven"


@frozen
class Irregular:
    number: int
    why: Irregularity


@define
class SealReport:
    number: int
    """Of the seal. If a salvage lost it, of the last gap before its first throw."""
    lost: bool = False
    merged: bool = False
    """A merge took it, so it has never been current here."""
    throws: int = 0
    with_word: int = 0
    entered: int = 0
    """The throws that were typed while it was current."""
    missing: list[int] = Factory(list)
    """The indexes that no event holds, below the highest that one does."""
    missing_before: list[int] = Factory(list)
    """The first throw after each run of those."""
    irregular: list[Irregular] = Factory(list)


class SealCheck:
    def __init__(self, stored: StoredThrows) -> None:
        self.forged: dict[int, str] = {}
        self._gaps = stored.gaps
        self._by_anchor: dict[str, SealReport] = {}
        self._own: deque[SealReport] = deque()
        """The seals that no merge took, each of which becomes current in its turn."""
        self._indexes: dict[str, Counter[int]] = defaultdict(Counter)
        self._highest: dict[str, int] = defaultdict(int)
        for entry in stored.seals:
            if isinstance(entry.event, DiceSealed):
                self._take_seal(entry, entry.event.anchor)
        throws = list(stored.in_order())
        self.forged |= forged_throws(throws)
        self.forged |= dict(self._without_a_seal(throws))
        sound = [each for each in throws if each.number not in self.forged]
        for throw in sound:
            if proof := throw.dice.proof:
                self._indexes[proof.anchor][proof.index] += 1
        current, latest, to_come = None, None, deque(self.reports)
        for throw in sound:
            while to_come and to_come[0].number < throw.number:
                latest = to_come.popleft()
            while self._own and self._own[0].number < throw.number:
                current = self._own.popleft()
            self._count(throw, current, current or latest)
        for anchor, indexes in self._indexes.items():
            missing = [index for index in range(1, max(indexes)) if index not in indexes]
            self._by_anchor[anchor].missing = missing

    @property
    def reports(self) -> list[SealReport]:
        return sorted(self._by_anchor.values(), key=lambda report: report.number)

    def _take_seal(self, entry: Entry, anchor: str) -> None:
        if not is_link(anchor):
            self.forged[entry.number] = "is a seal whose anchor is no hash."
        elif earlier := self._by_anchor.get(anchor):
            self.forged[entry.number] = f"is a seal that repeats the anchor of @{earlier.number}."
        else:
            self._by_anchor[anchor] = SealReport(entry.number, merged=bool(entry.merged))
            if not entry.merged:
                self._own.append(self._by_anchor[anchor])

    def _without_a_seal(self, throws: list[StoredThrow]) -> Iterator[tuple[int, str]]:
        for throw in throws:
            number, dice = throw.number, throw.dice
            if dice.proof is None or number in self.forged:
                continue
            seal = self._by_anchor.get(dice.proof.anchor)
            if seal is None and (gaps := [gap for gap in self._gaps if gap < number]):
                self._by_anchor[dice.proof.anchor] = SealReport(max(gaps), lost=True)
            elif seal is None or seal.number > number:
                yield number, "has forged dice: their anchor is not that of an earlier seal."

    def _count(
        self, throw: StoredThrow, current: SealReport | None, trusted: SealReport | None
    ) -> None:
        """Dice with no proof count against `trusted`, the seal that players would think holds."""
        if proof := throw.dice.proof:
            seal = self._by_anchor[proof.anchor]
            seal.throws += 1
            if proof.word:
                seal.with_word += 1
            _list(seal, throw, self._irregularities(throw, proof, current))
            if proof.index > 1 and proof.index - 1 not in self._indexes[proof.anchor]:
                seal.missing_before.append(throw.number)
            if proof.index > self._highest[proof.anchor]:
                self._highest[proof.anchor] = proof.index
        elif trusted and throw.dice.source is not DiceSource.ROLLED:
            trusted.entered += 1
        elif trusted and throw.merged:
            _list(trusted, throw, [Irregularity.MERGED, Irregularity.UNSEALED])
        elif trusted:
            _list(trusted, throw, [Irregularity.UNSEALED])

    def _irregularities(
        self, throw: StoredThrow, proof: Proof, current: SealReport | None
    ) -> Iterator[Irregularity]:
        seal = self._by_anchor[proof.anchor]
        is_in_turn = proof.index > self._highest[proof.anchor] and (seal is current or seal.lost)
        if throw.merged:
            yield Irregularity.MERGED
        elif not (is_in_turn or throw.may_be_older):
            yield Irregularity.OUT_OF_TURN
        if self._indexes[proof.anchor][proof.index] > 1:
            yield Irregularity.REUSED
        if seal.lost:
            yield Irregularity.UNPROVEN


def _list(seal: SealReport, throw: StoredThrow, whys: Iterable[Irregularity]) -> None:
    for why in whys:
        irregular = Irregular(throw.number, why)
        if irregular not in seal.irregular[-len(Irregularity) :]:  # A death is two throws.
            seal.irregular.append(irregular)
