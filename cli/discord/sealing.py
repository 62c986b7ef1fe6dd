"""Sealed dice in the channel: which buttons ask for a word, and what follows a seal."""

from attrs import evolve

from cli.parsing.fields import filled_in
from cli.seats.remedies import always_previewed
from ledger.campaign import Campaign
from ledger.model.commands import Remedy
from ledger.model.errors import ChoiceNeeded, Damage, Refusal
from ledger.model.state import Table
from ledger.play.moments.commands import Die, Roll
from ledger.play.tokens.commands import Challenge

WORD = "Any letters or digits. Sealed dice follow from it, so that nobody can foresee them."
AFTER_A_SEAL = (
    "Keep a copy of this receipt. When the bot throws for you, give it any word of your own: "
    "then nobody can choose or foresee the dice."
)
_ANY_ANSWER = "5"
"""It reads as a target, as dice and as text."""


def takes_word(campaign: Campaign, table: Table, remedy: Remedy) -> bool:
    """Would its button make a sealed throw, for which no word has been given yet?"""
    command = filled_in(remedy, _ANY_ANSWER) if table.seal and remedy.needs else remedy.command
    if table.seal is None or not isinstance(command, Roll | Die | Challenge):
        return False
    if command.word or always_previewed(command):  # The button under its preview will ask.
        return False
    try:
        # As played, since the number of real dice does not matter here.
        return campaign.preview(evolve(command, as_played=True)).sealed
    except ChoiceNeeded:  # The buttons for that choice will ask.
        return False
    except (Refusal, Damage):  # It may be possible once it is pressed, as when help is offered.
        return command.dice is None
