"""Days as people write them. Day and month are never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from ledger.model.errors import Refusal

_TIME = r"(?:[ t,]+[0-9]{1,2}:[0-9]{2}.*)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/. ] ?([0-9]{{1,2}})[-/. ] ?([0-9]{{1,2}})\.?{_TIME}")
_COMPACT = re.compile("((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_YEAR_LAST = re.compile(
    rf"(?:[a-z]+,? )?([0-9]{{1,2}})[-/. ] ?([0-9]{{1,2}})[-/. ] ?([0-9]{{4}}|[0-9]{{2}})\.?{_TIME}"
)
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_ISO = "Write it as year-month-day, such as 2026-09-03."


class AmbiguousDay(Refusal):
    pass


def read_day(typed: str, day_first: bool | None = None) -> str:
    """The day in ISO form."""
    text = _plain(typed)
    if text == "today":
        return date.today().isoformat()
    if text == "yesterday":
        return (date.today() - timedelta(days=1)).isoformat()
    try:
        day = _parse(text, day_first)
    except (ValueError, OverflowError):
        raise Refusal(f'"{typed[:60]}" is not a date with a day, month and year.', _ISO) from None
    if day is None:
        raise AmbiguousDay(f'In "{typed}", the day could be first or the month could.', _ISO)
    if not 1900 <= day.year <= 2999:
        raise Refusal(f'"{typed}" is in the year {day.year}.', _ISO)
    return day.isoformat()


def settled_order(days: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day first, if any of them shows it."""
    witnesses: dict[bool, str] = {}
    for typed in days:
        found = _YEAR_LAST.fullmatch(_plain(typed))
        if found and (int(found[1]) > 12) != (int(found[2]) > 12):
            witnesses.setdefault(int(found[1]) > 12, typed)
    if len(witnesses) > 1:
        cause = (
            f'"{witnesses[True]}" has the day first, but "{witnesses[False]}" has the month first.'
        )
        raise Refusal(cause, f"Write all dates one way. {_ISO}")
    return next(iter(witnesses), None)


def _plain(typed: str) -> str:
    return " ".join(typed[:100].lower().replace("–", "-").split())


@lru_cache(maxsize=1024)
def _parse(text: str, day_first: bool | None) -> date | None:
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        if day_first is None:
            if first != second and max(first, second) <= 12:
                return None
            day_first = first > 12
        if len(found[3]) == 2:
            year += 2000 if year < 70 else 1900
        return date(year, second, first) if day_first else date(year, first, second)
    if not _MONTH.search(text):
        raise ValueError(text)
    from dateutil.parser import parse

    # dateutil fills in what is missing from its default, so two defaults show whether anything is.
    days = {
        parse(text, default=default, dayfirst=True, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    }
    if len(days) > 1:
        raise ValueError(text)
    return days.pop()
