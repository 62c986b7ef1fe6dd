"""What a person types for the field that a remedy still needs."""

from cli.parsing.dice import read_dice
from cli.parsing.numbers import read_count
from ledger.model.commands import Command, Remedy
from ledger.rulings.commands import Correct, Narrate

_READERS = {"dice": read_dice, "gm_dice": read_dice, "target": read_count, "tokens": read_count}
_QUESTIONS = {"gm_dice": "The GM's dice", "how": "How they die", "action": "What they attempt"}
_QUESTIONS |= {"rename": "New name", "moment": "First Defining Moment", "text": "New wording"}


def question_for(remedy: Remedy) -> str:
    if isinstance(remedy.command, Narrate):
        return "How it goes"
    question = _QUESTIONS.get(remedy.needs, remedy.needs.capitalize())
    if isinstance(remedy.command, Correct) and not takes_text(remedy):
        return f"{question} for @{remedy.command.event}"  # A page may ask for several at once.
    return question


def takes_text(remedy: Remedy) -> bool:
    return remedy.needs not in _READERS


def filled_in(remedy: Remedy, typed: str) -> Command:
    return remedy.filled(_READERS.get(remedy.needs, str)(typed))
