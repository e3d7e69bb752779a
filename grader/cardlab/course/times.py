"""Dates and times as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo

EXAMPLE = "2026-03-06 23:59"
# The parser fills gaps from a default, so parsing with two defaults shows what a text left out.
_EARLY, _LATE = datetime(2000, 1, 1, 0, 0, 59), datetime(2004, 3, 3, 23, 0, 59)
_SHORT_YEAR = re.compile(r"\s*\d\d?[-./]\d\d?[-./]\d\d?(?!\d)")
_OLDEST_SHORT_YEAR = 2024  # An older year comes from reading 26-03-09 with its year last.


def read_time(text: str, day_first: bool | None = None, need_hour: bool = False) -> datetime:
    """The last second of the day or minute that is named. ValueError says what is wrong."""
    from dateutil import parser

    if re.match(r"\s*\d{4}\D", text):
        day_first = False  # Nobody writes the year, then the day, then the month.
    # The parser would take GMT-6 to be six hours ahead, as POSIX does and people do not.
    plain = re.sub(r"(?i)(GMT|UTC) ?(?=[+-])", "", " ".join(text.split()))
    orders = (False, True) if day_first is None else (day_first,)
    try:
        times = [
            parser.parse(plain, dayfirst=order, default=default, tzinfos=_zone)
            for order in orders
            for default in (_EARLY, _LATE)
        ]
    except (ValueError, ArithmeticError):
        times = []
    if not times or times[0].date() != times[1].date() or not 2000 <= times[0].year < 2200:
        raise ValueError(f"{text!r} is not a date and time; write it like {EXAMPLE}")
    if _SHORT_YEAR.match(text) and times[0].year < _OLDEST_SHORT_YEAR:
        raise ValueError(f"{text!r} does not show which is the year; write it like {EXAMPLE}")
    if times[0].date() != times[-1].date():
        raise ValueError(f"{text!r} has a day and a month in either order; write it like {EXAMPLE}")
    if times[0] == times[1]:
        return times[0]
    if need_hour:
        raise ValueError(f"{text!r} has no time of day; write it like {EXAMPLE}")
    return times[1].replace(minute=59)


def read_deadline(text: str, day_first: bool | None = None) -> datetime:
    """The last second that is on time. TOML and spreadsheets write 23:59 as 23:59:00."""
    time = read_time(text, day_first)
    return time.replace(second=time.second or 59)


def is_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column puts days before months, as 25/03/2026 shows; None if no date shows it."""
    starts = filter(None, (re.match(r"(\d\d?)[-./](\d\d?)[-./]\d", text) for text in texts))
    orders = {int(at[1]) > 12 for at in starts if max(int(at[1]), int(at[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name:
        raise ValueError(name)  # CST is one zone in Chicago and another in Shanghai.
    return None if offset is None else timezone(timedelta(seconds=offset))
