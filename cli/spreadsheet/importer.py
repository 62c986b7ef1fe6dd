"""Playing a spreadsheet's rows, and collecting each error that is not an earlier one's echo."""

import re
from collections.abc import Iterable, Iterator

from attrs import evolve

from cli.parsing.dates import AmbiguousDay, DateOrder
from cli.spreadsheet import values
from cli.spreadsheet.echoes import FailedRows, full_name
from cli.spreadsheet.grid import Row
from cli.spreadsheet.kinds.joining import JOIN, PAPER
from cli.spreadsheet.kinds.kind import BlankCell, CellRefusal, character_in
from cli.spreadsheet.kinds.moments import KEEP
from cli.spreadsheet.kinds.party import SESSION
from cli.spreadsheet.missing_columns import MISCOUNTS, MissingColumns
from cli.spreadsheet.rows import ReadRow, commands_of, read_row, wrong_result
from cli.terminal.batch import MOST_ERRORS, listed_errors
from ledger.facade import Draft, refusal_of
from ledger.model.commands import PlayCommand
from ledger.model.errors import Refusal
from ledger.model.mismatch import MismatchKind
from ledger.model.text import comparable, count, series
from ledger.play.moments.commands import Die
from ledger.play.moments.events import CharacterDied
from ledger.play.moments.rules.fate import allows_target, wrong_target
from ledger.play.party.commands import BeginSession
from ledger.rulings.commands import Undo

# The column to blame for a refusal's `fact`. Any other is blamed on What.
_COLUMN_AT_FAULT: dict[str, str] = {
    MismatchKind.DICE: "Dice",
    MismatchKind.SOURCE: "Dice",
    MismatchKind.GM_DICE: "GM dice",
    MismatchKind.TARGET: "Target",
    MismatchKind.DEFINING: "Using",
    MismatchKind.SKILL: "Using",
    "using": "Using",
    MismatchKind.CHOICE: "Choice",
    MismatchKind.HELPER: "Helpers",
    MismatchKind.TOKENS: "Helpers",
    MismatchKind.DEAD: "Character",
    MismatchKind.NAME: "Character",
    MismatchKind.SHEET: "Character",
}


class Importer:
    def __init__(
        self,
        draft: Draft,
        date_order: DateOrder | None = None,
        missing: MissingColumns | None = None,
    ) -> None:
        self.errors: list[str] = []
        self.events: dict[int, int] = {}
        """The first event of each row that was played, by the row's number."""
        self._draft, self._date_order = draft, date_order
        self._session = str(len(draft.table.sessions) or "")
        self._on: str | None = None
        self._reported_ambiguous_day = False
        self._failed = FailedRows()
        self._missing = missing or MissingColumns()

    def skip(self, rows: Iterable[Row]) -> None:
        """Pass over rows that were imported before. Their date and session still carry down."""
        for row in rows:
            cells = read_row(row, self._date_order).cells
            self._on = cells.get("Date", self._on)
            self._session = _session_key(cells.get("Session", self._session))

    def begins_a_session(self, row: Row) -> bool:
        return _session_key(row.cells.get("Session", self._session)) != self._session

    def run(self, rows: Iterable[Row]) -> None:
        for row, paper in _with_paper(read_row(row, self._date_order) for row in rows):
            self._take(row, paper)
            if len(self.errors) >= MOST_ERRORS:
                break

    def refusal(self, name: str) -> Refusal:
        cause = listed_errors(name, self.errors)
        return Refusal(cause, "Nothing was stored. Mend them and import the file again.")

    def _take(self, row: ReadRow, paper: list[ReadRow]) -> None:
        self._check_target(row)
        for each in (row, *paper):
            for fault in each.faults:
                self._report(each, fault)
        self._on = row.cells.get("Date", self._on)
        if any(fault.column != "Date" for each in (row, *paper) for fault in each.faults):
            self._failed.add(self._draft.table, row)
            return
        try:
            self._play(row, paper)
        except Refusal as refusal:
            if not self._failed.explain(self._draft.table, row):
                self._report(row, refusal)
            self._failed.add(self._draft.table, row)
            if refusal.fact in MISCOUNTS:
                return
        if wrong := wrong_result(row):
            self._report(row, wrong)
            self._failed.add(self._draft.table, row)
        if "Tokens" in row.cells and row.kind and row.kind.depends_on:
            self._check_tokens(row)

    def _play(self, row: ReadRow, paper: list[ReadRow]) -> None:
        self._follow_session(row)
        first = self._draft.head + 1
        if row.kind in PAPER:
            step = "Put it right under that character's join row."
            raise CellRefusal("Kind", Refusal("A paper sheet belongs to a joining.", step))
        if row.kind is KEEP:
            self._keep_rebirth(row)
        for command, column in commands_of(self._draft.table, row, paper):
            self._execute(command, column)
            self.events[row.number] = first

    def _execute(self, command: PlayCommand, column: str = "") -> None:
        try:
            self._draft.execute(evolve(command, on=self._on) if self._on else command)
        except Refusal as refusal:
            if column:
                raise CellRefusal(column, refusal) from None
            raise

    def _keep_rebirth(self, row: ReadRow) -> None:
        who = character_in(self._draft.table, row.cells).number
        for entry in reversed(self._draft.pending.added):
            death = entry.event
            if isinstance(death, CharacterDied) and death.character == who:
                undo = Undo(death.miss or entry.number, keep_rebirth=True, on=self._on)
                self._draft.execute(undo, confirmed=True)
                return
        step = "Put it under a death and its rebirth."
        raise CellRefusal("Kind", Refusal("There is no death of theirs above it.", step))

    def _follow_session(self, row: ReadRow) -> None:
        label = row.cells.get("Session", self._session)
        key = _session_key(label)
        if key != self._session and row.kind is not SESSION:
            self._execute(BeginSession("" if _session_number(label) else label))
        self._session = key

    def _check_target(self, row: ReadRow) -> None:
        # This needs no sheet, so it is reported even for a character whose rows have failed.
        table, target = self._draft.table, row.cells.get("Target")
        if target is None or allows_target(table, target) or self._failed.spoil_everyone:
            return
        refusal = refusal_of(table, wrong_target(table, None, target))
        row.faults.append(CellRefusal("Target", refusal))

    def _check_tokens(self, row: ReadRow) -> None:
        table = self._draft.table
        if self._failed.explain_wrong_purse(table, row):
            return
        for name in values.items(row.cells.get("Character", "")):
            number = table.names.get(full_name(table, name))
            sheet = table.characters[number] if number else None
            if sheet and sheet.tokens != row.cells["Tokens"]:
                has = "no purse" if sheet.tokens is None else count(sheet.tokens, "token")
                cause = f"It says {row.cells['Tokens']}, but the rules leave {sheet.name} {has}."
                step = "Check this row's skill, gear and helpers, and the rows before it."
                self._report(row, CellRefusal("Tokens", Refusal(cause, step)))
                self._failed.add_wrong_purse(table, row)

    def _report(self, row: ReadRow, refusal: Refusal) -> None:
        if columns := self._missing.behind(row, refusal):
            if news := self._missing.news_of(columns):
                self.errors.append(f"Row {row.number}: {news.cause} {news.next_step}")
            return
        if row.kind and isinstance(refusal, BlankCell) and refusal.column == "Choice":
            refusal = BlankCell("Choice", f"Write {row.kind.columns['Choice']}.")
        column = _COLUMN_AT_FAULT.get(refusal.fact, "What")
        if isinstance(refusal, CellRefusal):
            column = refusal.column
            if isinstance(refusal.original, AmbiguousDay):
                if self._reported_ambiguous_day:
                    return
                self._reported_ambiguous_day = True
        place = f"Row {row.number}, column {column}" if column else f"Row {row.number}"
        self.errors.append(f"{place}: {refusal.cause} {' '.join(_advice(refusal))}")


def _advice(refusal: Refusal) -> Iterator[str]:
    """Its remedies, as far as a cell can hold them."""
    yield refusal.next_step
    commands = [remedy.command for remedy in refusal.remedies]
    if refusal.fact in ("using", MismatchKind.CHOICE):
        yield f"The choices: {series((each.label for each in refusal.remedies), 'or', most=30)}."
    elif any(isinstance(each, Die) and each.story and not each.as_played for each in commands):
        yield "For that, write yes under Story."
    elif refusal.fact == MismatchKind.DEAD:
        yield "Add a rebirth row above this one."
    elif refusal.fact in MISCOUNTS:
        yield "To keep it, write yes under As played."


def _session_key(label: str) -> str:
    """The same for every spelling of one session, such as 2, S2 and Session 02."""
    return _session_number(label) or comparable(label)


def _session_number(label: str) -> str | None:
    spelled = r"(?:session|s|no\.?|#)? ?0*([0-9]{1,9})(?:[.,]0+)?(?:e\+0+)?"
    found = re.fullmatch(spelled, comparable(label))
    return found[1] if found else None


def _with_paper(rows: Iterable[ReadRow]) -> Iterator[tuple[ReadRow, list[ReadRow]]]:
    """Each row, with the rows of a paper sheet that follow it if it is a join."""
    above: ReadRow | None = None
    paper: list[ReadRow] = []
    for row in rows:
        if above and _is_paper_of(above, row):
            paper.append(row)
            continue
        if above:
            yield above, paper
        above, paper = row, []
    if above:
        yield above, paper


def _is_paper_of(join: ReadRow, row: ReadRow) -> bool:
    if join.kind is not JOIN or row.kind not in PAPER:
        return False
    joined = comparable(join.cells.get("Character", ""))
    return bool(joined) and comparable(row.cells.get("Character", "")) in joined
