"""Knowing a journal or spreadsheet again, even after more has been added to its end."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.events import CharacterPlay, Entry, Part, Play, Ruling, Throw
from ledger.model.facts import declared_facts
from ledger.model.text import comparable, count
from ledger.play.moments.events import MomentNoted
from ledger.play.party.events import CharacterJoined, NoteWritten, SessionBegan
from ledger.replay.history import History

_TELLING = (Throw, NoteWritten, CharacterJoined)
"""The play that is told apart by its words. A rest or a rebirth reads the same every week."""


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
        if self.diverges:
            raise changed(name, unit)
        if self.taken and not only_new:
            raise Refusal(
                f"{name} begins with {count(self.taken, unit)} {there}",
                "Add --only-new to take just the rest, or --again to record it all.",
            )

    def check_undone(self, history: History, name: str, unit: str, only_new: bool) -> None:
        """Where `check` would say that the ledger has it, though none of it stands."""
        whole = self.taken == self.items
        if self.taken and (whole or not only_new) and _all_undone(history, self.since):
            what = name if whole else f"The start of {name}, {count(self.taken, unit)},"
            raise Refusal(
                f"{what} was taken before, from @{self.since} on, and all of it was undone.",
                "Add --again to take the file afresh.",
            )


def _all_undone(history: History, since: int) -> bool:
    """Of each time that the file was taken, and of the files that it continues.

    Nothing marks a file's last event, so all that was stored in the same second may be its own.
    """
    fingerprints = set((history.entry(since).origin or "").split("+"))
    standing: set[str] = set()
    ruled_on: dict[str, int] = {}  # The earliest event that the rulings of each second name.
    for entry in history.backwards():
        event, second = entry.event, entry.recorded
        if isinstance(event, Play) and entry.number not in history.table.left_out:
            standing.add(second)
        if isinstance(event, Ruling):
            earliest = min(event.targets, default=0)
            ruled_on[second] = min(earliest, ruled_on.get(second, earliest))
        if entry.origin and entry.origin.partition("+")[0] in fingerprints:
            # No undo takes away a ruling on older play.
            if second in standing or ruled_on.get(second, entry.number) < entry.number:
                return False
            fingerprints.update(entry.origin.split("+"))
    return True


def compare(contents: Iterable[Iterable[str]], origins: Mapping[str, int]) -> Repeat:
    """Take a file's fingerprint, and find the longest start of it that was a whole file before."""
    known = {origin.partition("+")[0]: first for origin, first in origins.items()}
    digest, items, taken, start = sha256(), 0, 0, ""
    for items, item in enumerate(contents, 1):
        digest.update(comparable.__wrapped__("|".join(item)).encode(errors="replace") + b"\n")
        if known and digest.hexdigest()[:32] in known:
            taken, start = items, digest.hexdigest()[:32]
    continues = f"+{start}" if 0 < taken < items else ""
    diverges = bool(continues) and any(origin.endswith(continues) for origin in origins)
    return Repeat(digest.hexdigest()[:32] + continues, items, taken, known.get(start, 0), diverges)


def changed(name: str, unit: str) -> Refusal:
    return Refusal(
        f"{name} does not begin with all that the ledger has taken from it.",
        f"If an old {unit} was changed, put the new ones in a file of their own. Give the "
        "same flags as before. To record the whole file, use --again.",
    )


class Gist(NamedTuple):
    """As much of an event as a row spells in the same way."""

    day: str
    kind: type
    """The event's class."""
    who: int | None
    text: str
    faces: tuple[int, ...]

    @classmethod
    def of(cls, day: str, kind: type, who: int | None, text: str, dice: Dice | None) -> "Gist":
        of_one = issubclass(kind, CharacterPlay | NoteWritten) and not issubclass(kind, Part)
        worded = issubclass(kind, (*_TELLING, SessionBegan))
        return cls(
            day=day,
            kind=kind,
            who=who if of_one else None,
            text=comparable(text) if worded else "",
            faces=tuple(dice.faces) if dice else (),
        )

    @property
    def telling(self) -> bool:
        return issubclass(self.kind, _TELLING)

    def resembles(self, event: "Gist") -> bool:
        alike = self.text == event.text or self.faces == event.faces
        here = self.day in ("", event.day) and (self.kind, self.who) == (event.kind, event.who)
        return self.telling and here and alike


def gists(entries: Iterable[Entry]) -> Iterator[tuple[int, Gist]]:
    """Play as it was stored, so that a row is still known once it is undone or corrected."""
    for entry in entries:
        play = entry.event
        if isinstance(play, Play) and not isinstance(play, MomentNoted):
            who = play.cast[0] if play.cast else None
            dice = play.dice if isinstance(play, Throw) else None
            yield entry.number, Gist.of(entry.on or "", type(play), who, _wording(play), dice)


def _wording(play: Play) -> str:
    if isinstance(play, CharacterJoined):
        return play.name
    for fact in declared_facts(type(play)):
        if fact.corrected and fact.corrected.by == "text":
            return str(getattr(play, fact.name))
    return ""
