"""The rows of D6 Tokens."""

from collections.abc import Iterator

from cli.spreadsheet import values
from cli.spreadsheet.kinds.kind import (
    KEEPS_A_MISCOUNT,
    NO_DICE,
    Cells,
    ExportPoint,
    RowKind,
    SheetPart,
    character_in,
    find_characters,
    find_each,
    needed,
)
from ledger.model.names import pick_word
from ledger.model.outcomes import Benefit, ChallengeOutcome
from ledger.model.state import Table
from ledger.model.text import comparable, series
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)
from ledger.play.tokens.rules.challenge import judge_challenge


def _read_challenge(table: Table, cells: Cells) -> Challenge:
    character = character_in(table, cells)

    def find_skill(typed: str) -> str:
        return pick_word(typed, character.skills, f"skill of {character.name}")

    return Challenge(
        character.number,
        skills=find_each("Using", _unless_none(cells.get("Using", "")), find_skill),
        helpers=find_characters(table, "Helpers", _unless_none(cells.get("Helpers", ""))),
        action=needed(cells, "What"),
        no_gear=cells.get("No gear", False),
        dice=needed(cells, "Dice"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )


def _unless_none(cell: str) -> str:
    return "" if comparable(cell) == "none" else cell


def _write_challenge(point: ExportPoint, challenge: ChallengeFaced) -> Iterator[Cells]:
    yield {
        "What": challenge.action,
        "Using": values.as_list_cell([challenge.skill] if challenge.skill else []),
        "No gear": values.as_yes_cell(challenge.no_gear),
        "Helpers": point.names(challenge.helpers),
        "Dice": values.as_dice_cell(challenge.dice),
        "Tokens": point.table.characters[challenge.character].tokens,
        "Notes": challenge.result,
    }


def _judge_challenge(cells: Cells) -> ChallengeOutcome | None:
    dice = cells.get("Dice", NO_DICE)
    return judge_challenge(dice) if dice.count else None


CHALLENGE = RowKind(
    name="challenge",
    columns={
        "Character": "who faces it",
        "What": "the action",
        "Using": "the skill",
        "No gear": "yes",
        "Helpers": "who helped",
        "Dice": "the dice",
        "Choice": "the opportunity, if taken at once",
        "As played": KEEPS_A_MISCOUNT,
    },
    event=ChallengeFaced,
    read=_read_challenge,
    write=_write_challenge,
    judge=_judge_challenge,
    depends_on=SheetPart.PURSE,
    spoils=SheetPart.PURSE,
)


def _read_opportunity(table: Table, cells: Cells) -> TakeOpportunity:
    character = character_in(table, cells)
    return TakeOpportunity(character.number, needed(cells, "Choice"), cells.get("What", ""))


def _write_opportunity(point: ExportPoint, taken: OpportunityTaken) -> Iterator[Cells]:
    if point.table.characters[taken.character].tokens is not None:
        yield {"Choice": taken.benefit.value, "What": taken.text}


OPPORTUNITY = RowKind(
    name="opportunity",
    columns={
        "Character": "who takes it",
        "Choice": series(Benefit, "or"),
        "What": "what came of it",
    },
    event=OpportunityTaken,
    read=_read_opportunity,
    write=_write_opportunity,
    blames="Choice",
    depends_on=SheetPart.PURSE,
    spoils=SheetPart.PURSE,
)


def _read_rest(table: Table, cells: Cells) -> Rest:
    who, text = needed(cells, "Character"), cells.get("What", "")
    if comparable(who) in ("all", "everyone") and comparable(who) not in table.names:
        return Rest(everyone=True, text=text)
    return Rest(find_characters(table, "Character", who), text=text)


def _write_rest(point: ExportPoint, rest: PartyRested) -> Iterator[Cells]:
    yield {"Character": point.names(rest.characters), "What": rest.text}


REST = RowKind(
    name="rest",
    columns={"Character": "who rests, or all", "What": "a description"},
    event=PartyRested,
    read=_read_rest,
    write=_write_rest,
    depends_on=SheetPart.OTHER,
    spoils=SheetPart.PURSE,
    of_several=True,
    only_moves_tokens=True,
)


def _read_trigger(table: Table, cells: Cells) -> SetTrigger:
    return SetTrigger(cells.get("What", ""), needed(cells, "Tokens"), cells.get("Archetype", ""))


def _write_trigger(point: ExportPoint, trigger: TriggerSet) -> Iterator[Cells]:
    yield {"What": trigger.name, "Tokens": trigger.tokens, "Archetype": trigger.archetype}


TRIGGER = RowKind(
    name="trigger",
    columns={"What": "its name", "Tokens": "how many it gives", "Archetype": "whom it is for"},
    event=TriggerSet,
    read=_read_trigger,
    write=_write_trigger,
    spoils_everyone=True,
)


def _read_recovery(table: Table, cells: Cells) -> Recover:
    characters = find_characters(table, "Character", needed(cells, "Character"))
    return Recover(characters, needed(cells, "What"))


def _write_recovery(point: ExportPoint, recovery: TokensRecovered) -> Iterator[Cells]:
    trigger = point.table.triggers.get(recovery.trigger)
    yield {"Character": point.names(recovery.characters), "What": trigger.name if trigger else None}


RECOVER = RowKind(
    name="recover",
    columns={"Character": "who recovers", "What": "the trigger"},
    event=TokensRecovered,
    read=_read_recovery,
    write=_write_recovery,
    depends_on=SheetPart.OTHER,
    spoils=SheetPart.PURSE,
    of_several=True,
    only_moves_tokens=True,
)

KINDS = (CHALLENGE, OPPORTUNITY, REST, TRIGGER, RECOVER)
