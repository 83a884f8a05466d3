"""Workbooks taken apart and put together again."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

PAD = [["Round", "Ann", "Ben"], [1, 500, 150], [2, 600, 250]]
SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def unzipped(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(content, old, new, name=SHEET):
    parts = unzipped(content)
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new)})


def with_shared_strings(content, items):
    """The workbook with a table of texts, as Excel saves one."""
    schema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    content = edited(content, b"</Types>", entry.encode(), "[Content_Types].xml")
    table = f'<sst xmlns="{schema}">{items}</sst>'
    return zipped(unzipped(content) | {"xl/sharedStrings.xml": table})
