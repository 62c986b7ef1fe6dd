"""What an event caused falls with it."""

from ledger.model.events import CharacterPlayBase
from ledger.model.state import Fall, Table, Why
from ledger.play.moments.events import CharacterDied, MomentNoted
from ledger.play.moments.rules.death import can_kill
from ledger.play.moments.rules.fate import notes_a_moment
from ledger.play.throws import outcome_of
from ledger.play.tokens.events import OpportunityTaken
from ledger.play.tokens.rules.challenge import gives_opportunity
from ledger.play.unions import Play


def fall_of(table: Table, play: Play) -> Fall | None:
    """Worked out afresh at each replay, so that what fell returns with its cause."""
    cause = play.cause
    if cause is not None:
        if cause in table.down:
            return Fall(Why.CAUSE_LEFT_OUT, cause)
        now = table.corrected_throws.get(cause)
        if now and not (now[0] in play.owners and _follows_from(now[1], play)):
            return Fall(Why.CAUSE_CHANGED, cause)
    if isinstance(play, CharacterPlayBase) and play.character not in table.down:
        return None
    owners = play.owners
    fallen = owners and all(owner in table.down for owner in owners)
    return Fall(Why.CAUSE_LEFT_OUT, owners[0]) if fallen else None


def mark_corrected(table: Table, number: int, play: Play) -> None:
    """Only a correction can take an outcome from under its effects, so only those are kept."""
    if outcome := outcome_of(play):
        table.corrected_throws[number] = play.owners[0], outcome


def _follows_from(outcome: str, effect: Play) -> bool:
    if isinstance(effect, MomentNoted):
        return notes_a_moment(outcome)
    if isinstance(effect, CharacterDied):
        return can_kill(outcome)
    return not isinstance(effect, OpportunityTaken) or gives_opportunity(outcome)
