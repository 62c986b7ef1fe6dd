"""Signs that a short line would be stored as something which its writer did not mean.

A doubt changes no reading. The prompt and a journal ask about it, or say what to write. Text in
quotes raises none. To add one, write a function and list it in `_CHECKS`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cli.parsing.words import Word
from cli.short_lines.forms import FORMS
from cli.short_lines.grammar import TypedCommand
from cli.short_lines.name_first import VERBS
from cli.short_lines.phrases import A_THROW, is_part_of
from cli.short_lines.reading import Reading
from cli.short_lines.sessions import A_DATE, NUMBERED
from cli.short_lines.shorthand import way_to_add
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.model.text import comparable

SESSION_COUNT = "session count"
"""The fact of a doubt that depends on how many sessions have begun."""

_ANOTHER_FACE = r"^(?:and|or|vs?\.?|[&/+]) ?[1-6]\b|^\W*[1-6]\W*$"
_SECOND_THOUGHTS = r"(?:no|wait|sorry|oops|actually|i mean|re-?roll\w*)"
_LAST_FACES = rf"\b(?:{_SECOND_THOUGHTS}\W+|[1-6],? )[1-6]\W*$"
_EVENT = r"[@#]?\d+\b"
_ANOTHER_EVENT = rf"(?:and|or|to|through|thru|until|[-–&+,]) ?{_EVENT}|[@#]\d"
_A_COUNT = rf"\d+ (?!{_ANOTHER_EVENT})[^\W\d]"  # undo 7 2 dice were cocked


class Doubt(NamedTuple):
    cause: str
    instead: str
    """What to write if the line is a slip."""
    text: str = "the text"
    """What to put in quotes if it is none."""
    fact: str = ""

    @property
    def refusal(self) -> Refusal:
        step = f"{self.instead} If it is meant as typed, put {self.text} in quotes."
        return Refusal(self.cause, step, fact=self.fact)

    @property
    def question(self) -> str:
        return f"{self.cause} Go on all the same?"


def doubts_about(words: list[Word], typed: TypedCommand, table: Table) -> Iterator[Doubt]:
    line = Reading(words, typed, table)
    return (doubt for check in _CHECKS for doubt in check(line))


def _cut_at_a_hash(line: Reading) -> Iterable[Doubt]:
    """In `room # 4` it is a number sign."""
    last = line.words[-1]
    is_numbered = re.match(r"#\s+[0-9]+\b", last.comment) and not last.quoted
    if is_numbered and any(text.split()[-1:] == [last.text] for text in line.texts()):
        cause = f'"{last.comment[:40]}" would be left out, as a comment.'
        yield Doubt(cause, "Give a comment a line of its own.", "the whole text")


def _another_command(line: Reading) -> Iterable[Doubt]:
    typed, action = line.typed, comparable(line.action)
    if not action or typed.has("--target") or line.words[0].text.lower() == typed.command:
        return
    # `teo recovers the idol: 3 4` is a challenge like any other.
    is_whole = typed.command == "challenge" and not typed.dice_unsaid
    ending = r"\W*$" if is_whole else r"\b(?! (?:the|his|her|their)\b)"
    for command, verb in VERBS.items():
        if re.match(f"(?:{verb}){ending}", action):
            cause = f'"{line.action[:40]}" would be stored as a {typed.command}.'
            yield Doubt(cause, f"Write `{FORMS[command]}`.", "the action")


def _more_than_a_throw(line: Reading) -> Iterable[Doubt]:
    typed = line.typed
    if line.names("--dice"):
        return
    has_its_own = typed.asks_to_roll or typed.has("--dice", "--gm-dice", "--highest")
    for text in (line.action, line.argument(1, "die"), line.implied("--result")):
        throws = len(A_THROW.findall(text)) + len(re.findall(r"\s[1-6] [1-6][,;]|\D:$", text))
        if throws > 1 or (throws and has_its_own):
            yield Doubt("This seems to hold two throws.", "Give each a line of its own.")
        elif throws:
            cause = f'"{text[-40:]}" would be stored as text, with no dice read from it.'
            yield Doubt(cause, f"Write `{FORMS[typed.command]}`.")


def _more_dice(line: Reading) -> Iterable[Doubt]:
    told = line.implied("--result")
    if re.search(f"{_ANOTHER_FACE}|{_LAST_FACES}", told, re.IGNORECASE):
        cause = f'"{told[-40:]}" would be stored as narration, and not as dice.'
        form = FORMS["die" if told.lower().startswith("vs") else line.typed.command]
        yield Doubt(cause, f"Give only the dice that count, as in `{form}`.", "the narration")


def _a_target_in_a_challenge(line: Reading) -> Iterable[Doubt]:
    lowest, highest = line.table.rules.targets
    found = re.search(rf"\s([{lowest}-{highest}])$", line.action)
    actor, typed = line.actor, line.typed
    if found and actor and typed.command == "challenge" and not typed.dice_unsaid:
        if line.words[0].text.lower() == "challenge":
            why = "This"
        elif actor.defining:
            why = "A skill, a helper or +nogear belongs to D6 Tokens, so this"
        else:
            why = f"{actor.name} plays only D6 Tokens, so this"
        cause = f"{why} is a challenge, which has no target."
        yield Doubt(cause, f"Leave out the {found[1]} before the colon.", "the action")


def _two_actors(line: Reading) -> Iterable[Doubt]:
    for other, name in line.others() if line.action else ():
        if re.match(rf"(?:and|[&+]) {name}(?!'s)", comparable(line.action)):
            instead = "Give each a line of their own."
            if line.typed.command == "challenge":
                instead += f" For a helper, add {way_to_add('--helper', other.name, line.table)}."
            yield Doubt(f"{other.name} would have no part in this.", instead, "the action")


def _aids_in_prose(line: Reading) -> Iterable[Doubt]:
    actor = line.actor if line.typed.command == "challenge" else None
    if actor is None:
        return
    prose = comparable(f"{line.action}, {line.implied('--result')}")
    aids = {}
    for other, name in line.others():
        if other.tokens is not None:
            helps = rf"{name}(?: is)? (?:help|assist|aid)(?:s|ed|ing)\b"
            helped = rf"\b(?:with (?:the )?help (?:from|of)|(?:helped|assisted|aided) by) {name}"
            way = way_to_add("--helper", other.name, line.table)
            aids[rf"{helps}|{helped}|\bwith {name}'s help"] = f"{other.name}'s help", way
    for skill in actor.skills:
        if not any(is_part_of(each, skill) for each in line.typed.values("--skill")):
            name = rf"(?:his |her |their )?{re.escape(comparable(skill))}"
            used = rf"\b(?:using|uses|skill) {name}(?!\w)"
            # It must end its phrase, unlike in "runs, climbing over the carts".
            aside = rf"(?:\bwith |, |\(){name}(?: skill|[,;.)]|$)"
            way = way_to_add("--skill", skill, line.table)
            aids[f"{used}|{aside}"] = f"The skill {skill}", way
    if not line.typed.has("--no-gear"):
        aids[r"\b(?:no|without|missing)[ -]?gear\b"] = "The missing gear", "+nogear"
    for pattern, (aid, plus) in aids.items():
        if re.search(pattern, prose):
            yield Doubt(f"{aid} would be only text, and would not count.", f"Add {plus}.")


def _a_moment_cut_at_as(line: Reading) -> Iterable[Doubt]:
    start, wording = line.implied("--promote"), line.implied("--as")
    for moment in line.actor.moments.values() if start and wording and line.actor else ():
        if is_part_of(f"{start} as", moment.text) and is_part_of(wording, moment.text):
            cause = f'"{moment.text[:40]}" would be reworded as "{wording[:40]}".'
            yield Doubt(cause, f"To keep its words, write `promote {start}`.", "the new wording")


def _several_events(line: Reading) -> Iterable[Doubt]:
    reason = line.implied("--reason")
    if re.match(f"{_ANOTHER_EVENT}|(?!{_A_COUNT}){_EVENT}", reason.lower()):
        command = line.typed.command
        cause = f'`{command}` takes one event, so "{reason[:40]}" would be stored as the reason.'
        since = " `undo --since N` undoes N and all play after it." if command == "undo" else ""
        yield Doubt(cause, f"Give each event a line of its own.{since}", "the reason")


def _a_sessions_title(line: Reading) -> Iterable[Doubt]:
    title, begun = line.argument(0, "session"), len(line.table.sessions)
    if title in map(str, range(1, begun + 1)):
        cause = f'This begins session {begun + 1}, with the title "{title}".'
        instead = f"To enter forgotten play there, end its line with --after-session {title}."
        yield Doubt(cause, instead, "the title")
    if (day := A_DATE.search(title)) and not line.typed.has("--on"):
        cause = f'"{day[0]}" is read as a part of the title, and does not date the session.'
        yield Doubt(cause, "Write `session TITLE --on DATE`.", "the title")
    if numbered := NUMBERED.match(title):
        cause = f'This begins session {begun + 1}, and "{numbered[0]}" would be in its title.'
        yield Doubt(cause, "Mend the number, or leave it out.", "the title", SESSION_COUNT)


def _a_sheet_in_a_name(line: Reading) -> Iterable[Doubt]:
    name = line.argument(0, "join")
    # Robert "Bob" and Aldous, the Bold are only names.
    if re.search("[;:]|,(?! the [A-Z])", name) or (line.typed.stray and name.endswith('""')):
        cause = f"All of `{line.typed.arguments[0][:60]}` would be the name."
        yield Doubt(cause, f"Write `{FORMS['join']}`, with the flags that apply.", "the name")


_CHECKS = (
    _cut_at_a_hash,
    _another_command,
    _more_than_a_throw,
    _more_dice,
    _a_target_in_a_challenge,
    _two_actors,
    _aids_in_prose,
    _a_moment_cut_at_as,
    _several_events,
    _a_sessions_title,
    _a_sheet_in_a_name,
)
