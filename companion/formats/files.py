"""Reads and writes files of every format. A file's kind is told by its content, not its name.

The spreadsheet modules are imported on use, which keeps them out of the app's start.
"""

import re
from collections.abc import Iterable

from companion.formats import reading
from companion.formats.csv import read_csv, write_csv
from companion.formats.match_json import read_matches, write_match_file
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


def write_file(matches: Iterable[Match], file_format: str) -> bytes:
    """The matches as a file. Raises OSError if the disk has no room for a workbook's parts."""
    from companion.formats.export.rows import export_rows

    match file_format:
        case "json":
            return write_match_file(matches)
        case "csv":
            return write_csv(export_rows(matches))
        case "xlsx":
            from companion.formats.export.workbook import write_xlsx

            return write_xlsx(export_rows(matches))
    raise ValueError(f"Unknown file format: {file_format!r}")


def read_file(content: bytes, choices: Choices = _NO_CHOICES) -> Reading:
    """Raise UnreadableError where there is nothing to preview. Lesser faults are in `errors`."""
    reading.check_size(content)
    for signature, advice in _OTHER_KINDS.items():
        if re.match(signature, content, re.DOTALL):
            raise UnreadableError(advice)
    return reading.within_memory(lambda: _read_known_kind(content, choices))


def _read_known_kind(content: bytes, choices: Choices) -> Reading:
    findings = Findings()
    if content.startswith(_ZIP):
        from companion.formats.xlsx import read_xlsx

        sheets = read_xlsx(content, findings)
    else:
        text = decode(content)
        if _JSON.match(text):
            return Reading(tuple(read_matches(parse_json(text))), "A match file.")
        sheets = [read_csv(text)]
        del text  # up to 400 MB
    sheets = [rows for rows in sheets if rows]
    if not sheets:
        raise UnreadableError(" ".join(findings.skipped.sentences()[:1]) or "The file is empty.")

    from companion.formats.export.reader import read_export
    from companion.formats.score_sheets.reader import read_score_sheets

    return read_export(sheets, choices, findings) or read_score_sheets(sheets, choices, findings)
