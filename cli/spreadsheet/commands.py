import io
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from cli import files
from cli.parsing.dates import settled_order
from cli.render.cells import as_csv
from cli.render.lines import Line
from cli.spreadsheet.columns import COLUMNS
from cli.spreadsheet.exporter import Cells, story_rows
from cli.spreadsheet.importer import Importer
from cli.spreadsheet.opening import read_grid
from cli.spreadsheet.reading import by_value, read_row
from cli.spreadsheet.round_trip import differing_sheets
from cli.terminal import batch, options, output
from cli.terminal.executing import announce
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.text import count, series


def import_(
    call: Invocation,
    file: Annotated[Path | None, argument("FILE", "A CSV, TSV or xlsx file.")] = None,
    template: Annotated[bool, flag("--template", "Write a blank sheet to FILE instead.")] = False,
    day_first: Annotated[
        bool | None, flag("--day-first/--month-first", "How to read dates such as 03/04/2026.")
    ] = None,
    sheet: Annotated[str | None, valued("--sheet", "NAME", "Which sheet of a workbook.")] = None,
    again: options.Again = False,
    only_new: options.OnlyNew = False,
    encoding: options.Encoding = None,
) -> None:
    """Bring in a roll log from a spreadsheet, whole or not at all."""
    options.at_most_one(again=again, only_new=only_new)
    if template:
        _template(call, file)
        return
    if file is None:
        raise typer.BadParameter("Give the FILE to import, or --template.")
    grid = read_grid(file, encoding, sheet)
    if not any("Kind" in row.cells for row in grid.rows):
        raise Refusal(f"{file.name} has a header, but no play under it.", "Fill in a row or more.")
    if day_first is None:
        day_first = settled_order(row.cells["Date"] for row in grid.rows if "Date" in row.cells)
    if grid.skipped:
        skipped = series((f'"{header[:40]}"' for header in grid.skipped), most=30)
        output.say([Line(f"Skipping unknown columns: {skipped}.", "warn")], error=True)

    def run(draft: Draft, skipped: int) -> None:
        importer = Importer(draft, day_first)
        importer.skip(grid.rows[:skipped])
        importer.run(batch.with_progress(grid.rows[skipped:], file.name))
        if importer.errors:
            raise importer.refusal(file.name)

    def said() -> Iterable[Iterable[str]]:
        """By value, since dates and dice change their spelling from one save to the next."""
        return (by_value(read_row(row, day_first)) for row in grid.rows)

    whole = batch.PlayFile(file.name, "row", said, False, run)
    answer = batch.store_file(call, whole, again, only_new)
    announce(call, answer._replace(json=answer.json | {"skipped_columns": grid.skipped}))


def export(
    call: Invocation, file: Annotated[Path, argument("FILE", "A .csv, .tsv or .xlsx file.")]
) -> None:
    """Write the story as a roll log. Rulings are applied, and undone play is left out.

    If FILE may hold anything that was kept by hand, it is set aside, as log.old.csv for log.csv.
    """
    history = call.history()
    rows = list(story_rows(history))
    aside = _write(file, rows)
    lines = [Line(f"Wrote {count(len(rows), 'row')} to {file}.")]
    if aside:
        lines.append(Line(f"What it held before is now in {aside}.", "warn"))
    # Only loose ends can keep an export from importing whole, so only then is it tried.
    differing = differing_sheets(history.table, rows) if history.table.mismatches else []
    if differing:
        cause = (
            f"Because of loose ends, it will not import to the same sheet for {series(differing)}."
        )
        lines.append(Line(f"{cause} `moth backup` keeps everything.", "warn"))
    answer = {"output": str(file), "rows": len(rows), "differing": differing}
    call.show(answer | {"set_aside": aside and str(aside)}, lines)


def _template(call: Invocation, file: Path | None) -> None:
    if file is None:
        call.show({"columns": COLUMNS}, [",".join(COLUMNS)])
        return
    if file.exists():
        raise Refusal(f"{file} exists already, and may hold a log.", "Choose another path.")
    _write(file, [])
    said = f"Wrote {file}. Fill it in, then run `moth import` on it."
    call.show({"output": str(file), "columns": COLUMNS}, [said])


def _write(file: Path, rows: Iterable[Cells]) -> Path | None:
    files.check_destination(file)
    cells = ([None if (value := row.get(c)) == "" else value for c in COLUMNS] for row in rows)
    kind = file.suffix.lower()
    if kind == ".xlsx":
        from cli.spreadsheet.workbook import write_workbook

        workbook = io.BytesIO()
        write_workbook(workbook, cells)
        return files.write_keeping(file, workbook.getvalue())
    if kind in (".csv", ".tsv"):
        text = as_csv(COLUMNS, cells, "," if kind == ".csv" else "\t")
        return files.write_keeping(file, text.encode(files.FOR_SPREADSHEETS))
    raise Refusal(f"The format of {file.name} is unknown.", "End it in .csv, .tsv or .xlsx.")
