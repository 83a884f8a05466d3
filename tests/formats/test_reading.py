"""Encodings, and the limits on what is read."""

import subprocess
import sys
from itertools import product

import pytest

from companion.formats import reading
from companion.formats.files import MEDIA_TYPES, read_file, write_file
from companion.formats.reading import UnreadableError, decode, read_json
from companion.formats.score_sheets import kinds
from companion.scoring.match import Match
from tests.support.cards import PAIRS
from tests.support.workbooks import PAD, edited, unzipped, with_shared_strings

PAD_CSV = b"Round,Ann,Ben\n1,500,150\n2,600,250\n"
NAMES = [
    "Zoë",
    "Søren",
    "ÉÉ",
    "Ó",
    "Žofia",
    "O’Neil",
    "Groß",
    "Cal",
    "Łucja",
    "Иван",
    "美咲",
    "🃏Al",
]
SHEETS = [
    "Round,{},{}\n1,500,150\n",
    "{},{}\r\n5,1",
    "\t{}\t{}\t\t\t\t\t\r\n1\t500\t–150\t\t\t\t\t\r\n",
    "encoding: cp1252;{};{}\n1;2;3",
    "1,500,150,,,,\n" * 300 + "2,{},{}\n" + "1,500,150,,,,\n" * 77,
]
READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]),) * 2)
from companion.formats.files import read_file
from companion.formats.reading import UnreadableError
try:
    read_file(sys.stdin.buffer.read())
except UnreadableError as error:
    print(error)
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_short_sheets_keep_their_accents(encoding):
    names = [name for name in NAMES if name.encode(encoding, "replace").decode(encoding) == name]
    for first, second, sheet in product(names, NAMES[:8:7], SHEETS):
        text = sheet.format(first, second)
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("content", [b"Round,Ann\x81\n1,500", b"Round,Ann\x81\n1,500\n"])
def test_text_in_no_promised_encoding_is_refused(content):
    with pytest.raises(UnreadableError, match="not text in UTF-8, UTF-16 or Windows-1252"):
        decode(content)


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
@pytest.mark.parametrize(
    ("things", "enough"), [("rows", 3), ("columns", 3), ("cells", 9), ("filled cells", 9)]
)
def test_limits_of_the_grid(monkeypatch, workbook, is_workbook, things, enough):
    content = workbook({"May": PAD}) if is_workbook else PAD_CSV
    name = f"MOST_{things.upper().replace(' ', '_')}"
    assert_limit(monkeypatch, name, enough, content, f"{enough - 1} {things}")


@pytest.mark.parametrize("file_format", MEDIA_TYPES)
def test_limit_of_matches_in_an_export(monkeypatch, file_format):
    content = write_file([Match(PAIRS)] * 3, file_format)
    assert_limit(monkeypatch, "MOST_MATCHES", 3, content, "2 (matches|is the most)")


def test_limit_of_matches_in_a_sheet(monkeypatch):
    assert_limit(monkeypatch, "MOST_MATCHES", 3, PAD_CSV * 3, "more than 2 matches")


def test_limit_of_worksheets(monkeypatch, workbook):
    content = workbook({"May": PAD, "June": [], "July": []})
    assert_limit(monkeypatch, "MOST_WORKSHEETS", 3, content, "more than 2 worksheets")


def test_limit_of_kinds_of_table(monkeypatch):
    content = PAD_CSV + PAD_CSV.replace(b"Round", b"Hand")
    assert_limit(monkeypatch, "MOST_TABLE_KINDS", 2, content, "kinds of table", module=kinds)


def test_brackets_nested_to_any_depth_are_refused():
    for depth in range(sys.getrecursionlimit() - 200, sys.getrecursionlimit()):
        with pytest.raises(UnreadableError):
            read_file(match_file("[" * depth + "]" * depth, 1))
    with pytest.raises(UnreadableError, match="too deeply"):
        read_json(b"[" * 500_000)


def match_file(match, count):
    return (
        f'{{"format": "hand-and-foot/1", "matches": [{f"{match}," * (count - 1)}{match}]}}'.encode()
    )


def refusal_under_a_cap(content, cap=2**30):
    command = [sys.executable, "-c", READ_UNDER_A_CAP, str(cap)]
    return subprocess.run(command, input=content, capture_output=True, check=True).stdout.decode()


@on_linux
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: (b"5," * 199 + b"5\n") * 99_990, "8,000,000 filled cells"),
        (lambda: (b"5," * 199 + b"5\n") * 101_001, "20,000,000 cells"),
        (lambda: b"ab," * 19_000_000, "200 columns"),
        (lambda: match_file("{}", 33_000_000), "2,000,000 pairs of braces"),
        (lambda: match_file("[]", 33_000_000), "10,000,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_huge_text_file_is_refused_within_a_gigabyte(make, message):
    assert message in refusal_under_a_cap(make())


@on_linux
@pytest.mark.parametrize(
    ("piece", "count", "message"),
    [
        (b"<row><c><v>1</v></c></row>", 1_000_001, "1,000,000 rows"),
        (b"<row/>", 4_000_001, "4,000,000 blank rows"),
        (b"<c/>", 2_000_000, "200 columns"),
        (b"<nested>", 1_000_000, "500,000 pieces of formatting"),
    ],
)
@pytest.mark.slow
def test_a_huge_worksheet_is_refused_within_a_gigabyte(workbook, piece, count, message):
    content = edited(workbook({"May": []}), b"<pageMargins", piece * count + b"<pageMargins")
    assert message in refusal_under_a_cap(content)


@on_linux
@pytest.mark.slow
def test_a_huge_table_of_texts_is_refused_within_a_gigabyte(workbook):
    content = with_shared_strings(workbook({"May": PAD}), "<si><t>ab</t></si>" * 2_000_000)
    assert "1,000,000 different texts" in refusal_under_a_cap(content)


@on_linux
@pytest.mark.slow
def test_a_file_within_the_limits_that_does_not_fit_in_memory_is_refused():
    assert "too large for the memory" in refusal_under_a_cap(match_file("[]", 4_000_000), 2**28)
