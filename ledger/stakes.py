"""What a re-roll could do, found without rolling."""

from collections.abc import Callable

from attrs import frozen

from ledger.campaign import Campaign
from ledger.change import Change
from ledger.dice import SIDES, Roller
from ledger.draft import Draft
from ledger.events.rulings import PlayCorrected


@frozen
class Stakes:
    target: int
    head: int
    falls: list[int]
    returns: list[int]
    loose_ends: list[int]


def reroll_stakes(campaign: Campaign, ruling: Callable[[Draft, Roller | None], Change]) -> Stakes:
    """Try the ruling with the lowest dice and the highest, and store neither.

    If either leaves an impossible story it is refused now, so a refusal never reveals a throw.
    """
    falls, returns, loosened = set(), set(), set()
    for face in (1, SIDES):
        with campaign.writing("trial") as draft:
            draft.discard()
            change = ruling(draft, _always(face))
            falls.update(change.falls)
            returns.update(change.returns)
            loosened.update(change.loosened)
    event = change.entries[0].event
    target = event.target if isinstance(event, PlayCorrected) else 0
    return Stakes(target, draft.began, sorted(falls), sorted(returns), sorted(loosened))


def _always(face: int) -> Roller:
    return lambda count: (face,) * count
