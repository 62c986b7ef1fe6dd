"""D6 Tokens: challenges and opportunities."""

from collections.abc import Sequence

from ledger.model.dice import SIDES, Dice
from ledger.model.kinds import CharacterKind, ThrowKind
from ledger.model.mismatch import (
    AbsentHelper,
    Mismatch,
    MismatchKind,
    MissingSkill,
    Shortfall,
    TooMany,
    broken,
)
from ledger.model.outcomes import Benefit, ChallengeOutcome
from ledger.model.state import Character, Table
from ledger.model.text import comparable, count, dice_count, series
from ledger.play.acting import miscount, unable, wrong_source
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken
from ledger.play.tokens.rules.purse import gain, no_purse

BEST_FOR_OPPORTUNITY = 2


def judge_challenge(dice: Dice) -> ChallengeOutcome:
    """The character always succeeds. The dice say what comes with it."""
    if dice.highest == SIDES:
        return ChallengeOutcome.MISHAP
    if dice.highest <= BEST_FOR_OPPORTUNITY:
        return ChallengeOutcome.OPPORTUNITY
    return ChallengeOutcome.CLEAN


def gives_opportunity(outcome: str) -> bool:
    return outcome == ChallengeOutcome.OPPORTUNITY


def cost(skilled: bool, no_gear: bool) -> int:
    """Two tokens: one fewer with a skill, one more without the gear."""
    tokens = 2
    if skilled:
        tokens -= 1
    if no_gear:
        tokens += 1
    return tokens


def cost_of(challenge: ChallengeFaced) -> int:
    return cost(bool(challenge.skill), challenge.no_gear)


def own_share(due: int, helpers: Sequence[int]) -> int:
    """Each helper pays one token in the character's place."""
    return max(due - len(helpers), 0)


def could_help(table: Table, character: Character) -> list[Character]:
    return [f for f in table.party if f is not character and f.alive and f.tokens]


def has_skill(character: Character, skill: str) -> bool:
    return skill in character.skills or comparable(skill) in map(comparable, character.skills)


def check_challenge(table: Table, character: Character, faced: ChallengeFaced) -> list[Mismatch]:
    found = unable(character)
    due = cost_of(faced)
    if character.tokens is None:
        found.append(no_purse(character))
    if faced.skill and not has_skill(character, faced.skill):
        cause = f'{character.name} has no skill "{faced.skill}" at that point.'
        gist = f'used the skill "{faced.skill}", which is gone'
        step = "Use a skill that is on the sheet, or none."
        found.append(
            Mismatch(
                MismatchKind.SKILL,
                character.number,
                cause,
                step,
                gist,
                MissingSkill(comparable(faced.skill)),
            )
        )
    found += check_payment(table, character, due, faced.helpers)
    if not faced.dice.count:
        found.append(broken("A challenge has no dice.", f"Enter {dice_count(due)}."))
    elif faced.dice.count != due:
        reason = f"This challenge costs {count(due, 'token')} and so has {dice_count(due)}"
        step = f"Enter {dice_count(due)}, or check the skill and the gear."
        found.append(miscount(MismatchKind.DICE, character, faced.dice, due, reason, step))
    return found + wrong_source(table, character, faced.dice)


def check_payment(
    table: Table, character: Character, due: int, helpers: Sequence[int]
) -> list[Mismatch]:
    """Can the character and these helpers pay so many tokens between them?"""
    found = _check_helpers(table, character, due, helpers) if helpers else []
    if character.tokens is not None and character.tokens < own_share(due, helpers):
        found.append(_too_few_tokens(table, character, due, helpers))
    return found


def face_challenge(table: Table, character: Character, number: int, faced: ChallengeFaced) -> None:
    _pay(character, own_share(cost_of(faced), faced.helpers))
    for helper in faced.helpers:
        if helper in table.characters:
            _pay(table.characters[helper], 1)
    if gives_opportunity(judge_challenge(faced.dice)):
        character.opportunities[number] = faced.action


def check_opportunity(
    table: Table, character: Character, taken: OpportunityTaken
) -> list[Mismatch]:
    if taken.challenge in character.opportunities:
        return unable(character)
    if taken.challenge not in table.spent:
        cause = f"@{taken.challenge} gave {character.name} no opportunity."
        return [broken(cause, "Take one that is open on the sheet.")]
    cause = (
        f"The opportunity from @{taken.challenge} would be taken twice: "
        f"it is also taken at @{table.spent[taken.challenge]}."
    )
    return [
        Mismatch(MismatchKind.TWICE, character.number, cause, "Undo the other one, or correct it.")
    ]


def take_opportunity(
    table: Table, character: Character, number: int, taken: OpportunityTaken
) -> None:
    del character.opportunities[taken.challenge]
    table.spent[taken.challenge] = number
    if taken.benefit is Benefit.TOKEN:
        gain(table, character, 1)


def _pay(character: Character, tokens: int) -> None:
    if character.tokens:
        character.tokens = max(character.tokens - tokens, 0)


def _check_helpers(
    table: Table, character: Character, due: int, helpers: Sequence[int]
) -> list[Mismatch]:
    if character.number in helpers:
        return [broken(f"{character.name} cannot be their own helper.", _friends(table, character))]
    if len(set(helpers)) < len(helpers):
        cause = "A helper is named twice, but each friend pays only 1 token."
        return [broken(cause, _friends(table, character))]
    found = []
    if len(helpers) > due:
        cause = f"{len(helpers)} helpers are named, but it costs only {count(due, 'token')}."
        step = f"Name at most {count(due, 'helper')}."
        gist = "had more helpers than tokens to pay"
        detail = TooMany(len(helpers), due)
        found.append(Mismatch(MismatchKind.HELPER, character.number, cause, step, gist, detail))
    for number in helpers:
        helper = table.characters.get(number)
        if helper is None:
            cause = f"The helper @{number} has not joined at that point."
            gist = f"was helped by @{number}, who is gone"
            step = _friends(table, character)
            found.append(
                Mismatch(
                    MismatchKind.HELPER, character.number, cause, step, gist, AbsentHelper(number)
                )
            )
            continue
        for mismatch in unable(helper):
            found.append(
                mismatch._replace(next_step=f"{mismatch.next_step} {_friends(table, character)}")
            )
        if not helper.tokens:
            cause = f"{helper.name} has no token to help with."
            step = _friends(table, character)
            found.append(
                Mismatch(MismatchKind.TOKENS, number, cause, step, _SHORT, Shortfall(due=1, held=0))
            )
    return found


_SHORT = "paid tokens that were not in the purse"


def _friends(table: Table, character: Character) -> str:
    names = [friend.name for friend in could_help(table, character)]
    return f"{series(names, 'or')} could help." if names else "Nobody else can help."


def _too_few_tokens(
    table: Table, character: Character, due: int, helpers: Sequence[int]
) -> Mismatch:
    held, share = character.tokens or 0, own_share(due, helpers)
    cause = f"{character.name} must pay {count(share, 'token')}, but has {held}."
    free = [f.name for f in could_help(table, character) if f.number not in helpers]
    needed = count(share - held, "more helper" if helpers else "helper")
    who = f"{series(free, 'or')} could help" if free else "nobody else can help"
    step = f"It would take {needed}: {who}. Or get tokens back first."
    return Mismatch(
        MismatchKind.TOKENS, character.number, cause, step, _SHORT, Shortfall(share, held)
    )


KINDS = (
    ThrowKind(
        ChallengeFaced,
        check_challenge,
        face_challenge,
        outcome=lambda faced: judge_challenge(faced.dice),
        due=lambda table, character, faced: (cost_of(faced),),
    ),
    CharacterKind(
        OpportunityTaken, check_opportunity, take_opportunity, follows_from=gives_opportunity
    ),
)
