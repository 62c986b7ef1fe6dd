"""The story as rows that import to the same sheets."""

from collections.abc import Iterator

from cli.spreadsheet import loose_ends
from cli.spreadsheet.columns import KIND_OF_EVENT, WITHOUT_A_ROW
from cli.spreadsheet.kinds.kind import Cells, EarlierSheet, ExportPoint
from cli.spreadsheet.kinds.party import rule_row
from ledger.model.events import CharacterPlay, Entry, Play
from ledger.model.state import Table
from ledger.play.kinds import outcome_of
from ledger.play.party.events import CharacterJoined, cast_of
from ledger.replay.history import History
from ledger.replay.sessions import day_of
from projections.replaying import standing


def story_rows(history: History) -> Iterator[Cells]:
    table = Table()
    earlier: dict[int, EarlierSheet] = {}
    when: Cells = {}
    for entry in standing(history, table):
        if not isinstance(entry.event, Play):
            continue
        session = table.sessions[-1] if table.sessions else None
        when = {"Date": day_of(entry, session), "Session": len(table.sessions) or None}
        for row in _rows(ExportPoint(history, table, entry.number, earlier), entry):
            yield when | row
        if isinstance(entry.event, CharacterPlay | CharacterJoined):
            for number in table.characters.keys() & cast_of(entry):
                character = table.characters[number]
                earlier[number] = EarlierSheet(character.name, character.moments)
    if table.rules.dice != "either":
        yield when | rule_row("dice", table.rules.dice)


def _rows(point: ExportPoint, entry: Entry) -> list[Cells]:
    play = entry.event
    if isinstance(play, WITHOUT_A_ROW):
        return []
    kind = KIND_OF_EVENT[type(play)]
    assert kind.write
    common: Cells = {"Kind": kind.name}
    if isinstance(play, CharacterPlay):
        common["Character"] = point.table.characters[play.character].name
        common["Result"] = outcome_of(play)
    rows = [common | row for row in kind.write(point, play)]
    return loose_ends.importable(point, entry, kind, rows)
