"""The row of a joining, and the rows of a paper sheet that follow it."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from cli.spreadsheet import values
from cli.spreadsheet.kinds.kind import Cells, ExportPoint, RowKind, in_column, needed
from ledger.model.state import Table
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought, as_outcome
from ledger.play.party.commands import Join
from ledger.play.party.events import CharacterJoined


def _read_join(table: Table, cells: Cells) -> Join:
    return Join(
        needed(cells, "Character"),
        player=cells.get("Player", ""),
        moment=cells.get("What"),
        skills=values.items(cells.get("Using", ""), commas=True),
        archetype=cells.get("Archetype", ""),
        tokens=cells.get("Tokens"),
        deaths=cells.get("Deaths", 0),
    )


def _write_join(point: ExportPoint, join: CharacterJoined) -> Iterator[Cells]:
    yield {
        "Character": join.name,
        "Player": join.player,
        "What": join.moment,
        "Using": values.as_list_cell(join.skills),
        "Archetype": join.archetype,
        "Tokens": join.tokens,
        "Deaths": join.deaths or None,
    }


JOIN = RowKind(
    name="join",
    columns={
        "Character": "the name",
        "What": "the first Defining Moment",
        "Using": "skills",
        "Tokens": "the purse (full if blank and there are skills or an archetype)",
        "Archetype": "the archetype",
        "Deaths": "deaths before this log",
    },
    event=CharacterJoined,
    read=_read_join,
    write=_write_join,
)


def with_paper_sheet(join: Join, paper: Sequence[Cells]) -> Join:
    defining = [
        (row.get("What", ""), in_column("Value", values.whole_number, row.get("Value", "")))
        for row in paper
        if row["Kind"] == DEFINING.name
    ]
    gathered = [
        (row.get("What", ""), in_column("Result", as_outcome, row.get("Result", "")))
        for row in paper
        if row["Kind"] == GATHERED.name
    ]
    return evolve(join, defining=defining, gathered=gathered)


def _write_defining(point: ExportPoint, brought: DefiningMomentBrought) -> Iterator[Cells]:
    yield {"What": brought.text, "Value": brought.dice}


def _write_gathered(point: ExportPoint, brought: MomentBrought) -> Iterator[Cells]:
    yield {"What": brought.text, "Result": brought.outcome.value}


DEFINING = RowKind(
    name="defining",
    columns={
        "Character": "who has just joined",
        "What": "a Defining Moment on their paper sheet",
        "Value": "its dice",
    },
    event=DefiningMomentBrought,
    write=_write_defining,
)
GATHERED = RowKind(
    name="gathered",
    columns={
        "Character": "who has just joined",
        "What": "a gathered moment on their paper sheet",
        "Result": "success or miss",
    },
    event=MomentBrought,
    write=_write_gathered,
)

PAPER = (DEFINING, GATHERED)
KINDS = (JOIN, *PAPER)
