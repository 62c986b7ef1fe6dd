"""Throwing under the current seal: each throw spends the next link."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.model.dice import Dice, Pool, Proof, Roller, rolled
from ledger.model.errors import SealUnusable
from ledger.model.state import SealInForce
from ledger.replay.history import History
from ledger.sealing import secret_files
from ledger.sealing.events import DiceSealed
from ledger.sealing.links import LINKS, faces_of
from ledger.sealing.secret_files import Secret
from ledger.sealing.spent import highest_spent


class CurrentSeal:
    """It serves one command, and touches no file until that throws."""

    def __init__(self, seal: SealInForce, history: History) -> None:
        self._seal = seal
        self._history = history
        self._secret: Secret | None = None

    def must_allow(self, throws: int) -> None:
        """Refuse unless that many links are left. This reads none."""
        self._secret = self._secret or self._load()
        self._must_have(self._secret.spent + throws)

    @contextmanager
    def roller(self) -> Iterator[Roller]:
        """Whatever becomes of the throws, their links are spent on the disk as the block ends."""
        with secret_files.taking_turns(self._seal.anchor):
            secret = self._load()
            spent = secret.spent

            def roll(pool: Pool) -> Dice:
                nonlocal spent
                self._must_have(spent + 1)
                spent += 1
                link = secret.links[spent]
                proof = Proof(self._seal.anchor, spent, link.hex(), pool.word)
                return rolled(faces_of(link, pool.word, pool.size), proof)

            try:
                yield roll
            finally:
                if spent > secret.spent:
                    secret_files.save(secret._replace(spent=spent))

    def _load(self) -> Secret:
        secret = secret_files.load(self._seal.anchor)
        if secret is None:
            raise self._secret_is_elsewhere()
        # The count may be older than the ledger, as after restoring a folder.
        return secret._replace(spent=max(secret.spent, highest_spent(self._history, self._seal)))

    def _secret_is_elsewhere(self) -> SealUnusable:
        number, history = self._seal.number, self._history
        cause = (
            f"The dice were last sealed at @{number}, and its secret is not here: "
            "that seal was made on another machine, or the secret was lost."
        )
        later = history.store.entries(number, history.head)
        if merged := [each.number for each in later if isinstance(each.event, DiceSealed)]:
            cause += f" The later seal @{merged[-1]} came by a merge, and does not hold here."
        step = "Seal again here, which is normal at a handover, or throw real dice."
        return SealUnusable(cause, step)

    def _must_have(self, index: int) -> None:
        if index > LINKS:
            cause = f"The seal @{self._seal.number} has used up its {LINKS:,} throws."
            raise SealUnusable(cause, "Seal again, or throw real dice.")
