"""Asking a person at a terminal for the choice that a command lacks."""

import re
import sys
from collections.abc import Callable

from cli.formats.dice import read_dice
from cli.output import Line, printable, say
from ledger.commands.moments import Drawing
from ledger.errors import ChoiceNeeded, Refusal
from ledger.names import pick

Ask = Callable[[str], str]

_QUESTIONS = {
    "target": "Target: ",
    "dice": "Dice: ",
    "gm_dice": "The GM's dice: ",
    "drawing": "Which (numbers, all or none): ",
}


def ask_terminal(question: str) -> str:
    sys.stderr.write(printable(question))
    sys.stderr.flush()
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.strip()


def agrees(ask: Ask, question: str) -> bool:
    return ask(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def choose(ask: Ask, need: ChoiceNeeded) -> object:
    """Ask until the answer can be read. An empty one gives up."""
    say([need.cause, *(f"  {n}. {option.label}" for n, option in enumerate(need.options, 1))])
    while answer := ask(_QUESTIONS.get(need.argument, "Which: ")).strip():
        try:
            return _read(need, answer)
        except Refusal as refusal:
            say([Line(f"{refusal.cause} {refusal.next_step}", "warn")])
    raise Refusal("No choice was made, so nothing was stored.", need.next_step)


def _read(need: ChoiceNeeded, answer: str) -> object:
    if need.argument in ("dice", "gm_dice"):
        return read_dice(answer)
    if need.argument == "target":
        if not re.fullmatch("[0-9]{1,3}", answer):
            raise Refusal(f'"{answer}" is not a target.', "Type one number.")
        return int(answer)
    if need.argument != "drawing":
        return _option(need, answer)
    if answer.lower() in ("all", "none"):
        return Drawing(all=answer.lower() == "all")
    words = re.split(r"[,\s]+" if re.fullmatch(r"[0-9,\s]+", answer) else ",", answer)
    return Drawing([str(_option(need, word)) for word in words if word])


def _option(need: ChoiceNeeded, answer: str) -> object:
    if re.fullmatch("[0-9]{1,6}", answer):
        if not 1 <= int(answer) <= len(need.options):
            raise Refusal(f"There is no choice {answer}.", f"Type 1 to {len(need.options)}.")
        return need.options[int(answer) - 1].value
    labels = {index: option.label for index, option in enumerate(need.options)}
    try:
        return need.options[pick(answer, labels, "choice", numbered=False)].value
    except Refusal:
        step = f"Type 1 to {len(labels)}, or only Enter to give up."
        raise Refusal(f'"{answer[:40]}" does not single out a choice.', step) from None
