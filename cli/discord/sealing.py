"""Sealed dice in the channel: which buttons ask for a word, and what the channel is told."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from cli.parsing.fields import filled_in
from cli.render.lines import Line, event_line
from cli.seats.remedies import always_previewed
from ledger.campaign import Campaign
from ledger.facade import Batch
from ledger.model.commands import Command, Remedy
from ledger.model.errors import ChoiceNeeded, Damage, Refusal
from ledger.model.events import Entry, Throw
from ledger.model.facts import with_facts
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
    "then nobody can choose or foresee the dice. Check that the throw shows the word that you gave."
)
WORD_NOT_KEPT = (
    "The word was not kept, since the GM could try it out while a button waits. "
    "A button that makes a sealed throw asks for one: give a new word there."
)
_ANY_ANSWER = "5"
"""It reads as a target, as dice and as text."""


def without_word(command: Command) -> Command:
    """A word proves nothing once the GM has had time to seal anew, or to try it on a copy."""
    if isinstance(command, Batch) and not callable(command.commands):
        return evolve(command, commands=tuple(map(without_word, command.commands)))
    return with_facts(command, word="") if getattr(command, "word", "") else command


def takes_word(campaign: Campaign, table: Table, remedy: Remedy) -> bool:
    """Would its button make a sealed throw?"""
    if not isinstance(remedy.command, Roll | Die | Challenge):
        return False
    if always_previewed(remedy.command):  # The button under its preview will ask.
        return False
    if table.seal is None:  # Whoever gave a word expects a seal, and may get one before the press.
        return bool(remedy.command.word)
    command = without_word(filled_in(remedy, _ANY_ANSWER) if remedy.needs else remedy.command)
    try:
        # As played, since the number of real dice does not matter here.
        return campaign.preview(with_facts(command, as_played=True)).sealed
    except ChoiceNeeded:  # The buttons for that choice will ask.
        return False
    except (Refusal, Damage):  # It may be possible once it is pressed, as when help is offered.
        return remedy.command.dice is None and remedy.needs != "dice"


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
