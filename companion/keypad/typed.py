"""Between a side's typed fields and the entry they stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.keypad import fields
from companion.keypad.fields import Part
from companion.keypad.numbers import has_minus, read_number, read_penalty
from companion.keypad.side import Edit, LaidMeld, Side, TapRefusedError
from companion.scoring.entry import Adjustment, Entry, Tally
from companion.scoring.match import tidy_text
from companion.scoring.rules import Rules
from companion.scoring.settings import MOST_POINTS

MOST_COUNT = 200
_BESIDE_A_TOTAL = (fields.TOTAL, fields.WENT_OUT, fields.ADJUSTMENT, fields.REASON)


class CollisionError(TapRefusedError):
    """Another phone filled the field first."""

    def __init__(self, name: str, theirs: str, mine: str) -> None:
        super().__init__(
            f"{fields.field_label(name)}: another phone entered {theirs or 'nothing'}, "
            f"and you entered {mine or 'nothing'}. Which is right?"
        )


@dataclass(frozen=True)
class SideReading:
    entry: Entry  # without what could not be read
    mistakes: dict[str, str]  # by field


def read_fields(side: Side, rules: Rules) -> SideReading:
    reader = _Reader(side, rules)
    return SideReading(reader.entry(), reader.mistakes)


def side_from(entry: Entry) -> Side:
    """A finished copy of a saved entry, to correct."""
    texts = {
        fields.RED_THREES: _text(entry.red_threes),
        fields.PERFECT_CUTS: _text(entry.perfect_cuts),
        fields.WENT_OUT: fields.TICKED if entry.went_out else "",
        fields.TOTAL: "" if entry.total is None else str(entry.total),
    }
    if isinstance(entry.melded, Tally):
        texts |= _tally_texts(entry.melded)
    if isinstance(entry.left, int):
        texts[fields.LEFT_POINTS] = str(entry.left)
    if adjustment := entry.adjustment:
        texts |= {fields.ADJUSTMENT: str(adjustment.points), fields.REASON: adjustment.reason}
    return Side(
        tuple(LaidMeld(place, meld) for place, meld in enumerate(entry.melds)),
        entry.leftovers,
        {name: text for name, text in texts.items() if text},
        next_place=len(entry.melds),
        finished=True,
    )


def shown_fields(side: Side, rules: Rules) -> dict[str, str]:
    """What the form shows: the typed text, or else what the tapped cards come to."""
    texts = dict.fromkeys(fields.field_names(side, rules), "")
    if not Part.MELDED.is_typed(side):
        texts |= _tally_texts(Entry(side.melds).tally(rules))
    if not Part.LEFT.is_typed(side):
        texts[fields.LEFT_POINTS] = _text(rules.points(side.leftovers))
    for name in (fields.MELD_POINTS, fields.LEFT_POINTS):
        counts = fields.count_fields(name, side, rules).items()
        terms = [f"{side.fields[count]}×{value}" for value, count in counts if count in side.fields]
        texts[name] = "+".join(terms) or texts[name]
    return texts | dict(side.fields)


def check_unchanged(side: Side, name: str, text: str, seen: str | None, rules: Rules) -> None:
    """Raise CollisionError if the field no longer holds what the phone last saw in it."""
    current = shown_fields(side, rules).get(name)
    if current is not None and (seen is None or current not in (tidy_text(seen), tidy_text(text))):
        raise CollisionError(name, theirs=current, mine=tidy_text(text))


def type_into(side: Side, name: str, text: str, rules: Rules) -> Edit:
    shown = shown_fields(side, rules)
    if name not in shown:
        raise TapRefusedError("This match has no such field.")
    if len(text) > fields.LONGEST_FIELD:
        raise TapRefusedError(f"A field holds at most {fields.LONGEST_FIELD} characters.")
    text = tidy_text(text)
    if text == shown[name]:
        return Edit()
    texts: dict[str, str | None] = {name: text or None}
    for part, cards in ((Part.MELDED, side.laid), (Part.LEFT, side.leftovers)):
        if part.owns(name) and cards:
            # The whole part turns into text, and a blank stays, or the cards would show again.
            texts = {other: value for other, value in shown.items() if part.owns(other) and value}
            texts[name] = text
    if name in (fields.MELD_POINTS, fields.LEFT_POINTS):
        texts |= dict.fromkeys(fields.count_fields(name, side, rules).values())
    if name not in _BESIDE_A_TOTAL:
        texts[fields.TOTAL] = None  # which would otherwise hide what is being counted
    return side.setting(texts)


def _text(number: int) -> str:
    return str(number) if number else ""


def _tally_texts(tally: Tally) -> dict[str, str]:
    books = {f"books_{kind}": str(count) for kind, count in tally.books.items()}
    is_net = fields.TICKED if tally.is_net else ""
    return {**books, fields.MELD_POINTS: _text(tally.points), fields.MELD_IS_NET: is_net}


class _Reader:
    def __init__(self, side: Side, rules: Rules) -> None:
        self.side = side
        self.rules = rules
        self.mistakes: dict[str, str] = {}

    def entry(self) -> Entry:
        went_out = bool(self.text(fields.WENT_OUT))
        if self.text(fields.TOTAL):
            total = self.signed(fields.TOTAL)
            return Entry(total=total, went_out=went_out, adjustment=self.adjustment())
        side = self.side
        return Entry(
            melded=self.tally() if Part.MELDED.is_typed(side) else side.melds,
            red_threes=self.number(fields.RED_THREES),
            perfect_cuts=self.number(fields.PERFECT_CUTS),
            left=self.points(fields.LEFT_POINTS) if Part.LEFT.is_typed(side) else side.leftovers,
            went_out=went_out,
            adjustment=self.adjustment(),
        )

    def text(self, name: str) -> str:
        return self.side.fields.get(name, "")

    def number(
        self, name: str, most: int = MOST_COUNT, read: Callable[[str, int], int] = read_number
    ) -> int:
        try:
            return read(self.text(name), most) if self.text(name) else 0
        except ValueError as error:
            self.mistakes[name] = str(error)
            return 0

    def signed(self, name: str) -> int:
        return self.number(name, MOST_POINTS, partial(read_number, signed=True))

    def tally(self) -> Tally:
        names = fields.book_fields(self.side, self.rules)
        books = {kind: count for kind, name in names.items() if (count := self.number(name))}
        points = self.points(fields.MELD_POINTS)
        is_net = bool(self.text(fields.MELD_IS_NET)) or has_minus(self.text(fields.MELD_POINTS))
        depends_on_melding = self.text(fields.RED_THREES) and self.rules.red_threes_need_meld
        if is_net and points <= 0 and not books and depends_on_melding:
            self.mistakes[fields.MELD_POINTS] = (
                "Red threes count against a team that never melded. "
                "Give the melded cards, if any, and the leftovers apart."
            )
        return Tally(books, points, is_net)

    def points(self, name: str) -> int:
        counts = fields.count_fields(name, self.side, self.rules)
        if not any(map(self.text, counts.values())):
            is_penalty = name == fields.LEFT_POINTS
            return self.number(name, MOST_POINTS, read_penalty) if is_penalty else self.signed(name)
        if self.text(name):
            self.mistakes[name] = "Give either the points or a count of the cards. Clear one."
        return sum(value * self.number(count) for value, count in counts.items())

    def adjustment(self) -> Adjustment | None:
        points, reason = self.signed(fields.ADJUSTMENT), self.text(fields.REASON)
        if self.text(fields.ADJUSTMENT) and not reason:
            self.mistakes[fields.REASON] = "Say what the adjustment is for."
        if reason and not self.text(fields.ADJUSTMENT):
            self.mistakes[fields.ADJUSTMENT] = "Give the points, or clear the reason."
        return Adjustment(points, reason) if points or reason else None
