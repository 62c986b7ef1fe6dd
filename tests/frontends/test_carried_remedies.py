"""A remedy comes back from its button as the same command."""

import pytest

from cli.seats.remedies import packed, unpacked
from ledger.commands import play, rulings
from ledger.commands.base import Remedy
from ledger.dice import Dice, DiceSource, highest_only
from ledger.draft import Batch


@pytest.mark.parametrize(
    "command",
    [
        play.Roll("李雪", "Leapt", 4, "all", [1, 2], after_session=2, on="2020-02-03"),
        play.Roll(2, "Leapt", using=(), dice=highest_only(5), after="last"),
        play.Die(2, "Fell", [], [6], choice=play.Promote(4, "Anew")),
        play.Rebirth("12", play.Pass()),
        play.Challenge(2, "Climb", "Rope", True, ("Bo", 3)),
        play.Edit(2, retired=False),
        rulings.Correct(4, using=[2], tokens="none", skills=(), story=False, played_on=""),
        rulings.Correct(4, choice=play.LoseFrom(2), about="", tokens=0),
        rulings.Uphold([4, 5]),
        Batch([rulings.Correct(14, story=True), rulings.Undo(12, "Cocked")]),
    ],
)
def test_a_command_is_carried_whole(command):
    assert unpacked(packed(Remedy("Do it", command))).command == command


def test_neither_an_author_nor_the_products_dice_are_carried():
    rolled = rulings.Correct(4, dice=Dice((6,), DiceSource.ROLLED), by="Noor")
    back = unpacked(packed(Remedy("Do it", rolled, "text")))
    assert (back.command, back.needs) == (rulings.Correct(4, dice=[6]), "text")
