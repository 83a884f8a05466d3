"""Dates as people write them, and whether a file puts the day or the month first."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from companion.formats.cells import as_number, check_calculated
from companion.formats.grid import CellError, Row
from companion.formats.preview import Findings, Question, Topic
from companion.scoring.wording import quoted

_LONGEST_TITLE = 200
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"'?(?P<year>\d{4}|\d\d)"
_GAP = r"[-/., ]{0,3}"
_SPELLINGS = [
    re.compile(rf"(?<![^\W_]){spelling}(?![\d:])")
    for spelling in (
        r"(?P<year>\d{4})[-/._ ] ?(?P<month>\d\d?)[-/._ ] ?(?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}",
        rf"{_MONTH}{_GAP}{_DAY}[-/., ]{{1,3}}(?P<year>\d{{4}})",
        rf"{_DAY}(?: of)?{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}[-/., ]{{1,3}}{_YEAR}",
        rf"(?P<first>\d\d?)(?P<mark>[-/._]) ?(?P<second>\d\d?)(?P=mark) ?{_YEAR}",
    )
]
# A date cell that lost its format shows the days since this one. The range is 1954 to 2064.
_DAY_ZERO = date(1899, 12, 30)
_DAY_COUNTS = range(20_000, 60_000)
_FIRST_SHORT_YEAR = 1969
_ABOUT_THE_FILE = re.compile(
    r"export|print|generat|updat|creat|saved|download|modified|report|since|from|as of",
    re.IGNORECASE,
)
_ABROAD = (  # the months in Dutch, French, German and Spanish
    "januari janvier januar enero,februari février februar febrero,maart mars märz marzo,"
    "avril abril,mei mai mayo,juni juin junio,juli juillet julio,augustus août agosto,"
    "septembre septiembre,oktober octobre octubre,novembre noviembre,décembre dezember diciembre"
)
_OTHER_MONTHS = {
    name: _MONTHS[index] for index, names in enumerate(_ABROAD.split(",")) for name in names.split()
}
_NUMBERED = re.compile(r"\b(?:game|match|round|hand|table|week) ?#?\d\d?\b(?![/.]\d)")


class WrittenDate(NamedTuple):
    """Both ways to read a date. They differ only where it is written like 3/4/2026."""

    month_first: date | None
    day_first: date | None


class DateReader:
    """Reads a file's dates, and learns from those like 3/14/2026 how to read the rest."""

    def __init__(self, day_first: bool | None) -> None:
        self._answer = day_first
        self._seen: dict[bool, CellError] = {}  # the first date that shows each order
        self._doubt: CellError | None = None

    def read(self, row: Row, column: int, year: str = "") -> WrittenDate:
        """The date in a cell. `year` is for one that is written without."""
        text = row.cell(column)
        written = find_date(text) or _from_day_count(text) or find_date_in(year, text)
        row.read(column, check_calculated)
        if not written:
            reason = f"{quoted(text)} is not a date with day, month and year, like 2026-03-14."
            raise CellError(row, column, reason)
        return self._learn(written, text, row, column)

    def read_title(self, row: Row, year: str = "") -> WrittenDate | None:
        """The date in a title, unless it only tells when the file was made."""
        found = {
            d: c for c, t in enumerate(row.cells) if (d := find_date(t) or find_date_in(year, t))
        }
        if len(found) != 1 or any(map(_ABOUT_THE_FILE.search, row.cells)):
            return None
        return self.read(row, found.popitem()[1], year)

    def resolve(self, written: WrittenDate | None) -> date | None:
        """The date meant, or None if it stays in doubt. Call this once all dates are read."""
        if written is None:
            return None
        if not _is_doubtful(written):
            return written.month_first or written.day_first
        day_first = next(iter(self._seen)) if len(self._seen) == 1 else self._answer
        if day_first is None:
            return None
        return written.day_first if day_first else written.month_first

    def report(self, findings: Findings) -> None:
        is_settled = len(self._seen) == 1
        is_contradicted = is_settled and self._answer not in (None, *self._seen)
        if self._doubt and (is_contradicted or not is_settled):
            answer = None if self._answer is None else "day" if self._answer else "month"
            answers = {"month": "The month, as in 3/14", "day": "The day, as in 14/3"}
            question = Question(Topic.DATES, str(self._doubt), answers, answer)
            findings.questions[Topic.DATES] = question
            if is_contradicted or not answer:
                findings.errors.add(self._seen[not self._answer] if answer else self._doubt)
        if len(self._seen) > 1:
            findings.notes.add("Some dates have the day first and some the month. Check them.")

    def _learn(self, written: WrittenDate, text: str, row: Row, column: int | None) -> WrittenDate:
        month_first, day_first = written
        if not (month_first and day_first):
            first, other = ("month", "day") if month_first else ("day", "month")
            reason = f"{quoted(text)} has the {first} first, though you said the {other}."
            self._seen.setdefault(not month_first, CellError(row, column, reason))
        elif month_first != day_first and not self._doubt:
            self._doubt = CellError(
                row,
                column,
                f"{quoted(text)} may be {month_first:%B} {month_first.day} or {day_first.day} "
                f"{day_first:%B}. Which comes first, the day or the month?",
            )
        return written


def find_date(text: str) -> WrittenDate | None:
    """The date in a cell, whatever weekday, time or title stands around it."""
    return _find_date(text) if len("1/1/26") <= len(text) <= _LONGEST_TITLE else None


def find_date_in(year: str, text: str) -> WrittenDate | None:
    """The date in a cell that ends in a day and a month, such as 'Sat 14 March' or '3/14'."""
    mark = "." if "." in text else "-" if "-" in text else "/"
    return find_date(f"{text.rstrip('.')}{mark}{year}") if year else None


def is_date(text: str) -> bool:
    """Whether a cell holds a date, with its year or without."""
    return bool(find_date(text) or (as_number(text) is None and find_date_in("2000", text)))


@lru_cache(maxsize=4096)
def _find_date(text: str) -> WrittenDate | None:
    plain = unicodedata.normalize("NFKC", text).lower().replace("–", "-").replace("’", "'")
    plain = re.sub(r"(?:de )?([^\W\d]+)(?: de\b)?", lambda w: _OTHER_MONTHS.get(w[1], w[0]), plain)
    if not re.search(r"\d{4}", plain):
        plain = _NUMBERED.sub("", plain)  # 'Game 3 March 14' is not in 2014
    found = next(filter(None, (spelling.search(plain) for spelling in _SPELLINGS)), None)
    if not found:
        return None
    parts = found.groupdict()
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        written = WrittenDate(_date(year, first, second), _date(year, second, first))
    else:
        month = parts["month"]
        number = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
        day = _date(year, number, int(parts["day"]))
        written = WrittenDate(day, day)
    return written if any(written) else None


def _from_day_count(text: str) -> WrittenDate | None:
    days = as_number(text) or as_number(text.partition(".")[0])
    if days is None or days not in _DAY_COUNTS:
        return None
    day = _DAY_ZERO + timedelta(days)
    return WrittenDate(day, day)


def _is_doubtful(written: WrittenDate) -> bool:
    return all(written) and written.month_first != written.day_first


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
