"""What rulings did to one character's story: a footnote for each ruling that still shows."""

from collections import Counter, defaultdict
from typing import NamedTuple

from attrs import Factory, define, frozen

from ledger.model.events import Entry, Event, Part, Revision, Throw
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.state import Why
from ledger.model.text import series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.moments.rules.death import can_kill
from ledger.play.party.events import NoteWritten, cast_of
from ledger.play.tokens.events import OpportunityTaken
from ledger.replay.history import History
from ledger.replay.lookup import character_name, felled_by
from ledger.replay.sessions import day_of
from ledger.rulings.events import PlayCorrected
from projections.stories.tracing import corrections_of, facts_changed, loosened_by
from projections.wording.nouns import Noun, noun_of
from projections.wording.rebirths import choice_text

_FACTS = {"gm_dice": "GM's dice", "using": "Defining Moments", "no_gear": "gear"}


@frozen
class Footnote:
    mark: int
    """Counted from 1 in each timeline."""
    ruling: int
    by: str
    date: str
    what: str
    """Follows the name of who ruled. It never quotes play that no longer stands."""
    reason: str
    at: int | None
    """The event that it is about, or None if that is gone from this timeline."""


class _Key(NamedTuple):
    """Which footnote."""

    ruling: int
    life: int | None
    """None if the ruling has one footnote for all lives."""


@define
class _Effect:
    life: int
    session: int
    deeds: list[str] = Factory(list)
    undone: Counter[Noun] = Factory(Counter)
    fallen: Counter[Noun] = Factory(Counter)
    kept: int = 0
    at: int | None = None
    fatal_roll: int | None = None
    """It stands, though the death that it led to was undone."""

    @property
    def is_at_the_fatal_roll(self) -> bool:
        return self.at is None and self.fatal_roll is not None and self.undone.total() == 1

    def words(self) -> str:
        deeds = list(self.deeds)
        if self.is_at_the_fatal_roll:
            deeds.append("undid a death that followed this roll")
        elif self.undone:
            is_one = self.undone.total() == 1
            where = f" in session {self.session}" if self.session and is_one else ""
            deeds.append(f"undid {_counted(self.undone)}{where}")
        phrase = series(deeds)
        if self.fallen:
            fallen = _counted(self.fallen)
            link = "which took away"
            if self.undone:
                link = f"and with {'it' if self.undone.total() == 1 else 'them'}"
            phrase = f"{phrase}, {link} {fallen}" if phrase else f"took away {fallen}"
        if self.kept:
            kept = f"kept what {'the rebirth' if self.kept == 1 else 'the rebirths'} did"
            phrase = f"{phrase}, but {kept}" if phrase else f"{kept}, without the death"
        return phrase


@define
class Footnotes:
    """Sees one character's play in story order, whether it stands or not."""

    history: History
    character: int
    with_bookkeeping: bool
    in_parts: bool
    """A ruling that reaches several lives gets a footnote in each, for what it did there."""
    effects: dict[_Key, _Effect] = Factory(dict)
    cited: dict[int, list[_Key]] = Factory(lambda: defaultdict(list))
    """The footnotes that each event points to."""
    standing: list[tuple[Entry, int]] = Factory(list)

    @classmethod
    def of(cls, history: History, character: int, in_parts: bool = False) -> "Footnotes":
        """A ruling on bookkeeping is told only if it may be why some play no longer adds up."""
        found = history.table.mismatches.values()
        loose = any(mismatch.character == character for each in found for mismatch in each)
        return cls(history, character, with_bookkeeping=loose, in_parts=in_parts)

    def see(self, entry: Entry, life: int, session: int) -> None:
        if not self._is_told(entry.event):
            return
        table, number = self.history.table, entry.number
        ours = self.character in cast_of(entry)
        if fall := table.left_out.get(number):
            if ours and (ruling := felled_by(self.history, number)):
                missed = can_kill(outcome_of(entry.event))
                effect = self._cite(ruling, entry, life, session)
                gone = effect.undone if fall.why is Why.UNDONE else effect.fallen
                gone[Noun("missed roll") if missed else _noun(entry.event)] += 1
                if fall.why is Why.UNDONE and isinstance(entry.event, CharacterDied):
                    effect.fatal_roll = self._standing_in(life, entry.event.miss)
            return
        if keep := table.kept.get(number):
            self._cite(keep.ruling, entry, life, session).kept += 1
        for ruling, before, after in corrections_of(self.history, number):
            if self.character in (*cast_of(before), *cast_of(after)):
                deed = self._deed(ruling, before, after, ours)
                self._cite(ruling, entry, life, session).deeds.append(deed)
        if ours:
            self.standing.append((entry, life))
            if number in table.mismatches:
                rulings = loosened_by(self.history, entry)
                self.cited[number] += (self._key(ruling, life) for ruling in rulings)

    def finish(self) -> tuple[dict[int, list[Footnote]], dict[int, tuple[int, ...]]]:
        """The footnotes of each life, and the marks of each event."""
        self._see_moves()
        by_life = defaultdict(list)
        marks: dict[_Key, int] = {}
        for key, effect in sorted(self.effects.items(), key=lambda each: each[1].life):
            entry = self.history.ruling(key.ruling)
            if entry and isinstance(entry.event, Revision):
                marks[key] = len(marks) + 1
                at = effect.at
                if effect.fatal_roll and effect.is_at_the_fatal_roll:
                    at = effect.fatal_roll
                    self.cited[at].append(key)
                footnote = Footnote(
                    mark=marks[key],
                    ruling=key.ruling,
                    by=entry.by,
                    date=day_of(entry, None),
                    what=effect.words(),
                    reason=entry.event.reason,
                    at=at,
                )
                by_life[effect.life].append(footnote)
        return by_life, {
            number: tuple(sorted({marks[key] for key in keys if key in marks}))
            for number, keys in self.cited.items()
            if keys
        }

    def _key(self, ruling: int, life: int) -> _Key:
        return _Key(ruling, life if self.in_parts else None)

    def _standing_in(self, life: int, roll: int | None) -> int | None:
        seen = ((entry.number, its_life) for entry, its_life in reversed(self.standing))
        return roll if roll and (roll, life) in seen else None

    def _is_told(self, event: Event) -> bool:
        if isinstance(event, (Throw, CharacterReborn)):
            return True
        return self.with_bookkeeping and not isinstance(event, (Part, NoteWritten))

    def _cite(self, ruling: int, entry: Entry, life: int, session: int) -> _Effect:
        """Point an event to a ruling's footnote."""
        key = self._key(ruling, life)
        self.cited[entry.number].append(key)
        effect = self.effects.setdefault(key, _Effect(life, session))
        if self.character in cast_of(entry) and entry.number not in self.history.table.left_out:
            effect.at = effect.at or entry.number
        return effect

    def _see_moves(self) -> None:
        """Only a move that left this character's play in another order than it had."""
        history, standing = self.history, self.standing
        for index, (entry, life) in enumerate(standing if history.moves else ()):
            if moves := history.moves.get(entry.number):
                near = [each.number for each, _ in standing[max(index - 1, 0) : index + 2]]
                were = [history.place(number, when=moves[0][0]) for number in near]
                was = were[near.index(entry.number)]
                if were != sorted(were):
                    way = "later" if was < were[0] else "earlier"
                    deed = f"moved this {_noun(entry.event).one} {way} in the story"
                    key = self._key(moves[-1][0], life)
                    self.effects[key] = _Effect(life, 0, [deed], at=entry.number)
                    self.cited[entry.number].append(key)

    def _deed(self, ruling: int, before: Entry, after: Entry, ours: bool) -> str:
        old, new = before.event, after.event
        this = f"{'this' if ours else 'a'} {_noun(new).one}"
        if isinstance(old, Throw) and isinstance(new, Throw) and old.character != new.character:
            first, second = (character_name(self.history, each.character) for each in (old, new))
            return f"gave {this} to {second} that was entered as {first}'s"
        if isinstance(old, CharacterReborn):
            return f"changed this choice, which was to {choice_text(self.history, old)}"
        facts = facts_changed(before, after)
        deeds = []
        if isinstance(new, CharacterDied) and "miss" in facts:
            facts.remove("miss")
            deeds.append(
                "put this death down to a miss"
                if new.miss
                else "let this stand as a death by story"
            )
        correction = self.history.entry(ruling).event
        if isinstance(correction, PlayCorrected) and correction.rerolled:
            deeds.append(f"had the dice of {this} rolled again")
        elif facts:
            named = series(_FACTS.get(fact, fact.replace("_", " ")) for fact in facts)
            deeds.append(f"corrected the {named} of {this}")
        was, now = outcome_of(old), outcome_of(new)
        if was and now and was != now:
            return f"{series(deeds)}, from {OUTCOME_WORDS[was].one} to {OUTCOME_WORDS[now].one}"
        return series(deeds)


def _noun(event: Event) -> Noun:
    if isinstance(event, OpportunityTaken):  # Not to be taken for the outcome of that name.
        return Noun("taken opportunity", "taken opportunities")
    return noun_of(event)


def _counted(nouns: Counter[Noun]) -> str:
    return series(f"a {noun.one}" if n == 1 else noun.counted(n) for noun, n in nouns.items())
