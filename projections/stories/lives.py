"""One character's play, divided into lives as a replay goes by."""

from attrs import Factory, define, evolve, frozen

from ledger.model.events import Entry
from ledger.model.state import Character, Moment, Table
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    MomentNoted,
)
from ledger.play.party.events import CharacterJoined, SheetEdited
from ledger.replay.history import History
from projections.sheets import HeldDice
from projections.stories.beats import Beat, beat_of, days_of
from projections.stories.footnotes import Footnote, Footnotes

_CHANGES_DICE = CharacterJoined | DefiningMomentBrought | SheetEdited | CharacterReborn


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
class Lifetime:
    """From the joining or rebirth that began a life to its death, or else its latest play."""

    first_date: str
    last_date: str
    sessions: list[SessionLived]


@frozen
class TurningPoint:
    """A rebirth that a ruling kept without its death. The life goes on."""

    number: int
    before: list[HeldDice]


@frozen
class Life:
    number: int
    """Counted from the first life, those on a paper sheet included."""
    first_date: str
    last_date: str
    sessions: list[SessionLived]
    """These and the dates are of its events, which leave out the rebirth that began it."""
    lifetime: Lifetime
    dice: int
    defining_moments: list[HeldDice]
    """Those that held dice at the end of this life."""
    events: list[Beat]
    moments: list[LivedMoment]
    death: Beat | None
    rebirth: Beat | None
    turning_points: list[TurningPoint] = Factory(list)
    footnotes: list[Footnote] = Factory(list)

    @property
    def before_death(self) -> list[Beat]:
        return self.events[: len(self.events) - len(self.after_death)]

    @property
    def after_death(self) -> list[Beat]:
        """The last of its events, such as a farewell. They come before the rebirth."""
        death = self.death
        return [beat for beat in self.events if beat.step > death.step] if death else []

    @property
    def beats(self) -> list[Beat]:
        """All of it, in story order."""
        return [b for b in (*self.before_death, self.death, *self.after_death, self.rebirth) if b]


@frozen
class Origin:
    """Where a Defining Moment came from: a moment of some life, or the past."""

    number: int
    text: str
    dice: int
    life: int | None
    moment: int | None
    moment_text: str | None
    kept: bool = False


@define
class LivesBuilder:
    history: History
    footnotes: Footnotes
    lives: list[Life] = Factory(list)
    origins: dict[int, Origin] = Factory(dict)
    events: list[Beat] = Factory(list)
    turning_points: list[TurningPoint] = Factory(list)
    death: Beat | None = None
    moments: list[LivedMoment] = Factory(list)
    # The sheet as it was before a rebirth, which changes its dice and replaces its moments.
    held: list[HeldDice] = Factory(list)
    gathered: dict[int, Moment] = Factory(dict)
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
        elif beat.stands and isinstance(event, CharacterReborn):
            self._be_reborn(table, character, beat, event.subject)
        else:
            self.events.append(beat)
        if isinstance(event, _CHANGES_DICE):
            self.held = [HeldDice(n, *each) for n, each in character.defining.items() if each.dice]
        self.gathered = character.moments
        self.deaths = character.deaths if character.alive else character.deaths - 1

    def finish(self, table: Table) -> list[Life]:
        self._gather(table)
        self._close(table, None)
        return self._with_footnotes()

    def origin(self, held: HeldDice) -> Origin:
        if promoted := self.origins.get(held.number):
            return evolve(promoted, text=held.text, dice=held.dice)
        return Origin(held.number, held.text, held.dice, life=None, moment=None, moment_text=None)

    def _be_reborn(
        self, table: Table, character: Character, beat: Beat, subject: int | None
    ) -> None:
        self._gather(table)
        if subject and (made := character.defining.get(beat.number)):
            became = HeldDice(beat.number, *made)
            self.moments = [
                evolve(m, became=became) if m.number == subject else m for m in self.moments
            ]
            self.events = [
                evolve(b, became=made.text) if b.number == subject else b for b in self.events
            ]
            self.origins[beat.number] = Origin(
                number=beat.number,
                text=made.text,
                dice=made.dice,
                life=self.deaths + 1,
                moment=subject,
                moment_text=beat.subject,
                kept=beat.kept,
            )
        if beat.kept:
            self.events.append(beat)
            self.turning_points.append(TurningPoint(beat.number, self.held))
        else:
            self._close(table, beat)

    def _gather(self, table: Table) -> None:
        gathered = self.gathered.items()
        self.moments += [
            LivedMoment(n, *moment) for n, moment in gathered if n not in table.left_out
        ]

    def _with_footnotes(self) -> list[Life]:
        footnotes, marks = self.footnotes.finish()

        def marked(beat: Beat) -> Beat:
            return evolve(beat, footnotes=marks[beat.number]) if beat.number in marks else beat

        return [
            evolve(
                life,
                events=[marked(beat) for beat in life.events],
                death=life.death and marked(life.death),
                rebirth=life.rebirth and marked(life.rebirth),
                footnotes=footnotes.get(index, []),
            )
            for index, life in enumerate(self.lives)
        ]

    def _close(self, table: Table, rebirth: Beat | None) -> None:
        born = self.lives[-1].rebirth if self.lives else None
        beats = [beat for beat in (*self.events, self.death) if beat] or [b for b in (born,) if b]
        first_date, last_date = days_of(beats)
        lived = [b for b in (born, *beats) if b and not (self.death and b.step > self.death.step)]
        self.lives.append(
            Life(
                number=self.deaths + 1,
                first_date=first_date,
                last_date=last_date,
                sessions=_sessions_of(beats, table),
                lifetime=Lifetime(*days_of(lived), _sessions_of(lived, table)),
                dice=sum(held.dice for held in self.held),
                defining_moments=self.held,
                events=self.events,
                moments=self.moments,
                death=self.death,
                rebirth=rebirth,
                turning_points=self.turning_points,
            )
        )
        self.events, self.moments, self.turning_points, self.death = [], [], [], None


def _sessions_of(beats: list[Beat], table: Table) -> list[SessionLived]:
    latest_first = sorted(beats, key=lambda beat: beat.date, reverse=True)
    dates = {beat.session: beat.date for beat in latest_first if beat.session}
    return [SessionLived(n, table.sessions[n - 1].title, dates[n]) for n in sorted(dates)]
