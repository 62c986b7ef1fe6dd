"""A seal's secret and its count of spent links, which stay in the user's own folder."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from ledger.model.errors import Refusal
from ledger.sealing.links import LINK_BYTES, LINKS, chain_from, is_link
from ledger.storage.home import HOME_VARIABLE, home, private_file, replace_private

WAIT_SECONDS = 30


class Secret(NamedTuple):
    links: list[bytes]
    spent: int

    @property
    def anchor(self) -> str:
        return self.links[0].hex()


_chain = lru_cache(maxsize=2)(chain_from)


def new_secret() -> Secret:
    return Secret(_chain(secrets.token_bytes(LINK_BYTES)), spent=0)


def load(anchor: str) -> Secret | None:
    """None unless this machine has the secret of that anchor, whole."""
    if not is_link(anchor):  # A ledger from elsewhere must not get to choose a path.
        return None
    try:
        saved = json.loads((home() / _name(anchor, "json")).read_bytes())
        secret = Secret(_chain(bytes.fromhex(saved["secret"])), saved["spent"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    is_whole = secret.anchor == anchor and type(secret.spent) is int and secret.spent >= 0
    return secret if is_whole else None


def save(secret: Secret) -> None:
    """It is on the disk when this returns."""
    saved = {"secret": secret.links[LINKS].hex(), "spent": secret.spent}
    with _plain_errors():
        replace_private(private_file(_name(secret.anchor, "json")), json.dumps(saved))


@contextmanager
def taking_turns(anchor: str) -> Iterator[None]:
    """The ledger's own lock will not do: another process may be throwing in a copy of it."""
    from filelock import FileLock

    with _plain_errors():
        lock = FileLock(private_file(_name(anchor, "lock")), mode=0o600)
        lock.acquire(timeout=WAIT_SECONDS)
    try:
        yield
    finally:
        lock.release()


def _name(anchor: str, suffix: str) -> str:
    return f"seals/{anchor}.{suffix}"


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = error.strerror or "another process is holding it"
        raise Refusal(
            f"The seal cannot be kept in {home()}: {why}. Nothing was stored.",
            f"Try again once that folder can be written, or name another in {HOME_VARIABLE}.",
        ) from error
