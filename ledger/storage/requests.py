"""Knowing a request again, even after a restart, so that a lost answer never doubles a roll."""

from hashlib import sha256

from ledger.storage.store import Store

_LENGTH = 24
# Quotes in users' text are stored escaped, so only the key itself can match.
_KEY = '"request":"'
_FIND = (
    f"SELECT CAST(substr(body, instr(body, ?1) + {len(_KEY)}, {_LENGTH}) AS BLOB), number "
    "FROM events WHERE number > ?2 AND instr(body, ?1)"
)


def request_digest(request: str) -> str:
    return sha256(request.encode(errors="replace")).hexdigest()[:_LENGTH]


class Requests:
    """The whole ledger is searched once, and after that only what is new."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._head, self._hash = 0, b""

    def find(self, store: Store, digest: str) -> int | None:
        if self._hash != store.hash_of(self._head):
            self._numbers, self._head = {}, 0
        self._numbers.update(store.query(_FIND, _KEY, self._head))
        self._head = store.head()
        self._hash = store.hash_of(self._head)
        return self._numbers.get(digest.encode())
