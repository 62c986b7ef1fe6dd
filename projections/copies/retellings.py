"""How two copies differ although they hold the same events, each in its own order."""

from attrs import Factory, frozen

from ledger.model.state import Table
from ledger.replay.change import Retelling
from projections.sheets import Sheet, sheets


@frozen
class Divergence:
    same_story: bool = True
    differing_sheets: list[str] = Factory(list)
    differing_disputes: list[int] = Factory(list)
    """The play whose dispute is open in one copy, and closed in the other."""
    cannot_merge_back: bool = False
    """In the other copy's order, the story would be impossible."""


def divergence(ours: Table, retelling: Retelling | None) -> Divergence:
    if retelling is None:
        return Divergence()
    theirs = retelling.table
    if theirs.impossible:
        return Divergence(same_story=False, cannot_merge_back=True)
    here, there = _sheets(ours), _sheets(theirs)
    names = [sheet.name for number, sheet in here.items() if sheet != there.get(number)]
    disputes = sorted(ours.open_disputes.keys() ^ theirs.open_disputes.keys())
    return Divergence(retelling.same_story, names, disputes)


def _sheets(table: Table) -> dict[int, Sheet]:
    return {sheet.number: sheet for sheet in sheets(table, table.characters.values())}
