"""Knowing a request again, even after a restart, so that a lost answer never doubles a roll."""

from hashlib import sha256

from ledger.model.errors import RequestReused
from ledger.storage.store import Store

_LENGTH = 24
# Quotes in users' text are stored escaped, so only the key itself can match.
_KEY = '"request":"'
_FIND = (
    f"SELECT CAST(substr(body, instr(body, ?1) + {len(_KEY)}, {2 * _LENGTH}) AS BLOB), number "
    "FROM events WHERE number > ?2 AND instr(body, ?1)"
)


def request_digest(request: str, content: str | None = None) -> str:
    """The digest of a request's id, followed by that of its content if it has any."""
    texts = [request] if content is None else [request, content]
    return "".join(sha256(text.encode(errors="replace")).hexdigest()[:_LENGTH] for text in texts)


class Requests:
    """The whole ledger is searched once, and after that only what is new."""

    def __init__(self) -> None:
        self._stored: dict[bytes, list[tuple[int, bytes]]] = {}
        """For each id, its numbers and contents. A merge can bring in an id a second time."""
        self._head, self._hash = 0, b""

    def find(self, store: Store, digest: str) -> int | None:
        """The event that a request stored. It is refused if that was for other content."""
        self._catch_up(store)
        request, asked = _parts(digest.encode())
        earlier = self._stored.get(request, [])
        for number, content in reversed(earlier):
            if not asked or not content or asked == content:
                return number
        if earlier:
            raise RequestReused(
                f"This request's id was already used for something else, at @{earlier[-1][0]}.",
                "Nothing was stored. Send it again as a new request.",
            )
        return None

    def _catch_up(self, store: Store) -> None:
        if self._hash != store.hash_of(self._head):
            self._stored, self._head = {}, 0
        for text, number in store.query(_FIND, _KEY, self._head):
            request, content = _parts(text.partition(b'"')[0])
            self._stored.setdefault(request, []).append((number, content))
        self._head = store.head()
        self._hash = store.hash_of(self._head)


def _parts(digest: bytes) -> tuple[bytes, bytes]:
    return digest[:_LENGTH], digest[_LENGTH:]
