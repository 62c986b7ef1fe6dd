"""What a hurried line probably means. A guess is not acted on until a person agrees."""

from collections.abc import Callable

from attrs import evolve

from cli.parsing.words import Word
from cli.shell.registry import shape
from cli.short_lines.deaths import expand_death, with_its_colon
from cli.short_lines.doubts import Doubt, doubts_about
from cli.short_lines.grammar import (
    COMMAND_WORDS,
    TypedCommand,
    assign_words,
    command_of,
    says_all,
    understand,
    whole_party_flags,
)
from cli.short_lines.phrases import (
    A_THROW,
    character_named,
    flag_words,
    is_flag,
    parts_of,
    runs_of,
    starts_a_name,
    take_name,
)
from cli.short_lines.shorthand import SPELLED_OUT, expand, is_plus, pluses_apart
from ledger.model.names import Misspelt
from ledger.model.state import Table
from ledger.model.text import comparable

_ACTION = r"(?P<action>.+?)"
_DICE = r"(?P<dice>[\[(]?(?:[1-6]|(?<=: )[0-9])(?:,? ?[1-6]|,? [0-9])*[\])]?)"
_RESULT = r"(?:[,.;!]?(?: [-–—])? (?P<result>\D.*))?"


def meaning_of(
    words: list[Word],
    table: Table,
    is_meant: Callable[[TypedCommand], bool],
    must_be_meant: Callable[[Misspelt], None],
    must_stand: Callable[[Doubt], None],
) -> TypedCommand:
    """What a line means, once a person has been asked about each doubt, guess and misspelt name."""
    try:
        typed = _first_reading(words, table, must_stand)
        if not typed.guessed or is_meant(typed):
            return typed
        roll = likely_reading(words, table) if typed.game_guessed else None
        return roll or understand(words, table)
    except Misspelt as slip:
        mended = _respelt(words, slip)
        if mended == words:
            raise
        must_be_meant(slip)
        return meaning_of(mended, table, is_meant, must_be_meant, must_stand)


def _first_reading(
    words: list[Word], table: Table, must_stand: Callable[[Doubt], None]
) -> TypedCommand:
    typed = likely_reading(words, table) or understand(words, table)
    if _may_be_a_challenge(words, typed, table):
        spelled = [Word("challenge", 0), *words]
        challenge = likely_reading(spelled, table) or understand(spelled, table)
        typed = evolve(challenge, guessed=True, game_guessed=True)
    for doubt in doubts_about(words, typed, table):
        must_stand(doubt)
    return typed


def _may_be_a_challenge(words: list[Word], typed: TypedCommand, table: Table) -> bool:
    """`wick dodges: 5 2`, of someone who plays both games."""
    if typed.command != "roll" or words[0].text.lower() == "roll" or typed.dice_unsaid:
        return False
    character = character_named(typed.arguments[0], table)
    only_dice = all(flag in shape("challenge").flags for flag, _ in typed.flags)
    return only_dice and character is not None and character.tokens is not None


def likely_reading(words: list[Word], table: Table) -> TypedCommand | None:
    """A likelier reading than the literal one, if there is any.

    Taken literally, a line may put its numbers in the action, and `rest all` may rest only Wallace.
    """
    command, rest = command_of(words, table)
    if command == "rest" and says_all(rest) and starts_a_name(rest[0], table):
        return evolve(assign_words(command, whole_party_flags(rest), table), guessed=True)
    lacks_a_colon = command == "die" and expand_death(rest, table)[0] == rest
    if lacks_a_colon and (mended := with_its_colon(rest)):
        return evolve(understand([Word("die", 0), *mended], table), guessed=True)
    if command not in ("roll", "challenge"):
        return None
    literal, has_colon = expand(command, rest, table)
    if has_colon and (command != "roll" or assign_words(command, literal, table).has("--target")):
        return None
    rest, pluses = pluses_apart(command, rest, table)
    loose, given = runs_of(rest)[0][1], {word.text for word in rest if is_flag(word)}
    if not loose or given & {*SPELLED_OUT, "--help"}:
        return None
    name, prose = take_name(loose, table)
    plain = _plain_parts(command, prose)
    guesses = (parts_of(prose, pattern) for pattern in _patterns(command, has_colon, table))
    parts = plain or next(filter(None, guesses), None)
    if not parts or ("result" in parts and "--result" in given):
        return None
    arguments = [Word(text, 0, quoted=True) for text in (name, parts.pop("action"))]
    flags = [word for key, text in parts.items() for word in flag_words(f"--{key}", text)]
    typed = assign_words(command, [*arguments, *flags, *rest[len(loose) :], *pluses], table)
    typed.dice_unsaid = "dice" not in parts and "result" not in parts
    typed.asks_to_roll = "dice" not in parts and "result" in parts
    typed.guessed = not plain
    return typed


def read_back(typed: TypedCommand) -> str:
    return f"Read as {in_words(typed)}?" if typed.throws else "Rest the whole party?"


def in_words(typed: TypedCommand) -> str:
    if not typed.throws:
        return "a rest for the whole party"
    given = dict(typed.flags)
    parts = ["a challenge"] if typed.game_guessed else []
    parts += [f'"{action}"' for action in typed.arguments[1:2]]
    if "--target" in given:
        parts.append(f"target {given['--target']}")
    if "--dice" in given:
        parts.append(f"dice {given['--dice']}")
    elif not typed.dice_unsaid:
        parts.append("roll for you")
    if "--gm-dice" in given:
        parts.append(f"the GM's dice {given['--gm-dice']}")
    if "--result" in given:
        parts.append(f'narration "{given["--result"]}"')
    return ", ".join(parts)


def _respelt(words: list[Word], slip: Misspelt) -> list[Word]:
    """The slip is in the first word, or in one with a plus."""
    first, *rest = words
    if first.text == slip.typed:
        if slip.meant in COMMAND_WORDS:
            return [Word(slip.meant, 0), *rest]
        while rest and comparable(rest[0].text) in comparable(slip.meant).split()[1:]:
            del rest[0]
        return [Word(slip.meant, 0, quoted=True), *rest]
    return [
        word._replace(text=word.text.replace(slip.typed, slip.meant, 1))
        if is_plus(word) and word.text[1:].rstrip(":") == slip.typed
        else word
        for word in words
    ]


def _plain_parts(command: str, prose: list[Word]) -> dict[str, str] | None:
    """`dives 5: 6 finds the rope` has one reading, unless dice follow a second colon too."""
    unquoted = " ".join(word.text for word in prose if not word.quoted)
    if len(A_THROW.findall(unquoted)) != 1:
        return None
    target = " (?P<target>[0-9])" if command == "roll" else "(?<! ) ?"
    # Without the space, 5:15 is the time of day.
    parts = parts_of(prose, rf"{_ACTION}{target}:(?: |(?=[1-6]\b)){_DICE}{_RESULT}")
    return parts if parts and "result" in parts else None


def _patterns(command: str, has_colon: bool, table: Table) -> list[str]:
    """The likeliest first."""
    after_a_colon = rf"{_ACTION}(?<![0-9]) ?[:;] ?{_DICE}{_RESULT}"
    if command == "challenge":
        several = r"(?=[1-6],? [1-6]\b)"
        return [after_a_colon, rf"{_ACTION}(?<!:) {_DICE}", rf"{_ACTION} {several}{_DICE}{_RESULT}"]
    target = "(?<![0-9])(?P<target>[{}-{}])".format(*table.rules.targets)
    whole = rf"{_ACTION} ?{target} ?[:;](?: ?{_DICE})?{_RESULT}"
    no_colon = rf"{_ACTION} {target}(?:,? |[,./]|(?=[1-6]+$)){_DICE}{_RESULT}"
    return [whole] if has_colon else [whole, after_a_colon, no_colon, rf"{_ACTION} {target}"]
