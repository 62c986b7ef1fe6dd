"""What is wrong with a journal's line, in its own terms: lines, and what to add to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from cli.journal.questions import Question
from cli.listing import COMMANDS
from cli.parsing.words import JournalLine, in_quotes
from cli.render.command_lines import command_words
from cli.short_lines.forms import AIDS, FORMS
from cli.terminal.batch import listed_errors
from ledger.model.commands import Command, Name, PlayCommand, Remedy
from ledger.model.errors import Refusal
from ledger.model.mismatch import MismatchKind
from ledger.model.state import Table
from ledger.model.text import comparable, series
from ledger.play.moments.commands import Die, Pass, Rebirth, Roll
from ledger.play.party.commands import Join
from ledger.play.tokens.commands import Challenge, Recover
from ledger.rulings.commands import Correct

LineOf = Callable[[int], int | None]
"""The line that would store an event, if the journal would."""


class Fault(NamedTuple):
    line: JournalLine
    where: str
    """Such as "line 4", or "lines 4 to 6" for late lines that are judged together."""
    cause: str
    next_step: str
    remedies: tuple[Remedy, ...] = ()
    """Those that no line of a journal can give."""
    question: Question | None = None

    @property
    def key(self) -> tuple[int, str]:
        return self.line.number, self.cause


class RefusedLine(Refusal):
    def __init__(self, name: str, fault: Fault) -> None:
        super().__init__(f"{name}, {fault.where}: {fault.cause}", fault.next_step, fault.remedies)
        self.fault = fault


def fault_of(
    line: JournalLine, refusal: Refusal, command: Command | None, line_of: LineOf
) -> Fault:
    in_lines = [each for each in refusal.remedies if _fits_a_line(each.command)]
    return Fault(
        line,
        where=f"line {line.number}",
        cause=by_lines(refusal.cause, line_of),
        next_step=by_lines(" ".join(_advice(refusal, in_lines, command)), line_of),
        remedies=tuple(each for each in refusal.remedies if each not in in_lines),
        question=refusal if isinstance(refusal, Question) else None,
    )


def listing(name: str, faults: Sequence[Fault], above: Refusal | None) -> Refusal:
    """`above` is a refusal that is no single line's fault."""
    if len(faults) == 1 and above is None:
        return RefusedLine(name, faults[0])
    errors = [f"{above.cause} {above.next_step}"] if above else []
    errors += [f"{each.where.capitalize()}: {each.cause} {each.next_step}" for each in faults]
    cause = listed_errors(name, errors)
    remedies = {remedy.label: remedy for each in faults for remedy in each.remedies}
    return Refusal(cause, "Nothing was stored. Mend them and play it again.", remedies.values())


def by_lines(text: str, line_of: LineOf) -> str:
    """An event that was never stored is of no use to the reader, so its line stands for it."""

    def cited(found: re.Match[str]) -> str:
        line = line_of(int(found[2])) if found[2] else None
        if line is None:
            return found[0]
        return f"(line {line}" if found[1] else f"[line {line}]"

    # What is in quotes is the table's own text, and is passed over.
    return re.sub(r'"[^"]*"|(\()?(?<![\w"])@([0-9]{1,15})\b', cited, text)


def by_wording(remedy: Remedy, table: Table, line_of: LineOf) -> Remedy:
    """The remedy with words in place of event numbers, which may vary with the journal's dice."""

    def worded(name: Name) -> Name:
        if not isinstance(name, int):
            return name
        for texts in _wordings(table):
            if name in texts:
                alike = [t for t in texts.values() if comparable(t) == comparable(texts[name])]
                return texts[name] if len(alike) == 1 else name
        return name

    command = remedy.command
    if isinstance(command, Roll | Correct) and isinstance(command.using, tuple):
        command = evolve(command, using=map(worded, command.using))
    if isinstance(command, Die | Rebirth | Correct):
        choice = command.choice
        if choice and not isinstance(choice, Pass):
            command = evolve(command, choice=evolve(choice, subject=worded(choice.subject)))
    if isinstance(command, Recover) and command.trigger is not None:
        command = evolve(command, trigger=worded(command.trigger))
    return Remedy(by_lines(remedy.label, line_of), command, remedy.needs)


def _wordings(table: Table) -> Iterator[dict[int, str]]:
    """Each list that a name is picked from."""
    yield {number: each.name for number, each in table.triggers.items()}
    for character in table.characters.values():
        yield {number: each.text for number, each in character.defining.items()}
        yield {number: each.text for number, each in character.moments.items()}


def _fits_a_line(command: Command) -> bool:
    return any(type(command).__name__ in e.gives for e in COMMANDS.values() if e.in_journals)


def _advice(refusal: Refusal, remedies: list[Remedy], command: Command | None) -> Iterator[str]:
    if refusal.fact == "using" and isinstance(command, Roll):
        held = series((each.label for each in remedies[:-2]), "or")
        yield f"Add +all, +none, or a plus and a word of each that applies: {held}."
        return
    yield refusal.next_step
    if refusal.fact == "target" and isinstance(command, Roll) and command.target is None:
        yield f"Put it before the colon, as in `{FORMS['roll']}`."
        yield f"A challenge has none: `challenge {FORMS['challenge']}`."
        return
    if refusal.fact == MismatchKind.DICE and isinstance(command, Challenge):
        yield AIDS
    if isinstance(command, Join) and not _names_a_game(command):
        yield f"Write `{FORMS['join']}`, with the flags that apply."
    if len(remedies) > 1 and all(type(each.command) is type(command) for each in remedies):
        yield f"Write {series((_way(each, command) for each in remedies), 'or')}."
        return
    for remedy in remedies:
        is_other = type(remedy.command) is not type(command)
        place = " above it" if is_other and isinstance(remedy.command, PlayCommand) else ""
        yield f"{remedy.label}: write {_way(remedy, command)}{place}."


def _names_a_game(join: Join) -> bool:
    return any((join.moment, join.defining, join.skills, join.archetype, join.tokens is not None))


def _way(remedy: Remedy, command: Command | None) -> str:
    """The flags that the remedy adds to the command, or else its whole line."""
    parts = _parts(remedy.command, remedy.needs)
    if command is not None and type(remedy.command) is type(command):
        given = _parts(command)
        parts = [part for part in parts if part not in given] or parts
    text = " ".join(parts)
    # A rebirth's choice needs no dashes.
    return f"`{text.removeprefix('--') if isinstance(command, Rebirth) else text}`"


def _parts(command: Command, needs: str = "") -> list[str]:
    """Its name with its arguments, and then each flag with its value."""
    parts: list[str] = []
    for word in command_words(command, needs):
        if word.startswith("--") or not parts:
            parts.append(word)
        else:
            parts[-1] += " " + (word if re.fullmatch(r"[\w@=-]+", word) else in_quotes(word))
    return parts
