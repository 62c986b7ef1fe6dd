"""What a journal leaves open, and only a person can say.

A question ends the try that meets it, so nobody is asked while the ledger is locked. Its answer
then serves every later try, and every rehearsal.
"""

from collections.abc import Callable, Hashable
from typing import Any

from cli.parsing.dice import read_dice
from cli.parsing.words import JournalLine
from cli.short_lines.doubts import Doubt
from cli.short_lines.forms import FORMS
from cli.short_lines.grammar import TypedCommand
from cli.short_lines.guessing import in_words, read_back
from cli.terminal.asking import agrees, choose, insist
from cli.terminal.invocation import Ask
from cli.terminal.output import say
from ledger.model.commands import Command
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.names import Misspelt
from ledger.play.moments.commands import Die, Roll

Answers = dict[Hashable, Any]
"""By the key of their question."""


class Question(Refusal):
    """Its next step says what to add, for where there is nobody to ask."""

    def __init__(self, refusal: Refusal, key: Hashable, put: Callable[[Ask], object]) -> None:
        super().__init__(refusal.cause, refusal.next_step, refusal.remedies, refusal.fact)
        self.key = key
        self.put = put


def is_meant(answers: Answers, line: JournalLine, likely: TypedCommand) -> bool:
    key, question = (line.number, "reading"), read_back(likely)
    if key in answers:
        return bool(answers[key])
    if likely.game_guessed:
        other = "a roll that lacks its target"
        ways = "start the line with `challenge`", f"write `{FORMS['roll']}`"
    elif likely.throws:
        other = "text that only has numbers in it"
        ways = f"write `{FORMS[likely.command]}`", "put the text in quotes"
    else:
        other = 'one for a name with "all" in it'
        ways = "write --all", "give more of the name"
    cause = f"This can be read in two ways: as {in_words(likely)}, or as {other}."
    step = "For the first, {}. For the second, {}.".format(*ways)
    raise Question(Refusal(cause, step), key, lambda ask: agrees(ask, question, likely=True))


def must_stand(answers: Answers, line: JournalLine, doubt: Doubt) -> None:
    key = (line.number, doubt.cause)
    if key not in answers:
        raise Question(doubt.refusal, key, lambda ask: agrees(ask, doubt.question))
    if not answers[key]:
        raise doubt.refusal


def must_be_meant(answers: Answers, slip: Misspelt) -> None:
    """One answer serves every line with that spelling."""
    key = (slip.typed.lower(), slip.meant)
    if key not in answers:
        raise Question(slip, key, lambda ask: agrees(ask, slip.next_step, likely=True))
    if not answers[key]:
        raise Refusal(slip.cause, "Check its spelling.")


def which(line: JournalLine, need: Refusal) -> Question:
    """Its answer is the value of the field that was left open."""

    def put(ask: Ask) -> object:
        chosen = choose(ask, need.cause, need.remedies, several=need.fact == "using")
        return getattr(chosen, need.fact)

    return Question(need, (line.number, need.fact), put)


def which_dice(line: JournalLine, command: Command, side: str, miscount: Refusal) -> Question:
    """Its answer is None if they are to be rolled."""

    def read(answer: str) -> Dice | None:
        return None if answer.lower() == "roll" else read_dice(answer)

    def put(ask: Ask) -> Dice | None:
        say([miscount.cause])
        whose = "The GM's dice" if side == "gm_dice" else "Dice"
        return insist(ask, f"{whose} (or `roll`, to have them rolled)", read)

    form = FORMS[{Die: "die", Roll: "roll"}.get(type(command), "challenge")]
    step = f"Add them, as in `{form}`. To have them rolled, end the line at the colon."
    return Question(Refusal(miscount.cause, step), (line.number, side), put)
