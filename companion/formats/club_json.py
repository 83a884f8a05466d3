"""A club's members, wishes, nights and seasons, as the exports hold them."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from datetime import date
from enum import StrEnum
from typing import Any, TypeVar

from companion.club.night import (
    MOST_AT_A_NIGHT,
    MOST_NIGHTS_COUNTED,
    MOST_ROUNDS,
    Attendee,
    Club,
    ClubRanking,
    Night,
    NightPlan,
    OddNumber,
    Partners,
    Season,
    Wish,
    WishKind,
)
from companion.formats.deal_json import without_blanks
from companion.formats.json_fields import Fields
from companion.formats.reading import LARGEST_SCORE
from companion.scoring.match import LONGEST_NAME, ClubTable, check_name, name_key
from companion.scoring.settings import MOST_DEALS, read_rules, write_rules
from companion.scoring.values import whole_number
from companion.scoring.wording import listed, quoted

Choice = TypeVar("Choice", bound=StrEnum)

_MOST_ITEMS = 10_000
_ATTENDEES_IN_A_PIECE = 50
_CLUB_KEYS = ("members", "wishes", "seasons", "nights")
_PLAN_KEYS = ("rounds", "deals", "partners", "odd_number", "rank_by")
_NIGHT_KEYS = (
    *("key", "name", "played", *_PLAN_KEYS),
    *("seated", "rules", "rules_name", "binned", "attendees"),
)
_SEASON_KEYS = ("name", "starts", "ends", "rank_by", "least_nights", "best_nights")


def club_to_json(club: Club) -> dict[str, Any]:
    days = ("starts", "ends")
    return without_blanks(
        {
            "members": list(club.members),
            "wishes": [without_blanks(asdict(wish)) for wish in club.wishes],
            "seasons": [
                without_blanks(asdict(season)) | {key: str(getattr(season, key)) for key in days}
                for season in club.seasons
            ],
            "nights": [_night_to_json(night) for night in club.nights],
        }
    )


def club_in_pieces(club: Club) -> Iterator[dict[str, Any]]:
    """Documents that each fit a spreadsheet's cell, and that `read_club` joins again."""
    for key, items in club_to_json(club).items():
        for item in items:
            if key != "nights" or "attendees" not in item:
                yield {key: [item]}
                continue
            for start in range(0, len(item["attendees"]), _ATTENDEES_IN_A_PIECE):
                some = item["attendees"][start : start + _ATTENDEES_IN_A_PIECE]
                yield {key: [item | {"attendees": some}]}


def read_club(documents: Iterable[object]) -> Club:
    pieces = [Fields(document, "The club", _CLUB_KEYS) for document in documents]

    def each(key: str, thing: str, keys: tuple[str, ...]) -> Iterator[Fields]:
        items = (item for piece in pieces for item in piece.items(key, _MOST_ITEMS))
        return (Fields(item, f"Club {thing} {n}", keys) for n, item in enumerate(items, 1))

    nights: dict[str, Night] = {}
    for night in map(_read_night, each("nights", "night", _NIGHT_KEYS)):
        earlier = nights[night.key].attendees if night.key in nights else ()
        attendees = {name_key(person.name): person for person in (*earlier, *night.attendees)}
        nights[night.key] = replace(night, attendees=tuple(attendees.values()))
    members = (
        Fields({"members": name}, "The club", _CLUB_KEYS)
        for piece in pieces
        for name in piece.items("members", _MOST_ITEMS)
    )
    return Club(
        members=tuple(_name(member, "members") for member in members),
        wishes=tuple(map(_read_wish, each("wishes", "wish", ("kind", "player", "other", "table")))),
        nights=tuple(nights.values()),
        seasons=tuple(map(_read_season, each("seasons", "season", _SEASON_KEYS))),
    )


def read_club_table(document: object, place: str) -> ClubTable | None:
    if document is None:
        return None
    fields = Fields(document, f"{place}, club_table", ("night", "round", "number", "is_short"))
    return ClubTable(
        _name(fields, "night"),
        fields.number("round", 1, MOST_ROUNDS),
        fields.number("number", 1, MOST_AT_A_NIGHT),
        fields.flag("is_short"),
    )


def _night_to_json(night: Night) -> dict[str, Any]:
    attendees = [
        without_blanks({"name": a.name, "left": not a.is_here, "byes": a.byes, "tally": a.tally})
        for a in night.attendees
    ]
    details = {"key": night.key, "name": night.name, "played": night.played.isoformat()}
    progress = {"seated": night.seated, "binned": night.binned, "attendees": attendees}
    rules = {"rules": write_rules(night.rules), "rules_name": night.rules_name}
    return without_blanks(details | asdict(night.plan) | rules | progress)


def _read_night(fields: Fields) -> Night:
    plan = NightPlan(
        fields.number("rounds", most=MOST_ROUNDS),
        fields.number("deals", most=MOST_DEALS) or None,
        _choice(fields, "partners", Partners),
        _choice(fields, "odd_number", OddNumber),
        _choice(fields, "rank_by", ClubRanking),
    )
    attendees = (
        Fields(attendee, f"{fields.place}, attendee {n}", ("name", "left", "byes", "tally"))
        for n, attendee in enumerate(fields.items("attendees", _MOST_ITEMS), 1)
    )
    return Night(
        key=_name(fields, "key"),
        name=_name(fields, "name"),
        played=_day(fields, "played"),
        plan=plan,
        attendees=tuple(map(_read_attendee, attendees)),
        seated=fields.number("seated", most=plan.rounds),
        rules=fields.parse("rules", read_rules, fields.values.get("rules", {})),
        rules_name=fields.text("rules_name", LONGEST_NAME),
        binned=fields.flag("binned"),
    )


def _read_attendee(fields: Fields) -> Attendee:
    byes, tally = (fields.items(key, MOST_ROUNDS) for key in ("byes", "tally"))
    limits = (-LARGEST_SCORE, LARGEST_SCORE)
    return Attendee(
        _name(fields, "name"),
        not fields.flag("left"),
        tuple(fields.parse("byes", whole_number, number, 1, MOST_ROUNDS) for number in byes),
        tuple(n if n is None else fields.parse("tally", whole_number, n, *limits) for n in tally),
    )


def _read_wish(fields: Fields) -> Wish:
    kind, player = _choice(fields, "kind", WishKind), _name(fields, "player")
    if kind == WishKind.STAYS:
        return Wish(kind, player, table=fields.number("table", 1, MOST_AT_A_NIGHT))
    return Wish(kind, player, other=_name(fields, "other"))


def _read_season(fields: Fields) -> Season:
    return Season(
        _name(fields, "name"),
        _day(fields, "starts"),
        _day(fields, "ends"),
        _choice(fields, "rank_by", ClubRanking),
        fields.number("least_nights", most=MOST_NIGHTS_COUNTED) or 1,
        fields.number("best_nights", most=MOST_NIGHTS_COUNTED) or None,
    )


def _name(fields: Fields, key: str) -> str:
    name = fields.text(key, LONGEST_NAME)
    fields.parse(key, check_name, name)
    return name


def _day(fields: Fields, key: str) -> date:
    if day := fields.day(key):
        return day
    raise fields.error("The date is missing.", key)


def _choice(fields: Fields, key: str, choices: type[Choice]) -> Choice:
    """The first of the choices, where none is given."""
    text = fields.text(key, LONGEST_NAME) or next(iter(choices))
    if text not in list(choices):
        raise fields.error(f"{quoted(text)} is none of {listed(choices, 'or')}.", key)
    return choices(text)
