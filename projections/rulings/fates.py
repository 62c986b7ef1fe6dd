"""What rulings have made of some play, in play's words. It is read from the finished table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ledger.model.events import Entry, Play, Throw
from ledger.model.outcomes import OUTCOME_WORDS, DeathOutcome
from ledger.model.text import series
from ledger.play.kinds import outcome_of, turned
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.moments.rules.rebirth import a_death_that
from ledger.play.tokens.events import OpportunityTaken
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from projections.wording.names import what_it_was
from projections.wording.story import capitalised


class Fates:
    """Each method gives a sentence. Without `quoting`, it names play by its kind alone."""

    def __init__(self, history: History, quoting: bool = True) -> None:
        self.history, self._table, self._quoting = history, history.table, quoting

    def standing(self, plays: Sequence[Entry]) -> str:
        return self._sentence(plays, "stands", "stand")

    def moved(self, plays: Sequence[Entry]) -> str:
        return self._sentence(plays, "was moved in the story")

    def gone(self, plays: Sequence[Entry]) -> str:
        effects = [effect for play in plays for effect in self._lost_with(play)]
        return self._sentence(plays, "no longer counts", "no longer count", effects)

    def back(self, plays: Sequence[Entry], ruling: int) -> str:
        effects = [effect for play in plays for effect in self._back_with(play, ruling)]
        return self._sentence(plays, "counts again", "count again", effects)

    def corrected(self, before: Entry, ruling: Entry) -> str:
        """From how the play was `before`, to how it is."""
        now = self.history.current(self.history.entry(before.number))
        was, event = before.event, now.event
        done = "was thrown again" if getattr(ruling.event, "rerolled", False) else "was corrected"
        if not (isinstance(was, Throw) and isinstance(event, Throw)):
            return self._sentence([now], done)
        if not turned(was, event):
            return self._sentence([now], f"{done}, and is still {_outcome(event)}")
        states = []
        if was.character != event.character:
            states.append(f"{self._name(event.character)}'s")
        if outcome_of(was) != outcome_of(event):
            states.append(_outcome(event))
        effects = [*self._lost_with(now), *self._killed_by(now.number, ruling.number)]
        thrower = self._table.characters.get(event.character)
        if thrower and now.number in thrower.opportunities:
            effects.append(f"{thrower.name} has one to take")
        named = now if was.character == event.character else before
        return self._sentence([named], f"is now {', and '.join(states)}", effects=effects)

    def _sentence(
        self, plays: Sequence[Entry], one: str, many: str = "", effects: Sequence[str] = ()
    ) -> str:
        first, *others = plays
        what = what_it_was(self.history, first, self._quoting)
        if isinstance(first.event, Play) and len(first.event.owners) != 1:
            what = capitalised(what)  # A name keeps its own spelling.
        if others:
            what += " and other play"
        so = f", so {series(dict.fromkeys(effects))}" if effects else ""
        return f"{what} {many if others else one}{so}."

    def _lost_with(self, play: Entry) -> Iterator[str]:
        fallen = self._fallen_with.get(play.number, []) if isinstance(play.event, Throw) else []
        for entry in (play, *map(self.history.entry, fallen)):
            event = entry.event
            if entry.number not in self._table.left_out:
                continue
            if isinstance(event, CharacterDied) and self._awaited(event):
                yield f"that death of {self._name(event.character)}'s did not happen"
            elif isinstance(event, CharacterDied):
                kept = " but keeps the rebirth" if entry.number in self._outlived() else ""
                yield f"{self._name(event.character)} did not die{kept}"
            elif entry is not play and isinstance(event, OpportunityTaken):
                yield "what its opportunity gave is gone"
            elif isinstance(event, CharacterReborn) and self._awaited(event) == event.death:
                yield f"{self._name(event.character)} is dead again"

    def _back_with(self, play: Entry, ruling: int) -> Iterator[str]:
        event = play.event
        if isinstance(event, CharacterDied):
            yield f"{self._name(event.character)} died after all"
        elif isinstance(event, CharacterReborn) and self._awaited(event) is None:
            yield f"{self._name(event.character)} lives again"
        else:
            yield from self._killed_by(play.number, ruling)

    def _killed_by(self, roll: int, ruling: int) -> Iterator[str]:
        """A death that came after the ruling is new play, and none of its doing."""
        spent_by = self._table.spent.get(roll, ruling)
        if spent_by < ruling:
            death = self.history.entry(spent_by).event
            if isinstance(death, CharacterDied):
                yield f"{self._name(death.character)} died after all"

    def _awaited(self, play: CharacterDied | CharacterReborn) -> int | None:
        """The death from which its character has yet to be reborn."""
        character = self._table.characters.get(play.character)
        return character.death.number if character and character.death else None

    def _name(self, character: int) -> str:
        return character_name(self.history, character)

    @cached_property
    def _fallen_with(self) -> dict[int, list[int]]:
        fallen = defaultdict(list)
        for number, fall in self._table.left_out.items():
            fallen[fall.source].append(number)
        return fallen

    def _outlived(self) -> set[int]:
        """The deaths whose rebirths were kept."""
        kept = (self.history.entry(number).event for number in self._table.kept)
        return {each.death for each in kept if isinstance(each, CharacterReborn)}


def _outcome(throw: Throw) -> str:
    outcome = str(outcome_of(throw))
    if outcome == DeathOutcome.TIE:
        return OUTCOME_WORDS[outcome].one
    if isinstance(throw, CharacterDied):
        return f"one that {a_death_that(outcome)}"
    return f"a {OUTCOME_WORDS[outcome].in_full}"
