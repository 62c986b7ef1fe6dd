"""The dice of a corrected throw: given, rolled again, or as they were."""

from ledger.deciding.past import Past
from ledger.model.dice import Dice, DiceSource, Roller, throw
from ledger.model.errors import Refusal
from ledger.play.throws import dice_of, due_for, with_dice
from ledger.play.unions import Throw
from ledger.rulings.commands import Correct


def amend_dice(past: Past, before: Throw, play: Throw, command: Correct, roller: Roller) -> Throw:
    due, was_due = (_due(past, each) for each in (play, before))
    given = (command.dice, command.gm_dice)[: len(due)]
    if command.reroll and all(given):
        raise nothing_to_roll()
    sides = list(dice_of(play))
    for side, dice in enumerate(given):
        if dice is None and command.reroll:
            sides[side] = throw(None, due[side], roller)
            continue
        if dice is None and sides[side].source is DiceSource.HIGHEST and due[side] != was_due[side]:
            dice = sides[side]  # Nobody counted these dice, so their number follows the sheet.
        if dice is not None:
            sides[side] = _restored(past, due, side, dice) or throw(dice, due[side], roller)
    return with_dice(play, *sides)


def _due(past: Past, throw: Throw) -> tuple[int, ...]:
    character = past.table.characters.get(throw.character)
    return due_for(past.table, character, throw) if character else ()


def _restored(past: Past, due: tuple[int, ...], side: int, given: Dice) -> Dice | None:
    """Dice that the play has had before come back as they were, their source included."""
    for version in (each for each in reversed(past.versions) if isinstance(each, Throw)):
        dice = dice_of(version)[side]
        if sorted(dice.faces) != sorted(given.faces):
            continue
        if DiceSource.HIGHEST not in (dice.source, given.source):
            return dice
        if dice.source is given.source and _due(past, version) == due:
            return dice
    return None


def nothing_to_roll() -> Refusal:
    step = "Only a roll, death or challenge whose dice are not also given is rolled again."
    return Refusal("There are no dice left to roll again.", step)
