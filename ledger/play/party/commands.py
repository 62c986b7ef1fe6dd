"""The commands for the campaign and its characters."""

from collections.abc import Iterable

from attrs import field, frozen

from ledger.model.commands import Name, PlayCommand, as_tuple, as_words, is_empty


def _as_defining(lines: Iterable[tuple[str, int]] | None) -> tuple[tuple[str, int], ...]:
    return () if is_empty(lines) else as_tuple(lines)


def _as_gathered(lines: Iterable[tuple[str, str]] | None) -> tuple[tuple[str, str], ...]:
    return () if is_empty(lines) else as_tuple(lines)


@frozen
class Start(PlayCommand):
    title: str
    why_death_fails: str = ""


@frozen
class BeginSession(PlayCommand):
    title: str = ""


@frozen
class Note(PlayCommand):
    text: str
    about: Name | None = None


@frozen
class SetHouseRule(PlayCommand):
    name: str
    value: str


@frozen
class Join(PlayCommand):
    name: str
    player: str = ""
    moment: str | None = None
    skills: tuple[str, ...] = field(default=(), converter=as_words)
    archetype: str = ""
    tokens: int | None = None
    defining: tuple[tuple[str, int], ...] = field(default=(), converter=_as_defining)
    gathered: tuple[tuple[str, str], ...] = field(default=(), converter=_as_gathered)
    deaths: int = 0
    """These three come from a paper sheet."""


@frozen
class Edit(PlayCommand):
    character: Name
    rename: str | None = None
    player: str | None = None
    add_skills: tuple[str, ...] = field(default=(), converter=as_words)
    drop_skills: tuple[str, ...] = field(default=(), converter=as_words)
    archetype: str | None = None
    tokens: int | None = None
    moment: str | None = None
    retired: bool | None = None
    note: str | None = None
    """Written about the character with it, such as a farewell."""
