"""All that projections and front ends may ask of the deciding code, beside `Campaign`.

Importing this loads that code, so a view that only reads does without it.
"""

from ledger.deciding.batch import Batch, fixed_place
from ledger.deciding.dispatch import PLAY_COMMANDS
from ledger.deciding.draft import Draft
from ledger.deciding.remedies import refusal_of
from ledger.deciding.stand_ins import STAND_INS
from ledger.deciding.throws import Throws
from ledger.deciding.trials import rehearse, tried
from ledger.play.moments.decide import drawn_on, fatal_miss
from ledger.rulings.decide.facts import as_correction, facts_in, take_back
from ledger.rulings.decide.keep import kept_rebirths
from ledger.rulings.decide.move import caused_by, move_back
from ledger.rulings.decide.narrate import narrate, to_narrate

__all__ = [
    "PLAY_COMMANDS",
    "STAND_INS",
    "Batch",
    "Draft",
    "Throws",
    "as_correction",
    "caused_by",
    "drawn_on",
    "facts_in",
    "fatal_miss",
    "fixed_place",
    "kept_rebirths",
    "move_back",
    "narrate",
    "refusal_of",
    "rehearse",
    "take_back",
    "to_narrate",
    "tried",
]
