"""Knowing a journal or spreadsheet again, even after more has been added to its end."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.text import comparable, count


class Repeat(NamedTuple):
    origin: str
    """The file's fingerprint and, after a plus, that of the file which it continues."""
    items: int
    taken: int
    """How many items at its start were a whole file before."""
    since: int
    """That file's first event."""
    diverges: bool
    """That file has been continued before, in another way."""

    def check(self, name: str, unit: str, only_new: bool) -> None:
        there = f"in the ledger already, from @{self.since} on."
        if self.taken == self.items:
            raise Refusal(f"{name} is {there}", "To record it a second time, add --again.")
        if self.diverges or (only_new and not self.taken):
            raise Refusal(
                f"{name} does not begin with all that the ledger has taken from it.",
                f"If an old {unit} was changed, put the new ones in a file of their own. Give the "
                "same flags as before. To record the whole file, use --again.",
            )
        if self.taken and not only_new:
            raise Refusal(
                f"{name} begins with {count(self.taken, unit)} {there}",
                "Add --only-new to take just the rest, or --again to record it all.",
            )


def compare(said: Iterable[Iterable[str]], origins: Mapping[str, int]) -> Repeat:
    known = {origin.partition("+")[0]: first for origin, first in origins.items()}
    digest, items, taken, start = sha256(), 0, 0, ""
    for items, item in enumerate(said, 1):
        digest.update(comparable.__wrapped__("|".join(item)).encode(errors="replace") + b"\n")
        if known and (so_far := digest.hexdigest()[:32]) in known:
            taken, start = items, so_far
    continues = f"+{start}" if 0 < taken < items else ""
    diverges = bool(continues) and any(origin.endswith(continues) for origin in origins)
    return Repeat(digest.hexdigest()[:32] + continues, items, taken, known.get(start, 0), diverges)
