"""What a sentence does to a side: it adds to what is there."""

from collections import Counter
from dataclasses import replace

from companion.dictation.errors import NotUnderstoodError
from companion.dictation.side import Reading, read_with_doubts
from companion.keypad import fields
from companion.keypad.side import Edit, LaidMeld, Side, TapRefusedError
from companion.keypad.typed import read_fields, side_from
from companion.scoring.entry import Entry, Tally
from companion.scoring.melds import Meld
from companion.scoring.rules import Rules
from companion.scoring.score import score_entry
from companion.scoring.terms import Terms


def say(side: Side, text: str, terms: Terms) -> Edit:
    """The edit that adds the words to the side. Raises TapRefusedError."""
    try:
        said = read_with_doubts(text, terms)
    except NotUnderstoodError as error:
        raise TapRefusedError(error.message) from None
    so_far = read_fields(side, terms.rules)
    if so_far.mistakes:
        name = next(iter(so_far.mistakes))
        raise TapRefusedError(f"First put right what is typed under “{fields.field_label(name)}”.")
    before, after = so_far.entry, _joined(so_far.entry, said, terms)
    old, new = side_from(before).fields, side_from(after).fields
    changed = {name: new.get(name) for name in {*old, *new} if old.get(name) != new.get(name)}
    # A count of the 5s and 10s gives way to the sum that now includes it.
    for points in {fields.MELD_POINTS, fields.LEFT_POINTS} & changed.keys():
        changed |= dict.fromkeys(fields.count_fields(points, side, terms.rules).values())
    melds = after.melds[len(before.melds) :]
    laid = tuple(LaidMeld(place, meld) for place, meld in enumerate(melds, side.next_place))
    cards = after.leftovers[len(before.leftovers) :]
    return replace(side.setting(changed), melds_in=laid, cards_in=cards)


def _joined(entry: Entry, said: Reading, terms: Terms) -> Entry:
    more, rules = said.entry, terms.rules
    went_out = entry.went_out or more.went_out
    if entry.total is not None or more.total is not None:
        total = _joined_total(entry, said, terms)
        return Entry(total=total, went_out=went_out, adjustment=entry.adjustment)
    left = entry.leftover_points(rules) + more.leftover_points(rules)
    is_by_card = isinstance(entry.left, tuple) and isinstance(more.left, tuple)
    return replace(
        entry,
        melded=_joined_melded(entry, more, rules),
        left=entry.leftovers + more.leftovers if is_by_card else left,
        red_threes=entry.red_threes + more.red_threes,
        perfect_cuts=entry.perfect_cuts + more.perfect_cuts,
        went_out=went_out,
    )


def _joined_melded(entry: Entry, more: Entry, rules: Rules) -> tuple[Meld, ...] | Tally:
    if isinstance(entry.melded, tuple) and isinstance(more.melded, tuple):
        return entry.melded + more.melded
    first, second = entry.tally(rules), more.tally(rules)
    # A count is of all melded cards, so it has in it those that were named before.
    is_recount = bool(entry.melds) and bool(second.points)
    points = second.points if is_recount else first.points + second.points
    books = Counter(first.books) + Counter(second.books)
    return Tally(dict(books), points, is_net=first.is_net or second.is_net)


def _joined_total(entry: Entry, said: Reading, terms: Terms) -> int:
    """A base takes a count and leftovers beside it. Books or red threes would count twice."""
    lump, parts = (said.entry, entry) if entry.total is None else (entry, said.entry)
    has_bonuses = parts.tally(terms.rules).books or parts.red_threes or parts.perfect_cuts
    is_whole_score = entry.total is None and not said.is_base and not parts.is_empty
    if parts.total is not None or has_bonuses or is_whole_score:
        raise TapRefusedError(
            "A base or a whole score cannot be added to books, red threes or another score. "
            "Undo one of them first."
        )
    cards = score_entry(Entry(parts.melded, parts.left), terms).total
    return (lump.total or 0) + cards
