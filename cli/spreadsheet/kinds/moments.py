"""The rows of Defining Moments."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cli.spreadsheet import values
from cli.spreadsheet.kinds.kind import (
    KEEPS_A_MISCOUNT,
    NO_DICE,
    Cells,
    ExportPoint,
    RowKind,
    SheetPart,
    character_in,
    find_each,
    in_column,
    needed,
)
from ledger.model.commands import Name
from ledger.model.mismatch import MismatchKind
from ledger.model.names import pick_word
from ledger.model.outcomes import Choice, DeathOutcome, RollOutcome
from ledger.model.state import Character, DefiningMoment, Moment, Table
from ledger.model.text import comparable, series
from ledger.play.moments.commands import Die, Rebirth, RebirthChoice, Roll, rebirth_choice
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.moments.rules.death import judge_death
from ledger.play.moments.rules.fate import judge_roll
from ledger.replay.lookup import moment_of, moment_text


def _texts(held: Mapping[int, DefiningMoment | Moment]) -> dict[int, str]:
    return {number: each.text for number, each in held.items()}


def _read_roll(table: Table, cells: Cells) -> Roll:
    character = character_in(table, cells)
    return Roll(
        character.number,
        using=_read_using(character, cells.get("Using", "")),
        action=needed(cells, "What"),
        target=needed(cells, "Target"),
        dice=cells.get("Dice", NO_DICE),
        moment=cells.get("Moment"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )


def _read_using(character: Character, cell: str) -> Sequence[Name] | None:
    if not cell:
        return None
    if comparable(cell) == "all":
        return "all"
    if comparable(cell) in ("none", "unaided"):
        return ()
    texts, what = _texts(character.defining), f"Defining Moment of {character.name}"
    # A refusal offers these words, but a Defining Moment that has them in it comes first.
    if not any(comparable(cell) in comparable(text) for text in texts.values()):
        if comparable(cell) == "all of them":
            return "all"
        if comparable(cell) == "none of them":
            return ()
    return find_each("Using", cell, lambda item: values.named(item, texts, what))


def _write_roll(point: ExportPoint, roll: FateTempted) -> Iterator[Cells]:
    texts = _texts(point.table.characters[roll.character].defining)
    using = [values.as_name_cell(each, texts) for each in roll.using if each in texts]
    has_moment = moment_of(point.history, point.number)
    moment = moment_text(point.history, point.number) if has_moment else None
    yield {
        "What": roll.action,
        "Using": values.as_list_cell(using) or "none",
        "Target": roll.target,
        "Dice": values.as_dice_cell(roll.dice),
        "Moment": None if moment == roll.action else moment,
        "Notes": roll.result,
    }


def _judge_roll(cells: Cells) -> RollOutcome | None:
    if "Target" not in cells:
        return None
    return judge_roll(cells.get("Dice", NO_DICE), cells["Target"])


ROLL = RowKind(
    name="roll",
    columns={
        "Character": "who rolls",
        "What": "the action",
        "Using": "Defining Moments, all, none, or blank for the only one",
        "Target": "the target",
        "Dice": "the dice",
        "Moment": "the moment's wording, if not the action",
        "As played": KEEPS_A_MISCOUNT,
    },
    event=FateTempted,
    read=_read_roll,
    write=_write_roll,
    judge=_judge_roll,
    depends_on=SheetPart.OTHER,
    spoils=SheetPart.LATEST_ROLL,
)


def _read_death(table: Table, cells: Cells) -> Die:
    return Die(
        character_in(table, cells).number,
        how=needed(cells, "What"),
        dice=cells.get("Dice", NO_DICE),
        gm_dice=cells.get("GM dice", NO_DICE),
        story=cells.get("Story", False),
        as_played=cells.get("As played", False),
    )


def _write_death(point: ExportPoint, death: CharacterDied) -> Iterator[Cells]:
    yield death_row(death, by_story=not death.miss or point.has_mismatch(MismatchKind.MISS))


def death_row(death: CharacterDied, by_story: bool) -> Cells:
    return {
        "Kind": DEATH.name,
        "What": death.how,
        "Dice": values.as_dice_cell(death.dice),
        "GM dice": values.as_dice_cell(death.gm_dice),
        "Story": values.as_yes_cell(by_story),
    }


def _judge_death(cells: Cells) -> DeathOutcome:
    return judge_death(cells.get("Dice", NO_DICE), cells.get("GM dice", NO_DICE))


DEATH: RowKind[CharacterDied] = RowKind(
    name="death",
    other_names=("die", "dies"),
    columns={
        "Character": "who dies",
        "What": "how",
        "Dice": "the player's dice",
        "GM dice": "the GM's",
        "Story": "yes for a death by story",
        "As played": KEEPS_A_MISCOUNT,
    },
    event=CharacterDied,
    read=_read_death,
    write=_write_death,
    judge=_judge_death,
    depends_on=SheetPart.LATEST_ROLL,
)


def _read_rebirth(table: Table, cells: Cells) -> Rebirth:
    character = character_in(table, cells)
    choice = _read_choice(character, cells) if "Choice" in cells or "What" in cells else None
    return Rebirth(character.number, choice, as_played=cells.get("As played", False))


def _read_choice(character: Character, cells: Cells) -> RebirthChoice:
    typed = comparable(needed(cells, "Choice")).replace("_", "-").replace(" ", "-")
    choice = Choice(in_column("Choice", pick_word, typed, tuple(Choice), "choice"))
    subject = None if choice is Choice.PASS else needed(cells, "What")
    if subject and character.death and comparable(subject) != "last":
        if choice is Choice.PROMOTE:
            texts, what = _texts(character.moments), "gathered moment"
        else:
            texts, what = _texts(character.defining), "Defining Moment"
        subject = in_column("What", values.named, subject, texts, what)
    return rebirth_choice(choice, subject, cells.get("Moment", ""))


def _as_choice_cell(choice: Choice) -> str:
    return choice.replace("-", " ")


def _write_rebirth(point: ExportPoint, rebirth: CharacterReborn) -> Iterator[Cells]:
    if rebirth.subject is None or point.has_mismatch(MismatchKind.CHOICE):
        yield {"Choice": _as_choice_cell(Choice.PASS)}
        return
    if rebirth.choice == Choice.PROMOTE:
        texts = _texts(point.earlier[rebirth.character].moments)
    else:
        texts = _texts(point.table.characters[rebirth.character].defining)
    yield {
        "Choice": _as_choice_cell(rebirth.choice),
        "What": values.as_name_cell(rebirth.subject, texts),
        "Moment": rebirth.text,
    }


REBIRTH = RowKind(
    name="rebirth",
    other_names=("reborn",),
    columns={
        "Character": "who is reborn",
        "Choice": series(map(_as_choice_cell, Choice), "or"),
        "What": "the one chosen",
        "Moment": "new wording for a promoted moment",
        "As played": "yes to keep a choice that moves no die",
    },
    event=CharacterReborn,
    read=_read_rebirth,
    write=_write_rebirth,
    depends_on=SheetPart.LATEST_ROLL,
)

# The only row that is a ruling. The importer reads it, and loose_ends.py writes it.
KEEP: RowKind[Any] = RowKind(
    name="keep",
    columns={"Character": "whose death above is undone with its miss, while the rebirth is kept"},
)

KINDS = (ROLL, DEATH, REBIRTH, KEEP)
