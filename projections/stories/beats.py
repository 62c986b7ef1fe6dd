"""One event as a character lived it, with names in place of event numbers."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import Entry, Event
from ledger.model.state import Character, Table
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
)
from ledger.play.party.events import CharacterJoined, NoteWritten, SheetEdited
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text
from ledger.replay.sessions import day_of, is_dated
from projections.log import why_left_out
from projections.stories.as_played import as_played
from projections.wording.events import describe
from projections.wording.rebirths import subject_text
from projections.wording.story import (
    capitalised,
    edit_told,
    joining_told,
    opportunity_told,
    rebirth_in_a_story,
    rebirth_told,
    recovery_told,
    rest_told,
)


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
    left_out = why_left_out(history, entry.number)
    session = table.sessions[-1] if table.sessions else None
    event, summary = entry.event, describe(history, entry)
    particulars = PARTICULARS.get(type(event), _in_its_sentence)(
        history, character, entry.number, event
    )
    loose = as_played(history, entry)
    return Beat(
        number=entry.number,
        type=event.TAG,
        step=step,
        date=day_of(entry, session),
        session=len(table.sessions) or None,
        stands=left_out is None,
        summary=summary,
        dice_held=character.dice,
        tokens_held=character.tokens,
        outcome=outcome_of(event),
        down=left_out.text if left_out else "",
        dated=is_dated(entry, session),
        told=particulars.told or summary,
        routine=particulars.bookkeeping and not (loose or left_out),
        as_played=loose,
        **particulars.fields,
    )


@frozen
class Particulars:
    """What a `Beat` takes from its kind of play."""

    fields: dict[str, Any]
    told: str | None = None
    """The story's words for it, if those are not the event's own sentence."""
    bookkeeping: bool = False


def _in_its_sentence(
    history: History, character: Character, number: int, play: Event
) -> Particulars:
    return Particulars({"text": getattr(play, "text", "")})


def _bookkeeping(history: History, character: Character, number: int, play: Event) -> Particulars:
    return Particulars({"text": getattr(play, "text", "")}, bookkeeping=True)


def _note(history: History, character: Character, number: int, play: NoteWritten) -> Particulars:
    return Particulars({"text": play.text}, told=play.text)


def _rest(history: History, character: Character, number: int, play: PartyRested) -> Particulars:
    told = " ".join(rest_told(play)) if play.text else None
    return Particulars({"text": play.text}, told, bookkeeping=not play.text)


def _recovery(
    history: History, character: Character, number: int, play: TokensRecovered
) -> Particulars:
    return Particulars({}, " ".join(recovery_told(history, play)))


def _joining(
    history: History, character: Character, number: int, play: CharacterJoined
) -> Particulars:
    return Particulars({}, told=joining_told(play))


def _opportunity(
    history: History, character: Character, number: int, play: OpportunityTaken
) -> Particulars:
    told = " ".join(opportunity_told(play)).rstrip()
    return Particulars({"text": play.text}, told)


def _edit(history: History, character: Character, number: int, play: SheetEdited) -> Particulars:
    told = edit_told(play, character.alive)
    return Particulars({}, told=told or None, bookkeeping=not told)


def _rebirth(
    history: History, character: Character, number: int, play: CharacterReborn
) -> Particulars:
    kept = number in history.table.kept
    fields = {
        "text": rebirth_told(history, number, play),
        "choice": play.choice.value,
        "subject": subject_text(history, play),
        "kept": kept,
    }
    return Particulars(fields, told=rebirth_in_a_story(history, number, play, kept))


def _roll(history: History, character: Character, number: int, play: FateTempted) -> Particulars:
    fields = {
        **_dice("dice", play.dice),
        "text": play.action,
        "result": play.result,
        "target": play.target,
        "using": tuple(defining_text(history, play.character, n) for n in play.using),
    }
    return Particulars(fields, told=play.action)


def _death(history: History, character: Character, number: int, play: CharacterDied) -> Particulars:
    fields = {
        **_dice("dice", play.dice),
        **_dice("gm_dice", play.gm_dice),
        "text": play.how,
        "story": play.miss is None,
    }
    return Particulars(fields, told=play.how)


def _challenge(
    history: History, character: Character, number: int, play: ChallengeFaced
) -> Particulars:
    actor = "" if play.character == character.number else character_name(history, play.character)
    fields = {
        **_dice("dice", play.dice),
        "text": play.action,
        "result": play.result,
        "actor": actor,
        "skill": play.skill,
        "no_gear": play.no_gear,
        "helpers": tuple(character_name(history, n) for n in play.helpers),
        "cost": cost_of(play),
    }
    told = f"Helped {actor}: {capitalised(play.action)}" if actor else play.action
    return Particulars(fields, told)


def _dice(side: str, dice: Dice) -> dict[str, Any]:
    source = dice.source.value if dice.count else None
    return {side: dice.faces, f"{side}_source": source, f"{side}_count": dice.count}


# A kind that is not here is told in its own sentence.
PARTICULARS: dict[type, Callable[[History, Character, int, Any], Particulars]] = {
    CharacterJoined: _joining,
    NoteWritten: _note,
    SheetEdited: _edit,
    FateTempted: _roll,
    CharacterDied: _death,
    CharacterReborn: _rebirth,
    DefiningMomentBrought: _bookkeeping,
    MomentBrought: _bookkeeping,
    ChallengeFaced: _challenge,
    OpportunityTaken: _opportunity,
    PartyRested: _rest,
    TokensRecovered: _recovery,
}
