"""Files of other kinds, broken files, odd workbooks and the limits."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.formats import reading
from companion.formats.files import MEDIA_TYPES, read_file, write_file
from companion.formats.preview import Choices, Role
from companion.formats.reading import UnreadableError
from companion.formats.score_sheets import table_kinds
from companion.scoring.match import Match, check_seats
from tests.support.cards import PAIRS, case

PAD = [["Round", "Ann", "Ben"], [1, 500, 150], [2, 600, 250]]
PAD_CSV = b"Round,Ann,Ben\n1,500,150\n2,600,250\n"
SHEET = "xl/worksheets/sheet1.xml"
CELLS = st.sampled_from(
    ["", "", "-", "x", "Ann", "Ben", "Ann & Ben", "0", "1", "2", "50", "500", "(85)", "#REF!",
     "3/4/2026", "Date", "Game", "Round", "Round 1", "Round 1 total", "R2", "Team", "Player",
     "Score", "Books", "Left", "Total", "Went out", "Notes"]
)  # fmt: skip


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


def assert_read_or_refused(content, roles=()):
    try:
        columns = read_file(content).columns
        chosen = {column.key: role for column, role in zip(columns, roles, strict=False) if role}
        result = read_file(content, Choices(roles=chosen))
    except UnreadableError as error:
        messages = [str(error)]
    else:
        messages = result.errors
        for match in result.matches:
            check_seats(match.teams, match.rules)
    assert all(len(message.splitlines()) == 1 for message in messages)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file is empty."),
        (b" \n,,\n", "The file is empty."),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel file .* xlsx or CSV"),
        (b"%PDF-1.7", "PDF.* xlsx or CSV"),
        (b"\x89PNG\r\n", "picture.* xlsx or CSV"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"<html><table>", "web page"),
        (zipped({"content.xml": ""}), r"\.ods.* xlsx or CSV"),
        (zipped({"Index/Document.iwa": ""}), "Numbers.* xlsx or CSV"),
        (zipped({"scores.csv": PAD_CSV}), "zip archive"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"Round,Ann\n1,500\0", "line 2 has a NUL"),
        (b'Round,Ann,Ben\n1,"500,150\n2,600,250', "Row 2 has a quotation mark"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_get_advice(content, message):
    with pytest.raises(UnreadableError, match=message):
        read_file(content)


@given(st.binary())
def test_any_bytes_are_read_or_refused(content):
    assert_read_or_refused(content)


@given(
    st.lists(st.lists(CELLS, min_size=2, max_size=6), max_size=8),
    st.lists(st.none() | st.sampled_from(Role), max_size=6),
)
def test_any_table_with_any_roles_is_read_or_refused(rows, roles):
    assert_read_or_refused("\n".join(map(",".join, rows)).encode(), roles)


@pytest.mark.parametrize("file_format", MEDIA_TYPES)
@settings(max_examples=30)
@given(place=st.floats(0, 1), noise=st.binary(min_size=1, max_size=3))
def test_a_damaged_export_is_read_or_refused(file_format, place, noise):
    content = write_file(case("reference-deal"), file_format)
    start = int(place * len(content))
    assert_read_or_refused(content[:start] + noise + content[start + len(noise) :])


@pytest.mark.parametrize("stand_in", [b"<v />", b"<v>0</v>"])
def test_a_formula_without_a_result_is_no_score(workbook, stand_in):
    content = workbook({"May": [*PAD, [3, "=300+400", "=1+1"]]})
    [error] = read_file(edited(content, b"<v />", stand_in)).errors
    assert error.startswith("Worksheet “May”, row 4, column B: The formula has no saved result.")


def test_a_formula_with_a_result_is_read(workbook):
    content = workbook({"May": [*PAD, [3, "=300+400", 350]]})
    [match] = read_file(edited(content, b"<v />", b"<v>699.9999999999</v>")).matches
    assert match.deals[2].entries[0].total == 700


def test_a_total_without_a_result_is_only_not_compared(workbook):
    result = read_file(workbook({"May": [*PAD, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]}))
    assert result.errors == result.differences == ()
    assert "not compared" in result.skipped[0]


def test_a_fraction_in_a_workbook_is_not_taken_for_thousands(workbook):
    [error] = read_file(workbook({"May": [*PAD, [3, 1.005, 350]]})).errors
    assert "row 4, column B" in error


def test_shared_and_formatted_strings_as_excel_saves_them(workbook):
    inline = b'<c r="B1" t="inlineStr"><is><t>Ann</t></is></c>'
    content = edited(workbook({"May": PAD}), inline, b'<c r="B1" t="s"><v>1</v></c>')
    strings = "<sst><si><t/></si><si><r><t>Zo</t></r><r><t>ë</t></r><rPh><t>?</t></rPh></si></sst>"
    content = zipped(unzipped(content) | {"xl/sharedStrings.xml": strings})
    link = b'<Relationship Id="s" Type="/sharedStrings" Target="sharedStrings.xml"/>'
    end = b"</Relationships>"
    content = edited(content, end, link + end, "xl/_rels/workbook.xml.rels")
    assert read_file(content).matches[0].labels == ["Zoë", "Ben"]


def test_a_workbook_with_entities_is_refused(workbook):
    content = edited(
        workbook({"May": PAD}), b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'
    )
    with pytest.raises(UnreadableError, match="damaged"):
        read_file(content)


def assert_limit(monkeypatch, name, enough, content, message, module=reading):
    monkeypatch.setattr(module, name, enough)
    assert read_file(content).matches
    monkeypatch.setattr(module, name, enough - 1)
    with pytest.raises(UnreadableError, match=message):
        read_file(content)


def test_limit_of_size(monkeypatch):
    assert_limit(monkeypatch, "LARGEST_FILE", len(PAD_CSV), PAD_CSV, "The file is over")


def test_limit_of_unpacked_size(monkeypatch, workbook):
    content = workbook({"May": PAD})
    size = sum(map(len, unzipped(content).values()))
    assert_limit(monkeypatch, "LARGEST_UNPACKED", size, content, "unpacks to over")


@pytest.mark.parametrize("is_workbook", [False, True])
@pytest.mark.parametrize(("things", "enough"), [("rows", 3), ("columns", 3), ("cells", 9)])
def test_limits_of_the_grid(monkeypatch, workbook, is_workbook, things, enough):
    content = workbook({"May": PAD}) if is_workbook else PAD_CSV
    assert_limit(monkeypatch, f"MOST_{things.upper()}", enough, content, f"{enough - 1} {things}")


@pytest.mark.parametrize("file_format", MEDIA_TYPES)
def test_limit_of_matches_in_an_export(monkeypatch, file_format):
    content = write_file([Match(PAIRS)] * 3, file_format)
    assert_limit(monkeypatch, "MOST_MATCHES", 3, content, "2 (matches|is the most)")


def test_limit_of_matches_in_a_sheet(monkeypatch):
    assert_limit(monkeypatch, "MOST_MATCHES", 3, PAD_CSV * 3, "more than 2 matches")


def test_limit_of_worksheets(monkeypatch, workbook):
    content = workbook({"May": PAD, "June": [], "July": []})
    assert_limit(monkeypatch, "MOST_MATCHES", 3, content, "more than 2 worksheets")


def test_limit_of_kinds_of_table(monkeypatch):
    content = PAD_CSV + PAD_CSV.replace(b"Round", b"Hand")
    assert_limit(monkeypatch, "MOST_TABLE_KINDS", 2, content, "kinds of table", module=table_kinds)


@pytest.mark.parametrize(("file_format", "enough"), [("json", 6), ("xlsx", 6)])
def test_limit_of_nesting(monkeypatch, file_format, enough):
    content = write_file([Match(PAIRS, note='"[[[[[[[[')], file_format)
    assert_limit(monkeypatch, "DEEPEST_NESTING", enough, content, "too deeply")
