"""What heads a tally sheet's columns of scores: dates, weeks or rounds."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from companion.formats.dates import find_date
from companion.formats.reading import UnreadableError
from companion.scoring.wording import counted, quoted

_NUMBERED = re.compile(
    r"(?:(?P<week>w|wk|week|night|session)|(?P<round>r|rd|rnd|round|g|gm|game|hand|deal))?"
    r"[ .#]*(?P<number>\d{1,3})\b(?![-/.]\d)"
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th) (\w+)")
_LEAP_YEAR = 2000


def are_nights(headings: Sequence[str]) -> bool:
    """Whether they are all dates or weeks, as opposed to rounds or bare numbers."""
    return all(not match or match["week"] for match in map(_numbered, headings))


def stated_first_date(headings: Sequence[str]) -> date | None:
    """Where the headings are whole dates that can be read in only one way."""
    written = [find_date(heading) or (None, None) for heading in headings]
    orders = {d for d in zip(*written, strict=True) if None not in d and _is_ascending(d)}
    return orders.pop()[0] if len(orders) == 1 else None


def heads_scores(heading: str) -> bool:
    return bool(heading and (_numbered(heading) or _days(heading, _LEAP_YEAR)))


def _numbered(heading: str) -> re.Match[str] | None:
    if _days(heading, _LEAP_YEAR):
        return None
    return _NUMBERED.fullmatch(_ORDINAL.sub(r"\2 \1", plain(heading)).removesuffix(" score"))


def _days(heading: str, year: int) -> tuple[date | None, date | None] | None:
    """Both ways to read a heading's date, in this year unless it names one."""
    mark = re.search(r"\d([-/.])\d", heading)
    is_number = heading.isdigit() and len(heading) < 5
    with_year = f"{heading.rstrip('.')}{mark[1] if mark else ' '}{year}"
    return None if is_number else find_date(heading) or find_date(with_year)


def dates_of(headings: Sequence[str], first: date) -> list[date]:
    """The date of the first column tells the year, and whether the day comes first."""
    numbers = [int(match["number"]) for match in map(_numbered, headings) if match]
    if len(numbers) == len(headings) and _is_ascending(numbers):
        if (date.max - first).days < 7 * numbers[-1]:
            raise UnreadableError("That date is too late.")
        return [first + timedelta(weeks=number - numbers[0]) for number in numbers]
    for order in (0, 1):
        days: list[date] = []
        for heading in headings:
            last = days[-1] if days else first
            written = (_days(heading, year) for year in (last.year, last.year + 1))
            days += [day for each in written if each and (day := each[order]) and day >= last][:1]
        if len(days) == len(headings) and days[0] == first and _is_ascending(days):
            return days
    raise UnreadableError(
        f"The {counted(len(headings), 'heading')} from {quoted(headings[0])} on do not run "
        f"forward in time from {first}. Check that date, and that no heading is there twice."
    )


def _is_ascending(values: Sequence[date] | Sequence[int]) -> bool:
    return all(one < other for one, other in pairwise(values))  # type: ignore[operator]


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split()).rstrip(".:")
