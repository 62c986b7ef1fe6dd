"""The choices of a rebirth, as commands to offer."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ledger.model.commands import Remedy
from ledger.model.mismatch import Option
from ledger.model.outcomes import Choice
from ledger.play.moments.commands import Die, Rebirth, rebirth_choice
from ledger.rulings.commands import Correct

_CHOICES = {
    Choice.PROMOTE: 'Make "{}" a Defining Moment',
    Choice.ADD_TO: 'Add a die to "{}"',
    Choice.LOSE_FROM: 'Lose a die from "{}"',
    Choice.PASS: "Pass",
}


def choosing(command: Die | Rebirth | Correct, options: Sequence[Option]) -> list[Remedy]:
    """The command with each choice that a rebirth could make."""
    alike = Counter((option.choice, option.text) for option in options)
    return [
        Remedy(
            _CHOICES[choice].format(text)
            + f" (@{subject})" * (alike[choice, text] > 1)
            + " (suggested)" * suggested,
            evolve(command, choice=rebirth_choice(choice, subject)),
        )
        for choice, subject, text, suggested in options
    ]
