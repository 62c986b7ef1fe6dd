"""One event as a character lived it, with names in place of event numbers."""

from typing import Any, assert_never

from attrs import frozen

from ledger.dice import Dice
from ledger.events import Entry
from ledger.events.moments import (
    CharacterDied,
    CharacterReborn,
    Choice,
    FateTempted,
)
from ledger.events.play import Throw
from ledger.events.tokens import ChallengeFaced
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text, moment_text
from ledger.replay.state import Character, Table
from ledger.rules.challenge import cost_of
from ledger.rules.throws import outcome_of
from projections.days import day_of
from projections.log import why_down
from projections.wording import describe, rebirth_text


@frozen
class Beat:
    """One event in a life. What does not apply to its type is null or empty."""

    number: int
    type: str
    step: int
    """Its position in the campaign's story, which late entries make differ from its number."""
    date: str
    session: int | None
    stands: bool
    summary: str
    dice_held: int
    tokens_held: int | None
    text: str = ""
    outcome: str | None = None
    target: int | None = None
    dice: tuple[int, ...] = ()
    dice_source: str | None = None
    dice_count: int | None = None
    gm_dice: tuple[int, ...] = ()
    gm_dice_source: str | None = None
    gm_dice_count: int | None = None
    using: tuple[str, ...] = ()
    moment: str = ""
    became: str = ""
    """The Defining Moment that its moment was made into."""
    result: str = ""
    story: bool = False
    choice: str | None = None
    subject: str = ""
    actor: str = ""
    """Whose challenge it was, if this character only helped."""
    skill: str = ""
    no_gear: bool = False
    helpers: tuple[str, ...] = ()
    cost: int | None = None
    down: str = ""


def beat_of(history: History, table: Table, character: Character, step: int, entry: Entry) -> Beat:
    down = why_down(history, entry.number)
    return Beat(
        number=entry.number,
        type=entry.event.TAG,
        step=step,
        date=day_of(entry, table.sessions[-1] if table.sessions else None),
        session=len(table.sessions) or None,
        stands=down is None,
        summary=describe(history, entry),
        dice_held=character.dice,
        tokens_held=character.tokens,
        outcome=outcome_of(entry.event),
        down=down.text if down else "",
        **_particulars(history, character, entry),
    )


def _particulars(history: History, character: Character, entry: Entry) -> dict[str, Any]:
    event = entry.event
    if isinstance(event, Throw):
        return _dice("dice", event.dice) | _thrown(history, character, event)
    if not isinstance(event, CharacterReborn):
        return {"text": getattr(event, "text", "")}
    if event.subject is None:
        named = ""
    elif event.choice is Choice.PROMOTE:
        named = moment_text(history, event.subject)
    else:
        named = defining_text(history, event.character, event.subject)
    text = f"Reborn{rebirth_text(history, entry.number, event)}"
    return {"text": text, "choice": event.choice.value, "subject": named}


def _thrown(history: History, character: Character, throw: Throw) -> dict[str, Any]:
    match throw:
        case FateTempted():
            using = tuple(defining_text(history, throw.character, n) for n in throw.using)
            told = {"text": throw.action, "result": throw.result}
            return told | {"target": throw.target, "using": using}
        case CharacterDied():
            return _dice("gm_dice", throw.gm_dice) | {
                "text": throw.how,
                "story": throw.miss is None,
            }
        case ChallengeFaced():
            helping = throw.character != character.number
            return {
                "text": throw.action,
                "result": throw.result,
                "actor": character_name(history, throw.character) if helping else "",
                "skill": throw.skill,
                "no_gear": throw.no_gear,
                "helpers": tuple(character_name(history, n) for n in throw.helpers),
                "cost": cost_of(throw),
            }
        case _:
            assert_never(throw)


def _dice(side: str, dice: Dice) -> dict[str, Any]:
    source = dice.source.value if dice.count else None
    return {side: dice.faces, f"{side}_source": source, f"{side}_count": dice.count}
