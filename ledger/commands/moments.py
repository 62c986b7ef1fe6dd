"""Defining Moments: roll, die and rebirth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.commands.turn import Turn, find_actor, find_character
from ledger.dice import Dice
from ledger.errors import ChoiceNeeded, Option, Refusal
from ledger.events.moments import CharacterDied, CharacterReborn, Choice, FateTempted, MomentNoted
from ledger.names import pick
from ledger.rules.death import death_dice, killing_miss
from ledger.rules.fate import dice_due, notes_a_moment, outside_the_game
from ledger.rules.rebirth import (
    Rebirth,
    choices_as_flags,
    choose_from,
    possible_rebirths,
    subject_text,
    suggested_loss,
)
from ledger.state import Character, Table
from ledger.text import dice_count, fold, required, series, tidy


class Drawing(NamedTuple):
    """What a roll draws on: the named Defining Moments, or all. Neither means unaided."""

    names: Sequence[str] = ()
    all: bool = False


class Wish(NamedTuple):
    """A rebirth as it was asked for, with its subject still a name."""

    choice: Choice
    subject: str = ""
    text: str = ""


def roll(
    turn: Turn,
    name: str,
    action: str,
    target: int | None = None,
    drawing: Drawing | None = None,
    dice: Dice | None = None,
    moment: str | None = None,
    result: str = "",
    as_played: bool = False,
) -> None:
    character = _player(turn, name)
    action = required(action, "action")
    wording = action if moment is None else required(moment, "moment")
    if target is None:
        lowest, highest = turn.table.rules.targets
        raise ChoiceNeeded(
            "The roll needs a target.",
            f"Give --target, from {lowest} (a small matter) to {highest} (a weighty one).",
            "target",
        )
    using = drawn_on(character, drawing or _only_defining_moment(character))
    dice = turn.throw(character, dice, dice_due(turn.table, character, using), "dice")
    result = tidy(result, "result")
    tempted = FateTempted(character.number, action, target, dice, using, result, as_played)
    record_roll(turn, tempted, wording)


def record_roll(turn: Turn, tempted: FateTempted, wording: str) -> None:
    """A roll, and the moment that it leaves."""
    number = turn.record(tempted)
    if notes_a_moment(turn.table.characters[tempted.character].last_outcome):
        turn.record(MomentNoted(tempted.character, number, wording))


def die(
    turn: Turn,
    name: str,
    how: str,
    dice: Dice | None = None,
    gm_dice: Dice | None = None,
    story: bool = False,
    wish: Wish | None = None,
    as_played: bool = False,
) -> None:
    character = _player(turn, name)
    miss = None if story else fatal_miss(character)
    due, gm_due = death_dice(character)
    if wish and ((due and dice is None) or (gm_due and gm_dice is None)):
        raise Refusal(
            "The rebirth cannot be chosen before the dice are known.",
            "Enter both --dice and --gm-dice, or die first and then use `moth rebirth`.",
        )
    how = required(how, "cause of death")
    dice = turn.throw(character, dice, due, "dice")
    gm_dice = turn.throw(character, gm_dice, gm_due, "gm_dice")
    turn.record(CharacterDied(character.number, how, dice, gm_dice, miss, as_played))
    if wish:
        rebirth(turn, name, wish)


def rebirth(turn: Turn, name: str, wish: Wish | None = None, as_played: bool = False) -> None:
    character = find_character(turn.table, name)
    if character.death is None:
        raise Refusal(
            f"{character.name} is alive.", "A rebirth follows a death: record that with `moth die`."
        )
    if wish:
        chosen = wished_for(character, wish)
    else:
        chosen, *others = possible_rebirths(turn.table, character)
        if others:
            raise ChoiceNeeded(
                f"{character.name}'s death is a {character.death.outcome}, which leaves a choice.",
                choose_from(choices_as_flags(turn.table, character)),
                "wish",
                rebirth_options(turn.table, character),
            )
    text = tidy(wish.text, "Defining Moment") if wish else ""
    turn.record(CharacterReborn(character.number, character.death.number, *chosen, text, as_played))


def drawn_on(
    character: Character, drawing: Drawing, gone: Mapping[int, str] | None = None
) -> tuple[int, ...]:
    if drawing.all:
        return tuple(character.defining)
    texts = {**(gone or {}), **{n: defining.text for n, defining in character.defining.items()}}
    what = f"Defining Moment of {character.name}"
    return tuple(sorted({pick(name, texts, what) for name in drawing.names}))


def wished_for(character: Character, wish: Wish, gone: Mapping[int, str] | None = None) -> Rebirth:
    if wish.choice is Choice.PASS:
        return Rebirth(Choice.PASS)
    promoting = wish.choice is Choice.PROMOTE
    if promoting and character.moments and fold(wish.subject) == "last":
        return Rebirth(wish.choice, next(reversed(character.moments)))
    held = character.moments if promoting else character.defining
    texts = {**(gone or {}), **{number: each.text for number, each in held.items()}}
    what = f"{'gathered moment' if promoting else 'Defining Moment'} of {character.name}"
    return Rebirth(wish.choice, pick(wish.subject, texts, what))


def fatal_miss(character: Character) -> int:
    miss = killing_miss(character)
    if miss is not None:
        return miss
    if character.last_roll is None:
        cause = f"{character.name} has not rolled in this life, and only a miss can kill."
    else:
        outcome = "a mixed success" if character.last_outcome == "mixed" else "a success"
        cause = (
            f"{character.name}'s latest roll (@{character.last_roll}) was {outcome}, "
            "and only a miss can kill."
        )
    raise Refusal(cause, "Record the miss first, or add --story for a death by story.")


def rebirth_options(table: Table, character: Character) -> list[Option]:
    possible = possible_rebirths(table, character)
    suggested = suggested_loss(table, character)
    options = [_rebirth_option(character, rebirth, suggested) for rebirth in possible]
    alike = Counter(option.label for option in options)
    return [
        option._replace(label=f"{option.label} (@{rebirth.subject})")
        if alike[option.label] > 1
        else option
        for option, rebirth in zip(options, possible, strict=True)
    ]


def _rebirth_option(character: Character, rebirth: Rebirth, suggested: int | None) -> Option:
    text = subject_text(character, rebirth)
    label = {
        Choice.PROMOTE: f'Make "{text}" a Defining Moment',
        Choice.ADD_TO: f'Add a die to "{text}"',
        Choice.LOSE_FROM: f'Lose a die from "{text}"',
        Choice.PASS: "Pass",
    }[rebirth.choice]
    if suggested and rebirth.subject == suggested:
        label += " (suggested)"
    return Option(label, Wish(rebirth.choice, f"@{rebirth.subject}" if rebirth.subject else ""))


def _player(turn: Turn, name: str) -> Character:
    character = find_actor(turn.table, name)
    if not character.defining:
        raise outside_the_game(character).refusal()
    return character


def _only_defining_moment(character: Character) -> Drawing:
    if len(character.defining) == 1:
        return Drawing(all=True)
    options = [
        Option(f'"{text}" (@{number}, {dice_count(dice)})', f"@{number}")
        for number, (text, dice) in character.defining.items()
    ]
    listed = series((option.label for option in options), "or", most=30)
    raise ChoiceNeeded(
        f"{character.name} has {len(options)} Defining Moments. Which apply?",
        f"Give --all, --unaided, or --using for each of {listed}.",
        "drawing",
        options,
    )
