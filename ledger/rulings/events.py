"""Rulings about earlier play. Who ruled, and when, is in the entry."""

from typing import Annotated

from attrs import frozen

from ledger.model.events import Play, Revision, Ruling
from ledger.model.facts import Amount, CharacterNumber, EventNumber, Since, SubjectNumber
from ledger.model.outcomes import DeathOutcome
from ledger.sealing.events import DiceSealed


@frozen
class PlayDisputed(Ruling):
    TAG = "dispute"
    target: EventNumber
    reason: str

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class Accepted:
    """One loose end as it was when upheld. If the mismatch changes, this no longer covers it."""

    number: EventNumber
    mismatch: str


@frozen
class PlayUpheld(Ruling):
    TAG = "uphold"
    targets: tuple[EventNumber, ...]
    closes_disputes: bool
    accepted: tuple[Accepted, ...] = ()
    reason: str = ""


@frozen
class KeptRebirth:
    """A rebirth that stays while its death does not stand, with what it needs from that death."""

    rebirth: EventNumber
    character: CharacterNumber
    outcome: DeathOutcome
    subject: SubjectNumber | None = None
    moment: str = ""
    """The wording of the moment that it promoted, which may fall with the fatal roll."""


Keeps = Annotated[tuple[KeptRebirth, ...], Since(2)]


@frozen
class PlayUndone(Revision):
    TAG = "undo"
    targets: tuple[EventNumber, ...]
    reason: str = ""
    kept: Keeps = ()


@frozen
class PlayRedone(Revision):
    TAG = "redo"
    undo: EventNumber
    targets: tuple[EventNumber, ...]
    reason: str = ""


@frozen
class PlayCorrected(Revision):
    TAG = "correct"
    target: EventNumber
    play: Play
    """The whole event as it now stands, earlier corrections included."""
    on: str | None = None
    """The day it was played, if that has been corrected."""
    rerolled: bool = False
    reason: str = ""
    kept: Keeps = ()

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class PlayMoved(Revision):
    TAG = "move"
    SINCE_FORMAT = 2
    target: EventNumber
    after: EventNumber
    """It lands directly after where this event then was."""
    parts: tuple[EventNumber, ...] = ()
    reason: str = ""

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class ResultNarrated(Ruling):
    """Saying how a roll went is part of the game. It can change no die, and is no intervention."""

    TAG = "narration"
    SINCE_FORMAT = 2
    target: EventNumber
    text: str

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)


@frozen
class Twin:
    """An event of the other copy that was not taken, since an event here did the same."""

    hash: str
    number: EventNumber


@frozen
class CopyMerged(Ruling):
    """The events that it took follow it. It is the one event that a later merge never takes."""

    TAG = "merge"
    SINCE_FORMAT = 2
    copy: str
    """The name of the other file."""
    head: Amount
    hash: str
    """Of the other copy's last event, which vouches for all the originals that are kept."""
    taken: Amount
    twins: tuple[Twin, ...] = ()
    reason: str = ""


@frozen
class CopyPreferred(Revision):
    """Two copies ruled differently. Plain rulings follow it, and restore the preferred state."""

    TAG = "prefer"
    SINCE_FORMAT = 2
    targets: tuple[EventNumber, ...]
    overruled: tuple[EventNumber, ...]
    unkept: tuple[EventNumber, ...] = ()
    """The rebirths whose keeps end. A ruling that follows may keep one afresh."""
    reason: str = ""


RULINGS: tuple[type[Ruling], ...] = (
    PlayDisputed,
    PlayUpheld,
    PlayUndone,
    PlayRedone,
    PlayCorrected,
    PlayMoved,
    ResultNarrated,
    CopyMerged,
    CopyPreferred,
    DiceSealed,
)
