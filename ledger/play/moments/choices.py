"""The choices of a rebirth, as commands to offer."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from ledger.model.commands import Remedy
from ledger.model.mismatch import Option
from ledger.model.outcomes import CHOICE_WORDS
from ledger.play.moments.commands import Die, Rebirth, rebirth_choice
from ledger.rulings.commands import Correct


def choosing(command: Die | Rebirth | Correct, options: Sequence[Option]) -> list[Remedy]:
    """The command with each choice that a rebirth could make."""
    alike = Counter((option.choice, option.text) for option in options)
    remedies = []
    for option in options:
        label = CHOICE_WORDS[option.choice].offer.format(option.text)
        if alike[option.choice, option.text] > 1:
            label += f" (@{option.subject})"
        if option.suggested:
            label += " (suggested)"
        choice = rebirth_choice(option.choice, option.subject)
        remedies.append(Remedy(label, evolve(command, choice=choice)))
    return remedies
