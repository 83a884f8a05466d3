"""What all readers share: their error, their limits, and turning bytes into text or JSON."""

import codecs
import json
from typing import Any

from companion.scoring.wording import quoted

LARGEST_FILE = 100 * 2**20
MOST_MATCHES = 50_000
MOST_DEALS_IN_A_MATCH = 200
LARGEST_SCORE = 1_000_000


class UnreadableError(ValueError):
    """A file cannot be read. The message is one line that names the cause and the place."""


def check_size(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise UnreadableError(f"The file is over {LARGEST_FILE // 2**20} MB. Split it in two.")


def decode(content: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    check_size(content)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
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
        if "\0" not in text:
            return text
    raise UnreadableError("The file is not text in UTF-8, UTF-16 or Windows-1252.")


def read_json(content: bytes) -> Any:
    text = decode(content)
    if not text.strip():
        raise UnreadableError("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}."
        ) from None
    except RecursionError:
        raise UnreadableError("The file nests its brackets too deeply.") from None
    except ValueError:
        raise UnreadableError("The file holds a number with thousands of digits.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Plain `json` would silently drop the first of two equal keys."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise UnreadableError(f"The key {quoted(key)} stands twice in one pair of braces.")
        fields[key] = value
    return fields
