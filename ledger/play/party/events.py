"""The campaign, its sessions and its characters."""

from collections.abc import Sequence

from attrs import frozen

from ledger.model.events import CharacterPlayBase, PlayBase
from ledger.model.text import as_name


@frozen
class CampaignStarted(PlayBase):
    TAG = "init"
    title: str
    identity: str
    """Random, so that a receipt can tell two campaigns of one title apart."""
    why_death_fails: str = ""


@frozen
class EventLost(PlayBase):
    """Holds the place of an event that could not be verified when its ledger was salvaged."""

    TAG = "gap"
    through: int
    """The last event that the salvage kept."""


@frozen
class SessionBegan(PlayBase):
    TAG = "session"
    title: str = ""


@frozen
class NoteWritten(PlayBase):
    TAG = "note"
    text: str
    about: int | None = None

    @property
    def cast(self) -> tuple[int, ...]:
        return () if self.about is None else (self.about,)


@frozen
class HouseRuleSet(PlayBase):
    TAG = "rule"
    name: str
    value: str


@frozen
class CharacterJoined(PlayBase):
    TAG = "join"
    name: str
    player: str = ""
    moment: str = ""
    """The first Defining Moment, which holds one die."""
    skills: tuple[str, ...] = ()
    archetype: str = ""
    tokens: int | None = None
    deaths: int = 0
    brought_in: bool = False


@frozen
class SheetEdited(CharacterPlayBase):
    """A hand adjustment. What is None or empty stays as it was."""

    TAG = "edit"
    character: int
    name: str | None = None
    player: str | None = None
    add_skills: tuple[str, ...] = ()
    drop_skills: tuple[str, ...] = ()
    archetype: str | None = None
    tokens: int | None = None
    moment: str | None = None
    retired: bool | None = None


def as_skills(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_name(skill, "skill") for skill in typed)
