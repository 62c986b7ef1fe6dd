"""Trying an export: would importing it give the same sheets?"""

from collections.abc import Iterable

from cli.spreadsheet.exporter import Cells
from cli.spreadsheet.grid import Row
from cli.spreadsheet.importer import Importer
from ledger.dice import fair_roller
from ledger.replay.state import Character, Table
from ledger.simulation.stage import Rehearsal


def differing_sheets(table: Table, rows: Iterable[Cells]) -> list[str]:
    rehearsal = Rehearsal(fair_roller())
    importer = Importer(rehearsal)
    importer.run(
        Row(
            number, {column: str(value) for column, value in row.items() if value not in (None, "")}
        )
        for number, row in enumerate(rows, 2)
    )
    imported = {each.name: _unnumbered(each) for each in rehearsal.table.characters.values()}
    return [
        each.name
        for each in table.characters.values()
        if importer.errors or imported.get(each.name) != _unnumbered(each)
    ]


def _unnumbered(sheet: Character) -> tuple[object, ...]:
    held = (sheet.defining, sheet.moments)
    facts = (sheet.player, sheet.alive, sheet.retired, sheet.deaths, sheet.tokens, sheet.skills)
    return (
        *facts,
        sheet.archetype,
        len(sheet.opportunities),
        *(list(each.values()) for each in held),
    )
