"""Defining Moments: tempting fate, and the moments that it leaves."""

from ledger.model.dice import SIDES, Dice
from ledger.model.kinds import CharacterKind, ThrowKind
from ledger.model.mismatch import Concerning, Condition, Mismatch, MismatchKind, broken
from ledger.model.outcomes import RollOutcome
from ledger.model.state import Character, Moment, Table
from ledger.model.text import dice_count, series
from ledger.play.acting import miscount, unable, wrong_source
from ledger.play.moments.events import FateTempted, MomentNoted

SUCCESS, MIXED, MISS = RollOutcome.SUCCESS, RollOutcome.MIXED, RollOutcome.MISS


def judge_roll(dice: Dice, target: int) -> RollOutcome:
    """Only the highest die counts, and the highest of no dice is 0."""
    if dice.highest > target:
        return SUCCESS
    if dice.highest == target:
        return MIXED
    return MISS


def notes_a_moment(outcome: str | None) -> bool:
    return outcome != MIXED


def pool_of(character: Character, using: tuple[int, ...]) -> int:
    """Every die of every Defining Moment drawn on."""
    pool = 0
    for number in using:
        if number in character.defining:
            pool += character.defining[number].dice
    return pool


def dice_due(table: Table, character: Character, using: tuple[int, ...]) -> int:
    return pool_of(character, using) or (1 if table.rules.empty_pool == "one-die" else 0)


def outside_the_game(character: Character) -> Mismatch:
    cause = f"{character.name} does not play Defining Moments, and so cannot roll or die."
    step = "They need a first Defining Moment."
    gist = "played without any Defining Moment"
    return Mismatch(
        MismatchKind.SHEET, character.number, cause, step, gist, Condition.NO_DEFINING_MOMENT
    )


def allows_target(table: Table, target: int) -> bool:
    lowest, highest = table.rules.targets
    return lowest <= target <= highest


def check_roll(table: Table, character: Character, roll: FateTempted) -> list[Mismatch]:
    found = unable(character)
    if not character.defining:
        found.append(outside_the_game(character))
    if not allows_target(table, roll.target):
        found.append(wrong_target(table, character.number, roll.target))
    if len(roll.using) > 1 and len(set(roll.using)) < len(roll.using):
        found.append(broken("A Defining Moment is drawn on twice.", "Name each one once."))
    for number in roll.using:
        if number not in character.defining:
            found.append(_gone(character, number))
    due = dice_due(table, character, roll.using)
    if roll.dice.count != due:
        found.append(_wrong_count(character, roll, due))
    return found + wrong_source(table, character, roll.dice)


def tempt_fate(table: Table, character: Character, number: int, roll: FateTempted) -> None:
    character.last_roll = number
    character.last_outcome = judge_roll(roll.dice, roll.target)
    character.drawn_on += roll.using


def check_moment(table: Table, character: Character, moment: MomentNoted) -> list[Mismatch]:
    if (
        moment.roll == character.last_roll
        and notes_a_moment(character.last_outcome)
        and moment.roll not in character.moments
    ):
        return []
    cause = f"@{moment.roll} leaves no moment to note here."
    return [broken(cause, "A success or a miss notes one moment, right after its roll.")]


def note_moment(table: Table, character: Character, number: int, moment: MomentNoted) -> None:
    character.moments[moment.roll] = Moment(moment.text, character.last_outcome or MISS)


def wrong_target(table: Table, character: int | None, target: int) -> Mismatch:
    lowest, highest = table.rules.targets
    cause = f"The target is {target}, but targets run from {lowest} to {highest}."
    if not 1 <= target <= SIDES:
        return broken(cause, "Set a target in that range.")
    step = "Set one in that range, or widen it by house rule."
    gist = f"a target outside the house range of {lowest} to {highest}"
    return Mismatch(MismatchKind.TARGET, character, cause, step, gist, str(target))


def _gone(character: Character, number: int) -> Mismatch:
    cause = f"{character.name} has no Defining Moment @{number} at that point."
    gist = f"drew on the Defining Moment @{number}, which is gone"
    step = "Draw on one that is on the sheet."
    return Mismatch(MismatchKind.DEFINING, character.number, cause, step, gist, Concerning(number))


def _wrong_count(character: Character, roll: FateTempted, due: int) -> Mismatch:
    texts = [f'"{character.defining[n].text}"' for n in roll.using if n in character.defining]
    where = f"in {series(texts)}" if texts else "when unaided"
    steps = [f"Enter {dice_count(due)}" if due else "Leave the dice out"]
    if roll.dice.count > due and character.dice > due:
        steps.append("draw on another Defining Moment")
    step = f"{', or '.join(steps)}."
    reason = f"{character.name} has {dice_count(due)} {where}"
    return miscount(MismatchKind.DICE, character, roll.dice, due, reason, step)


KINDS = (
    ThrowKind(
        FateTempted,
        check_roll,
        tempt_fate,
        outcome=lambda roll: judge_roll(roll.dice, roll.target),
        due=lambda table, character, roll: (dice_due(table, character, roll.using),),
    ),
    CharacterKind(MomentNoted, check_moment, note_moment, follows_from=notes_a_moment),
)
