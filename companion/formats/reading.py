"""What all readers share: their error, their limits, and turning bytes into text or JSON."""

import codecs
import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any

from companion.scoring.wording import quoted

LARGEST_FILE = 100 * 2**20
LARGEST_UNPACKED = 400 * 2**20
MOST_ROWS = 1_000_000
MOST_COLUMNS = 200
MOST_CELLS = 20_000_000
DEEPEST_NESTING = 32
MOST_MATCHES = 50_000
MOST_DEALS_IN_A_MATCH = 200
LARGEST_SCORE = 1_000_000
LARGEST_COUNT = 999
LONGEST_CARDS = 5000

_ALL_BUT_BRACKETS = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)++')


class UnreadableError(ValueError):
    """A file cannot be read. The message is one line that names the cause and the place."""


def check_size(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise UnreadableError(f"The file is over {LARGEST_FILE // 2**20} MB. Split it in two.")


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise UnreadableError(f"The file has more than {most:,} {things}. Split it in two.")


def decode(content: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    check_size(content)
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise UnreadableError(f"The file is not plain text: line {line} has a NUL character.")
        return text.lstrip("\N{BYTE ORDER MARK}")
    raise UnreadableError("The file is not text in UTF-8, UTF-16 or Windows-1252.")


def read_json(content: bytes) -> Any:
    text = decode(content)
    if not text.strip():
        raise UnreadableError("The file is empty.")
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}."
        ) from None
    except ValueError:
        raise UnreadableError("The file holds a number with thousands of digits.") from None


def _check_nesting(text: str) -> None:
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > DEEPEST_NESTING for depth in accumulate(steps)):
        raise UnreadableError(f"The file nests its brackets too deeply: over {DEEPEST_NESTING}.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Plain `json` would silently drop the first of two equal keys."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UnreadableError(f"The key {quoted(key)} stands twice in one pair of braces.")
    return fields
