"""A typed line as a command: the shell's grammar, with shorthand, and the quotes made optional."""

import re
from typing import Any

from attrs import Factory, define

from cli.listing import COMMANDS
from cli.parsing.words import NEXT_FACE, Word, split
from cli.shell.registry import marks, shape
from cli.short_lines.deaths import expand_death, expand_rebirth
from cli.short_lines.forms import FORMS
from cli.short_lines.name_first import EVERYONE, as_a_command
from cli.short_lines.phrases import is_flag, joined, runs_of, starts_a_name, take_name
from cli.short_lines.sessions import without_its_own_number
from cli.short_lines.shorthand import expand, makes_a_challenge
from cli.terminal.completion import Names
from cli.terminal.options import Takes
from ledger.model.errors import Refusal
from ledger.model.names import no_fit
from ledger.model.state import Table
from ledger.replay.lookup import find_character

SHELL_ONLY = ("init", "demo", "restore", "repair", "serve", "discord")
EDITS = ("retire", "return")
"""The flags of `edit` that may be typed as commands."""
COMMAND_WORDS = (*(name for name in COMMANDS if name not in SHELL_ONLY), *EDITS)
"""What a misspelt first word may have been meant as."""

_FACES = r"\[?[1-6][1-6, ]*\]?$"
_NO_SUCH_WORD = (
    "Start with a name or a command, or with # for a comment. `moth play --help` shows how."
)
_REASON_FOLLOWS = ("dispute", "undo", "redo")


@define
class TypedCommand:
    command: str
    arguments: list[str] = Factory(list)
    flags: list[tuple[str, str | None]] = Factory(list)
    dice_unsaid: bool = False
    """The line does not say whether the product or the table rolls."""
    asks_to_roll: bool = False
    """It ends at the colon where its dice would be."""
    guessed: bool = False
    """The line could be read in another way, so a person has to agree."""
    game_guessed: bool = False
    """That other way is as a roll, since its character plays both games."""
    stray: str = ""
    """A word that was added to a text which a quote or a flag had ended."""

    @property
    def throws(self) -> bool:
        return self.command in ("roll", "challenge", "die")

    def has(self, *flags: str) -> bool:
        return any(flag in flags for flag, _ in self.flags)

    def values(self, flag: str) -> list[str]:
        return [value for each, value in self.flags if each == flag and value]

    def respell(self, typed: str, meant: str) -> bool:
        """Replace a name in one place that takes names. False if none holds it."""
        arguments, options, takes_a_name = shape(self.command)
        for index, (flag, value) in enumerate(self.flags):
            if value == typed and options[flag].name in takes_a_name:
                self.flags[index] = (flag, meant)
                return True
        for index, value in enumerate(self.arguments if arguments else ()):
            if value == typed and arguments[min(index, len(arguments) - 1)].name in takes_a_name:
                self.arguments[index] = meant
                return True
        return False

    def words(self) -> list[str]:
        flags = (flag if value is None else f"{flag}={value}" for flag, value in self.flags)
        return [*flags, "--", *self.arguments]


def words_of(line: str) -> list[Word]:
    words = split(line)
    if words and words[0].text.lower() == "moth":
        del words[0]
    if words and not words[0].quoted and words[0].text.lower().removesuffix(":") in COMMANDS:
        words[0] = words[0]._replace(text=words[0].text.removesuffix(":"))  # `note: text`
    return words


def understand(words: list[Word], table: Table) -> TypedCommand:
    """What the words say, taken to the letter."""
    command, rest = command_of(words, table)
    if command == "rest" and says_all(rest) and not starts_a_name(rest[0], table):
        rest = whole_party_flags(rest)
    if command == "move" and rest[1:] and rest[1].text == "after":
        rest[1] = Word("--after", rest[1].start)
    if command == "edit" and words[0].text.lower() in EDITS:
        rest = _as_an_edit(words[0].text.lower(), rest, table)
    if command == "session":
        rest = without_its_own_number(rest, table)
    if command == "rebirth":
        rest = expand_rebirth(rest, table)
    rest, has_colon = (
        expand_death(rest, table) if command == "die" else expand(command, rest, table)
    )
    typed = assign_words(command, rest, table)
    typed.asks_to_roll = has_colon and not typed.has("--dice")
    typed.dice_unsaid = not has_colon and (command == "die" or words[0].text.lower() != command)
    prose = typed.arguments[1:] and typed.arguments[-1] not in (w.text for w in words if w.quoted)
    if typed.throws and prose and not (has_colon or typed.has("--dice", "--highest")):
        _check_for_stray_dice(typed)
    return typed


def _as_an_edit(verb: str, words: list[Word], table: Table) -> list[Word]:
    """`retire brannoch keeps the light`: what follows the name is the note."""
    loose = runs_of(words)[0][1]
    note = take_name(loose, table)[1] if loose else []
    name, flags = loose[: len(loose) - len(note)], words[len(loose) :]
    return [*name, Word(f"--{verb}", 0), *([Word("--note", 0), *note] if note else []), *flags]


def says_all(words: list[Word]) -> bool:
    return bool(words) and not words[0].quoted and words[0].text.lower() == "all"


def whole_party_flags(words: list[Word]) -> list[Word]:
    """`all at the inn`, as the flags of a rest."""
    if len(words) > 1 and not is_flag(words[1]):
        return [Word("--all", 0), Word("--text", 0), *words[1:]]
    return [Word("--all", 0), *words[1:]]


def _check_for_stray_dice(typed: TypedCommand) -> None:
    """Refuse prose that ends in a colon and dice. If it only ends in faces, have dice asked for."""
    # Real dice that were taken for prose would be replaced by rolled ones.
    text = "".join(typed.arguments[1:])
    if re.search(rf":\s*{_FACES}", text) and not re.search(r"[0-9]:[0-5][0-9]$", text):
        step = (
            f"Give the player's and then the GM's, as in `{FORMS['die']}`."
            if typed.command == "die"
            else f"Put the dice last, as in `{FORMS[typed.command]}`, or put the text in quotes."
        )
        raise Refusal(f'"{text[-40:]}" seems to end in dice, which would be stored as text.', step)
    typed.dice_unsaid |= bool(re.search(rf"\s{_FACES}", text))


def command_of(words: list[Word], table: Table) -> tuple[str, list[Word]]:
    """After a name comes nothing, a roll, a challenge, or a command told with the name first."""
    first = words[0].text.lower()
    if first in COMMANDS and not words[0].quoted:
        return first, words[1:]
    if first in EDITS and not starts_a_name(words[0], table):
        return "edit", words[1:]
    if not starts_a_name(words[0], table):
        if first in EVERYONE and (told := as_a_command(words, table)) and told[0] == "rest":
            return "rest", [Word("--all", 0), *told[1][1:]]
        typed, names = words[0].text, (each.name for each in table.characters.values())
        cause = f'There is no command or character "{typed[:40]}".'
        raise no_fit(cause, _NO_SUCH_WORD, typed, [*names, *COMMAND_WORDS])
    name, rest = take_name(words, table)
    character = find_character(table, name)
    if not rest:
        return "sheet", words
    if told := as_a_command(words, table):
        return told
    if character.defining and not makes_a_challenge(rest, character, table):
        return "roll", words
    return "challenge", words


def takes_value(command: str, flag: str) -> bool:
    option = shape(command).flags.get(flag)
    return option is not None and not option.is_flag


def assign_words(command: str, words: list[Word], table: Table) -> TypedCommand:
    """Share the words out among the command's arguments and flags."""
    arguments, flags, takes = shape(command)
    (_, loose), *runs = runs_of(words)
    values = [flag for flag, _ in runs if takes_value(command, flag)]
    unclaimed = len(words) - len(runs) - len(values)
    # A line in the shell's grammar means here what it means there.
    crowded = unclaimed > len(arguments) or any(each.nargs < 0 for each in arguments)
    typed = TypedCommand(command)
    after_flags: list[Word] = []
    for flag, run in runs:
        value = None
        if takes_value(command, flag):
            if not run:
                raise Refusal(f"{flag} needs a value.", f"See `{command} --help`.")
            if takes.get(flags[flag].name) is Names.CHARACTERS:
                value, run = take_name(run, table)
            else:
                value, run = _take_value(command, flags[flag], run, crowded)
        typed.flags.append((flag, value))
        loose += run
        after_flags += run[:1]
    if command in _REASON_FOLLOWS and loose[1:] and not typed.has("--reason"):
        typed.flags.append(("--reason", joined(loose[1:])))
        del loose[1:]
    for argument in arguments:
        while loose:
            if takes.get(argument.name) is Names.CHARACTERS:
                value, loose = take_name(loose, table)
            else:
                size = len(loose) if argument is arguments[-1] and argument.nargs > 0 else 1
                typed.stray = _stray(loose[:size], after_flags)
                value, loose = joined(loose[:size]), loose[size:]
            typed.arguments.append(value)
            if argument.nargs > 0:
                break
    typed.arguments += [word.text for word in loose]
    return typed


def _stray(text: list[Word], after_flags: list[Word]) -> str:
    strays = text[1:] if text[0].quoted else [word for word in text[1:] if word in after_flags]
    return strays[0].text if strays else ""


def _take_value(
    command: str, option: Any, run: list[Word], crowded: bool
) -> tuple[str, list[Word]]:
    size = 1
    if Takes.FACES in marks(command, option.name):
        while size < len(run) and NEXT_FACE.fullmatch(run[size].text):
            size += 1
    elif crowded and option.metavar != "N" and not run[0].quoted:
        size = len(run)
    return joined(run[:size]), run[size:]
