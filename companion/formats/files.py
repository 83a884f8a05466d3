"""Reads and writes files of every format. A file's kind is told by its content, not its name.

The spreadsheet modules are imported on use, which keeps them out of the app's start.
"""

import re
from collections.abc import Iterable, Mapping

from companion.club.night import NO_CLUB, Club
from companion.formats import reading
from companion.formats.csv import read_csv, write_csv
from companion.formats.grid import Sheet
from companion.formats.match_json import (
    HouseRules,
    read_club_section,
    read_house_rules,
    read_matches,
    write_match_file,
)
from companion.formats.preview import Choices, Findings, Reading
from companion.formats.reading import SAVE_AS, UnreadableError, decode, parse_json
from companion.scoring.match import Match

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_NO_CHOICES = Choices()
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_JSON = re.compile(r'\s*(\{|\[\s*[\[\]{"])|.{0,200}"hand-and-foot/', re.DOTALL)
_TYPE_IT = "Type the scores into a spreadsheet, and save that as xlsx or CSV."
_OTHER_KINDS = {
    rb"\xd0\xcf\x11\xe0": (
        "This is an old Excel file (.xls), or one with a password. "
        "Open it in your spreadsheet and save it as xlsx or CSV, without a password."
    ),
    rb"%PDF-": f"This is a PDF. Open the spreadsheet that it was made from. {SAVE_AS}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0\0\0.ftyp|BM....\0\0\0\0": (
        f"This is a picture. {_TYPE_IT}"
    ),
    rb"\{\\rtf": f"This is a text document. {_TYPE_IT}",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": (
        f"This is a web page or XML. Open it in your spreadsheet. {SAVE_AS}"
    ),
}


def write_file(
    matches: Iterable[Match],
    file_format: str,
    house_rules: Iterable[HouseRules] = (),
    club: Club = NO_CLUB,
) -> bytes:
    """The matches as a file. Raises OSError if the disk has no room for a workbook's parts."""
    from companion.formats.export.rows import export_rows

    match file_format:
        case "json":
            return write_match_file(matches, house_rules, club)
        case "csv":
            return write_csv(export_rows(matches, house_rules, club))
        case "xlsx":
            from companion.formats.export.workbook import write_xlsx

            return write_xlsx(export_rows(matches, house_rules, club))
    raise ValueError(f"Unknown file format: {file_format!r}")


def read_file(
    content: bytes, choices: Choices = _NO_CHOICES, remembered: Mapping[str, Choices] | None = None
) -> Reading:
    """Raise UnreadableError where there is nothing to preview. Lesser faults are in `errors`.

    `remembered` has the choices that earlier sheets were imported with, by `Reading.headings`.
    """
    return reading.within_memory(lambda: _read_file(content, Findings(choices), remembered or {}))


def _read_file(content: bytes, findings: Findings, remembered: Mapping[str, Choices]) -> Reading:
    source = _text_or_workbook(content)
    if isinstance(source, str) and _JSON.match(source):
        document = parse_json(source)
        del source  # up to 400 MB
        matches = read_matches(document)
        findings.house_rules += read_house_rules(document)
        findings.club = read_club_section(document)
        return findings.reading(matches, "A match file.")
    sheets = _read_sheets(source, findings)
    del source

    from companion.formats.export.reader import read_export
    from companion.formats.score_sheets.reader import read_score_sheets
    from companion.formats.tally_sheets.questions import read_if_tally

    return read_export(sheets, findings) or read_if_tally(
        sheets, findings.choices, lambda: read_score_sheets(sheets, findings, remembered)
    )


def _text_or_workbook(content: bytes) -> str | bytes:
    reading.check_size(content)
    for signature, advice in _OTHER_KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise UnreadableError(advice)
    return content if content.startswith(_ZIP) else decode(content)


def _read_sheets(source: str | bytes, findings: Findings) -> list[Sheet]:
    if isinstance(source, str):
        sheets = [read_csv(source)]
    else:
        from companion.formats.xlsx import read_xlsx

        sheets = read_xlsx(source, findings)
    if not any(sheets):
        raise UnreadableError(" ".join(findings.skipped.sentences()[:1]) or "The file is empty.")
    return [rows for rows in sheets if rows]
