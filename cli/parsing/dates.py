"""Days as people write them. Day and month are never guessed."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from ledger.model.errors import Refusal

_TIME = r"(?:[ t,]+[0-9]{1,2}:[0-9]{2}.*)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/. ] ?([0-9]{{1,2}})[-/. ] ?([0-9]{{1,2}})\.?{_TIME}")
_COMPACT = re.compile("((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_WEEKDAY = r"(?:[a-z]+,? |[^\W\d]+\.?, |[^\W\d]+\.? (?=[0-9]+[-/.]))?"
_ANY_ORDER = re.compile(
    rf"{_WEEKDAY}([0-9]{{1,2}})[-/. ] ?([0-9]{{1,2}})[-/. ] ?([0-9]{{4}}|[0-9]{{2}})\.?{_TIME}"
)
_AROUND_A_MONTH = re.compile(rf"([0-9]{{2}})[-/. ]([^\W\d]+)[-/. ]+([0-9]{{2}}){_TIME}")
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_CLOCK = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})[.0-9]*)? ?(?:([ap])\.? ?m\b\.?)?(.*)")
_ZONE = re.compile(r"z$|[+-](?:0[0-9]|1[0-4])(?::?[0-9]{2})?$|\(?(?:utc|gmt|[a-z]{1,3}t\)?$)")
_LANGUAGES = (
    *("fr", "de", "es", "it", "pt", "nl", "ca", "da", "sv", "nb", "fi", "et", "pl", "cs", "sk"),
    *("hr", "sl", "hu", "ro", "el", "tr", "ru", "uk", "bg", "he", "ar", "id", "ja", "zh", "ko"),
)
_ISO = "Write it as year-month-day, such as 2026-09-03."
_A_LEAP = timedelta(days=300)


class DateOrder(StrEnum):
    """Which comes first in a date such as 03/04/26."""

    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class AmbiguousDay(Refusal):
    pass


def read_day(typed: str, order: DateOrder | None = None) -> str:
    """The day in ISO form."""
    text = _plain(typed)
    if text == "today":
        return date.today().isoformat()
    if text == "yesterday":
        return (date.today() - timedelta(days=1)).isoformat()
    days = _readings(text, order)
    if not days:
        raise Refusal(f'"{typed[:60]}" is not a date with a day, month and year.', _ISO)
    if len(days) > 1 and _ANY_ORDER.fullmatch(text):
        raise AmbiguousDay(
            f'In "{typed}", the day could be first ({days[0]}) or the month could ({days[1]}).',
            "Write the one that you mean.",
        )
    if len(days) > 1:
        raise Refusal(f'"{typed}" is {days[0]} in one language, and {days[1]} in another.', _ISO)
    if not 1900 <= days[0].year <= 2999:
        raise Refusal(f'"{typed}" is in the year {days[0].year}.', _ISO)
    return days[0].isoformat()


def resembles_a_day(typed: str) -> bool:
    """Was it meant as one, whether or not it can be read?"""
    signs = rf"^[0-9]|[0-9]{{4}}|[0-9][-/.][0-9]|\b({_MONTH.pattern})\S* [0-9]|^(to|yester)day$"
    return bool(re.search(signs, _plain(typed)) or _readings(_plain(typed), None))


def time_in(typed: str) -> time | None:
    found = _CLOCK.search(_plain(typed))
    if not found:
        return None
    hour, minute, second = (int(part or 0) for part in found.group(1, 2, 3))
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    return time(hour, minute, second) if hour < 24 and max(minute, second) < 60 else None


def names_a_zone(typed: str) -> bool:
    found = _CLOCK.search(_plain(typed))
    return bool(found and _ZONE.match(found[5].strip()))


def needs_an_order(typed: str) -> bool:
    return bool(_ANY_ORDER.fullmatch(_plain(typed)))


def settled_order(days: Iterable[str]) -> DateOrder | None:
    """What comes first in a file's dates, if any of them shows it."""
    written = list(dict.fromkeys(days))
    _refuse_leaps([typed for typed in written if _AROUND_A_MONTH.fullmatch(_plain(typed))])
    numeric = [typed for typed in written if needs_an_order(typed)]
    witnesses: dict[DateOrder, str] = {}
    for typed in numeric:
        first, second = map(int, re.findall("[0-9]+", typed)[:2])
        if (first > 12) != (second > 12):
            witnesses.setdefault(DateOrder.DAY if first > 12 else DateOrder.MONTH, typed)
    if len(witnesses) > 1:
        day, month = witnesses[DateOrder.DAY], witnesses[DateOrder.MONTH]
        cause = f'"{day}" has the day first, but "{month}" has the month first.'
        raise Refusal(cause, f"Write all dates one way. {_ISO}")
    if DateOrder.DAY in witnesses:
        _refuse_leaps(numeric)
    return next(iter(witnesses), None)


def _refuse_leaps(written: Sequence[str]) -> None:
    """26/03/14 and 26/03/21 are seven years apart, or else a week."""

    def steps(order: DateOrder) -> list[timedelta]:
        days = [day for typed in written for day in _readings(_plain(typed), order)]
        return [abs(b - a) for a, b in pairwise(days)] if len(days) == len(written) else []

    by_day, by_year = steps(DateOrder.DAY), steps(DateOrder.YEAR)
    if by_day and by_year and max(by_day) > max(_A_LEAP, *by_year):
        place = by_day.index(max(by_day))
        one, other = written[place : place + 2]
        raise Refusal(
            f'With the day first, "{one}" and "{other}" are {read_day(one, DateOrder.DAY)} and '
            f"{read_day(other, DateOrder.DAY)}. The year could be first instead.",
            "Add --year-first or --day-first.",
        )


def _plain(typed: str) -> str:
    return " ".join(typed[:100].lower().replace("–", "-").split())


@lru_cache(maxsize=4096)
def _readings(text: str, order: DateOrder | None) -> tuple[date, ...]:
    """Each day that it could mean."""
    try:
        if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
            return (date(*map(int, found.groups())),)
        if found := _ANY_ORDER.fullmatch(text):
            return _in_order(found, order)
        if order is DateOrder.YEAR and (found := _AROUND_A_MONTH.fullmatch(text)):
            text = f"{found[3]} {found[2]} {_full_year(int(found[1]))}"
        return _in_english(text) or _in_other_languages(_CLOCK.sub("", text))
    except (ValueError, OverflowError):
        return ()


def _in_order(found: re.Match[str], order: DateOrder | None) -> tuple[date, ...]:
    first, second, last = map(int, found.groups())
    short = len(found[3]) == 2
    if order is DateOrder.YEAR and short:
        return (date(_full_year(first), second, last),)
    year = _full_year(last) if short else last
    if order not in (DateOrder.DAY, DateOrder.MONTH):
        if first != second and max(first, second) <= 12:
            return date(year, second, first), date(year, first, second)
        order = DateOrder.DAY if first > 12 else DateOrder.MONTH
    return (date(year, second, first) if order is DateOrder.DAY else date(year, first, second),)


def _full_year(short: int) -> int:
    return short + (2000 if short < 70 else 1900)


def _in_english(text: str) -> tuple[date, ...]:
    if not _MONTH.search(text):
        return ()
    from dateutil.parser import parse

    try:
        # dateutil fills in what is missing from its default, so two defaults show what is.
        days = {
            parse(text, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        }
    except ValueError:
        return ()
    if len(days) > 1:
        raise ValueError(text)
    return tuple(days)


@lru_cache(maxsize=4096)
def _in_other_languages(text: str) -> tuple[date, ...]:
    """Each language is asked, since listopad is November in Polish and October in Croatian."""
    numbers = re.findall(r"\d+", text)
    # With a third number the month is one of them, and a language would only guess which.
    if not re.search(r"[^\W\d]", text) or len(numbers) != (3 if re.search("[年년]", text) else 2):
        return ()
    # Asking is slow, and a log's dates differ mostly in their numbers.
    sample = re.sub(r"\d+", lambda number: "2001" if len(number[0]) > 2 else "01", text)
    readings = (_in_language(text, each) for each in _languages_that_read(sample))
    return tuple(sorted({reading.date() for reading in readings if reading}))


@lru_cache(maxsize=4096)
def _languages_that_read(text: str) -> tuple[str, ...]:
    return tuple(each for each in _LANGUAGES if _in_language(text, each))


def _in_language(text: str, language: str) -> datetime | None:
    from dateparser import parse

    return parse(
        text, languages=[language], settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    )
