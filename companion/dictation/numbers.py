"""Numbers as people say them: 580, "five eighty", "twenty-one hundred", "a thousand and fifty"."""

import re
from collections.abc import Iterator, Sequence

from companion.dictation.vocabulary import NUMBERS
from companion.dictation.words import Word

Readings = Iterator[tuple[int, int]]  # each value that may start at a place, and where it ends

_DIGITS = re.compile(r"[0-9]{1,3},[0-9]{3}|[0-9]+")
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000}


def number_of(word: Word) -> int | None:
    return int(word.key.replace(",", "")) if _DIGITS.fullmatch(word.key) else NUMBERS.get(word.key)


def read_numbers(words: Sequence[Word], place: int) -> list[tuple[int, int]]:
    """Every number that may start at this place with where it ends, the longest first."""
    readings = {end: value for value, end in _up_to(words, place, 1000)}
    return [(readings[end], end) for end in sorted(readings, reverse=True)]


def _up_to(words: Sequence[Word], place: int, largest_scale: int) -> Readings:
    leads = list(_below_100(words, place))
    yield from leads
    for lead, after in leads:
        # "Five eighty" and "5:80" leave out the hundred, but "20 15" is two numbers.
        if 0 < lead < 10 or (lead < 100 and words[place].key.isalpha()) or 10 < lead < 20:
            yield from ((lead * 100 + rest, end) for rest, end in _two_figures(words, after))
    for lead, after in [*leads, (1, place + 1 if _key(words, place) == "a" else place)]:
        scale = _SCALES.get(_key(words, after))
        if scale and scale <= largest_scale:
            yield lead * scale, after + 1
            rest_at = after + 2 if _key(words, after + 1) == "and" else after + 1
            for rest, end in _up_to(words, rest_at, scale // 10):
                if rest < scale and words[rest_at].key not in ("for", "to", "too"):
                    yield lead * scale + rest, end


def _below_100(words: Sequence[Word], place: int) -> Readings:
    """Also any number in figures."""
    value = number_of(words[place]) if place < len(words) else None
    if value is not None:
        yield value, place + 1
        unit = NUMBERS.get(_key(words, place + 1), 0)
        if words[place].key.isalpha() and value >= 20 and 0 < unit < 10:
            yield value + unit, place + 2


def _two_figures(words: Sequence[Word], place: int) -> Readings:
    if _key(words, place) == "05":
        yield 5, place + 1
    elif _key(words, place) in ("oh", "o") and _key(words, place + 1) == "five":
        yield 5, place + 2
    else:
        yield from (
            (value, end) for value, end in _below_100(words, place) if value in range(10, 100, 5)
        )


def _key(words: Sequence[Word], place: int) -> str:
    return words[place].key if place < len(words) else ""
