"""Questions about what could mean several things, each with its answers written into the text."""

import re
from collections.abc import Iterable, Mapping

from companion.dictation.errors import Choice, NotUnderstoodError
from companion.dictation.symbols import colour_first_three
from companion.dictation.vocabulary import PLURALS, Either
from companion.dictation.words import Word
from companion.scoring.cards import THREES, WILDS, Card, Cards, format_cards, name_cards
from companion.scoring.rules import BOOK_SIZE
from companion.scoring.wording import quoted

_WHICH = {
    Either.THREE: "Is {} red or black?",
    Either.WILD_CARD: "Does {} mean deuces or jokers?",
}
_LIKE_POINTS = re.compile(r"\d\d?[05]")
_RUN_TOGETHER = re.compile(r"([2-9])(\w+'?s)")


def ask_which(text: str, start: int, end: int, name: Either, count: int) -> NotUnderstoodError:
    """About 'a three' or 'two wild cards'."""
    mixes = _mixes(name.value, count)
    if count > BOOK_SIZE:
        mixes = [mixes[0], mixes[-1]]
    answers = {name_cards(cards): _in_numbers(cards) for cards in mixes}
    return _ask(_WHICH[name].format(quoted(text[start:end])), text, start, end, answers)


def ask_colour(text: str, word: Word) -> NotUnderstoodError:
    """About a 3 among typed symbols."""
    answers = {three.with_article: colour_first_three(word, three) for three in THREES}
    question = f"Is the 3 in {quoted(word.written)} red or black?"
    if word.key == "3":
        question = _WHICH[Either.THREE].format(quoted(word.written))
    return _ask(question, text, word.start, word.end, answers)


def ask_wilds_of_book(text: str, start: int, end: int, *, may_be_clean: bool) -> NotUnderstoodError:
    said = text[start:end]
    answers = {"clean": f"{said} with no deuces"} if may_be_clean else {}
    for cards in (*_mixes(WILDS, 1), *_mixes(WILDS, 2)):
        answers[f"with {name_cards(cards)}"] = f"{said} with {name_cards(cards)}"
    return _ask(f"Which wild cards are in {quoted(said)}?", text, start, end, answers)


def ask_cards_of_wild_book(text: str, start: int, end: int) -> NotUnderstoodError:
    said = text[start:end]
    answers = {
        name_cards(cards): f"{said} with {name_cards(cards)}" for cards in _mixes(WILDS, BOOK_SIZE)
    }
    return _ask(f"Which cards are in {quoted(said)}?", text, start, end, answers)


def ask_about_unknown(text: str, word: Word) -> NotUnderstoodError:
    # Dictation writes "four nines" as "49s".
    parts = _RUN_TOGETHER.fullmatch(word.key)
    if parts and isinstance(card := PLURALS.get(parts[2]), Card):
        meant = card.times(int(parts[1]))
        question = f"Does {quoted(word.written)} mean {meant}?"
        return _ask(question, text, word.start, word.end, {meant: meant})
    message = f"{quoted(word.written)} is not understood here, so change it or take it out."
    return NotUnderstoodError(message, word.start, word.end)


def ask_which_are_left(
    text: str, start: int, end: int, endings: Mapping[int, Cards]
) -> NotUnderstoodError:
    """About a "left over" that follows its cards. `endings` has them by where they may begin."""
    if not endings:
        said = quoted(text[start:end])
        message = f"Say {said} first and then its cards, as in “left over queen eight”."
        return NotUnderstoodError(message, start, end)
    rest = f", melded{text[end:]}" if any(map(str.isalnum, text[end:])) else ""
    choices = tuple(
        Choice(
            name_cards(cards).capitalize(),
            f"{text[:first]}left over {text[first:start].rstrip()}{rest}",
        )
        for first, cards in endings.items()
    )
    return NotUnderstoodError("Which cards are left over?", start, end, choices)


def check_is_no_points(text: str, start: int, end: int, cards: Cards) -> None:
    """'Left over 85' is more likely a sum than an eight and a five."""
    said = text[start:end]
    if len(cards) > 1 and _LIKE_POINTS.fullmatch(said):
        question = f"Is {quoted(said)} cards? If it is points, choose “Type points instead”."
        raise _ask(question, text, start, end, {name_cards(cards): format_cards(cards)})


def _mixes(pair: Iterable[Card], count: int) -> list[Cards]:
    first, second = pair
    return [(first,) * (count - seconds) + (second,) * seconds for seconds in range(count + 1)]


def _in_numbers(cards: Cards) -> str:
    """Without "a", which the words before it could turn into an ace."""
    return " and ".join(
        f"one {card.singular}" if cards.count(card) == 1 else card.times(cards.count(card))
        for card in dict.fromkeys(cards)
    )


def _ask(
    question: str, text: str, start: int, end: int, answers: Mapping[str, str]
) -> NotUnderstoodError:
    """`answers` holds, by label, the words to put in place of `text[start:end]`."""
    choices = tuple(
        Choice(label.capitalize(), text[:start] + words + text[end:])
        for label, words in answers.items()
    )
    return NotUnderstoodError(question, start, end, choices)
