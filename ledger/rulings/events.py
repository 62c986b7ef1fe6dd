"""Rulings about earlier play. Who ruled, and when, is in the entry."""

from attrs import frozen

from ledger.model.outcomes import DeathOutcome
from ledger.play.unions import Play


@frozen
class PlayDisputed:
    TAG = "dispute"
    target: int
    reason: str

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class Accepted:
    """One loose end as it was when upheld. If the mismatch changes, this no longer covers it."""

    number: int
    mismatch: str


@frozen
class PlayUpheld:
    TAG = "uphold"
    targets: tuple[int, ...]
    closes_disputes: bool
    accepted: tuple[Accepted, ...] = ()
    reason: str = ""


@frozen
class KeptRebirth:
    """A rebirth that stays while its death does not stand, with what it needs from that death."""

    rebirth: int
    character: int
    outcome: DeathOutcome
    subject: int | None = None
    moment: str = ""
    """The wording of the moment that it promoted, which may fall with the fatal roll."""


@frozen
class PlayUndone:
    TAG = "undo"
    targets: tuple[int, ...]
    reason: str = ""
    kept: tuple[KeptRebirth, ...] = ()


@frozen
class PlayRedone:
    TAG = "redo"
    undo: int
    targets: tuple[int, ...]
    reason: str = ""


@frozen
class PlayCorrected:
    TAG = "correct"
    target: int
    play: Play
    """The whole event as it now stands, earlier corrections included."""
    on: str | None = None
    """The day it was played, if that has been corrected."""
    rerolled: bool = False
    reason: str = ""
    kept: tuple[KeptRebirth, ...] = ()

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class PlayMoved:
    TAG = "move"
    target: int
    after: int
    """It lands directly after where this event then was."""
    parts: tuple[int, ...] = ()
    reason: str = ""

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class ResultNarrated:
    """Saying how a roll went is part of the game. It can change no die, and is no intervention."""

    TAG = "narration"
    target: int
    text: str

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)

    @property
    def reason(self) -> str:
        return ""


@frozen
class Twin:
    """An event of the other copy that was not taken, since an event here did the same."""

    hash: str
    number: int


@frozen
class CopyMerged:
    """The events that it took follow it. It is the one event that a later merge never takes."""

    TAG = "merge"
    copy: str
    """The name of the other file."""
    head: int
    hash: str
    """Of the other copy's last event, which vouches for all the originals that are kept."""
    taken: int
    twins: tuple[Twin, ...] = ()
    reason: str = ""

    @property
    def targets(self) -> tuple[int, ...]:
        return ()


@frozen
class CopyPreferred:
    """Two copies ruled differently. Plain rulings follow it, and restore the preferred state."""

    TAG = "prefer"
    targets: tuple[int, ...]
    overruled: tuple[int, ...]
    unkept: tuple[int, ...] = ()
    """The rebirths whose keeps end. A ruling that follows may keep one afresh."""
    reason: str = ""


Revision = PlayUndone | PlayRedone | PlayCorrected | PlayMoved | CopyPreferred
"""The rulings that change the story."""

Ruling = PlayDisputed | PlayUpheld | ResultNarrated | CopyMerged | Revision
