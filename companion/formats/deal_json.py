"""One deal as JSON, the same in match files and in the database."""

from typing import Any

from companion.formats.json_fields import Fields
from companion.formats.reading import LARGEST_SCORE
from companion.scoring.cards import NATURALS, Cards, format_cards, parse_cards
from companion.scoring.entry import Adjustment, Entry, Tally
from companion.scoring.match import LONGEST_REASON, Deal
from companion.scoring.melds import Meld, parse_meld
from companion.scoring.rules import CLEAN, DIRTY, WILD
from companion.scoring.wording import quoted

LARGEST_COUNT = 999
LONGEST_CARDS = 5000
_BOOK_KEYS = {"clean_books": CLEAN, "dirty_books": DIRTY, "wild_books": WILD}
_TALLY_KEYS = (*_BOOK_KEYS, "rank_books", "meld_points")
_ITEMISED_KEYS = (
    "melds",
    *_TALLY_KEYS,
    "leftovers",
    "leftover_points",
    "red_threes",
    "perfect_cuts",
)
_ENTRY_KEYS = (*_ITEMISED_KEYS, "went_out", "adjustment", "total")


def read_deal(document: object, team_count: int, place: str = "Deal") -> Deal:
    fields = Fields(document, place, ("teams", "ruling", "stands"))
    entries = fields.items("teams", LARGEST_COUNT)
    if len(entries) != team_count:
        raise fields.error(f"Expected an entry for each of {team_count} teams, not {len(entries)}.")
    return Deal(
        tuple(
            _read_entry(Fields(entry, f"{place}, team {number}", _ENTRY_KEYS))
            for number, entry in enumerate(entries, 1)
        ),
        fields.text("ruling", LONGEST_REASON),
        fields.flag("stands"),
    )


def write_deal(deal: Deal) -> dict[str, Any]:
    return without_blanks(
        {
            "teams": [_write_entry(entry) for entry in deal.entries],
            "ruling": deal.ruling,
            "stands": deal.stands,
        }
    )


def without_blanks(document: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if value}


def _read_entry(fields: Fields) -> Entry:
    _refuse_both(fields, "total", _ITEMISED_KEYS)
    _refuse_both(fields, "melds", _TALLY_KEYS)
    _refuse_both(fields, "leftovers", ("leftover_points",))
    return Entry(
        melded=_read_tally(fields)
        if any(k in fields for k in _TALLY_KEYS)
        else _read_melds(fields),
        left=fields.number("leftover_points")
        if "leftover_points" in fields
        else _read_left(fields),
        red_threes=fields.number("red_threes", most=LARGEST_COUNT),
        went_out=fields.flag("went_out"),
        perfect_cuts=fields.number("perfect_cuts", most=LARGEST_COUNT),
        adjustment=_read_adjustment(fields) if "adjustment" in fields else None,
        total=fields.number("total", least=-LARGEST_SCORE) if "total" in fields else None,
    )


def _refuse_both(fields: Fields, key: str, rivals: tuple[str, ...]) -> None:
    if key in fields and (clashing := [rival for rival in rivals if rival in fields]):
        raise fields.error(f"Give either {key} or {clashing[0]}, not both.")


def _read_melds(fields: Fields) -> tuple[Meld, ...]:
    melds = fields.items("melds", LARGEST_COUNT)
    for meld in melds:
        if not isinstance(meld, str) or not meld.strip() or len(meld) > LONGEST_CARDS:
            raise fields.error(f'{quoted(meld)} is not a meld such as "K K K".', "melds")
    try:
        return tuple(map(parse_meld, melds))
    except ValueError as error:
        raise fields.error(str(error), "melds") from None


def _read_left(fields: Fields) -> Cards:
    symbols = fields.raw_text("leftovers", LONGEST_CARDS)
    try:
        return parse_cards(symbols)
    except ValueError as error:
        raise fields.error(str(error), "leftovers") from None


def _read_tally(fields: Fields) -> Tally:
    books = {kind: fields.number(key, most=LARGEST_COUNT) for key, kind in _BOOK_KEYS.items()}
    ranks = Fields(fields.values.get("rank_books", {}), f"{fields.place}, rank_books", NATURALS)
    books |= {rank: ranks.number(rank, most=LARGEST_COUNT) for rank in ranks.values}
    return Tally(without_blanks(books), fields.number("meld_points"))


def _read_adjustment(entry: Fields) -> Adjustment:
    fields = Fields(entry.values["adjustment"], f"{entry.place}, adjustment", ("points", "reason"))
    reason = fields.text("reason", LONGEST_REASON)
    if not reason or "points" not in fields:
        raise fields.error("An adjustment needs both points and a reason.")
    return Adjustment(fields.number("points", least=-LARGEST_SCORE), reason)


def _write_entry(entry: Entry) -> dict[str, Any]:
    document: dict[str, Any] = {}
    if entry.total is not None:
        document["total"] = entry.total
    if isinstance(entry.melded, Tally):
        books = entry.melded.books
        document |= without_blanks(
            {key: books.get(kind) for key, kind in _BOOK_KEYS.items()}
            | {"rank_books": {rank.value: books[rank] for rank in NATURALS if rank in books}}
        )
        document["meld_points"] = entry.melded.points
    document |= without_blanks(
        {
            "melds": [str(meld) for meld in entry.melds],
            "red_threes": entry.red_threes,
            "perfect_cuts": entry.perfect_cuts,
            "went_out": entry.went_out,
            "leftovers": format_cards(entry.leftovers),
        }
    )
    if isinstance(entry.left, int):
        document["leftover_points"] = entry.left
    if adjustment := entry.adjustment:
        document["adjustment"] = {"points": adjustment.points, "reason": adjustment.reason}
    return document
