"""The campaign, its sessions and its characters."""

from collections.abc import Sequence
from typing import Annotated, Literal

from attrs import frozen

from ledger.model.events import CharacterPlay, Entry, Play
from ledger.model.facts import (
    Amount,
    CharacterNumber,
    Corrected,
    Wording,
    any_label,
    any_text,
    needed_label,
)
from ledger.model.text import as_name


def as_skills(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_name(skill, "skill") for skill in typed)


def _as_purse(tokens: int | Literal["none"]) -> int | None:
    return None if tokens == "none" else tokens


def _purse_as_typed(tokens: int | None) -> int | Literal["none"]:
    return "none" if tokens is None else tokens


Purse = Annotated[Amount | None, Corrected("tokens", _as_purse, state=_purse_as_typed)]


@frozen
class CampaignStarted(Play):
    TAG = "init"
    title: Annotated[str, Corrected("text", needed_label)]
    identity: str
    """Random, so that a receipt can tell two campaigns of one title apart."""
    why_death_fails: Annotated[str, Corrected("why_death_fails", any_text)] = ""


@frozen
class EventLost(Play):
    """Holds the place of an event that could not be verified when its ledger was salvaged."""

    TAG = "gap"
    SINCE_FORMAT = 2
    through: Amount
    """How many events the salvaged ledger had."""


@frozen
class SessionBegan(Play):
    TAG = "session"
    title: Annotated[str, Corrected("text", any_label)] = ""


@frozen
class NoteWritten(Play):
    TAG = "note"
    text: Wording
    about: Annotated[CharacterNumber | None, Corrected("about")] = None


@frozen
class HouseRuleSet(Play):
    TAG = "rule"
    name: str
    value: Annotated[str, Corrected("value", read=None)]


@frozen
class CharacterJoined(Play):
    TAG = "join"
    name: Annotated[str, Corrected("rename", read=None)]
    player: Annotated[str, Corrected("player", any_label)] = ""
    moment: Annotated[str, Corrected("moment", any_text)] = ""
    """The first Defining Moment, which holds one die."""
    skills: Annotated[tuple[str, ...], Corrected("skills", as_skills)] = ()
    archetype: Annotated[str, Corrected("archetype", any_label)] = ""
    tokens: Purse = None
    deaths: Annotated[Amount, Corrected("deaths")] = 0
    brought_in: bool = False


@frozen
class SheetEdited(CharacterPlay):
    """A hand adjustment. What is None or empty stays as it was."""

    TAG = "edit"
    character: CharacterNumber
    name: Annotated[str | None, Corrected("rename", read=None)] = None
    player: Annotated[str | None, Corrected("player", any_label)] = None
    add_skills: tuple[str, ...] = ()
    drop_skills: tuple[str, ...] = ()
    archetype: Annotated[str | None, Corrected("archetype", any_label)] = None
    tokens: Purse = None
    moment: Annotated[str | None, Corrected("moment", any_text)] = None
    retired: bool | None = None


def cast_of(entry: Entry) -> tuple[int, ...]:
    """Every character that play concerns. A character is known by their joining's number."""
    if isinstance(entry.event, CharacterJoined):
        return (entry.number,)
    return entry.event.cast if isinstance(entry.event, Play) else ()
