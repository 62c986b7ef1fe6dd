"""A seal's chain of links, and the faces that follow from a link and a word."""

import hmac
import re
from hashlib import sha256

from ledger.model.dice import SIDES

LINKS = 10_000
"""The secret is the last link. Each of the others is the SHA-256 of the next, down to link 0."""
LINK_BYTES = 32
_FACE_OF_BYTE = bytes(byte % SIDES + 1 for byte in range(256))
_UNFAIR_BYTES = bytes(range(252, 256))
"""Without these, the bytes give each face equally often."""
_SPELLED = re.compile(f"[0-9a-f]{{{2 * LINK_BYTES}}}")


def is_link(spelled: str) -> bool:
    return _SPELLED.fullmatch(spelled) is not None


def chain_from(secret: bytes) -> list[bytes]:
    """Every link, by its index."""
    links = [secret]
    for _ in range(LINKS):
        links.append(sha256(links[-1]).digest())
    links.reverse()
    return links


def earlier_link(link: bytes, steps: int) -> bytes:
    for _ in range(steps):
        link = sha256(link).digest()
    return link


def faces_of(link: bytes, word: str, size: int) -> tuple[int, ...]:
    """Nothing else goes in, or the GM could reword the action until the dice suited."""
    faces, block = b"", 0
    while len(faces) < size:
        digest = hmac.digest(link, f"{block}:{word}".encode(), "sha256")
        faces += digest.translate(_FACE_OF_BYTE, delete=_UNFAIR_BYTES)
        block += 1
    return tuple(faces[:size])
