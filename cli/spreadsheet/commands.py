"""`moth import` and `moth export`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import files
from cli.parsing.dates import DateOrder, settled_order
from cli.parsing.text import read_bytes
from cli.render.lines import Line, aside_lines
from cli.render.results import Answer
from cli.spreadsheet.columns import COLUMNS
from cli.spreadsheet.exporter import story_rows
from cli.spreadsheet.formats import as_file, grid_of
from cli.spreadsheet.order import in_play_order
from cli.spreadsheet.play_file import Played, spreadsheet_file
from cli.spreadsheet.report import afterword, remarks, report_of, summary
from cli.spreadsheet.round_trip import try_import
from cli.terminal import batch, options, output
from cli.terminal.executing import announce
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from ledger.model.errors import Refusal
from ledger.model.text import count, series


def import_(
    call: Invocation,
    file: Annotated[Path | None, argument("FILE", "A CSV, TSV, xlsx, ods or xls file.")] = None,
    template: Annotated[bool, flag("--template", "Write a blank sheet to FILE instead.")] = False,
    day_first: Annotated[
        bool | None, flag("--day-first/--month-first", "How to read dates such as 03/04/2026.")
    ] = None,
    year_first: Annotated[bool, flag("--year-first", "Read 26/03/14 as 14 March 2026.")] = False,
    newest_first: Annotated[
        bool | None, flag("--newest-first/--oldest-first", "Which play is at the top.")
    ] = None,
    sheet: Annotated[str | None, valued("--sheet", "NAME", "Which sheet of a workbook.")] = None,
    again: options.Again = False,
    only_new: options.OnlyNew = False,
    encoding: options.Encoding = None,
) -> None:
    """Bring in a roll log from a spreadsheet, whole or not at all."""
    options.at_most_one(again=again, only_new=only_new)
    options.at_most_one(year_first=year_first, day_first=day_first, month_first=day_first is False)
    if template:
        _template(call, file)
        return
    if file is None:
        raise typer.BadParameter("Give the FILE to import, or --template.")
    grid = grid_of(read_bytes(file), file.name, encoding, sheet)
    if year_first:
        date_order: DateOrder | None = DateOrder.YEAR
    elif day_first is None:
        date_order = settled_order(row.cells["Date"] for row in grid.rows if "Date" in row.cells)
    else:
        date_order = DateOrder.DAY if day_first else DateOrder.MONTH
    # It comes first, so that it also explains a refusal, and is read before a preview is agreed to.
    report = report_of(grid, date_order, newest_first)
    output.say([summary(report)], error=call.json)
    output.say(remarks(report, grid), error=True)
    if not any("Kind" in row.cells for row in grid.rows):
        raise Refusal(f"{file.name} has a header, but no play under it.", "Fill in a row or more.")
    rows = in_play_order(grid.rows, date_order, newest_first)
    played = Played()
    whole = spreadsheet_file(file.name, grid, rows, date_order, call.after is not None, played)
    json, lines = batch.store_file(call, whole, again=again, only_new=only_new)
    repeats = [{"row": row, "event": event} for row, event in played.repeats.items()]
    json |= report._asdict() | {"old_rows": played.old, "repeated_rows": repeats}
    disorder = played.placement.disorder if played.placement else None
    json["older_than"] = disorder.event if disorder else None
    announce(call, Answer(json, [*lines, *afterword(report, played, call)]))


def export(
    call: Invocation, file: Annotated[Path, argument("FILE", "A .csv, .tsv or .xlsx file.")]
) -> None:
    """Write the story as a roll log. Rulings are applied, and undone play is left out.

    If FILE may hold anything that was kept by hand, it is set aside, as log.old.csv for log.csv.
    """
    history = call.history()
    rows = list(story_rows(history))
    data = as_file(file, rows)
    aside = files.write(file, [data])
    trial = try_import(history, data, file.name)
    lines = [Line(f"Wrote {count(len(rows), 'row')} to {file}."), *aside_lines(aside)]
    if trial.differing:
        cause = "Because of loose ends, it" if history.table.mismatches else "It"
        warning = f"{cause} will not import to the same sheet for {series(trial.differing)}."
        sentences = filter(None, (warning, trial.error, "`moth backup` keeps everything."))
        lines.append(Line(" ".join(sentences), "warn"))
    elif trial.backwards:
        lines.append(Line("Its dates only ever fall, so import it with --oldest-first.", "warn"))
    answer = {"output": str(file), "rows": len(rows), "differing": trial.differing}
    call.show(answer | {"set_aside": str(aside) if aside else None}, lines)


def _template(call: Invocation, file: Path | None) -> None:
    if file is None:
        call.show({"columns": COLUMNS}, [",".join(COLUMNS)])
        return
    aside = files.write(file, [as_file(file, [])])
    wrote = f"Wrote {file}. Fill it in, then run `moth import` on it."
    answer = {"output": str(file), "columns": COLUMNS, "set_aside": str(aside) if aside else None}
    call.show(answer, [wrote, *aside_lines(aside)])
