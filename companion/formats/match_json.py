"""The match file, `hand-and-foot/1`."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, replace
from datetime import date
from typing import Any, NamedTuple, TypeVar

from companion.formats import reading
from companion.formats.deal_json import (
    BOOK_KEYS,
    TALLY_KEYS,
    deal_from_json,
    deal_to_json,
    without_blanks,
)
from companion.formats.reading import LARGEST_COUNT, LARGEST_SCORE, LONGEST_CARDS, UnreadableError
from companion.scoring.cards import NATURALS, parse_cards
from companion.scoring.match import (
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_REASON,
    MOST_PLAYERS,
    Deal,
    Match,
    Substitute,
    Team,
    check_name,
    check_seats,
    tidy_text,
)
from companion.scoring.melds import parse_meld
from companion.scoring.pad import ScoredDeal, score_match
from companion.scoring.rules import STANDARD, Rules
from companion.scoring.settings import read_rules, write_rules
from companion.scoring.values import switch, whole_number
from companion.scoring.wording import listed, quoted

T = TypeVar("T")

FORMAT = "hand-and-foot/1"
FINAL_TOTALS = "Final totals only"  # the name of the rules that such a match is given

_MATCH_KEYS = (
    "played",
    "note",
    "rules",
    "rules_name",
    "teams",
    "first_dealer",
    "abandoned",
    "binned",
    "final_totals_only",
    "conceded",
    "tie_winner",
    "deals",
)
_BONUS_KEYS = ("red_threes", "perfect_cuts")
_COUNT_KEYS = (*BOOK_KEYS, *_BONUS_KEYS)
_ITEMISED_KEYS = ("melds", *TALLY_KEYS, "leftovers", "leftover_points", *_BONUS_KEYS)
_ENTRY_KEYS = (*_ITEMISED_KEYS, "went_out", "adjustment", "total")
_EXCLUDED_BY = {
    "total": _ITEMISED_KEYS,
    "melds": TALLY_KEYS,
    "leftovers": ("leftover_points",),
    "net_points": ("meld_points",),
}
_TEAM_KEYS = ("players", "name", "substitutes")
_SUBSTITUTE_KEYS = ("player", "from_deal", "seat")
_FILE_KEYS = ("format", "matches", "house_rules")
_MOST_HOUSE_RULES = 1000


class HouseRules(NamedTuple):
    """Rules that a group has saved under a name."""

    name: str
    rules: Rules
    is_default: bool

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "rules": write_rules(self.rules), "default": self.is_default}

    @classmethod
    def from_json(cls, document: object, place: str = "The house rules") -> "HouseRules":
        fields = _Fields(document, place, ("name", "rules", "default"))
        name = fields.text("name", LONGEST_NAME)
        fields.parse("name", check_name, name)
        rules = fields.parse("rules", read_rules, fields.values.get("rules", {}))
        return cls(name, rules, fields.flag("default"))


class _Fields:
    """A JSON object's values, read by type, with errors that say where.

    An absent key and a null both mean none. An unknown key is an error, not a silent loss.
    """

    def __init__(self, value: object, place: str, known: Collection[str]) -> None:
        self.place = place
        if not isinstance(value, dict):
            raise self.error(f"Expected keys and values in braces, not {quoted(value)}.")
        if unknown := [key for key in value if key not in known]:
            raise self.error(f"Unknown key {quoted(unknown[0])}. Expected {listed(known, 'or')}.")
        self.values: dict[str, Any] = {k: v for k, v in value.items() if v is not None}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, message: str, key: str = "") -> UnreadableError:
        return UnreadableError(f"{self.place}{f', {key}' if key else ''}: {message}")

    def parse(self, key: str, parser: Callable[..., T], *arguments: object) -> T:
        try:
            return parser(*arguments)
        except ValueError as error:
            raise self.error(str(error), key) from None

    def number(self, key: str, least: int = 0, most: int = LARGEST_SCORE) -> int:
        return self.parse(key, whole_number, self.values.get(key, 0), least, most)

    def index(self, key: str, items: Collection[object]) -> int | None:
        return self.number(key, most=len(items) - 1) if key in self else None

    def flag(self, key: str) -> bool:
        return self.parse(key, switch, self.values.get(key, False))

    def text(self, key: str, longest: int) -> str:
        return tidy_text(self.raw_text(key, longest))

    def raw_text(self, key: str, longest: int) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.error(f"{quoted(value)} is not text of at most {longest:,} letters.", key)
        return value

    def items(self, key: str, most: int) -> list[Any]:
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise self.error(f"Expected a list in square brackets, not {quoted(value)}.", key)
        if len(value) > most:
            raise self.error(f"There are {len(value):,}, and {most:,} is the most.", key)
        return value


def read_match_file(content: bytes) -> list[Match]:
    return reading.within_memory(lambda: read_matches(reading.read_json(content)))


def read_matches(document: object) -> list[Match]:
    found = document.get("format") if isinstance(document, dict) else None
    if found is None:
        raise UnreadableError(f'This is no match file: it lacks "format": "{FORMAT}".')
    if found != FORMAT:
        raise UnreadableError(
            f"The format is {quoted(found)}, and this version reads {FORMAT}. "
            "A newer file needs a newer app."
        )
    fields = _Fields(document, "The file", _FILE_KEYS)
    if "matches" not in fields:
        raise fields.error('It lacks the list of "matches".')
    return [
        _read_match(_Fields(match, f"Match {number}", _MATCH_KEYS))
        for number, match in enumerate(fields.items("matches", reading.MOST_MATCHES), 1)
    ]


def read_house_rules(document: object) -> list[HouseRules]:
    saved = _Fields(document, "The file", _FILE_KEYS).items("house_rules", _MOST_HOUSE_RULES)
    return [HouseRules.from_json(each, f"House rules {n}") for n, each in enumerate(saved, 1)]


def write_match_file(matches: Iterable[Match], house_rules: Iterable[HouseRules] = ()) -> bytes:
    """A match file with one match to a line, which keeps it small and easy to compare."""
    lines = ",\n".join(json.dumps(_write_match(match), ensure_ascii=False) for match in matches)
    saved = [each.to_json() for each in house_rules]
    rules = f'"house_rules": {json.dumps(saved, ensure_ascii=False)}, ' if saved else ""
    return f'{{"format": "{FORMAT}", {rules}"matches": [\n{lines}\n]}}\n'.encode()


def implies_final_totals(match: Match) -> bool:
    """Whether a match is known only by its final totals, where its file does not say."""
    entries = [entry for deal in match.deals for entry in deal.entries]
    return (
        match.rules_name == FINAL_TOTALS
        and len(match.rules.minimums) == 1
        and bool(entries)
        and all(entry.total is not None for entry in entries)
    )


def stated_final_totals(match: Match) -> bool | None:
    """What a file says of `final_totals_only`. A no is said only where silence would mean yes."""
    return match.final_totals_only or (False if implies_final_totals(match) else None)


def exported_deal(scored: ScoredDeal) -> Deal:
    """A deal as every export holds it: that it stands is said only where it breaks a rule."""
    return replace(scored.deal, stands=scored.deal.stands and scored.is_flagged)


def _read_match(fields: _Fields) -> Match:
    teams = tuple(
        _read_team(_Fields(team, f"{fields.place}, team {number}", _TEAM_KEYS))
        for number, team in enumerate(fields.items("teams", MOST_PLAYERS), 1)
    )
    try:
        rules = read_rules(fields.values["rules"]) if "rules" in fields else STANDARD
        check_seats(teams, rules)
    except ValueError as error:
        raise fields.error(str(error)) from None
    match = Match(
        teams=teams,
        deals=tuple(
            _read_deal(deal, len(teams), f"{fields.place}, deal {number}")
            for number, deal in enumerate(fields.items("deals", reading.MOST_DEALS_IN_A_MATCH), 1)
        ),
        rules=rules,
        rules_name=fields.text("rules_name", LONGEST_NAME),
        played=_read_date(fields),
        note=fields.text("note", LONGEST_NOTE),
        first_dealer=fields.number("first_dealer", most=sum(len(t.players) for t in teams) - 1),
        abandoned=fields.flag("abandoned"),
        binned=fields.flag("binned"),
        final_totals_only=fields.flag("final_totals_only"),
        conceded=fields.index("conceded", teams),
        tie_winner=fields.index("tie_winner", teams),
    )
    if "final_totals_only" not in fields and implies_final_totals(match):
        return replace(match, final_totals_only=True)
    return match


def _read_team(fields: _Fields) -> Team:
    players = fields.items("players", MOST_PLAYERS)
    if not all(isinstance(player, str) for player in players):
        raise fields.error("Each player is a name in quotes.", "players")
    substitutes = read_substitutes(fields.values.get("substitutes", []), fields.place)
    return Team(tuple(map(tidy_text, players)), fields.text("name", LONGEST_NAME), substitutes)


def read_substitutes(document: object, place: str) -> tuple[Substitute, ...]:
    listed = _Fields({"substitutes": document}, place, _TEAM_KEYS).items(
        "substitutes", LARGEST_COUNT
    )
    substitutes = [_Fields(each, f"{place}, substitutes", _SUBSTITUTE_KEYS) for each in listed]
    if any(key not in each for each in substitutes for key in _SUBSTITUTE_KEYS):
        raise substitutes[0].error("A substitute needs a player, a from_deal and a seat.")
    return tuple(
        Substitute(
            each.text("player", LONGEST_NAME),
            each.number("from_deal", 1, reading.MOST_DEALS_IN_A_MATCH),
            each.number("seat", most=MOST_PLAYERS),
        )
        for each in substitutes
    )


def _read_date(fields: _Fields) -> date | None:
    text = fields.text("played", LONGEST_NAME)
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise fields.error(f"{quoted(text)} is not a date like 2026-03-14.", "played") from None


def _read_deal(document: object, team_count: int, place: str) -> Deal:
    fields = _Fields(document, place, ("teams", "ruling", "stands"))
    entries = fields.items("teams", LARGEST_COUNT)
    if len(entries) != team_count:
        raise fields.error(f"Expected an entry for each of {team_count} teams, not {len(entries)}.")
    teams = [
        _checked_entry(_Fields(entry, f"{place}, team {number}", _ENTRY_KEYS))
        for number, entry in enumerate(entries, 1)
    ]
    ruling = fields.text("ruling", LONGEST_REASON)
    return deal_from_json({"teams": teams, "ruling": ruling, "stands": fields.flag("stands")})


def _checked_entry(fields: _Fields) -> dict[str, object]:
    for key, excluded in _EXCLUDED_BY.items():
        if key in fields and (clashing := [other for other in excluded if other in fields]):
            raise fields.error(f"Give either {key} or {clashing[0]}, not both.")
    return {key: _checked_value(fields, key) for key in fields.values}


def _checked_value(entry: _Fields, key: str) -> object:
    match key:
        case "melds":
            return _checked_melds(entry)
        case "leftovers":
            symbols = entry.raw_text(key, LONGEST_CARDS)
            entry.parse(key, parse_cards, symbols)
            return symbols
        case "rank_books":
            ranks = _Fields(entry.values[key], f"{entry.place}, {key}", NATURALS)
            return {rank: ranks.number(rank, most=LARGEST_COUNT) for rank in ranks.values}
        case "adjustment":
            fields = _Fields(entry.values[key], f"{entry.place}, {key}", ("points", "reason"))
            reason = fields.text("reason", LONGEST_REASON)
            if not reason or "points" not in fields:
                raise fields.error("An adjustment needs both points and a reason.")
            return {"points": fields.number("points", least=-LARGEST_SCORE), "reason": reason}
        case "went_out":
            return entry.flag(key)
        case "total" | "net_points":
            return entry.number(key, least=-LARGEST_SCORE)
    return entry.number(key, most=LARGEST_COUNT if key in _COUNT_KEYS else LARGEST_SCORE)


def _checked_melds(entry: _Fields) -> list[str]:
    melds = entry.items("melds", LARGEST_COUNT)
    for meld in melds:
        if not isinstance(meld, str) or not meld.strip() or len(meld) > LONGEST_CARDS:
            raise entry.error(f'{quoted(meld)} is not a meld such as "K K K".', "melds")
        entry.parse("melds", parse_meld, meld)
    return melds


def _write_match(match: Match) -> dict[str, Any]:
    deals = match.deals
    if any(deal.stands for deal in deals):  # otherwise scoring would change nothing
        deals = tuple(map(exported_deal, score_match(match).deals))
    details = {
        "played": match.played and match.played.isoformat(),
        "note": match.note,
        "rules": write_rules(match.rules),
        "rules_name": match.rules_name,
        "teams": [without_blanks(asdict(team)) for team in match.teams],
        "first_dealer": match.first_dealer,
        "abandoned": match.abandoned,
        "binned": match.binned,
    }
    where_zero_counts = {
        "final_totals_only": stated_final_totals(match),
        "conceded": match.conceded,
        "tie_winner": match.tie_winner,
    }
    details = without_blanks(details) | {
        k: v for k, v in where_zero_counts.items() if v is not None
    }
    return {**details, "deals": [deal_to_json(deal) for deal in deals]}
