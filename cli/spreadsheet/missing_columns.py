"""Blaming a column that the file lacks once, and not each row that needed it."""

from collections.abc import Sequence

from cli.spreadsheet.kinds.kind import BlankCell
from cli.spreadsheet.rows import Disagreement, ReadRow
from ledger.model.errors import Refusal
from ledger.model.mismatch import MismatchKind
from ledger.model.text import series

MISCOUNTS = (MismatchKind.DICE, MismatchKind.GM_DICE)


class MissingColumns:
    def __init__(self, absent: Sequence[str] = (), unknown_headers: Sequence[str] = ()) -> None:
        self._absent, self._unknown_headers = absent, unknown_headers
        self._reported: set[str] = set()

    def behind(self, row: ReadRow, refusal: Refusal) -> list[str]:
        """Those whose lack explains the refusal."""
        wanted = []
        if isinstance(refusal, BlankCell):
            wanted = [refusal.column]
        elif row.kind and isinstance(refusal, Disagreement):
            wanted = [column for column in ("Dice", "GM dice") if column in row.kind.columns]
        elif refusal.fact in MISCOUNTS:
            wanted = ["Dice" if refusal.fact == MismatchKind.DICE else "GM dice"]
        return [column for column in wanted if column in self._absent]

    def news_of(self, columns: Sequence[str]) -> Refusal | None:
        """None if they have all been reported."""
        new = [column for column in columns if column not in self._reported]
        if not new:
            return None
        self._reported.update(new)
        cause = f"The file has no {series(new, 'or')} column, which this row needs."
        step = "Add what is missing"
        if self._unknown_headers:
            headers = series((f'"{each[:40]}"' for each in self._unknown_headers), "or", most=30)
            step += f", or rename an unknown header that was skipped: {headers}"
        return Refusal(cause, f"{step}.")
