"""How disputes ended: what has become of the play, and who won, if the ledger shows that."""

from attrs import frozen

from ledger.model.events import Entry, Revision, Throw
from ledger.model.outcomes import ChallengeOutcome, DeathOutcome, RollOutcome
from ledger.model.text import person
from ledger.play.kinds import outcome_of
from ledger.replay.history import History
from ledger.replay.lookup import felled_by, last_part
from ledger.rulings.events import PlayDisputed
from projections.rulings.closed_disputes import ClosedDisputes
from projections.rulings.fates import Fates
from projections.stories.tracing import only_rewords

_WORTH: dict[str | None, int] = {
    RollOutcome.SUCCESS: 2,
    RollOutcome.MIXED: 1,
    RollOutcome.MISS: -1,
    ChallengeOutcome.OPPORTUNITY: 2,
    ChallengeOutcome.CLEAN: 1,
    ChallengeOutcome.MISHAP: -1,
    DeathOutcome.GAIN: -1,
    DeathOutcome.TIE: -2,
    DeathOutcome.LOSE: -3,
}
"""To the thrower, where 0 is not to have thrown."""


@frozen
class DisputeEnding:
    by: str
    """Who raised it."""
    play: int
    ruling: int
    """The latest on that play, which may have overturned the one that closed the dispute."""
    won: bool | None
    """None if the ledger does not show it, since it cannot tell what a dispute asked for."""
    text: str
    """What became of the play."""


def dispute_endings(history: History, after: int) -> list[DisputeEnding]:
    """Those that a ruling later than event `after` has closed or overturned, the latest first."""
    fates, closed = Fates(history), ClosedDisputes(history)
    recent = (entry.event for entry in history.store.revisions(max(after, 0), history.head))
    ruled_on = {play for each in recent if isinstance(each, Revision) for play in each.targets}
    endings = (
        ending_of(fates, dispute, ruling)
        for dispute, ruling in sorted(closed.ruling.items())
        if ruling > after or ruled_on & closed.targets[ruling]
    )
    last_of_each = {(person(each.by), each.play): each for each in endings if each.ruling > after}
    return sorted(last_of_each.values(), key=lambda each: (-each.ruling, each.play, each.by))


def ending_of(fates: Fates, dispute: int, closed_by: int) -> DisputeEnding:
    history, table = fates.history, fates.history.table
    raised = history.entry(dispute)
    assert isinstance(raised.event, PlayDisputed)
    by, play = raised.by, raised.event.target
    now = history.current(history.entry(play))
    since = [
        number
        for number in table.corrections.get(play, ())
        if number == closed_by
        or (number > dispute and not only_rewords(history, history.entry(number)))
    ]
    disputed = history.around(since[0], play)[0] if since else now
    worth = _worth(history, by, disputed)
    if play in table.left_out:
        ruling = felled_by(history, play) or closed_by
        return DisputeEnding(by, play, ruling, worth <= 0 or None, fates.gone([now]))
    redos = (n for n in table.redos.values() if n > closed_by and _names(history, n, play))
    ruling = max([closed_by, *since, *redos])
    if not since:
        won = None if _was_rearranged(history, play, dispute, closed_by) else False
        return DisputeEnding(by, play, ruling, won, fates.standing([now]))
    text = fates.corrected(disputed, history.entry(since[-1]))
    return DisputeEnding(by, play, ruling, _worth(history, by, now) > worth or None, text)


def _worth(history: History, player: str, play: Entry) -> int:
    """0 for any play but a throw of this player's own."""
    event = play.event
    thrower = history.table.characters.get(event.character) if isinstance(event, Throw) else None
    return _WORTH[outcome_of(event)] if thrower and person(thrower.player) == person(player) else 0


def _was_rearranged(history: History, play: int, dispute: int, closed_by: int) -> bool:
    """A move or forgotten play may be just what was asked for, yet only an uphold ends it."""
    if any(dispute < move < closed_by for move, _ in history.moves.get(play, ())):
        return True
    anchors = (entry.after for entry in history.store.revisions(dispute, closed_by))
    return last_part(history, play) in anchors


def _names(history: History, redo: int, play: int) -> bool:
    return play in getattr(history.entry(redo).event, "targets", ())
