"""Finds the phrases of a text, by the patterns in `grammar`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.grammar import ASIDES, GRAMMAR, PARTS
from companion.dictation.phrases import Link, Means, Phrase, Speaker
from companion.dictation.questions import ask_about_unknown
from companion.dictation.tokens import Found, Tokens
from companion.dictation.vocabulary import VOCABULARY, Fields
from companion.scoring.wording import quoted


@dataclass(frozen=True)
class _Step:
    """One place in a pattern."""

    names: tuple[str, ...]
    look: str  # "&", "!" or blank
    repeat: str  # "?", "*" or blank


@cache
def _steps(pattern: str) -> tuple[_Step, ...]:
    return tuple(
        _Step(
            tuple(step.strip("&!?*").split("|")),
            step[0] * (step[0] in "&!"),
            step[-1] * (step[-1] in "?*"),
        )
        for step in pattern.split()
    )


def _starts(pattern: str) -> Iterator[str]:
    """The tokens with which a pattern can begin."""
    for step in _steps(pattern):
        if step.look != "!":
            for name in step.names:
                yield from chain(*map(_starts, PARTS[name])) if name in PARTS else [name]
            if not step.repeat:
                return


@cache
def _lines_by_start() -> dict[str, set[int]]:
    """The lines of the grammar that each token can begin, so that the others need no trying."""
    lines = defaultdict(set)
    for line, (pattern, _) in enumerate(GRAMMAR):
        for name in _starts(pattern):
            lines[name].add(line)
    return lines


@cache
def _judged_starts() -> list[str]:
    return [name for name in _lines_by_start() if name not in VOCABULARY]


def _strongest(links: Sequence[Fields]) -> Fields:
    """What the words between two phrases come to."""
    names = {name for link in links for name in link}
    return {name: max(link[name] for link in links if name in link) for name in names}


def read_phrases(text: str) -> list[Phrase]:
    return list(_Parser(text).phrases())


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = Tokens(text, self.sees)
        self.words = self.tokens.words
        self.known: dict[tuple[str, int], list[tuple[Fields, int]]] = {}

    def phrases(self) -> Iterator[Phrase]:
        place = 0
        links: list[Fields] = []
        while place < len(self.words):
            if found := self.phrase_at(place):
                means, fields, end = found
                span = self.words[place].start, self.words[end - 1].end
                yield Phrase(means, self.text, *span, **{**fields, **_strongest(links)})
                links = []
                if means is not Means.RANK:
                    self.tokens.is_listing = means in (Means.BOOK, Means.BOOKS)
            else:
                fields, end = self.link_at(place)
                links.append(fields)
            place = end

    def phrase_at(self, place: int) -> tuple[Means, Fields, int] | None:
        starts = _lines_by_start()
        names = [*self.tokens.listed(place), *(n for n in _judged_starts() if self.find(n, place))]
        fitting = {line for name in names for line in starts.get(name, ())}
        for pattern, means in (GRAMMAR[line] for line in sorted(fitting)):
            for fields, end in self.match(_steps(pattern), place):
                return means, fields, end
        return None

    def link_at(self, place: int) -> tuple[Fields, int]:
        word = self.words[place]
        for fields, end in self.find("link", place):
            is_last = not self.text[self.words[end - 1].end :].strip()
            if is_last and fields["link"] in (Link.AND, Link.WITH):
                message = f"Something is missing after {quoted(word.written)}."
                raise NotUnderstoodError(message, word.start, word.end)
            return fields, end
        if ends := [end for name in ("is", "small_talk") for _, end in self.find(name, place)]:
            return {}, max(ends)
        if self.sees("named_partner", place):
            return {"link": Link.COMMA, "speaker": Speaker.PARTNER}, place + 1
        if end := max((end for _, end in self.find("how_many", place)), default=0):
            if end == len(self.words):
                said = quoted(self.text[word.start : self.words[-1].end])
                message = f"Something is missing after {said}."
                raise NotUnderstoodError(message, word.start, self.words[-1].end)
            word = self.words[end]
        raise ask_about_unknown(self.text, word)

    def sees(self, pattern: str, place: int) -> bool:
        return place >= 0 and any(self.match(_steps(pattern), place))

    def match(self, steps: tuple[_Step, ...], place: int) -> Found:
        """Every way in which the steps fit the words from this place, the greediest first."""
        if not steps:
            yield {}, place
            return
        step, rest = steps[0], steps[1:]
        found = self.find(step.names[0], place)
        for name in step.names[1:]:
            found = found + self.find(name, place)
        if step.look:
            if bool(found) == (step.look == "&"):
                yield from self.match(rest, place)
            return
        for fields, after in found:
            for more, end in self.match(steps if step.repeat == "*" else rest, after):
                yield {**fields, **more}, end
        if step.repeat:
            yield from self.match(rest, place)

    def find(self, name: str, place: int) -> list[tuple[Fields, int]]:
        if name in VOCABULARY:
            return self.tokens.listed(place).get(name, [])
        if (name, place) not in self.known or name == "listing":
            if name in PARTS:
                found = [way for part in PARTS[name] for way in self.match(_steps(part), place)]
                if name in ASIDES:
                    found = [({}, end) for _, end in found]
            else:
                found = list(getattr(self.tokens, name)(place))
            self.known[name, place] = found
        return self.known[name, place]
