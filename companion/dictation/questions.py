"""Questions about what could mean several things, each with its answers written into the text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion.dictation.errors import Choice, NotUnderstoodError
from companion.dictation.phrases import Either, Phrase
from companion.dictation.symbols import colour_first_three
from companion.dictation.vocabulary import VOCABULARY
from companion.dictation.words import Word
from companion.scoring.cards import THREES, WILDS, Card, Cards, name_cards
from companion.scoring.rules import BOOK_SIZE
from companion.scoring.wording import quoted

_WHICH = {
    Either.THREE: "Is {} red or black?",
    Either.WILD_CARD: "Does {} mean deuces or jokers?",
}
_RUN_TOGETHER = re.compile(r"([2-9])(\w+s)")


def ask(phrase: Phrase, question: str, answers: Mapping[str, str]) -> NotUnderstoodError:
    """`answers` holds, by label, the words to put in the phrase's place. {} stands for its own."""
    answers = {label: words.replace("{}", phrase.said) for label, words in answers.items()}
    question = question.replace("{}", quoted(phrase.said))
    return _ask(question, phrase.text, phrase.start, phrase.end, answers)


def spanning(phrases: Sequence[Phrase]) -> Phrase:
    """One phrase that stands where all of these do, to ask about them together."""
    start, end = min(p.start for p in phrases), max(p.end for p in phrases)
    return replace(phrases[0], start=start, end=end)


def ask_which_cards(phrase: Phrase) -> NotUnderstoodError:
    """About "a three", "two wild cards", or a 3 among typed symbols."""
    if not isinstance(phrase.name, Either):
        answers = {three.with_article: colour_first_three(phrase.said, three) for three in THREES}
        return ask(phrase, "Is the 3 in {} red or black?", answers)
    mixes = _mixes(phrase.name.value, phrase.times)
    if phrase.times > BOOK_SIZE:
        mixes = [mixes[0], mixes[-1]]
    return ask(phrase, _WHICH[phrase.name], {name_cards(mix): _in_numbers(mix) for mix in mixes})


def ask_wilds_of_book(book: Phrase, *, may_be_clean: bool) -> NotUnderstoodError:
    answers = {"clean": "{} with no deuces"} if may_be_clean else {}
    for cards in (*_mixes(WILDS, 1), *_mixes(WILDS, 2)):
        answers[f"with {name_cards(cards)}"] = f"{{}} with {name_cards(cards)}"
    return ask(book, "Which wild cards are in {}?", answers)


def ask_cards_of_wild_book(book: Phrase) -> NotUnderstoodError:
    mixes = map(name_cards, _mixes(WILDS, BOOK_SIZE))
    return ask(book, "Which cards are in {}?", {mix: f"{{}} with {mix}" for mix in mixes})


def ask_instead_or_too(old: Phrase, markers: Sequence[Phrase], new: Phrase) -> NotUnderstoodError:
    between = old.text[old.end : markers[0].start]
    answers = {"instead": f"{between} {new.said}", "as well": f"{old.said}{between}, {new.said}"}
    question = f"Is {quoted(new.said)} instead of {quoted(old.said)}, or as well?"
    return _ask(question, old.text, old.start, new.end, answers)


def ask_about_unknown(text: str, word: Word) -> NotUnderstoodError:
    # Dictation writes "four nines" as "49s".
    parts = _RUN_TOGETHER.fullmatch(word.key)
    if parts and isinstance(card := VOCABULARY["cards"].get(parts[2], {}).get("name"), Card):
        meant = card.times(int(parts[1]))
        question = f"Does {quoted(word.written)} mean {meant}?"
        return _ask(question, text, word.start, word.end, {meant: meant})
    message = f"{quoted(word.written)} is not understood here, so change it or take it out."
    return NotUnderstoodError(message, word.start, word.end)


def ask_which_are_left(marker: Phrase, endings: Sequence[Sequence[Phrase]]) -> NotUnderstoodError:
    """About a "left over" that follows its cards, which may be any of the `endings`."""
    text = marker.text
    rest = f", melded{text[marker.end :]}" if any(map(str.isalnum, text[marker.end :])) else ""
    choices = tuple(
        Choice(
            name_cards(card for phrase in ending for card in phrase.cards).capitalize(),
            f"{text[: ending[0].start]}left over {spanning(ending).said}{rest}",
        )
        for ending in endings
    )
    return NotUnderstoodError(
        "Which cards are left over?", endings[0][0].start, marker.end, choices
    )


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
