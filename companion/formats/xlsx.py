"""An xlsx workbook to rows of text.

openpyxl's own reader takes several times as long, and needs a second pass to tell a formula
without a saved result from a blank cell.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from companion.formats import reading
from companion.formats.grid import UNCALCULATED, Row, Sheet, SizeCounter, check_column
from companion.formats.reading import UnreadableError
from companion.formats.xlsx_package import DAMAGE, DAMAGED, Package

_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")
_ROUNDING_NOISE = 1e-6


def read_xlsx(content: bytes) -> list[Sheet]:
    try:
        return _Workbook(Package(content)).read()
    except UnreadableError:
        raise
    except DAMAGE:
        raise UnreadableError(DAMAGED) from None


class _Workbook:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._room = SizeCounter()
        [self._part] = package.links("", "officeDocument").values()
        self._strings = [
            text for part in self._parts("sharedStrings") for text in self._read_strings(part)
        ]
        self._date_styles = {
            style for part in self._parts("styles") for style in self._read_date_styles(part)
        }
        self._counts_from_1904 = False
        self._never_calculated = False

    def read(self) -> list[Sheet]:
        parts = self._package.links(self._part, "worksheet")
        names = {}
        for tag, attributes, _ in self._package.elements(self._part):
            if tag == "workbookPr":
                self._counts_from_1904 |= attributes.get("date1904") in _TRUE
            elif tag == "calcPr":
                self._never_calculated = attributes.get("fullCalcOnLoad") in _TRUE
            elif tag == "sheet":
                [link] = (value for key, value in attributes.items() if key.endswith(":id"))
                if link in parts:  # a chart on a sheet of its own is not
                    names[parts[link]] = attributes["name"]
        reading.check_count(len(names), reading.MOST_MATCHES, "worksheets")
        return [list(self._read_rows(part, name)) for part, name in names.items()]

    def _parts(self, kind: str) -> set[str]:
        return set(self._package.links(self._part, kind).values())

    def _read_strings(self, part: str) -> Iterator[str]:
        pieces: list[str] = []
        count = 0
        for tag, _, text in self._package.elements(part):
            if tag == "t":
                pieces.append(text)
            elif tag == "rPh":  # a guide to pronunciation
                pieces.pop()
            elif tag == "si":
                count += 1
                reading.check_count(count, reading.MOST_CELLS, "cells")
                yield _unescape("".join(pieces))
                pieces.clear()

    def _read_date_styles(self, part: str) -> set[str]:
        """A date is a number whose style shows it as one."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        formats = dict(BUILTIN_FORMATS)
        styles: list[int] = []
        for tag, attributes, _ in self._package.elements(part):
            if tag == "numFmt":
                formats[int(attributes["numFmtId"])] = attributes["formatCode"]
            elif tag == "xf":
                styles.append(int(attributes.get("numFmtId", 0)))
            elif tag == "cellStyleXfs":  # named styles, which cells do not refer to
                styles.clear()
            elif tag == "cellXfs":
                break
        dates = {number for number, code in formats.items() if is_date_format(code)}
        return {str(style) for style, number in enumerate(styles) if number in dates}

    def _read_rows(self, part: str, name: str) -> Iterator[Row]:
        cells: list[str] = []
        pieces: list[str] = []
        number, column, is_formula = 0, -1, False
        for tag, attributes, text in self._package.elements(part):
            if tag == "c":
                address = attributes.get("r")
                column = _column(address.rstrip("0123456789")) if address else column + 1
                if value := self._text("".join(pieces), attributes, is_formula):
                    _put(cells, column, value)
                pieces, is_formula = [], False
            elif tag in ("v", "t"):
                pieces.append(text)
            elif tag == "f":
                is_formula = True
            elif tag == "rPh":
                pieces.pop()
            elif tag == "row":
                number = int(attributes.get("r", number + 1))
                if cells:
                    self._room.take(cells)
                    yield Row(name, number, cells)
                cells, column = [], -1

    def _text(self, value: str, attributes: dict[str, str], is_formula: bool) -> str:
        kind = attributes.get("t", "n")
        if not value:
            return UNCALCULATED if is_formula and kind != "str" else ""
        if is_formula and value == "0" and self._never_calculated:
            return UNCALCULATED  # programs that cannot calculate save 0 as a stand-in
        if kind == "n":
            if attributes.get("s") in self._date_styles:
                return _date_text(value, self._counts_from_1904)
            return value if value.isdecimal() else _number_text(value)
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value in _TRUE else "FALSE"
        return _unescape(value)


def _put(cells: list[str], column: int, value: str) -> None:
    check_column(column)
    if column < len(cells):
        raise ValueError("Cells out of order")
    cells += [""] * (column - len(cells))
    cells.append(value)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters) - 1


def _number_text(value: str) -> str:
    number = float(value)
    if abs(number - round(number)) < _ROUNDING_NOISE:
        return str(round(number))
    text = str(number)
    # With three decimals it would pass for thousands, as in '1.005'.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


@lru_cache(maxsize=4096)
def _date_text(value: str, counts_from_1904: bool) -> str:
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    try:
        moment = from_excel(float(value), MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH)
    except OverflowError:
        return value
    return str(moment.date() if isinstance(moment, datetime) else moment)


def _unescape(text: str) -> str:
    if "_x" in text:
        text = _ESCAPED.sub(lambda escaped: chr(int(escaped[1], 16)), text)
    return text.strip()
