"""After play: what happened, and what that means at the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cli.render.lines import Line, event_line, offered
from ledger.model.commands import Remedy
from ledger.model.events import Entry, Event, Play, Throw
from ledger.model.outcomes import DEATH_WORDS, ChallengeOutcome, RollOutcome
from ledger.model.state import Table
from ledger.model.text import count, dice_count
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.party.events import NoteWritten
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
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


def play_lines(entries: Sequence[Entry], history: History) -> Iterator[Line]:
    first, last = entries[0], entries[-1].event
    for entry in entries:
        yield event_line(entry.number, describe(history, entry), style_of(entry.event))
    main = last if isinstance(last, CharacterReborn) else first.event
    if meaning := MEANINGS.get(type(main)):
        yield from (Line(f"  {text}") for text in meaning(history.table, main))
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


def _after_roll(table: Table, roll: FateTempted) -> Iterator[str]:
    character = table.characters[roll.character]
    if killing_miss(character):
        own, gm = death_dice(character)
        yield "The GM narrates the cost. With fair warning, this miss can kill."
        yield f"At death {character.name} would roll {dice_count(own)} and the GM {dice_count(gm)}."
    elif character.last_outcome == RollOutcome.MIXED:
        yield "The GM narrates, and it usually costs something. No moment is noted."
    else:
        yield f"The player narrates. {count(len(character.moments), 'moment')} in this life."


def _after_death(table: Table, death: CharacterDied) -> Iterator[str]:
    if not death.gm_dice.count:
        yield "With no moments the GM has no dice, and so a highest of 0, which any die beats."
    words, name = DEATH_WORDS[str(outcome_of(death))], table.characters[death.character].name
    yield f"{words.against_the_gm}: {name} {words.for_the_player}."


def _after_rebirth(table: Table, rebirth: CharacterReborn) -> Iterator[str]:
    character = table.characters[rebirth.character]
    held = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
    yield f"{character.name} lives again, with {held}. All moments are crossed out."


def _after_tokens(table: Table, event: Play) -> Iterator[str]:
    cast = [table.characters[number] for number in event.cast]
    yield f"Tokens: {', '.join(f'{each.name} {each.tokens}' for each in cast)}."
    if isinstance(event, ChallengeFaced) and outcome_of(event) == ChallengeOutcome.MISHAP:
        yield "It succeeds, but the GM brings trouble with it."
    if isinstance(event, ChallengeFaced | OpportunityTaken) and cast[0].opportunities:
        yield "An opportunity is open."


def _after_note(table: Table, note: NoteWritten) -> Iterator[str]:
    yield "Notes are public. This one goes into the recap and the chronicle."


# For any other kind, its sentence says it all.
MEANINGS: dict[type, Callable[[Table, Any], Iterator[str]]] = {
    NoteWritten: _after_note,
    FateTempted: _after_roll,
    CharacterDied: _after_death,
    CharacterReborn: _after_rebirth,
    ChallengeFaced: _after_tokens,
    OpportunityTaken: _after_tokens,
    PartyRested: _after_tokens,
    TokensRecovered: _after_tokens,
}
