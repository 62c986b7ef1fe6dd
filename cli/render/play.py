"""After a play command: what happened, and what comes next."""

import shlex
from collections.abc import Iterator

from cli.desk import Report
from cli.output import Line
from ledger.events import Entry, Event
from ledger.events.base import PlayBase
from ledger.events.moments import CharacterDied, CharacterReborn, FateTempted
from ledger.events.party import CampaignStarted, CharacterJoined
from ledger.events.tokens import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.history import History
from ledger.rules.challenge import cost_of
from ledger.rules.death import death_dice, killing_miss
from ledger.rules.rebirth import as_flags, possible_rebirths, subject_text, suggested_loss
from ledger.state import Character, Table
from ledger.text import count, dice_count, fold
from projections.wording import describe, outcome_of

OUTCOME_STYLES = {"success": "good", "opportunity": "good", "miss": "warn", "mishap": "warn"}
MOST_CHOICES = 20
_DEATHS = {
    "gain": "Lower than the GM: {} gains a die.",
    "tie": "A tie: {} may make a moment a Defining Moment with no dice.",
    "lose": "Higher than the GM: {} loses a die, if one can be lost.",
}


class Hint(str):
    """A command to type next."""


def play_report(entries: list[Entry], history: History) -> Report:
    table, last = history.table, entries[-1].event
    lines: list[Line | str] = [
        event_line(entry.number, describe(history, entry), style_of(entry.event))
        for entry in entries
    ]
    main = last if isinstance(last, CharacterReborn) else entries[0].event
    lines += [
        Line(f"  {text}", "hint" if isinstance(text, Hint) else "")
        for text in _next(table, main, entries[0].number)
    ]
    if entries[0].number in table.mismatches:
        accept = f"`moth uphold {entries[0].number}` accepts it."
        lines.append(Line(f"  Kept as played, as a loose end. {accept}", "warn"))
    return Report(play_json(entries), lines)


def play_json(entries: list[Entry]) -> dict[str, object]:
    event = entries[0].event
    answer: dict[str, object] = {
        "number": entries[0].number,
        "type": event.TAG,
        "events": [entry.number for entry in entries],
    }
    if isinstance(event, FateTempted | CharacterDied | ChallengeFaced):
        answer |= {
            "dice": event.dice.faces,
            "source": event.dice.source,
            "outcome": outcome_of(event),
        }
    if isinstance(event, FateTempted):
        answer["target"] = event.target
    elif isinstance(event, CharacterDied):
        answer |= {"gm_dice": event.gm_dice.faces, "gm_source": event.gm_dice.source}
    elif isinstance(event, ChallengeFaced):
        answer["cost"] = cost_of(event)
    return answer


def event_line(number: int, text: str, style: str = "", indent: str = "") -> Line:
    label = f"{indent}@{number} "
    return Line(label + text, style, hang=len(label))


def style_of(event: Event) -> str:
    return (
        "bad"
        if isinstance(event, CharacterDied)
        else OUTCOME_STYLES.get(outcome_of(event) or "", "")
    )


def short_name(table: Table, character: Character) -> str:
    """The least that can be typed for a character in a suggested command."""
    first = character.name.split()[0]
    alone = sum(fold(first) in name for name in table.names) == 1 and not first.startswith("-")
    name = first if alone else character.name
    if name.startswith("-"):
        return f"@{character.number}"
    if all(letter.isalnum() for letter in name):
        return name
    return shlex.quote(name) if set(name) & set('"$`\\!') else f'"{name}"'


def _next(table: Table, event: Event, number: int) -> Iterator[str]:
    if isinstance(event, CampaignStarted):
        yield Hint('Next: moth join NAME --moment "an event that made them who they are"')
    elif isinstance(event, CharacterJoined):
        character = table.characters[number]
        verb = 'roll {} "ACTION" --target 4' if character.defining else 'challenge {} "ACTION"'
        yield Hint(f"Next: moth {verb.format(short_name(table, character))}")
    elif isinstance(event, FateTempted):
        yield from _after_roll(table, table.characters[event.character])
    elif isinstance(event, CharacterDied):
        yield from _after_death(table, table.characters[event.character], event)
    elif isinstance(event, CharacterReborn):
        character = table.characters[event.character]
        held = f"{dice_count(character.dice)} after {count(character.deaths, 'death')}"
        yield f"{character.name} lives again, with {held}. All moments are crossed out."
    elif isinstance(event, ChallengeFaced | OpportunityTaken | PartyRested | TokensRecovered):
        yield from _after_tokens(table, event)


def _after_roll(table: Table, character: Character) -> Iterator[str]:
    if killing_miss(character):
        own, gm = death_dice(character)
        yield "The GM narrates the cost. With fair warning, this miss can kill."
        yield f"At death {character.name} would roll {dice_count(own)} and the GM {dice_count(gm)}."
        yield Hint(f'  moth die {short_name(table, character)} "HOW"')
    elif character.last_outcome == "mixed":
        yield "The GM narrates, and it usually costs something. No moment is noted."
    else:
        yield f"The player narrates. {count(len(character.moments), 'moment')} in this life."


def _after_death(table: Table, character: Character, death: CharacterDied) -> Iterator[str]:
    if not death.gm_dice.count:
        yield "With no moments the GM has no dice, and so a highest of 0, which any die beats."
    yield _DEATHS[str(outcome_of(death))].format(character.name)
    command = f"moth rebirth {short_name(table, character)}"
    possible = possible_rebirths(table, character)
    suggested = suggested_loss(table, character)
    for rebirth in possible[-MOST_CHOICES:]:
        text = subject_text(character, rebirth)
        hint = " (suggested)" if suggested and rebirth.subject == suggested else ""
        yield Hint(f"  {command} {as_flags(*rebirth)}{text and '   # '}{text}{hint}")
    if len(possible) > MOST_CHOICES:
        yield Hint(f"  and {len(possible) - MOST_CHOICES} more: see `moth sheet`.")


def _after_tokens(table: Table, event: PlayBase) -> Iterator[str]:
    cast = [table.characters[number] for number in event.cast]
    yield f"Tokens: {', '.join(f'{each.name} {each.tokens}' for each in cast)}."
    if isinstance(event, ChallengeFaced) and outcome_of(event) == "mishap":
        yield "It succeeds, but the GM brings trouble with it."
    elif isinstance(event, ChallengeFaced | OpportunityTaken) and cast[0].opportunities:
        name = short_name(table, cast[0])
        yield "An opportunity is open."
        yield Hint(f"  moth opportunity {name} effect, information or token")
