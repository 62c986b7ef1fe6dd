"""After play: what happened, and what that means at the table."""

from collections.abc import Iterator, Sequence

from cli.render.lines import Line, event_line, offered
from ledger.model.commands import Remedy
from ledger.model.events import Entry, Event, Play, Throw
from ledger.model.state import Character, Table
from ledger.model.text import count, dice_count
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
from projections.wording.events import describe

OUTCOME_STYLES = {"success": "good", "opportunity": "good", "miss": "warn", "mishap": "warn"}
_DEATHS = {
    "gain": "Lower than the GM: {} gains a die.",
    "tie": "A tie: {} may make a moment a Defining Moment with no dice.",
    "lose": "Higher than the GM: {} loses a die, if one can be lost.",
}


def play_lines(entries: Sequence[Entry], history: History) -> Iterator[Line]:
    first, last = entries[0], entries[-1].event
    for entry in entries:
        yield event_line(entry.number, describe(history, entry), style_of(entry.event))
    main = last if isinstance(last, CharacterReborn) else first.event
    yield from (Line(f"  {text}") for text in _meaning(history.table, main))
    if first.number in history.table.mismatches:
        yield Line("  Kept as played, as a loose end.", "warn")
        from ledger.rulings.commands import Uphold

        yield from offered([Remedy("Accept it", Uphold(first.number))])


def play_json(entries: Sequence[Entry]) -> dict[str, object]:
    event, numbers = entries[0].event, [entry.number for entry in entries]
    answer: dict[str, object] = {"number": numbers[0], "type": event.TAG, "events": numbers}
    if not isinstance(event, Throw):
        return answer
    answer |= {"dice": event.dice.faces, "source": event.dice.source, "outcome": outcome_of(event)}
    match event:
        case FateTempted():
            return answer | {"target": event.target}
        case CharacterDied():
            return answer | {"gm_dice": event.gm_dice.faces, "gm_source": event.gm_dice.source}
        case ChallengeFaced():
            return answer | {"cost": cost_of(event)}
        case _:
            raise NotImplementedError(event.TAG)


def style_of(event: Event) -> str:
    if isinstance(event, CharacterDied):
        return "bad"
    return OUTCOME_STYLES.get(outcome_of(event) or "", "")


def _meaning(table: Table, event: Event) -> Iterator[str]:
    if isinstance(event, FateTempted):
        yield from _after_roll(table.characters[event.character])
    elif isinstance(event, CharacterDied):
        if not event.gm_dice.count:
            yield "With no moments the GM has no dice, and so a highest of 0, which any die beats."
        yield _DEATHS[str(outcome_of(event))].format(table.characters[event.character].name)
    elif isinstance(event, CharacterReborn):
        character = table.characters[event.character]
        held = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
        yield f"{character.name} lives again, with {held}. All moments are crossed out."
    elif isinstance(event, ChallengeFaced | OpportunityTaken | PartyRested | TokensRecovered):
        yield from _after_tokens(table, event)


def _after_roll(character: Character) -> Iterator[str]:
    if killing_miss(character):
        own, gm = death_dice(character)
        yield "The GM narrates the cost. With fair warning, this miss can kill."
        yield f"At death {character.name} would roll {dice_count(own)} and the GM {dice_count(gm)}."
    elif character.last_outcome == "mixed":
        yield "The GM narrates, and it usually costs something. No moment is noted."
    else:
        yield f"The player narrates. {count(len(character.moments), 'moment')} in this life."


def _after_tokens(table: Table, event: Play) -> Iterator[str]:
    cast = [table.characters[number] for number in event.cast]
    yield f"Tokens: {', '.join(f'{each.name} {each.tokens}' for each in cast)}."
    if isinstance(event, ChallengeFaced) and outcome_of(event) == "mishap":
        yield "It succeeds, but the GM brings trouble with it."
    if isinstance(event, ChallengeFaced | OpportunityTaken) and cast[0].opportunities:
        yield "An opportunity is open."
