"""Asking a person at a terminal to agree, to choose a remedy, or to fill one in."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from attrs import evolve

from cli.parsing.fields import filled_in, question_for, takes_text
from cli.render.lines import Line
from cli.terminal.invocation import Ask
from cli.terminal.output import say
from ledger.model.commands import Command, Remedy
from ledger.model.errors import Refusal
from ledger.model.names import pick
from ledger.play.moments.commands import Roll
from ledger.rulings.commands import Correct

YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
Read = TypeVar("Read")


class GaveUp(Refusal):
    pass


def agrees(ask: Ask, question: str, likely: bool = False) -> bool:
    """Ask for a yes or no. What is `likely` needs only Enter, and only a plain no turns it down."""
    meanings = YES_OR_NO | {"": likely}
    keys = "[Y/n]" if likely else "[y/N]"
    while True:
        answer = ask(f"{question} {keys} ", lambda typed: typed.lower() in meanings).strip().lower()
        if answer in meanings or not likely:
            return meanings.get(answer, False)


def choose(
    ask: Ask,
    cause: str,
    remedies: Sequence[Remedy],
    several: bool = False,
    details: Sequence[Line] = (),
) -> Command:
    """Ask which remedy. With `several` they are a roll's Defining Moments, and any may apply."""
    say([cause, *details])
    if len(remedies) == 1 and remedies[0].needs:
        return fill(ask, remedies[0])
    say([f"  {n}. {remedy.label}" for n, remedy in enumerate(remedies, 1)])
    if several:
        return insist(ask, "Which (numbers, all or none)", partial(_several, remedies))
    return fill(ask, insist(ask, "Which", partial(_one, remedies)))


def fill(ask: Ask, remedy: Remedy) -> Command:
    if not remedy.needs:
        return remedy.command
    return insist(ask, question_for(remedy), partial(filled_in, remedy), takes_text(remedy))


def readable(read: Callable[[str], object]) -> Callable[[str], bool]:
    """A test of whether `read` takes an answer."""

    def fits(answer: str) -> bool:
        try:
            read(answer)
        except Refusal:
            return False
        return True

    return fits


def insist(ask: Ask, question: str, read: Callable[[str], Read], text: bool = False) -> Read:
    """Ask until the answer can be read. An empty one gives up."""
    while answer := ask(f"{question}: ", None if text else readable(read)).strip():
        try:
            return read(answer)
        except Refusal as refusal:
            say([Line(f"{refusal.cause} {refusal.next_step}", "warn")])
    raise GaveUp("No choice was made, so nothing was stored.", "Give the command again.")


def _several(remedies: Sequence[Remedy], answer: str) -> Command:
    *held, every, none = remedies
    if answer.lower() in ("all", "none"):
        return (every if answer.lower() == "all" else none).command
    words = re.split(r"[,\s]+" if re.fullmatch(r"[0-9,\s]+", answer) else ",", answer)
    chosen = [_one(remedies, word) for word in words if word] or [_one(held, answer)]
    rolls = [remedy.command for remedy in chosen if isinstance(remedy.command, Roll | Correct)]
    if every in chosen:
        return every.command
    return evolve(rolls[0], using=[name for roll in rolls for name in roll.using or ()])


def _one(remedies: Sequence[Remedy], answer: str) -> Remedy:
    if re.fullmatch("[0-9]{1,6}", answer):
        if not 1 <= int(answer) <= len(remedies):
            raise Refusal(f"There is no choice {answer}.", f"Type 1 to {len(remedies)}.")
        return remedies[int(answer) - 1]
    labels = {index: remedy.label for index, remedy in enumerate(remedies)}
    try:
        return remedies[pick(answer, labels, "choice", numbered=False)]
    except Refusal:
        step = f"Type 1 to {len(labels)}, or only Enter to give up."
        raise Refusal(f'"{answer[:40]}" does not single out a choice.', step) from None
