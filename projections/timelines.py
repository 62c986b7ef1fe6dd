"""A character's life-and-death timeline: one chapter to a life. Every format renders this."""

from collections.abc import Iterable

from attrs import Factory, define, evolve, frozen

from ledger.commands.base import Name
from ledger.events import Entry, cast_of
from ledger.events.base import PlayBase
from ledger.events.moments import (
    CharacterDied,
    CharacterReborn,
    MomentNoted,
)
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.state import Character, Table
from projections.beats import Beat, beat_of
from projections.sheets import HeldDice, Sheet, held_dice, sheets


@frozen
class LivedMoment:
    number: int
    text: str
    outcome: str
    became: HeldDice | None = None


@frozen
class SessionLived:
    number: int
    title: str
    date: str


@frozen
class Life:
    number: int
    """Counted from the first life, those on a paper sheet included."""
    first_date: str
    last_date: str
    sessions: list[SessionLived]
    dice: int
    defining_moments: list[HeldDice]
    """Those that held dice during this life."""
    events: list[Beat]
    moments: list[LivedMoment]
    death: Beat | None
    rebirth: Beat | None


@frozen
class Origin:
    """Where a Defining Moment came from: a moment of some life, or the past."""

    number: int
    text: str
    dice: int
    life: int | None
    moment: int | None
    moment_text: str | None


@frozen
class Timeline:
    name: str
    campaign: str
    why_death_fails: str
    sheet: Sheet
    defining_moments: list[Origin]
    lives: list[Life]


def timeline(history: History, character: Name, *, undone: bool = False) -> Timeline:
    return timelines(history, [find_character(history.table, character).number], undone)[0]


def timelines(history: History, characters: Iterable[int], undone: bool = False) -> list[Timeline]:
    table = Table()
    careers = {number: _Career(history) for number in characters}
    for step, entry in enumerate(history.replay(table)):
        if not isinstance(entry.event, PlayBase) or (entry.number in table.down and not undone):
            continue
        for number in cast_of(entry):
            if number in careers and number in table.characters:
                careers[number].add(table, table.characters[number], step, entry)
    finished = sheets(table, (table.characters[number] for number in careers))
    return [careers[sheet.number].finish(table, sheet) for sheet in finished]


@define
class _Career:
    history: History
    lives: list[Life] = Factory(list)
    origins: dict[int, tuple[int, int, str]] = Factory(dict)
    events: list[Beat] = Factory(list)
    death: Beat | None = None
    # The sheet as it was at this life's end, which the rebirth wipes.
    held: list[HeldDice] = Factory(list)
    moments: list[LivedMoment] = Factory(list)
    deaths: int = 0

    def add(self, table: Table, character: Character, step: int, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, MomentNoted):
            if self.events and self.events[-1].number == event.roll:
                self.events[-1] = evolve(self.events[-1], moment=event.text)
            return
        beat = beat_of(self.history, table, character, step, entry)
        if beat.stands and isinstance(event, CharacterDied):
            self.death = beat
            self._remember(character)
        elif beat.stands and isinstance(event, CharacterReborn):
            if event.subject and (made := character.defining.get(entry.number)):
                became = HeldDice(entry.number, *made)
                self.moments = [
                    evolve(m, became=became) if m.number == event.subject else m
                    for m in self.moments
                ]
                self.events = [
                    evolve(b, became=made.text) if b.number == event.subject else b
                    for b in self.events
                ]
                self.origins[entry.number] = (self.deaths + 1, event.subject, beat.subject)
            self._close(table, beat)
        else:
            self.events.append(beat)

    def finish(self, table: Table, sheet: Sheet) -> Timeline:
        if sheet.alive:
            self._remember(table.characters[sheet.number])
        self._close(table, None)
        origins = [
            Origin(
                held.number,
                held.text,
                held.dice,
                *self.origins.get(held.number, (None, None, None)),
            )
            for held in sheet.defining_moments
        ]
        return Timeline(sheet.name, table.title, table.why_death_fails, sheet, origins, self.lives)

    def _remember(self, character: Character) -> None:
        self.held = [held for held in held_dice(character) if held.dice]
        self.moments = [LivedMoment(n, *moment) for n, moment in character.moments.items()]
        self.deaths = character.deaths - (not character.alive)

    def _close(self, table: Table, rebirth: Beat | None) -> None:
        born = self.lives[-1].rebirth if self.lives else None
        beats = [beat for beat in (*self.events, self.death) if beat] or [b for b in (born,) if b]
        dates = {beat.session: beat.date for beat in reversed(beats) if beat.session}
        sessions = [SessionLived(n, table.sessions[n - 1].title, dates[n]) for n in sorted(dates)]
        self.lives.append(
            Life(
                number=self.deaths + 1,
                first_date=min(beat.date for beat in beats),
                last_date=max(beat.date for beat in beats),
                sessions=sessions,
                dice=sum(held.dice for held in self.held),
                defining_moments=self.held,
                events=self.events,
                moments=self.moments,
                death=self.death,
                rebirth=rebirth,
            )
        )
        self.events, self.death = [], None
