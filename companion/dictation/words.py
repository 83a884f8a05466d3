"""A text cut into words that remember their place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.dictation.errors import LONGEST_TEXT, MOST_WORDS, NotUnderstoodError
from companion.dictation.vocabulary import FILLER, NUMBERS, VOCABULARY

_WORD = re.compile(
    r"""
    (?<![\d,])\d\d?,(?!555)\d\d[05](?!\d|,\d)   # 1,250, but not the cards 10,555
    | [\w'’‘♠♥♦♣♤♡♢♧\ufe0e\ufe0f]+              # phones follow a suit with a variation selector
    | (?<=\d[05])-(?=\d?\d?[1-9]?[05]\b)(?!5\b|10\b|555)   # 580-20, but not the cards 10-10-10
    | (?!(?<=\w)-\w)([^\s:"“”()$])\1*           # any other mark, but not the hyphen in "left-over"
    | (\n)\s*
    """,
    re.VERBOSE,
)
_POSSESSIVE = re.compile(r"(?!Opponent)[A-Z][a-z]+['’]s")
_PLAIN = str.maketrans("", "", "'’‘\ufe0e\ufe0f")
_BEGINNINGS = {
    wording.rsplit(" ", cut)[0]
    for table in (FILLER, *VOCABULARY.values())
    for wording in table
    for cut in range(1, wording.count(" ") + 1)
}


@dataclass(frozen=True)
class Word:
    written: str
    key: str  # as the vocabulary spells it
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """The words of the text, without its filler."""
    if len(text) > LONGEST_TEXT:
        message = f"That is more than {LONGEST_TEXT:,} characters, so enter it in parts."
        raise NotUnderstoodError(message, LONGEST_TEXT, len(text))
    words = [
        Word(found[0], found[1] or found[2] or _key(found[0]), *found.span())
        for found in _WORD.finditer(text)
    ]
    if len(words) > MOST_WORDS:
        message = f"That is more than {MOST_WORDS} words, so enter it in parts."
        raise NotUnderstoodError(message, words[MOST_WORDS].start, len(text))
    kept: list[Word] = []
    place = 0
    while place < len(words):
        filler = [end for wording, end in wordings_at(words, place) if wording in FILLER]
        if filler and not _is_zero(words, place):
            place = filler[-1]
        elif _is_owner(words, place):
            place += 1
        else:
            kept.append(words[place])
            place += 1
    return kept


def _key(written: str) -> str:
    return "we" if written.lower() in ("we're", "we’re") else written.lower().translate(_PLAIN)


def wordings_at(words: Sequence[Word], place: int) -> Iterator[tuple[str, int]]:
    """Each run of words from this place that the vocabulary might hold, with where it ends."""
    wording = ""
    for end in range(place, len(words)):
        wording = f"{wording} {words[end].key}" if wording else words[end].key
        yield wording, end + 1
        if wording not in _BEGINNINGS:
            return


def _is_zero(words: Sequence[Word], place: int) -> bool:
    """Whether this is the "oh" of "four oh five"."""
    keys = [word.key for word in words[max(place - 1, 0) : place + 2]]
    return keys[1:] == ["oh", "five"] and keys[0] in NUMBERS


def _is_owner(words: Sequence[Word], place: int) -> bool:
    """Whether this is the name in "Edna's hand", which says no more than "her" would."""
    is_name = _POSSESSIVE.fullmatch(words[place].written) and not any(
        words[place].key in table for table in VOCABULARY.values()
    )
    return bool(is_name) and any(w.key in VOCABULARY["hand"] for w in words[place + 1 : place + 2])
