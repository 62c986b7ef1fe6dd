"""Each event as one sentence, for every view that tells the story."""

from typing import TYPE_CHECKING

from ledger.model.events import Entry, Play
from ledger.replay.history import History
from projections.wording.dice import Pieces, as_text
from projections.wording.play import PLAY_SENTENCES
from projections.wording.rulings import RULING_SENTENCES

if TYPE_CHECKING:
    from fractions import Fraction


def describe(history: History, entry: Entry) -> str:
    return as_text(sentence_of(history, entry))


def sentence_of(history: History, entry: Entry) -> Pieces:
    event = entry.event
    if isinstance(event, Play):
        sentence = PLAY_SENTENCES[type(event)](history, entry.number, event)
        return [sentence] if isinstance(sentence, str) else sentence
    ruled = RULING_SENTENCES[type(event)](history, entry, event)
    return [f"{ruled} Reason: {event.reason}" if event.reason else ruled]


def percent_text(chance: "Fraction") -> str:
    percent = f"{float(chance):.1%}"
    if 0 < chance < 1 and percent in ("0.0%", "100.0%"):
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return percent


def chance_text(chance: "Fraction") -> str:
    """A percentage, and beside it the exact fraction if that can be read."""
    percent = percent_text(chance)
    return f"{percent} ({chance})" if chance.denominator < 10**20 else percent
