"""Defining Moments: roll, die and rebirth."""

from collections.abc import Mapping

from attrs import evolve

from ledger.deciding.recorder import Decider, Recorder
from ledger.model.commands import Name, Remedy
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.model.names import pick
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.state import Character
from ledger.model.text import comparable, dice_count, required, tidy
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Die, Pass, Promote, Rebirth, RebirthChoice, Roll, Using
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted, MomentNoted
from ledger.play.moments.rules.death import death_dice, killing_miss, real_dice_advice
from ledger.play.moments.rules.fate import dice_due, notes_a_moment, outside_the_game
from ledger.play.moments.rules.rebirth import a_death_that, rebirth_options
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Correct


def roll(recorder: Recorder, command: Roll) -> None:
    character = _playing(recorder, command.character)
    action = required(command.action, "action")
    wording = action if command.moment is None else required(command.moment, "moment")
    if command.target is None:
        lowest, highest = recorder.table.rules.targets
        raise ChoiceNeeded(
            "The roll needs a target.",
            f"Targets run from {lowest} (a small matter) to {highest} (a weighty one).",
            [Remedy("Set the target", command, "target")],
            "target",
        )
    named = by_default(character, command) if command.using is None else command.using
    using = drawn_on(character, named)
    dice = recorder.throw(
        character, command.dice, dice_due(recorder.table, character, using), "dice"
    )
    number = recorder.record(
        FateTempted(
            character=character.number,
            action=action,
            target=command.target,
            dice=dice,
            using=using,
            result=tidy(command.result, "result"),
            as_played=command.as_played,
        )
    )
    if notes_a_moment(character.last_outcome):
        recorder.record(MomentNoted(character.number, number, wording))


def die(recorder: Recorder, command: Die) -> None:
    character = _playing(recorder, command.character)
    by_story = Remedy("Make it a death by story", evolve(command, story=True))
    miss = None if command.story else fatal_miss(character, by_story)
    due, gm_due = death_dice(character)
    if command.choice and ((due and not command.dice) or (gm_due and not command.gm_dice)):
        if recorder.envelope.after is not None:
            raise Refusal(
                "A late death with its rebirth needs real dice.", real_dice_advice(recorder.table)
            )
        raise Refusal(
            "The rebirth cannot be chosen before the dice are known.",
            "Enter both sides' dice, or choose it after the death.",
            [Remedy("Die first", evolve(command, choice=None))],
        )
    how = required(command.how, "cause of death")
    dice = recorder.throw(character, command.dice, due, "dice")
    gm_dice = recorder.throw(character, command.gm_dice, gm_due, "gm_dice")
    recorder.record(CharacterDied(character.number, how, dice, gm_dice, miss, command.as_played))
    if command.choice:
        rebirth(recorder, Rebirth(character.number, command.choice))


def rebirth(recorder: Recorder, command: Rebirth) -> None:
    character = find_character(recorder.table, command.character)
    death, choice = character.death, command.choice
    if death is None:
        raise Refusal(
            f"{character.name} is alive.", "A rebirth follows a death: record that first."
        )
    if choice is None:
        options = rebirth_options(recorder.table, character)
        if len(options) > 1:
            cause = (
                f"{character.name}'s death {a_death_that(death.outcome)}, which leaves a choice."
            )
            raise ChoiceNeeded(cause, "Choose a rebirth.", choosing(command, options), "choice")
        kind, subject = options[0].choice, options[0].subject
    else:
        kind, subject = choice.KIND, subject_of(character, choice)
    text = tidy(choice.text, "Defining Moment") if isinstance(choice, Promote) else ""
    recorder.record(
        CharacterReborn(character.number, death.number, kind, subject, text, command.as_played)
    )


def drawn_on(
    character: Character, using: Using, gone: Mapping[int, str] | None = None
) -> tuple[int, ...]:
    if using == "all":
        return tuple(character.defining)
    return tuple(sorted({_held(character, name, gathered=False, gone=gone) for name in using}))


def subject_of(
    character: Character, choice: RebirthChoice, gone: Mapping[int, str] | None = None
) -> int | None:
    if isinstance(choice, Pass):
        return None
    promoting = isinstance(choice, Promote)
    if promoting and character.moments and comparable(str(choice.subject)) == "last":
        return next(reversed(character.moments))
    return _held(character, choice.subject, promoting, gone)


def fatal_miss(character: Character, *remedies: Remedy) -> int:
    miss = killing_miss(character)
    if miss is not None:
        return miss
    if character.last_roll is None:
        cause = f"{character.name} has not rolled in this life, and only a miss can kill."
    else:
        outcome = OUTCOME_WORDS[str(character.last_outcome)].one
        cause = (
            f"{character.name}'s latest roll (@{character.last_roll}) was {outcome}, "
            "and only a miss can kill."
        )
    raise Refusal(cause, "Record the miss first, unless it is a death by story.", remedies)


def _held(character: Character, name: Name, gathered: bool, gone: Mapping[int, str] | None) -> int:
    held = character.moments if gathered else character.defining
    if name in held:  # A long career has thousands, which need not be listed to find a number.
        return int(name)
    texts = {**(gone or {}), **{number: each.text for number, each in held.items()}}
    what = "gathered moment" if gathered else "Defining Moment"
    return pick(name, texts, f"{what} of {character.name}")


def _playing(recorder: Recorder, name: Name) -> Character:
    character = recorder.actor(name)
    if not character.defining:
        recorder.refuse([outside_the_game(character)])
    return character


def by_default(character: Character, command: Roll | Correct) -> Using:
    """What a roll draws on if it does not say: the only Defining Moment."""
    if len(character.defining) <= 1:
        return "all"
    remedies = [
        Remedy(f'"{text}" (@{number}, {dice_count(dice)})', evolve(command, using=number))
        for number, (text, dice) in character.defining.items()
    ]
    remedies.append(Remedy("All of them", evolve(command, using="all")))
    remedies.append(Remedy("None of them", evolve(command, using=())))
    cause = f"{character.name} has {len(character.defining)} Defining Moments. Which apply?"
    raise ChoiceNeeded(cause, "Name one or more, all or none.", remedies, "using")


DECIDERS = (
    Decider(Roll, roll),
    Decider(Die, die),
    Decider(Rebirth, rebirth),
)
