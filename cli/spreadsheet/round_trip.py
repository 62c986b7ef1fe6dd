"""Trying an export: would importing the file give the same sheets?"""

from typing import NamedTuple

from cli.spreadsheet.formats import grid_of
from cli.spreadsheet.importer import Importer
from cli.spreadsheet.order import seems_backwards
from ledger.facade import Draft, Throws
from ledger.model.dice import fair_roller
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.play.party.commands import Start
from ledger.replay.history import EventStore, History
from ledger.replay.pending import Pending


class Trial(NamedTuple):
    differing: list[str]
    """The characters whose sheets would not come back as they are."""
    error: str = ""
    backwards: bool = False


def blank_draft(store: EventStore) -> Draft:
    """A campaign that has only just started. From base 0, nothing in the store is read."""
    draft = Draft(
        Pending(store, 0), Table(), Throws(fair_roller()), "1970-01-01T00:00:00Z", "trial", True
    )
    draft.execute(Start("Trial"))
    return draft


def try_import(history: History, data: bytes, name: str) -> Trial:
    sheets = history.table.characters.values()
    try:
        rows = grid_of(data, name).rows
    except Refusal as refusal:
        return Trial([each.name for each in sheets], refusal.cause)
    draft = blank_draft(history.store)
    importer = Importer(draft)
    importer.run(rows)
    if importer.errors:
        return Trial([each.name for each in sheets], importer.errors[0])
    imported = {each.name: _unnumbered(each) for each in draft.table.characters.values()}
    differing = [each.name for each in sheets if imported.get(each.name) != _unnumbered(each)]
    return Trial(differing, backwards=seems_backwards(rows, None))


def _unnumbered(sheet: Character) -> tuple[object, ...]:
    return (
        (sheet.player, sheet.alive, sheet.retired, sheet.deaths),
        (sheet.tokens, sheet.skills, sheet.archetype, len(sheet.opportunities)),
        list(sheet.defining.values()),
        list(sheet.moments.values()),
    )
