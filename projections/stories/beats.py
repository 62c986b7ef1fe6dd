"""One event as a character lived it, with names in place of event numbers."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import Entry, Event, Throw
from ledger.model.state import Character, Table
from ledger.model.text import series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
)
from ledger.play.party.events import CharacterJoined, SheetEdited
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text
from ledger.replay.sessions import day_of, is_dated
from projections.log import why_down
from projections.stories.as_played import as_played, subject_text
from projections.wording.events import describe, rebirth_text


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
    dated: bool = False
    told: str = ""
    """The event as the story words it."""
    routine: bool = False
    """Bookkeeping, which a story can do without."""
    kept: bool = False
    """A rebirth that a ruling kept without its death: a turning point."""
    as_played: str = ""
    footnotes: tuple[int, ...] = ()


def days_of(beats: Sequence[Beat]) -> tuple[str, str]:
    """First and last. Among dated play, an undated joining or note was only typed in later."""
    played = [beat for beat in beats if beat.dated or beat.outcome]
    ends = played if any(beat.dated for beat in played) else beats
    return min(beat.date for beat in beats), max(beat.date for beat in ends)


def beat_of(history: History, table: Table, character: Character, step: int, entry: Entry) -> Beat:
    down = why_down(history, entry.number)
    session = table.sessions[-1] if table.sessions else None
    summary, particulars = describe(history, entry), _particulars(history, character, entry)
    loose = as_played(history, entry)
    told = _told(entry.event, summary, particulars)
    return Beat(
        number=entry.number,
        type=entry.event.TAG,
        step=step,
        date=day_of(entry, session),
        session=len(table.sessions) or None,
        stands=down is None,
        summary=summary,
        dice_held=character.dice,
        tokens_held=character.tokens,
        outcome=outcome_of(entry.event),
        down=down.text if down else "",
        dated=is_dated(entry, session),
        told=told or summary,
        routine=not (told or loose or down),
        as_played=loose,
        **particulars,
    )


def _told(event: Event, summary: str, particulars: dict[str, Any]) -> str:
    """Empty for bookkeeping."""
    text = str(particulars["text"])
    match event:
        case ChallengeFaced() if particulars["actor"]:
            return f"Helped {particulars['actor']}: {text}"
        case CharacterJoined():
            return summary
        case PartyRested():
            return text and summary
        case OpportunityTaken():
            return summary.replace(f" from @{event.challenge} to ", " to ", 1)
        case SheetEdited():
            turns = [
                event.name and f"took the name {event.name}",
                event.moment and f"took up the Defining Moment “{event.moment}”",
                {True: "retired", False: "returned", None: ""}[event.retired],
            ]
            turned = series(filter(None, turns))
            return turned and f"{turned[0].upper()}{turned[1:]}."
        case DefiningMomentBrought() | MomentBrought():
            return ""
        case _:
            return text


def _particulars(history: History, character: Character, entry: Entry) -> dict[str, Any]:
    event = entry.event
    if isinstance(event, Throw):
        return _dice("dice", event.dice) | _thrown(history, character, event)
    if not isinstance(event, CharacterReborn):
        return {"text": getattr(event, "text", "")}
    kept = entry.number in history.table.kept
    if entry.number in history.table.mismatches:
        did = "with the dice unchanged"
        text = f"A turning point, {did}" if kept else f"Reborn, {did}"
    else:
        did = rebirth_text(history, entry.number, event)
        text = f"Came to a turning point{did}" if kept else f"Reborn{did}"
    named = subject_text(history, event)
    return {"text": text, "choice": event.choice.value, "subject": named, "kept": kept}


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
            raise NotImplementedError(throw.TAG)


def _dice(side: str, dice: Dice) -> dict[str, Any]:
    source = dice.source.value if dice.count else None
    return {side: dice.faces, f"{side}_source": source, f"{side}_count": dice.count}
