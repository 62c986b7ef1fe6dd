"""Playing a spreadsheet's rows, and collecting each error that is not an earlier one's echo."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from attrs import evolve

from cli.spreadsheet import values
from cli.spreadsheet.columns import HAS_TOKENS_LEFT
from cli.spreadsheet.grid import Row
from cli.spreadsheet.reading import ReadRow, read_row, wrong_result
from cli.spreadsheet.rows import CellRefusal, character_in, commands_of
from ledger.facade import Draft, refusal_of
from ledger.model.commands import PlayCommand
from ledger.model.errors import Refusal
from ledger.model.text import comparable, count, series
from ledger.play.moments.commands import Die
from ledger.play.moments.events import CharacterDied
from ledger.play.moments.rules.fate import allows_target, wrong_target
from ledger.play.party.commands import BeginSession
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Undo

MOST_ERRORS = 200

_COLUMNS = {
    **{"dice": "Dice", "gm-dice": "GM dice", "source": "Dice", "target": "Target"},
    **{"defining": "Using", "using": "Using", "skill": "Using", "choice": "Choice"},
    **{"helper": "Helpers", "tokens": "Helpers", "trigger": "What"},
    **{"dead": "Character", "name": "Character", "sheet": "Character"},
}
# When a kind of row fails, the kinds whose errors may be its echo. Any other spoils everything.
_PURSE = frozenset({"challenge", "opportunity", "tokens"})
_ECHOES = {"roll": frozenset({"death", "rebirth"}), "note": frozenset[str]()}
_ECHOES |= dict.fromkeys(("challenge", "opportunity", "rest", "recover", "tokens"), _PURSE)
_EVERYTHING = frozenset({"roll", "death", "rebirth", "rest", "recover", "edit", "note"}) | _PURSE


class Importer:
    def __init__(self, draft: Draft, day_first: bool | None = None) -> None:
        self.errors: list[str] = []
        self._draft, self._day_first = draft, day_first
        self._session = str(len(draft.table.sessions) or "")
        self._on: str | None = None
        self._doubted_dates = False
        self._unjoined: list[str] = []
        self._spoiled: dict[str, frozenset[str]] = {}
        """By folded name. The empty name stands for everyone."""

    def skip(self, rows: Iterable[Row]) -> None:
        """Rows that were imported before still give their date and session to those below."""
        for row in rows:
            cells = read_row(row, self._day_first).cells
            self._on = cells.get("Date", self._on)
            label = cells.get("Session", self._session)
            self._session = _session_number(label) or comparable(label)

    def begins(self, row: Row) -> bool:
        """Does its Session differ from that of the rows so far?"""
        label = row.cells.get("Session", self._session)
        return (_session_number(label) or comparable(label)) != self._session

    def run(self, rows: Iterable[Row]) -> None:
        for row, paper in _with_paper(read_row(row, self._day_first) for row in rows):
            self._take(row, paper)
            if len(self.errors) >= MOST_ERRORS:
                break

    def refusal(self, name: str) -> Refusal:
        more = " (the first of more)" if len(self.errors) >= MOST_ERRORS else ""
        cause = "\n".join([f"{name} has {count(len(self.errors), 'error')}{more}:", *self.errors])
        return Refusal(cause, "Nothing was stored. Mend them and import the file again.")

    def _take(self, row: ReadRow, paper: list[ReadRow]) -> None:
        table, target = self._draft.table, row.cells.get("Target")
        # This needs no sheet, so it is reported even for a character whose rows are spoiled.
        if target is not None and not allows_target(table, target) and "" not in self._spoiled:
            row.faults.append(
                CellRefusal("Target", refusal_of(table, wrong_target(table, None, target)))
            )
        for each in (row, *paper):
            for fault in each.faults:
                self._report(each.number, fault)
        self._on = row.cells.get("Date", self._on)
        kind = row.kind
        if any(fault.column != "Date" for each in (row, *paper) for fault in each.faults):
            self._spoil(row, kind or "")
            return
        try:
            self._follow_session(row)
            if kind in ("defining", "gathered"):
                step = "Put it right under that character's join row."
                raise CellRefusal("Kind", Refusal("A paper sheet belongs to a joining.", step))
            if kind == "keep":
                self._keep_rebirth(row)
            elif kind:
                sheet = [each.cells for each in paper]
                for command, column in commands_of(table, kind, row.cells, sheet):
                    self._execute(command, column)
        except Refusal as refusal:
            if not self._echoes(row, kind or ""):
                self._report(row.number, refusal)
            self._spoil(row, kind or "")
            if refusal.fact in ("dice", "gm-dice"):
                return
        if wrong := wrong_result(row):
            self._report(row.number, wrong)
            self._spoil(row, kind or "")
        if "Tokens" in row.cells and kind in HAS_TOKENS_LEFT and not self._echoes(row, "tokens"):
            self._check_tokens(row)

    def _execute(self, command: PlayCommand, column: str = "") -> None:
        try:
            self._draft.execute(evolve(command, on=self._on) if self._on else command)
        except Refusal as refusal:
            raise (CellRefusal(column, refusal) if column else refusal) from None

    def _keep_rebirth(self, row: ReadRow) -> None:
        who = character_in(self._draft.table, row.cells).number
        for entry in reversed(self._draft.pending.added):
            if isinstance(death := entry.event, CharacterDied) and death.character == who:
                undo = Undo(death.miss or entry.number, keep_rebirth=True, on=self._on)
                self._draft.execute(undo, confirmed=True)
                return
        cause, step = (
            "There is no death of theirs above it.",
            "Put it under a death and its rebirth.",
        )
        raise CellRefusal("Kind", Refusal(cause, step))

    def _follow_session(self, row: ReadRow) -> None:
        label = row.cells.get("Session", self._session)
        numbered = _session_number(label)
        key = numbered or comparable(label)
        if key != self._session and row.kind != "session":
            self._execute(BeginSession("" if numbered else label))
        self._session = key

    def _check_tokens(self, row: ReadRow) -> None:
        for name in values.items(row.cells.get("Character", "")):
            number = self._draft.table.names.get(self._identity(name))
            held = self._draft.table.characters[number] if number else None
            if held and held.tokens != row.cells["Tokens"]:
                has = "no purse" if held.tokens is None else count(held.tokens, "token")
                cause = f"It says {row.cells['Tokens']}, but the rules leave {held.name} {has}."
                step = "Check this row's skill, gear and helpers, and the rows before it."
                self._report(row.number, CellRefusal("Tokens", Refusal(cause, step)))
                self._spoil(row, "tokens")

    def _identity(self, name: str, guess: bool = False) -> str:
        try:
            return comparable(find_character(self._draft.table, name).name)
        except Refusal:
            near = get_close_matches(comparable(name)[:50], self._words(), 1) if guess else []
            return self._identity(near[0]) if near else comparable(name)

    def _words(self) -> list[str]:
        return [word for name in self._draft.table.names for word in (name, *name.split())]

    def _cast(self, row: ReadRow) -> list[str]:
        return values.items(f"{row.cells.get('Character', '')};{row.cells.get('Helpers', '')}")

    def _spoil(self, row: ReadRow, kind: str) -> None:
        if kind in ("join", "", "edit"):
            self._unjoined += [
                comparable(row.cells.get(column, "")) for column in ("Character", "Value")
            ]
        names = [self._identity(name, guess=kind != "join") for name in self._cast(row)]
        if kind in ("rule", "trigger") or (kind == "rest" and names == ["all"]):
            names = [""]
        for name in names:
            self._spoiled[name] = self._spoiled.get(name, frozenset()) | _ECHOES.get(
                kind, _EVERYTHING
            )

    def _echoes(self, row: ReadRow, kind: str) -> bool:
        if not self._spoiled:
            return False
        known = self._draft.table.names
        names = ["", *map(self._identity, self._cast(row))]
        # A name that fits nobody is an echo only if it fits a joining that failed.
        unknown = [name for name in names if name and name not in known]
        if unknown and kind != "join":
            return all(any(name in failed for failed in self._unjoined) for name in unknown)
        return any(kind in self._spoiled.get(name, ()) for name in names)

    def _report(self, number: int, refusal: Refusal) -> None:
        if "--day-first" in refusal.next_step:
            if self._doubted_dates:
                return
            self._doubted_dates = True
        column = _COLUMNS.get(refusal.fact, "What")
        column = refusal.column if isinstance(refusal, CellRefusal) else column
        step = " ".join(_advice(refusal))
        self.errors.append(f"Row {number}{column and ', column '}{column}: {refusal.cause} {step}")


def _advice(refusal: Refusal) -> Iterator[str]:
    """Its remedies, as far as a cell can hold them."""
    yield refusal.next_step
    commands = [remedy.command for remedy in refusal.remedies]
    if refusal.fact in ("using", "choice"):
        yield f"The choices: {series((each.label for each in refusal.remedies), 'or', most=30)}."
    elif any(isinstance(each, Die) and each.story and not each.as_played for each in commands):
        yield "For that, write yes under Story."
    elif refusal.fact in ("dice", "gm-dice"):
        yield "To keep it, write yes under As played."


def _session_number(label: str) -> str | None:
    spelled = r"(?:session|s|no\.?|#)? ?0*([0-9]{1,9})(?:[.,]0+)?(?:e\+0+)?"
    found = re.fullmatch(spelled, comparable(label))
    return found[1] if found else None


def _with_paper(rows: Iterable[ReadRow]) -> Iterator[tuple[ReadRow, list[ReadRow]]]:
    """Each row, with the rows of a paper sheet that follow it if it is a join."""
    held: ReadRow | None = None
    paper: list[ReadRow] = []
    for row in rows:
        joined = (
            comparable(held.cells.get("Character", "")) if held and held.kind == "join" else None
        )
        if (
            joined
            and row.kind in ("defining", "gathered")
            and comparable(row.cells.get("Character", "")) in joined
        ):
            paper.append(row)
            continue
        if held:
            yield held, paper
        held, paper = row, []
    if held:
        yield held, paper
