"""What may start at each word: a wording of the vocabulary, or what takes some judgement."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from companion.dictation.errors import MOST_OF_A_CARD, NotUnderstoodError
from companion.dictation.numbers import number_of, read_numbers
from companion.dictation.phrases import Either, Link, Speaker
from companion.dictation.symbols import read_symbols
from companion.dictation.vocabulary import VOCABULARY, Fields
from companion.dictation.words import Word, split_words, wordings_at
from companion.scoring.cards import NATURALS
from companion.scoring.rules import DIRTY
from companion.scoring.settings import MOST_POINTS
from companion.scoring.wording import quoted

Found = Iterator[tuple[Fields, int]]  # what the words tell, and where they end

_SMALLEST_BOOK_PART = 4  # fewer naturals than this make no book under any rules
_LIKE_POINTS = re.compile(r"\d\d?[05]")
_TYPED_MELD = re.compile(r"(10|[2-9])\1+2*")
_SUITED = re.compile(r"(10|[2-9tjqka])[hdc♥♦♣♠]")

_TOKENS_BY_WORDING: dict[str, list[tuple[str, Fields]]] = defaultdict(list)
for _token, _table in VOCABULARY.items():
    for _wording, _fields in _table.items():
        _TOKENS_BY_WORDING[_wording].append((_token, _fields))


class Tokens:
    """Each public method is a token of the grammar, and yields its readings at a place."""

    def __init__(self, text: str, sees: Callable[[str, int], bool]) -> None:
        self.words = split_words(text)
        self.is_listing = False  # whether the last phrases are a list of books
        self._text = text
        self._sees = sees
        self._listed: dict[int, dict[str, list[tuple[Fields, int]]]] = {}
        self._points: dict[int, list[tuple[int, int]]] = {}
        self._all_typed = all(map(read_symbols, self.words))

    def listed(self, place: int) -> dict[str, list[tuple[Fields, int]]]:
        """The vocabulary's tokens that start here, each by its longest wording."""
        if place not in self._listed:
            tokens = self._listed[place] = {}
            for wording, end in reversed(list(wordings_at(self.words, place))):
                for token, fields in _TOKENS_BY_WORDING.get(wording, ()):
                    tokens.setdefault(token, [(fields, end)])
        return self._listed[place]

    def number(self, place: int) -> Found:
        """A count of cards or books."""
        word = self._word(place)
        number = number_of(word)
        if number is not None and number <= MOST_OF_A_CARD:
            yield {"number": number}, place + 1
        elif number and self._sees("rank", place + 1):
            message = f"{quoted(word.written)} is more than any pack holds of one card."
            raise NotUnderstoodError(message, word.start, word.end)

    def bare_number(self, place: int) -> Found:
        """A card that is named by its number alone."""
        number = number_of(self._word(place))
        for fields, end in self.listed(place).get("card", ()):
            if number is not None:
                yield {**fields, "bare_number": number}, end

    def several(self, place: int) -> Found:
        return (found for found in self.number(place) if found[0]["number"] > 1)

    def one(self, place: int) -> Found:
        yield from self.article(place)
        if number_of(self._word(place)) == 1:
            yield {"number": 1}, place + 1

    def size(self, place: int) -> Found:
        """How many naturals a book has."""
        for fields, end in self.number(place):
            if fields["number"] >= _SMALLEST_BOOK_PART:
                yield {"size": fields["number"]}, end

    def article(self, place: int) -> Found:
        key = self._word(place).key
        if key == "an" or (key == "a" and not self._is_ace(place)):
            yield {"number": 1}, place + 1

    def points(self, place: int) -> Found:
        """The longest number here that leaves the next phrase its own first word."""
        if place not in self._points:
            self._points[place] = [
                (value, end)
                for value, end in read_numbers(self.words, place)
                if value <= MOST_POINTS and not self._takes_too_much(place, end)
            ]
        for value, end in self._points[place][:1]:
            yield {"number": value}, end

    def big_points(self, place: int) -> Found:
        """Points that are neither a card nor a list of them, as "five ten" may be."""
        for fields, end in self.points(place):
            if fields["number"] > 10 and not all(
                self._sees("card", at) for at in range(place, end)
            ):
                yield fields, end

    def negative_points(self, place: int) -> Found:
        return (({"number": -fields["number"]}, end) for fields, end in self.points(place))

    def dash(self, place: int) -> Found:
        """A hyphen before figures, which is how a phone writes "minus"."""
        if self._word(place).key in ("-", "–") and self._word(place + 1).key[:1].isdigit():
            yield {}, place + 1

    def dash_apart(self, place: int) -> Found:
        if self._word(place).key in ("-", "–", "—") and not self._touches_next(place):
            yield {}, place + 1

    def minus_sign(self, place: int) -> Found:
        """Between typed cards, as in "555 - 999", a dash is only a pause."""
        is_typed = read_symbols(self._word(place + 1)) and not self._touches_next(place)
        if not (is_typed and read_symbols(self._word(place - 1))):
            for fields, end in self.dash(place):
                is_label = self._sees("label", place - 1) and not self._touches_next(place)
                if (
                    not is_label
                    and not self._sees("typed_meld", end)
                    and not self._sees("typed_row", end)
                ):
                    yield fields, end

    def symbols(self, place: int) -> Found:
        if names := read_symbols(self._word(place)):
            yield {"symbols": tuple(names)}, place + 1

    def typed_cards(self, place: int) -> Found:
        """Figures that are cards, as 984 is and 85 hardly."""
        if any(end > place + 1 for _, end in self.big_points(place)):
            return
        if not _LIKE_POINTS.fullmatch(self._word(place).key) or self._all_typed:
            yield from self.symbols(place)
        elif not self._heads_leftovers(place):
            yield from self.typed_meld(place)

    def typed_meld(self, place: int) -> Found:
        """555 is three fives, unless the text speaks of a count or of books by number."""
        if _TYPED_MELD.fullmatch(self._word(place).key) and not self._speaks_of_points:
            yield from self.symbols(place)

    def typed_row(self, place: int) -> Found:
        """A figure in a typed meld, which counts nothing: 999, or any 7 of "7 7 7"."""
        keys = [self._word(at).key for at in range(place - 4, place + 5)]
        row = "".join("x" if key == keys[4] else "" if key == "," else " " for key in keys)
        if keys[4].isdigit() and "xxx" in row and not self._sees("cards|red_threes", place + 1):
            yield from self.symbols(place)
        else:
            yield from self.typed_meld(place)

    def rank(self, place: int) -> Found:
        """The plural of a card that books are made of."""
        if not self._sees("suited", place):
            for fields, end in self.listed(place).get("cards", ()):
                if fields["name"] in NATURALS:
                    yield fields, end

    def natural(self, place: int) -> Found:
        """One card of a rank that books are made of."""
        return (
            found for found in self.listed(place).get("card", ()) if found[0]["name"] in NATURALS
        )

    def lone_rank(self, place: int) -> Found:
        """The 9 of "clean 9" is a rank, unless the text speaks of a count or of books by number."""
        if self._sees("number !cards", place) and not self._speaks_of_points:
            yield from self.natural(place)

    def suited(self, place: int) -> Found:
        """Beside 9h or another 9s, "9s" is the nine of spades."""
        key = self._word(place).key
        beside = (self._word(place - 1).key, self._word(place + 1).key)
        if self._all_typed or key in beside or any(map(_SUITED.fullmatch, beside)):
            yield from self.symbols(place)

    def dirty(self, place: int) -> Found:
        tokens = self.listed(place)
        kinds = tokens.get("kind", []) + tokens.get("colour", [])
        return (found for found in kinds if found[0]["kind"] == DIRTY)

    def wild_card(self, place: int) -> Found:
        """The "card" of "wild card"."""
        if self._word(place).key in ("card", "cards") and not self._sees("points", place + 1):
            yield {"name": Either.WILD_CARD}, place + 1

    def player(self, place: int) -> Found:
        """A capitalised word that means nothing else, and so is somebody's name."""
        word = self._word(place)
        is_known = self.listed(place) or number_of(word) is not None or read_symbols(word)
        if word.written.istitle() and word.key.isalpha() and not is_known and word.key != "they":
            yield {}, place + 1

    def subject(self, place: int) -> Found:
        """A word such as "we" or "had", which links without listing."""
        for fields, end in self.listed(place).get("link", ()):
            if fields["link"] is Link.SPACE or fields.get("speaker", 0) >= Speaker.TEAM:
                yield {}, end

    def long_talk(self, place: int) -> Found:
        """Small talk of several words, whose first would mean something else by itself."""
        talk = self.listed(place).get("small_talk", ())
        return (found for found in talk if found[1] > place + 1)

    def talks_on(self, place: int) -> Found:
        """After small talk, "to" and "for" are no misheard cards."""
        if self._word(place).key in ("to", "too", "for") and self._sees("small_talk", place - 1):
            yield from self._if(not self._heads_leftovers(place), place + 1)

    def counting_up(self, place: int) -> Found:
        """Counting aloud from one. After a rank, "one two" may be a deuce."""
        count, at = 1, place
        while number_of(self._word(at)) == count:
            if self._sees("counted_kind|red_threes|book", at + 1):
                is_aloud = count > 1 and not any(self._sees("rank", p) for p in range(place))
                yield from self._if(is_aloud, at)
                return
            count, at = count + 1, at + 1 + self._sees("comma", at + 1)

    def in_short(self, place: int) -> Found:
        """Two numbers that the next words give again, as books."""
        if self._word(place + 1).key == "and" and not self._heads_leftovers(place):
            said = [number_of(self._word(at)) for at in (place, place + 2)]
            ahead = [at for at in range(place + 3, place + 11) if number_of(self._word(at))][:2]
            again = [number_of(self._word(at)) for at in ahead if self._sees("any_kind", at + 1)]
            yield from self._if(said == again and not self._sees("one", place - 1), place + 3)

    def after_i_and(self, place: int) -> Found:
        return self._if(self._sees("i_and", place - 2), place)

    def stop(self, place: int) -> Found:
        """The end of a clause."""
        links = [fields["link"] for fields, _ in self.listed(place).get("link", ())]
        is_linked = any(link in (Link.COMMA, Link.AND, Link.SEMICOLON) for link in links)
        return self._if(is_linked or place == len(self.words), place)

    def listing(self, place: int) -> Found:
        return self._if(self.is_listing, place)

    def after_card(self, place: int) -> Found:
        """After a card in a row of them, as in "queen eight", and unlike in "a queen"."""
        is_in_row = self._sees("card|symbols", place - 1) and not self._sees("one", place - 2)
        return self._if(is_in_row, place)

    def pause(self, place: int) -> Found:
        is_pause = place == len(self.words) or self._sees("link", place)
        return self._if(
            is_pause
            and place > 1
            and not self._sees("link", place - 2)
            and not self._heads_leftovers(place - 1),
            place,
        )

    def _if(self, condition: bool, place: int) -> Found:
        if condition:
            yield {}, place

    def _word(self, place: int) -> Word:
        """Blank outside the text."""
        return self.words[place] if 0 <= place < len(self.words) else Word("", "", 0, 0)

    def _heads_leftovers(self, place: int) -> bool:
        """Whether "left over" or the like comes just before this place."""
        return any(
            end == place
            for start in range(max(place - 3, 0), place)
            for name in ("holds", "left", "in_hand")
            for _, end in self.listed(start).get(name, ())
        )

    def _touches_next(self, place: int) -> bool:
        return self._word(place).end == self._word(place + 1).start

    @cached_property
    def _speaks_of_points(self) -> bool:
        return any(self._sees("counting_words", place) for place in range(len(self.words)))

    def _takes_too_much(self, place: int, end: int) -> bool:
        """Whether the last word starts the next phrase, as in "minus twenty two red threes"."""
        last = self.words[end - 1]
        number = number_of(last)
        if number is None or number > 10:
            return False
        if end - place > 1 and self._text[last.start - 1] == "-":
            return False
        if self._sees("counted", end) or (number == 1 and self._sees("card", end)):
            return True
        if end - place == 1 or end == len(self.words):
            return False
        return number % 5 > 0 or read_numbers(self.words, end - 1)[0][1] > end

    def _is_ace(self, place: int) -> bool:
        """Whether the "a" here is an ace and not the article."""
        before, word, after = (self._word(place + offset) for offset in (-1, 0, 1))
        is_capital = word.written == "A"
        if before.written == word.written or (is_capital and self._is_typed(place - 1)):
            return True  # "a a a deuce", "K A clean fives"
        if (
            self._sees("counting|one_card", place + 1)
            or not after.key
            or self._sees("link", place + 1)
        ):
            return True  # "a 4 nines"
        if after.key != "joker" and not after.key.isdigit():
            return bool(read_symbols(after))  # "a k", but not "a king"
        # People both say and type digits and jokers, so the company they keep must decide.
        if before.key in ("and", "&", "+", "plus", "then", "with"):
            return False
        if is_capital and after.written != "joker":
            return True
        if self._all_typed:
            return len(self.words) > 2 or after.key != "joker"
        return self._is_typed(place + 2) or (
            self._is_typed(place - 1) and self._word(place - 2).written not in ("a", "an")
        )

    def _is_typed(self, place: int) -> bool:
        """Whether the word there is a card's symbol that is no part of a spoken phrase."""
        word = self._word(place)
        is_spoken = word.written == "a" or self._sees("cards|counting", place)
        return bool(read_symbols(word)) and not is_spoken
