"""Second thoughts: "five nines, I mean six", "three clean, no wait, four clean"."""

from collections.abc import Sequence
from dataclasses import replace

from companion.dictation.phrases import Link, Means, Phrase, Speaker
from companion.dictation.questions import ask_instead_or_too

_MARKERS = (Means.CORRECTION, Means.HESITATION, Means.PAUSE, Means.RETRACTION)
_GOING_OUT = (Means.WENT_OUT, Means.STAYED_IN)
_SUMS = (Means.COUNT, Means.BASE, Means.BOOK_POINTS, Means.TOTAL, Means.MINUS, Means.POINTS)
_PLACES = (Means.HOLDS, Means.LEFT, Means.IN_HAND, Means.ON_TABLE)
# Phrases so alike that one is a slip for the other.
_FAMILIES = (
    (Means.CARDS, Means.WILDS),
    (Means.BOOK, Means.BOOK_KIND_LAST, Means.RANK),
    (Means.BOOKS, Means.NATURALS, Means.WILDS),
)


def apply_corrections(phrases: Sequence[Phrase]) -> list[Phrase]:
    kept: list[Phrase] = []
    markers: list[Phrase] = []
    restating = False  # "sorry, one clean, two dirty" corrects two things
    ahead = (phrase for phrase in phrases if phrase.means is not Means.NOTHING)
    for phrase in ahead:
        if phrase.means is Means.FORGOTTEN:
            kept += _forgotten(phrase, next(ahead, None), kept[-1] if restating else None)
            markers, restating = [], False
            continue
        if phrase.means is Means.DENIAL:
            phrase = _deny(kept, phrase)
        if phrase.means in _MARKERS:
            markers.append(phrase)
            continue
        if markers and kept:
            restating = _correct(kept, markers, phrase)
        elif restating and phrase.means is not Means.CARDS and _same_subject(kept, phrase):
            _correct(kept, [], phrase)
        else:
            kept.append(phrase)
            restating = False
        markers = []
    if markers and kept:
        _take_back(kept, markers)
    return kept


def _forgotten(marker: Phrase, phrase: Phrase | None, corrected: Phrase | None) -> list[Phrase]:
    """'Oh, I forgot a red three' adds one, but 'no, base 1900, I forgot the red three' has it."""
    if phrase is None:
        return []
    is_card = phrase.means is Means.CARDS and not phrase.is_red_threes
    if corrected and phrase.link is Link.SPACE:
        if corrected.means in ((Means.COUNT, Means.MINUS) if is_card else (Means.BASE,)):
            return []
    elif not is_card and phrase.means not in (*_MARKERS, Means.DENIAL, Means.FORGOTTEN):
        return [replace(phrase, link=Link.COMMA, speaker=max(phrase.speaker, Speaker.TEAM))]
    raise marker.refused("Say what is right in place of {}.")


def _deny(kept: Sequence[Phrase], phrase: Phrase) -> Phrase:
    if not kept or kept[-1].means is not Means.WENT_OUT:
        raise phrase.refused("Say what {} is about, as in “we did not go out”.")
    return replace(phrase, means=Means.STAYED_IN)


def _take_back(kept: list[Phrase], markers: Sequence[Phrase]) -> None:
    if not any(marker.means is Means.RETRACTION for marker in markers):
        raise markers[-1].refused("Say what is right after {}.")
    del kept[_start_of_last(kept) :]


def _correct(kept: list[Phrase], markers: Sequence[Phrase], new: Phrase) -> bool:
    """Put the new phrase where it belongs, and say whether it took the place of another."""
    said = {marker.means for marker in markers}
    is_addition = new.is_more or (new.link is Link.AND and Means.CORRECTION not in said)
    if not is_addition and (mended := _mend_in_part(kept, new)):
        kept[mended[0]] = mended[1]
        return True
    places = [] if is_addition else _same_subject(kept, new)
    if not places and Means.RETRACTION in said:
        _take_back(kept, markers)
    elif not places and not is_addition and said != {Means.PAUSE}:
        places = _slip(kept, markers, new)
    if not places:
        kept.append(new)
        return False
    place = places[-1]
    old = kept[place]
    end = _end_of_book(kept, place)
    is_rest_said = old.means is Means.RANK or new.means is Means.RANK
    kept[place : place + 1 if is_rest_said else end] = []
    # A book goes last, where the wild cards that follow will find it.
    at = len(kept) if new.means is Means.BOOK else place
    kept.insert(at, replace(new, link=old.link, speaker=old.speaker))
    return True


def _mend_in_part(kept: Sequence[Phrase], new: Phrase) -> tuple[int, Phrase] | None:
    """Where only the number, the rank or the kind is said again: the place, and its new phrase."""
    place = len(kept) - 1
    if kept[place].means in _PLACES and place:
        place -= 1
    old = kept[place]
    number = new.number if new.means in (Means.POINTS, Means.NUMBER) else new.bare_number
    if number is not None and old.number is not None:
        # In "a six, I mean seven" the seven is a card.
        is_one_card = len(old.cards) == 1 and old.cards[0].is_natural
        if old.means in _SUMS or (new.means is not Means.POINTS and not is_one_card):
            return place, replace(old, number=number)
    if old.means is Means.POINTS and new.means in _SUMS:  # 680, no, 670 in cards
        return place, replace(new, link=old.link, speaker=old.speaker)
    if new.means is Means.RANK and old.name and old.means is not Means.BOOKS:
        return place, replace(old, name=new.name)
    if new.means is Means.BOOKS and new.number is None and new.kind:
        place = _start_of_last(kept)
        if kept[place].kind:
            return place, replace(kept[place], kind=new.kind)
    return None


def _same_subject(kept: Sequence[Phrase], new: Phrase) -> list[int]:
    """The places of the phrases that speak of the same thing as the new one."""
    return [
        place
        for place, old in enumerate(kept)
        if _subject(old) == _subject(new)
        and (new.means is not Means.CARDS or not new.is_wild_cards or place == len(kept) - 1)
    ]


def _subject(phrase: Phrase) -> object:
    if phrase.means in _GOING_OUT:
        return _GOING_OUT
    if phrase.means in (Means.BOOKS, Means.NATURALS, Means.WILDS):
        return phrase.kind
    if phrase.means in _FAMILIES[1]:
        return Means.BOOK, phrase.name
    return phrase.means, phrase.name or phrase.symbols


def _slip(kept: Sequence[Phrase], markers: Sequence[Phrase], new: Phrase) -> list[int]:
    """The place of the last phrase, if the new one is meant in its stead."""
    place = _start_of_last(kept) if new.means in _FAMILIES[1] else len(kept) - 1
    if kept[place].means in _PLACES and new.means is Means.CARDS and place:
        place -= 1
    old = kept[place]
    is_alike = any(old.means in family and new.means in family for family in _FAMILIES)
    if old.times != new.times and old.is_red_threes != new.is_red_threes:
        is_alike = False
    is_meant = any(marker.means is Means.CORRECTION for marker in markers)
    if (is_alike and is_meant) or (old.times == new.times and (is_alike or old.means in _SUMS)):
        return [place]
    if is_alike or is_meant:
        raise ask_instead_or_too(old, markers, new)
    return []


def _start_of_last(kept: Sequence[Phrase]) -> int:
    """The place of the last phrase, or of the book whose wild cards it gives."""
    place = len(kept) - 1
    while place and kept[place].is_wild_cards:
        place -= 1
    return place if kept[place].means in _FAMILIES[1] else len(kept) - 1


def _end_of_book(kept: Sequence[Phrase], place: int) -> int:
    end = place + 1
    while kept[place].means is Means.BOOK and end < len(kept) and kept[end].is_wild_cards:
        end += 1
    return end
