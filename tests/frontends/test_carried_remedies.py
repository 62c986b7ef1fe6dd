"""A remedy comes back from its button as the same command."""

import pytest

from cli.seats.remedies import packed, unpacked
from ledger.deciding.batch import Batch
from ledger.model.commands import Remedy
from ledger.model.dice import Dice, DiceSource, highest_only
from ledger.play.moments.commands import Die, LoseFrom, Pass, Promote, Rebirth, Roll
from ledger.play.party.commands import Edit
from ledger.play.tokens.commands import Challenge
from ledger.rulings.commands import Correct, Undo, Uphold


@pytest.mark.parametrize(
    "command",
    [
        Roll("李雪", "Leapt", 4, "all", [1, 2], after_session=2, on="2020-02-03"),
        Roll(2, "Leapt", using=(), dice=highest_only(5), after="last"),
        Die(2, "Fell", [], [6], choice=Promote(4, "Anew")),
        Rebirth("12", Pass()),
        Challenge(2, "Climb", "Rope", True, ("Bo", 3)),
        Edit(2, retired=False),
        Correct(4, using=[2], tokens="none", skills=(), story=False, played_on=""),
        Correct(4, choice=LoseFrom(2), about="", tokens=0),
        Uphold([4, 5]),
        Batch([Correct(14, story=True), Undo(12, "Cocked")]),
    ],
)
def test_a_command_is_carried_whole(command):
    assert unpacked(packed(Remedy("Do it", command))).command == command


def test_neither_an_author_nor_the_products_dice_are_carried():
    rolled = Correct(4, dice=Dice((6,), DiceSource.ROLLED), by="Noor")
    back = unpacked(packed(Remedy("Do it", rolled, "text")))
    assert (back.command, back.needs) == (Correct(4, dice=[6]), "text")
