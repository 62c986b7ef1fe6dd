"""What one command leads to: from a miss to a death, and from a death to a rebirth."""

from contextlib import suppress

from cli.prompt.interjections import Interjection
from cli.prompt.places import table_of
from cli.render.lines import Line
from cli.short_lines.grammar import TypedCommand, command_of, words_of
from cli.terminal.asking import YES_OR_NO
from cli.terminal.invocation import Ask, Invocation
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Throw
from ledger.model.state import Table
from ledger.play.moments.commands import Die, Roll
from ledger.play.moments.rules.death import killing_miss
from ledger.play.tokens.commands import Challenge
from ledger.replay.lookup import find_character

Step = TypedCommand | Remedy | str
"""A command that the last one led to, a numbered step, or a line."""

_UNFINISHED = {
    "die": "{}'s death was not stored. `die` records it.",
    "rebirth": "{} is still dead, until a `rebirth`.",
    "opportunity": "{}'s opportunity stays open.",
}


def throws(step: TypedCommand | Remedy) -> bool:
    if isinstance(step, Remedy):
        return isinstance(step.command, Roll | Challenge | Die)
    return step.throws


def what_follows(call: Invocation, number: int, ask: Ask) -> Step | None:
    """After our own command: the next one, or a line that was typed in place of an answer."""
    entry = call.history().entry(number)
    event = entry.event
    if (entry.after and not call.late) or not isinstance(event, Throw):
        return None
    character = table_of(call).characters.get(event.character)
    if character is None:
        return None
    name, who = character.name, [f"@{character.number}"]
    if not character.alive:
        return TypedCommand("rebirth", who)
    if killing_miss(character) == entry.number:
        question, command, otherwise = f"Does it kill {name}?", "die", f"{name} lives"
    elif entry.number in character.opportunities:
        question, command, otherwise = "Take it now?", "opportunity", "the opportunity stays open"
    else:
        return None
    try:
        answer = ask(f"{question} [y/N] ", lambda line: line.lower() in YES_OR_NO)
    except Interjection as interjection:
        _say_unanswered(call, interjection.line, command, otherwise)
        raise
    if answer.lower() in YES_OR_NO:
        return TypedCommand(command, who) if YES_OR_NO[answer.lower()] else None
    if answer:
        _say_unanswered(call, answer, command, otherwise)
    return answer or None


def _say_unanswered(call: Invocation, line: str, command: str, otherwise: str) -> None:
    with suppress(Refusal):
        words = words_of(line)
        if words and command_of(words, table_of(call))[0] == command:  # As good as a yes.
            return
    call.console.say([Line(f"Taken as no, so {otherwise} for now.", "warn")])


def dropped(step: Step, table: Table) -> Line:
    """What is left undone when a command is typed at one of the step's questions."""
    if isinstance(step, TypedCommand):
        what = _UNFINISHED[step.command].format(find_character(table, step.arguments[0]).name)
    elif isinstance(step, Remedy):
        what = f"Not done: {step.label}."
    elif step.lower().split()[:1] == ["settle"]:
        what = "Type `settle` again to go on with it."
    else:
        what = f"Not stored: `{step.strip()}`. The up arrow recalls it."
    return Line(f"{what} Your new line runs.", "warn")
