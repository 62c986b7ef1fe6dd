"""One cell's text as a value. Spreadsheets change what is typed, so each reader allows for that."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta

from cli.parsing.dates import AmbiguousDay, DateOrder, read_day
from cli.parsing.dice import read_dice
from cli.render.cells import dice_cell
from ledger.model.dice import Dice, DiceSource, highest_only
from ledger.model.errors import Refusal
from ledger.model.names import event_number, pick
from ledger.model.text import comparable

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "✔️", "☑", "✅"}
_YES |= {"ja", "oui", "si", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "0.0", "☐", "off", "nein", "non", "falsch", "faux"}
BLANKS = {"-", "--", "n/a", "na", "null"}
_A_DATE = re.compile(
    r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}.*|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}( .*)?"
    r"|0[0-9][-/.][0-9]+\.?|[0-9]{1,2}[-. ]+[a-z]{3,9}\.?([- ][0-9]+)?"
    r"|[a-z]{3}[- ][0-9]{1,4}|[0-9]+:[0-9:]+.*"
)
_DECIMAL_POINT = re.compile(r"([1-9][0-9]*)(?:\.([0-9]*?)|,)0*")
_DECIMAL_COMMA = re.compile("([1-9]),([1-9])0+")
_AS_TEXT = "Format the column as text, or put the dice in brackets, as in [3, 5]."
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SERIAL = re.compile(r"([3-6][0-9]{4})(?:[.,]([0-9]+))?")
"""A date that lost its format."""


def yes_or_no(cell: str) -> bool:
    if comparable(cell) not in _YES | _NO:
        raise Refusal(f'"{cell[:40]}" is neither yes nor no.', "Write yes, or leave it blank.")
    return comparable(cell) in _YES


def as_yes_cell(is_so: bool) -> str:
    return "yes" if is_so else ""


def whole_number(cell: str) -> int:
    found = re.fullmatch(
        r"\+?(-?[0-9]{1,9})(?:[.,]0{1,2})?(?:e\+0+)?", comparable(cell).replace("−", "-")
    )
    if not found:
        raise Refusal(f'"{cell[:40]}" is not a whole number.', "Write one, in digits.")
    return int(found[1])


def day(cell: str, date_order: DateOrder | None) -> str:
    if found := _SERIAL.fullmatch(cell):
        return (_SPREADSHEET_EPOCH + timedelta(days=int(found[1]))).date().isoformat()
    try:
        return read_day(cell, date_order)
    except AmbiguousDay as doubt:
        flags = "--day-first, --month-first or --year-first"
        if re.search("[0-9]{4}", cell):
            flags = "--day-first or --month-first"
        raise AmbiguousDay(doubt.cause, f"No date in the file settles it: add {flags}.") from None


def serial_time(cell: str) -> time | None:
    found = _SERIAL.fullmatch(cell)
    if not found or not found[2]:
        return None
    return (_SPREADSHEET_EPOCH + timedelta(days=float(f"0.{found[2]}"))).time()


def dice(cell: str) -> Dice:
    text = comparable(cell).removeprefix("'")
    if found := re.fullmatch(r"highest:? ?([0-9])", text):
        return highest_only(int(found[1]))
    if _A_DATE.fullmatch(text):
        raise Refusal(
            f'The spreadsheet has turned these dice into a date or time: "{cell}".', _AS_TEXT
        )
    if re.fullmatch(r"[0-9.,]+e\+?[0-9]+", text):
        raise Refusal(f'The spreadsheet has rounded these dice into a number: "{cell}".', _AS_TEXT)
    # 3,5 became 3.5, and perhaps 3.50. No die shows 0, so no face was lost.
    found = _DECIMAL_POINT.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text)
    if found:
        text = found[1] + (found[2] or "")
    if re.fullmatch(r"[3-6][0-9]{4}", text) and set(text) & set("0789"):
        raise Refusal(
            f'"{cell}" is not dice: the spreadsheet may have made a date of them.', _AS_TEXT
        )
    return read_dice(text)


def as_dice_cell(thrown: Dice) -> str:
    if thrown.source is DiceSource.HIGHEST:
        return f"highest {thrown.highest}"
    return dice_cell(thrown.faces)


def items(cell: str, commas: bool = False) -> list[str]:
    """A list, separated by semicolons. With `commas`, by those if there is no semicolon."""
    parts = re.split(r"(?<!\\);" if ";" in cell or not commas else ",", cell)
    return [part.strip().replace("\\;", ";") for part in parts if part.strip()]


def as_list_cell(texts: Iterable[str]) -> str:
    parts = [_escaped(text) for text in texts]
    cell = "; ".join(parts)
    # A closing semicolon shows that the commas are part of the text, and that "none" is a name.
    if len(parts) == 1 and ("," in cell or comparable(cell) in BLANKS | {"all", "none"}):
        return f"{cell};"
    return cell


def _escaped(item: str) -> str:
    item = item.replace(";", "\\;")
    return f"{item} " if item.endswith("\\") else item  # Or it would escape the separator.


def named(cell: str, texts: Mapping[int, str], what: str) -> int:
    """By name, or as "#2 Text" for the second on a sheet where two are worded alike."""
    if found := re.fullmatch(r"#([1-9][0-9]{0,8}) (.*)", cell):
        for position, (number, text) in enumerate(texts.items(), 1):
            if position == int(found[1]) and comparable(text) == comparable(found[2]):
                return number
    return pick(cell, texts, what)


def as_name_cell(number: int, texts: Mapping[int, str]) -> str:
    text = texts[number]
    twins = sum(comparable(other) == comparable(text) for other in texts.values()) > 1
    if (
        twins
        or text.startswith("#")
        or event_number(text) is not None
        or comparable(text) in BLANKS | {"last"}
    ):
        return f"#{list(texts).index(number) + 1} {text}"
    return text
