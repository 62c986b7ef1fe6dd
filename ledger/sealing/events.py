"""A seal is stored beside the rulings, since like them it is no part of the story."""

from attrs import frozen

from ledger.model.events import Ruling


@frozen
class DiceSealed(Ruling):
    TAG = "seal"
    SINCE_FORMAT = 3
    anchor: str
    """Link 0 of its chain, in lower-case hex."""
