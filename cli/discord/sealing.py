"""Sealed dice in the channel: which buttons ask for a word, and what the channel is told."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from cli.parsing.fields import filled_in
from cli.render.lines import Line, event_line
from cli.seats.remedies import always_previewed
from ledger.campaign import Campaign
from ledger.model.commands import Remedy
from ledger.model.errors import ChoiceNeeded, Damage, Refusal
from ledger.model.events import Entry, Throw
from ledger.model.state import Table
from ledger.play.moments.commands import Die, Roll
from ledger.play.tokens.commands import Challenge
from ledger.replay.history import History
from ledger.rulings.events import PlayCorrected
from projections.wording.dice import as_text, dice_pieces
from projections.wording.names import what_it_was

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


def sealed_throw_lines(history: History, entries: Iterable[Entry]) -> Iterator[Line]:
    """For a summary: each sealed throw in brief, so that its player can find their word."""
    for entry in entries:
        event = entry.event
        throw = event.play if isinstance(event, PlayCorrected) else event
        if not isinstance(throw, Throw):
            continue
        for side, dice in throw.sides.items():
            if dice.proof:
                what = what_it_was(history, entry, quoting=False)
                if isinstance(event, PlayCorrected):
                    what += f" of @{event.target}"
                whose = "GM " if side == "gm_dice" else ""
                yield event_line(entry.number, f"{what}: {whose}{as_text(dice_pieces(dice))}")
