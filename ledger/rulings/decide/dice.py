"""The dice of a corrected throw: given, rolled again, or as they were."""

from ledger.deciding.past import Past
from ledger.deciding.recorder import Recorder
from ledger.model.dice import Dice, DiceSource, as_thrown
from ledger.model.errors import Refusal
from ledger.model.events import Throw
from ledger.model.facts import with_facts
from ledger.play.kinds import due_for
from ledger.rulings.commands import Correct


def amend_dice(
    past: Past, before: Throw, play: Throw, command: Correct, recorder: Recorder
) -> Throw:
    due, was_due = _due(past, play), _due(past, before)
    given: dict[str, Dice | None] = {side: getattr(command, side) for side in due}
    if command.reroll and all(given.values()):
        raise nothing_to_roll()
    sides = play.sides
    for side, dice in given.items():
        if dice is None and command.reroll:
            sides[side] = recorder.roll(due[side], side)
            continue
        if dice is None and sides[side].source is DiceSource.HIGHEST and due[side] != was_due[side]:
            dice = sides[side]  # Nobody counted these dice, so their number follows the sheet.
        if dice is not None:
            sides[side] = _restored(past, due, side, dice) or as_thrown(dice, due[side])
    return with_facts(play, **sides)


def nothing_to_roll() -> Refusal:
    step = "Only a roll, death or challenge whose dice are not also given is rolled again."
    return Refusal("There are no dice left to roll again.", step)


def _due(past: Past, play: Throw) -> dict[str, int]:
    character = past.table.characters.get(play.character)
    if character is None:
        return {}
    return dict(zip(play.sides, due_for(past.table, character, play), strict=True))


def _restored(past: Past, due: dict[str, int], side: str, given: Dice) -> Dice | None:
    """Dice that the play has had before come back as they were, their source and proof included."""
    for version in reversed(past.earlier(Throw)):
        dice = version.sides[side]
        if sorted(dice.faces) != sorted(given.faces):
            continue
        if DiceSource.HIGHEST not in (dice.source, given.source):
            return dice
        if dice.source is given.source and _due(past, version) == due:
            return dice
    return None
