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
from cli.short_lines.phrases import A_THROW, character_named, is_flag, is_part_of
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import comparable

_VERBS = {
    "die": r"(?:dies|died|is dead|(?:is|was|gets) killed)\b",
    "rebirth": r"(?:(?:is|was) )?(?:reborn|rebirth)\b",
    "opportunity": r"(?:(?:takes?|took|uses|used) (?:\w+ )?)?opportunity\b",
    "rest": r"(?:rests?|rested|(?:takes|took) a rest)\b",
    "recover": r"recover(?:s|ed)?\b",
    "retire": r"retire[sd]?\b",
}
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"\b(?:\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}}|{_DAY} {_MONTH}|{_MONTH} {_DAY})\b"
_BOTS_LABEL = r"(?:total|result|reason|request|roll)\W*:"


class Doubt(NamedTuple):
    cause: str
    instead: str
    """What to write if the line is a slip."""
    text: str = "the text"
    """What to put in quotes if it is none."""

    @property
    def refusal(self) -> Refusal:
        step = f"{self.instead} If it is meant as typed, put {self.text} in quotes."
        return Refusal(self.cause, step)

    @property
    def question(self) -> str:
        return f"{self.cause} Go on all the same?"


class _Line(NamedTuple):
    words: list[Word]
    typed: TypedCommand
    table: Table

    def bare(self, text: str | None) -> str:
        """Without what was typed in quotes."""
        if not text or any(word.quoted and word.text == text for word in self.words):
            return ""
        return re.sub('"[^"]*"', '""', text)

    def implied(self, flag: str) -> str:
        """The bare text that a flag was given by its place in the line, and not by name."""
        named = any(is_flag(word) and word.text == flag for word in self.words)
        return "" if named else self.bare(dict(self.typed.flags).get(flag))

    def argument(self, index: int, *commands: str) -> str:
        given = self.typed.arguments[index:] if self.typed.command in commands else []
        return self.bare(given[0]) if given else ""

    @property
    def action(self) -> str:
        return self.argument(1, "roll", "challenge")

    @property
    def actor(self) -> Character | None:
        names = self.typed.arguments
        return character_named(names[0], self.table) if names else None

    def others(self) -> Iterator[tuple[Character, str]]:
        """Those whom the line gives no part, each with a pattern for any word of their name."""
        helpers = [character_named(each, self.table) for each in self.typed.values("--helper")]
        for each in self.table.party:
            if each not in (self.actor, *helpers):
                parts = "|".join(map(re.escape, comparable(each.name).split()))
                yield each, rf"\b(?!(?:the|an?|of)\b)(?:{parts})\b(?!['’])"


def doubts_about(words: list[Word], typed: TypedCommand, table: Table) -> Iterator[Doubt]:
    line = _Line(words, typed, table)
    return (doubt for check in _CHECKS for doubt in check(line))


def _cut_at_a_hash(line: _Line) -> Iterable[Doubt]:
    """After dice, a flag or a closing quote, a comment cuts no text short."""
    last = line.words[-1]
    ends_in_dice = line.typed.has("--dice", "--gm-dice") and not re.search(r"[^\W\d]", last.text)
    if last.comment and not (last.quoted or is_flag(last) or ends_in_dice or last.text[-1] == ":"):
        cause = f'"{last.comment[:40]}" would be left out, as a comment.'
        yield Doubt(cause, "Give a comment a line of its own.", "the whole text")


def _another_command(line: _Line) -> Iterable[Doubt]:
    typed, action = line.typed, comparable(line.action)
    if not action or typed.has("--target") or line.words[0].text.lower() == typed.command:
        return
    for command, verb in _VERBS.items():
        # `teo recovers the idol: 3 4` is a challenge like any other.
        is_a_throw = typed.has("--dice") and command in ("rest", "recover") and " " in action
        if re.match(verb, action) and not is_a_throw:
            cause = f'"{line.action[:40]}" would be stored as a {typed.command}.'
            yield Doubt(cause, f"Write `{FORMS[command]}`.", "the action")


def _more_than_a_throw(line: _Line) -> Iterable[Doubt]:
    texts = (line.action, line.argument(1, "die"), line.implied("--result"))
    in_text = (A_THROW.search(text) or re.search(r"\s[1-6] [1-6][,;]|:$", text) for text in texts)
    paste = re.sub(_BOTS_LABEL, "", line.implied("--dice"), flags=re.IGNORECASE)
    if any(in_text) or re.search(r"[1-6]\W{0,9}[)\]][^:()\[\]]*:", paste):
        yield Doubt("This seems to hold two throws.", "Give each a line of its own.")
    elif lost := re.search(r"[)\]][\W\d]{0,20}([^\W\d][^:()\[\]]*)$", line.implied("--dice")):
        cause = f'"{lost[1][:40]}" would be left out, as a part of the pasted dice.'
        yield Doubt(cause, "Put --result before narration.", "the paste")


def _more_dice(line: _Line) -> Iterable[Doubt]:
    told = line.implied("--result")
    if re.search(r"^(?:and|or|vs?\.?|[&/+]) ?[1-6]\b|(?:^|\s)[1-6][.!?)]?$", told, re.IGNORECASE):
        cause = f'"{told[-40:]}" would be stored as narration, and not as dice.'
        form = FORMS["die" if told.lower().startswith("vs") else line.typed.command]
        yield Doubt(cause, f"Give only the dice that count, as in `{form}`.", "the narration")


def _a_target_in_a_challenge(line: _Line) -> Iterable[Doubt]:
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


def _two_actors(line: _Line) -> Iterable[Doubt]:
    for other, name in line.others() if line.action else ():
        if re.match(rf"(?:(?:and|with|[&+]) )?{name}", comparable(line.action)):
            instead = "Give each a line of their own."
            if line.typed.command == "challenge":
                instead += f" For a helper, add {_plus(other.name)}."
            yield Doubt(f"{other.name} would have no part in this.", instead, "the action")


def _aids_in_prose(line: _Line) -> Iterable[Doubt]:
    actor = line.actor if line.typed.command == "challenge" else None
    if actor is None:
        return
    prose = comparable(f"{line.action}, {line.implied('--result')}")
    aids = {}
    for other, name in line.others():
        if other.tokens is not None:
            helps = rf"{name}(?: is)? (?:help|assist|aid)|\b(?:with|(?:help|aid)\w* \w+) {name}"
            aids[helps] = f"{other.name}'s help", _plus(other.name)
    for skill in actor.skills:
        if not any(is_part_of(each, skill) for each in line.typed.values("--skill")):
            lead = r"(?:\b(?:with|using|uses|skill) (?:his |her |their )?|, |\()"
            aids[rf"{lead}{re.escape(comparable(skill))}\b"] = f"The skill {skill}", _plus(skill)
    if not line.typed.has("--no-gear"):
        aids[r"\b(?:no|without|missing)[ -]?gear\b"] = "The missing gear", "+nogear"
    for pattern, (aid, plus) in aids.items():
        if re.search(pattern, prose):
            yield Doubt(f"{aid} would be only text, and would not count.", f"Add {plus}.")


def _plus(name: str) -> str:
    return f"+{max(name.split(), key=len)}"


def _a_moment_cut_at_as(line: _Line) -> Iterable[Doubt]:
    start, wording = line.implied("--promote"), line.implied("--as")
    for moment in line.actor.moments.values() if start and wording and line.actor else ():
        if is_part_of(f"{start} as", moment.text) and is_part_of(wording, moment.text):
            cause = f'"{moment.text[:40]}" would be reworded as "{wording[:40]}".'
            yield Doubt(cause, f"To keep its words, write `promote {start}`.", "the new wording")


def _several_events(line: _Line) -> Iterable[Doubt]:
    reason = line.implied("--reason")
    if re.match(r"(?:(?:and|or|to|through|thru|until|[-–&+,]) ?)?[@#]?\d+\b", reason.lower()):
        command = line.typed.command
        cause = f'`{command}` takes one event, so "{reason[:40]}" would be stored as the reason.'
        since = " `undo --since N` undoes N and all play after it." if command == "undo" else ""
        yield Doubt(cause, f"Give each event a line of its own.{since}", "the reason")


def _a_sessions_title(line: _Line) -> Iterable[Doubt]:
    title, begun = line.argument(0, "session"), len(line.table.sessions)
    if title in map(str, range(1, begun + 1)):
        cause = f'This begins session {begun + 1}, with the title "{title}".'
        instead = f"To enter forgotten play there, end its line with --after-session {title}."
        yield Doubt(cause, instead, "the title")
    if (day := re.search(_DATE, title, re.IGNORECASE)) and not line.typed.has("--on"):
        cause = f'"{day[0]}" is read as a part of the title, and does not date the session.'
        yield Doubt(cause, "Write `session TITLE --on DATE`.", "the title")


def _a_sheet_in_a_name(line: _Line) -> Iterable[Doubt]:
    if re.search('[,;:]|""$', line.argument(0, "join")):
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
