"""The ways in which cards of one rank can lie on the table, counted rather than named."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.scoring.rules import BOOK_SIZE, CLEAN, DIRTY, SMALLEST_MELD, WILD, Rules


class Shape(NamedTuple):
    naturals: int
    wilds: int


# The shapes of one rank's melds, by how many naturals and wild cards they take together.
Layouts = dict[tuple[int, int], tuple[Shape, ...]]


def natural_layouts(rules: Rules, naturals: int, wilds: int) -> Layouts:
    """All that a natural rank can do with up to this many cards."""
    shapes = [
        Shape(size - wild_count, wild_count)
        for size in range(SMALLEST_MELD, naturals + wilds + 1)
        for wild_count in range(max(0, size - naturals), min(wilds, rules.most_wilds(size)) + 1)
        if size <= BOOK_SIZE or rules.may_grow(DIRTY if wild_count else CLEAN)
    ]
    return _combine(shapes, Shape(naturals, wilds))


def wild_layouts(rules: Rules, wilds: int) -> Layouts:
    """All that melds of wild cards only can do with up to this many."""
    longest = wilds if rules.may_grow(WILD) else min(wilds, BOOK_SIZE)
    shapes = [Shape(0, size) for size in range(SMALLEST_MELD, longest + 1) if rules.wild_melds]
    return _combine(shapes, Shape(0, wilds))


def _combine(shapes: list[Shape], most: Shape) -> Layouts:
    """Any number of books, and at most one unfinished meld. `shapes` run from short to long."""
    books: Layouts = {(0, 0): ()}
    for shape in shapes:
        # A long book that two shorter ones add up to brings nothing new, and earns one bonus less.
        if sum(shape) >= BOOK_SIZE and shape not in books:
            latest = books
            while latest := dict(_with_one_more(latest, shape, most, known=books)):
                books |= latest
    layouts = dict(books)
    for shape in shapes:
        if sum(shape) < BOOK_SIZE:
            layouts |= dict(_with_one_more(books, shape, most, known=layouts))
    return layouts


def _with_one_more(
    layouts: Layouts, shape: Shape, most: Shape, known: Layouts
) -> Iterator[tuple[tuple[int, int], tuple[Shape, ...]]]:
    more_naturals, more_wilds = shape
    naturals_room, wilds_room = most.naturals - more_naturals, most.wilds - more_wilds
    for (naturals, wilds), shapes in layouts.items():
        if naturals <= naturals_room and wilds <= wilds_room:
            total = (naturals + more_naturals, wilds + more_wilds)
            if total not in known:
                yield total, (*shapes, shape)
