"""After play: what happened, and what that means at the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cli.render.lines import Line, event_line, offered
from ledger.model.commands import Remedy
from ledger.model.events import Entry, Event, Play, Throw
from ledger.model.outcomes import DEATH_WORDS, ChallengeOutcome, Choice, RollOutcome
from ledger.model.state import Table
from ledger.model.text import count, dice_count
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted, MomentNoted
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.party.events import NoteWritten
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
from projections.firsts import is_a_first
from projections.wording.events import describe

OUTCOME_STYLES = {"success": "good", "opportunity": "good", "miss": "warn", "mishap": "warn"}
THROW_KEYS: dict[type, Callable[[Any], dict[str, object]]] = {
    FateTempted: lambda roll: {"target": roll.target},
    CharacterDied: lambda death: {
        "gm_dice": death.gm_dice.faces,
        "gm_source": death.gm_dice.source,
    },
    ChallengeFaced: lambda challenge: {"cost": cost_of(challenge)},
}
"""What each kind of throw adds to its JSON."""


class Rule(NamedTuple):
    """A meaning that is the same every time, and so is said only the first."""

    text: str


Meanings = Iterator[str | Rule]


def play_lines(entries: Sequence[Entry], history: History) -> Iterator[Line]:
    first, last = entries[0], entries[-1]
    for entry in entries:
        if not _only_echoes(entry.event, first.event):
            yield event_line(entry.number, describe(history, entry), style_of(entry.event))
    main = last if isinstance(last.event, CharacterReborn) else first
    if meanings := MEANINGS.get(type(main.event)):
        for meaning in meanings(history.table, main.event):
            if not isinstance(meaning, Rule):
                yield Line(f"  {meaning}", hang=2)
            elif is_a_first(history, main):
                yield Line(f"  {meaning.text}", hang=2)
    if first.number in history.table.mismatches:
        yield Line("  Kept as played, as a loose end.", "warn")
        from ledger.rulings.commands import AcceptLooseEnds

        yield from offered([Remedy("Accept it", AcceptLooseEnds(events=first.number))])


def play_json(entries: Sequence[Entry]) -> dict[str, object]:
    event, numbers = entries[0].event, [entry.number for entry in entries]
    answer: dict[str, object] = {"number": numbers[0], "type": event.TAG, "events": numbers}
    if not isinstance(event, Throw):
        return answer
    answer |= {"dice": event.dice.faces, "source": event.dice.source, "outcome": outcome_of(event)}
    if proofs := [dice.proof for dice in event.sides.values() if dice.proof]:
        answer["word"] = proofs[0].word
    return answer | THROW_KEYS[type(event)](event)


def style_of(event: Event) -> str:
    if isinstance(event, CharacterDied):
        return "bad"
    return OUTCOME_STYLES.get(outcome_of(event) or "", "")


def _only_echoes(event: Event, first: Event) -> bool:
    """A moment in the same words as its roll."""
    if isinstance(first, FateTempted) and isinstance(event, MomentNoted):
        return event.text == first.action
    return False


def _after_roll(table: Table, roll: FateTempted) -> Meanings:
    character = table.characters[roll.character]
    if killing_miss(character):
        own, gm = map(dice_count, death_dice(character))
        yield Rule(
            "A miss goes on the sheet as a moment, and the GM narrates. "
            "With fair warning, it can kill."
        )
        yield f"At death {character.name} would roll {own} and the GM {gm}."
    elif character.last_outcome == RollOutcome.MIXED:
        yield Rule("The GM narrates, and it usually costs something. No moment goes on the sheet.")
    else:
        yield Rule("A success goes on the sheet as a moment, and the player narrates.")
        yield f"{count(len(character.moments), 'moment')} in this life."


def _after_death(table: Table, death: CharacterDied) -> Meanings:
    if not death.gm_dice.count:
        yield "With no moments the GM has no dice, and so a highest of 0, which any die beats."
    words, name = DEATH_WORDS[str(outcome_of(death))], table.characters[death.character].name
    yield f"{words.against_the_gm}: {name} {words.for_the_player}."


def _after_rebirth(table: Table, rebirth: CharacterReborn) -> Meanings:
    character = table.characters[rebirth.character]
    held = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
    yield f"{character.name} lives again, with {held}."
    yield Rule("The last life's moments are crossed out. Defining Moments stay.")
    if (
        rebirth.choice is Choice.LOSE_FROM
        and not character.dice
        and table.rules.empty_pool == "miss"
    ):
        yield (
            f"That was {character.name}'s last die, so every roll misses until a death gains one. "
            "The house rules empty-pool and keep-last-die change that."
        )


def _after_tokens(table: Table, event: Play) -> Meanings:
    cast = [table.characters[number] for number in event.cast]
    yield f"Tokens: {', '.join(f'{each.name} {each.tokens}' for each in cast)}."
    if isinstance(event, ChallengeFaced) and outcome_of(event) == ChallengeOutcome.MISHAP:
        yield Rule("It succeeds, but the GM brings trouble with it.")
    if outcome_of(event) == ChallengeOutcome.OPPORTUNITY:
        yield "An opportunity is open."
    elif isinstance(event, ChallengeFaced | OpportunityTaken) and cast[0].opportunities:
        yield "An earlier opportunity is still open."


def _after_note(table: Table, note: NoteWritten) -> Meanings:
    yield Rule("Notes are public. Each goes into the recap and the chronicle.")


# For any other kind, its sentence says it all.
MEANINGS: dict[type, Callable[[Table, Any], Meanings]] = {
    NoteWritten: _after_note,
    FateTempted: _after_roll,
    CharacterDied: _after_death,
    CharacterReborn: _after_rebirth,
    ChallengeFaced: _after_tokens,
    OpportunityTaken: _after_tokens,
    PartyRested: _after_tokens,
    TokensRecovered: _after_tokens,
}
