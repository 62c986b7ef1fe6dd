"""Defining Moments: death."""

from ledger.model.dice import Dice
from ledger.model.kinds import ThrowKind
from ledger.model.mismatch import Concerning, Mismatch, MismatchKind
from ledger.model.outcomes import DeathOutcome, RollOutcome
from ledger.model.state import Character, Death, Table
from ledger.model.text import count, dice_count
from ledger.play.acting import miscount, unable, wrong_source
from ledger.play.moments.events import CharacterDied
from ledger.play.moments.rules.fate import outside_the_game


def judge_death(player: Dice, gm: Dice) -> DeathOutcome:
    """Rolling lower than the GM is what makes a character grow."""
    if player.highest < gm.highest:
        return DeathOutcome.GAIN
    if player.highest == gm.highest:
        return DeathOutcome.TIE
    return DeathOutcome.LOSE


def can_kill(outcome: str | None) -> bool:
    return outcome == RollOutcome.MISS


def killing_miss(character: Character) -> int | None:
    """The latest roll, if it is a miss in this life."""
    return character.last_roll if character.alive and can_kill(character.last_outcome) else None


def can_still_kill(character: Character) -> bool:
    """The table has left behind a miss from an earlier session, though the rules would allow it."""
    return killing_miss(character) not in (None, character.roll_before_session)


def death_dice(character: Character) -> tuple[int, int]:
    """The player throws every die they have, and the GM one for each gathered moment."""
    return character.dice, len(character.moments)


def check_death(table: Table, character: Character, death: CharacterDied) -> list[Mismatch]:
    found = unable(character)
    if not character.defining:
        found.append(outside_the_game(character))
    if death.miss in table.spent:
        other = table.spent[death.miss]
        cause = f"The miss @{death.miss} would kill twice: it also kills at @{other}."
        step = "One miss, one death: undo the other death, or make one a death by story."
        found.insert(0, Mismatch(MismatchKind.TWICE, character.number, cause, step))
    elif death.miss is not None and death.miss != killing_miss(character):
        cause = f"@{death.miss} is not {character.name}'s latest roll and a miss in this life."
        gist = "died of a miss that was not the latest roll"
        step = "Make it a death by story."
        found.append(
            Mismatch(MismatchKind.MISS, character.number, cause, step, gist, Concerning(death.miss))
        )

    due, gm_due = death_dice(character)
    if death.dice.count != due:
        reason = f"{character.name} dies with {dice_count(due)}"
        step = _recount(due, character.name)
        found.append(miscount(MismatchKind.DICE, character, death.dice, due, reason, step))
    if death.gm_dice.count != gm_due:
        reason = f"The GM has {dice_count(gm_due)}, for {count(gm_due, 'gathered moment')}"
        step = _recount(gm_due, "the GM")
        found.append(miscount(MismatchKind.GM_DICE, character, death.gm_dice, gm_due, reason, step))
    return found + (
        wrong_source(table, character, death.dice) or wrong_source(table, character, death.gm_dice)
    )


def die(table: Table, character: Character, number: int, death: CharacterDied) -> None:
    character.death = Death(number, judge_death(death.dice, death.gm_dice))
    character.deaths += 1
    if death.miss is not None:
        table.spent[death.miss] = number


def _recount(due: int, whose: str) -> str:
    return f"Enter {dice_count(due)} for {whose}."


KINDS = (
    ThrowKind(
        CharacterDied,
        check_death,
        die,
        follows_from=can_kill,
        outcome=lambda death: judge_death(death.dice, death.gm_dice),
        due=lambda table, character, death: death_dice(character),
    ),
)


def real_dice_advice(table: Table) -> str:
    """For a late death, whose rebirth has to be entered with it."""
    advice = (
        "A rebirth cannot be chosen before the dice are known. Throw both sides' dice at the "
        "table, and enter them with the rebirth."
    )
    if table.rules.dice == "rolled":
        advice += (
            " By house rule only the product rolls there, so first enter the rule that dice may be "
            "either, at the same place."
        )
    return advice
