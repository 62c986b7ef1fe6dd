"""How the latest disputes ended, for those who raised them."""

from attrs import frozen

from ledger.model.events import Event
from ledger.replay.history import History
from ledger.rulings.events import PlayCorrected, PlayDisputed, PlayUpheld
from projections.rulings.closed_disputes import ClosedDisputes
from projections.wording.names import what_it_was


@frozen
class DisputeEnding:
    by: str
    """Who raised it."""
    play: int
    ruling: int
    won: bool
    text: str
    """What became of the play."""


def dispute_endings(history: History, after: int) -> list[DisputeEnding]:
    """Those that a ruling later than event `after` has closed, the latest first."""
    endings = []
    for dispute, number in ClosedDisputes(history).ruling.items():
        if number <= after:
            continue
        raised, ruling = history.entry(dispute), history.entry(number).event
        assert isinstance(raised.event, PlayDisputed)
        play = raised.event.target
        what = what_it_was(history, history.current(history.entry(play)))
        text = f"{what} {_fate(play, ruling)}"
        won = not isinstance(ruling, PlayUpheld)
        endings.append(DisputeEnding(raised.by, play, number, won, text))
    return sorted(set(endings), key=lambda each: (-each.ruling, each.play, each.by))


def _fate(play: int, ruling: Event) -> str:
    if isinstance(ruling, PlayUpheld):
        return "stands"
    if isinstance(ruling, PlayCorrected) and ruling.target == play:
        return "was thrown again" if ruling.rerolled else "was corrected"
    return "no longer counts"
