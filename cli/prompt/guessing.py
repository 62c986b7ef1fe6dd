"""What a hurried line probably means. None of this is acted on until a person agrees."""

import re

from cli.listing import COMMANDS
from cli.parsing.words import Word
from cli.prompt.grammar import (
    TypedCommand,
    assign_words,
    command_of,
    joined,
    runs_of,
    says_all,
    starts_a_name,
    take_name,
    whole_party_flags,
)
from cli.prompt.shorthand import SPELLED_OUT, expand, flag_words, is_flag, is_plus, pluses_apart
from cli.terminal.asking import agrees
from cli.terminal.invocation import Ask
from ledger.model.errors import Refusal
from ledger.model.names import Misspelt
from ledger.model.state import Table
from ledger.model.text import comparable

_ACTION = r"(?P<action>.+?)"
_DICE = r"(?P<dice>\[?(?:[1-6]|(?<=: )[0-9])(?:,? ?[1-6]|,? [0-9])*\]?)"
_RESULT = r"(?:[,.;]?(?: [-–—])? (?P<result>\D.*))?"


def likely_reading(words: list[Word], table: Table) -> TypedCommand | None:
    """A likelier reading than the literal one, if there is any.

    Taken literally, a line may put its numbers in the action, and `rest all` may rest only Wallace.
    """
    command, rest = command_of(words, table)
    if command == "rest" and says_all(rest) and starts_a_name(rest[0], table):
        return assign_words(command, whole_party_flags(rest), table)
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
    parts = _parts(prose, _patterns(command, has_colon, table))
    if not parts or ("result" in parts and "--result" in given):
        return None
    arguments = [Word(text, 0, quoted=True) for text in (name, parts.pop("action"))]
    flags = [word for key, text in parts.items() for word in flag_words(f"--{key}", text)]
    typed = assign_words(command, [*arguments, *flags, *rest[len(loose) :], *pluses], table)
    typed.dice_unsaid = "dice" not in parts and "result" not in parts
    return typed


def read_back(typed: TypedCommand) -> str:
    if not typed.throws:
        return "Rest the whole party?"
    given = dict(typed.flags)
    parts = [f'"{typed.arguments[1]}"']
    if "--target" in given:
        parts.append(f"target {given['--target']}")
    if "--dice" in given:
        parts.append(f"dice {given['--dice']}")
    elif not typed.dice_unsaid:
        parts.append("roll for you")
    if "--result" in given:
        parts.append(f'narration "{given["--result"]}"')
    return f"Read as {', '.join(parts)}?"


def confirm_spelling(ask: Ask, slip: Misspelt) -> None:
    if not agrees(ask, slip.next_step, likely=True):
        raise Refusal(slip.cause, "Nothing was stored. Up recalls the line.")


def respelt(words: list[Word], slip: Misspelt) -> list[Word]:
    """The slip is in the first word, or in one with a plus."""
    first, *rest = words
    if first.text == slip.typed:
        if slip.meant in COMMANDS:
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


def _parts(prose: list[Word], patterns: list[str]) -> dict[str, str]:
    text = joined(prose)
    # Numbers in quotes are prose.
    masked = joined([w._replace(text="x" * len(w.text)) if w.quoted else w for w in prose])
    for pattern in patterns:
        if found := re.fullmatch(pattern, masked):
            parts = {key: text[slice(*found.span(key))] for key in found.groupdict() if found[key]}
            whole = {f'"{word.text}"': word.text for word in prose if word.quoted}
            return {key: whole.get(part, part) for key, part in parts.items()}
    return {}
