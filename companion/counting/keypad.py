"""What each key does to a side. Undo is the exception: it needs the record of earlier taps."""

from dataclasses import replace

from companion.counting import fields
from companion.counting.card_keys import press_leftover_key, press_meld_key
from companion.counting.fields import Part
from companion.counting.numbers import read_number
from companion.counting.side import Edit, LaidMeld, Side, TapRefusedError
from companion.counting.tap import Key, Tab, Tap
from companion.counting.typed import MOST_COUNT, type_into
from companion.dictation.errors import NotUnderstoodError
from companion.dictation.side import read_side
from companion.scoring.rules import Rules


def press(side: Side, tap: Tap, rules: Rules) -> Edit:
    """The edit that this tap makes. Raises TapRefusedError."""
    match tap.key:
        case Key.TYPE:
            return type_into(side, tap.target, tap.text, tap.seen, rules)
        case Key.WENT_OUT | Key.NOT_OUT:
            ticked = fields.TICKED if tap.key is Key.WENT_OUT else None
            return side.setting({fields.WENT_OUT: ticked})
        case Key.STEP_UP | Key.STEP_DOWN:
            return _step(side, tap.target, 1 if tap.key is Key.STEP_UP else -1)
        case Key.USE_CARDS:
            parts = [part for part in Part if part == tap.target]
            return side.setting({n: None for n in side.fields for part in parts if part.owns(n)})
        case Key.SAY:
            return _say(side, tap)
    if tap.tab is Tab.LEFT:
        _require_cards(side, Part.LEFT)
        return press_leftover_key(side, tap)
    _require_cards(side, Part.MELDED)
    return press_meld_key(side, tap, rules)


def _require_cards(side: Side, part: Part) -> None:
    if part.is_typed(side) or Part.TOTAL.is_typed(side):
        raise TapRefusedError("This was typed as points. To use cards, erase those points first.")


def _step(side: Side, name: str, step: int) -> Edit:
    if name not in (fields.RED_THREES, fields.PERFECT_CUTS):
        raise TapRefusedError("This match has no such counter. Reload the page.")
    _require_cards(side, Part.TOTAL)
    try:
        count = read_number(side.fields.get(name) or "0", MOST_COUNT) + step
    except ValueError:
        count = max(step, 0)  # the counter shows unreadable text as 0
    if count < 0:
        raise TapRefusedError(f"There are no {fields.field_label(name).lower()} to take away.")
    return side.setting({name: str(count) if count else None})


def _say(side: Side, tap: Tap) -> Edit:
    try:
        said = read_side(tap.text)
    except NotUnderstoodError as error:
        raise TapRefusedError(error.message) from None
    _require_cards(side, Part.MELDED if said.melds else Part.TOTAL)
    _require_cards(side, Part.LEFT if said.leftovers else Part.TOTAL)
    counters = {fields.RED_THREES: said.red_threes, fields.PERFECT_CUTS: said.perfect_cuts}
    texts = {name: str(count) for name, count in counters.items() if count}
    if said.went_out:
        texts[fields.WENT_OUT] = fields.TICKED
    laid = (LaidMeld(place, meld) for place, meld in enumerate(said.melds, side.next_place))
    return replace(side.setting(texts), melds_in=tuple(laid), cards_in=said.leftovers)
