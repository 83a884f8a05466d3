"""Rules documents: a preset and the settings that override it, read, checked and written."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cache, partial
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from companion.scoring.cards import Card
from companion.scoring.presets import PRESETS
from companion.scoring.rules import (
    BOOK_KINDS,
    BOOK_SIZE,
    CLEAN,
    DIRTY,
    STANDARD,
    WILD,
    BooksGrow,
    LastDiscard,
    PileMatch,
    PileWildPair,
    Rules,
    WildLimit,
)
from companion.scoring.values import switch, whole_number
from companion.scoring.wording import listed, quoted

MOST_DEALS = 12
MOST_POINTS = 100_000
MOST_BOOKS = 10  # of one kind, to go out
MOST_CARD_VALUE = 5000
MOST_EXTRAS = 12
LONGEST_EXTRA = 60
WHOLE_PILE = "all"


class RulesError(ValueError):
    def __init__(self, setting: str, reason: str, key: str = "") -> None:
        super().__init__(f"{setting}: {reason}")
        self.key = key  # within a setting that is a map, where that is known
        self.setting = setting
        self.reason = reason


def read_rules(document: object) -> Rules:
    if not isinstance(document, Mapping):
        raise RulesError("rules", 'Expected settings in braces, such as {"preset": "standard"}.')
    settings = dict(document)
    name = settings.pop("preset", "standard")
    if not isinstance(name, str) or name.lower() not in PRESETS:
        raise RulesError("preset", f"{quoted(name)} is none of {listed(PRESETS, 'or')}.")
    return _override(preset_rules(name.lower()), settings)


@cache
def preset_rules(name: str) -> Rules:
    return _override(STANDARD, PRESETS[name].settings)


def rules_title(rules: Rules) -> str:
    """What to call rules that nobody named."""
    titles = (preset.title for name, preset in PRESETS.items() if preset_rules(name) == rules)
    return next(titles, "House rules")


def all_settings(rules: Rules) -> dict[str, Any]:
    """A document that owes nothing to any preset."""
    settings = {name: _plain(getattr(rules, name)) for name in _READERS}
    settings["books_to_go_out"] = [
        {CLEAN: 0, DIRTY: 0, **books} for books in settings["books_to_go_out"]
    ]
    for name in _PER_DEAL:
        if len(settings[name]) == 1:
            settings[name] = settings[name][0]
    takes = [take or WHOLE_PILE for take in rules.pile_take_by_deal]
    settings["pile_take"] = takes if len(takes) > 1 else takes[0]
    return settings


def rules_from_settings(settings: Mapping[str, Any]) -> Rules:
    """The inverse of `all_settings`. It checks nothing, so that stored rules always open."""
    values = {name: _frozen(value, getattr(STANDARD, name)) for name, value in settings.items()}
    for name in _PER_DEAL:
        if name in values and not isinstance(values[name], tuple):
            values[name] = (values[name],)
    values["books_to_go_out"] = _without_zeros(values["books_to_go_out"])
    take = values["pile_take"]
    if isinstance(take, tuple):
        values["pile_take"] = tuple(None if cards == WHOLE_PILE else cards for cards in take)
    elif take == WHOLE_PILE:
        values["pile_take"] = None
    return Rules(**values)


def changed_settings(rules: Rules) -> dict[str, Any]:
    """The settings that differ from the standard."""
    standard = all_settings(STANDARD)
    changed = {
        name: value for name, value in all_settings(rules).items() if value != standard[name]
    }
    for name in changed.keys() & {"card_values", "book_bonus"}:
        changed[name] = {
            key: value for key, value in changed[name].items() if value != standard[name].get(key)
        }
    return changed


@cache
def rules_with_deals(count: int) -> Rules:
    """The standard rules for this many deals, with the last minimum for any further ones."""
    minimums = [*STANDARD.minimums, *STANDARD.minimums[-1:] * count]
    return read_rules({"minimums": minimums[:count]})


def write_rules(rules: Rules) -> dict[str, Any]:
    return {"preset": "standard", **changed_settings(rules)}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return dict(value)
    return value.value if isinstance(value, StrEnum) else value


def _frozen(value: Any, standard: object = None) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return MappingProxyType({**standard, **value} if isinstance(standard, Mapping) else value)
    return type(standard)(value) if isinstance(standard, StrEnum) else value


def _without_zeros(deals: Iterable[Mapping[str, int]]) -> tuple[Mapping[str, int], ...]:
    return tuple(
        MappingProxyType({kind: books[kind] for kind in BOOK_KINDS if books.get(kind)})
        for books in deals
    )


def _override(base: Rules, settings: Mapping[str, object]) -> Rules:
    changes: dict[str, Any] = {}
    for name, value in settings.items():
        if name not in _READERS:
            raise RulesError(quoted(name), "There is no such setting.")
        try:
            changes[name] = _merge(name, getattr(base, name), value)
        except ValueError as error:
            raise RulesError(name, str(error)) from None
    rules = replace(base, **changes)
    _check_together(rules, listed_per_deal={n for n in _PER_DEAL if type(settings.get(n)) is list})
    # Equal rules must compare equal, however they were written.
    per_deal = {name: getattr(rules, name) for name in _PER_DEAL}
    collapsed = {name: v[:1] for name, v in per_deal.items() if all(x == v[0] for x in v)}
    for name, values in _pile_lists(rules).items():
        if len(set(values)) == 1:
            collapsed[name] = values[0]
    return replace(rules, **collapsed)


def _pile_lists(rules: Rules) -> dict[str, tuple[Any, ...]]:
    """The settings of the piles that were given deal by deal."""
    lists = {"pile_sizes": rules.pile_sizes_by_deal, "pile_take": rules.pile_take_by_deal}
    return {name: values for name, values in lists.items() if values == getattr(rules, name)}


def _merge(name: str, current: Any, value: object) -> Any:
    new = _READERS[name](value)
    if name == "books_to_go_out":
        deals = new if isinstance(value, list) else [{**books, **new[0]} for books in current]
        return _without_zeros(deals)
    if name == "extras":
        return MappingProxyType({k: points for k, points in sorted(new.items()) if points})
    is_merged = isinstance(current, Mapping) and new is not None
    return MappingProxyType({**current, **new}) if is_merged else new


def _check_together(rules: Rules, listed_per_deal: set[str]) -> None:
    deals = len(rules.minimums)
    pile_lists = _pile_lists(rules)
    for name in (*_PER_DEAL, *pile_lists):
        count = len(getattr(rules, name))
        if count != deals and (count > 1 or name in listed_per_deal or name in pile_lists):
            raise RulesError(
                name, f"There are {deals} deals, so give one value for all or {deals}, not {count}."
            )
    needed = set[str]().union(*rules.books_to_go_out)
    barred = {
        WILD: not rules.wild_melds and "no meld may be all wild cards",
        DIRTY: not rules.most_wilds(BOOK_SIZE) and "no meld may hold a wild card",
    }
    for kind, reason in barred.items():
        if reason and kind in needed:
            message = f"Going out takes a {kind} book, but {reason}."
            raise RulesError("books_to_go_out", message, kind)
        if reason and kind == rules.red_threes_need_book:
            message = f"Red threes need a {kind} book, but {reason}."
            raise RulesError("red_threes_need_book", message, kind)


def _number(value: object, least: int = 0, most: int = MOST_POINTS) -> int:
    return whole_number(value, least, most)


def _choice(value: object, choices: type[StrEnum]) -> StrEnum:
    if not isinstance(value, str) or value not in list(choices):
        raise ValueError(f"{quoted(value)} is none of {listed(choices, 'or')}.")
    return choices(value)


def _list(value: object, item: Callable[[Any], Any], most: int = MOST_DEALS) -> tuple[Any, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise ValueError(f"Expected a list of 1 to {most} values.")
    return tuple(map(item, value))


def _map(value: object, keys: Iterable[str], most: int = MOST_POINTS) -> dict[str, int]:
    known = {key.lower(): str(key) for key in keys}
    if not isinstance(value, Mapping):
        raise ValueError(f"Expected numbers by name, for {listed(known.values(), 'or')}.")
    if unknown := [key for key in value if str(key).lower() not in known]:
        raise ValueError(f"{quoted(unknown[0])} is none of {listed(known.values(), 'or')}.")
    return {known[str(key).lower()]: _number(number, most=most) for key, number in value.items()}


def _optional(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else reader(value)


def _one_or_each(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: _list(value, reader) if isinstance(value, list) else (reader(value),)


def _score_step(value: object) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("Each step is a total and its minimum, such as [2500, 90].")
    return _number(value[0], least=-MOST_POINTS), _number(value[1])


def _score_steps(value: object) -> tuple[tuple[int, int], ...]:
    steps = _list(value, _score_step)
    if any(earlier[0] >= later[0] for earlier, later in pairwise(steps)):
        raise ValueError("List the totals from lowest to highest, each once.")
    return steps


def _pile_take(value: object) -> object:
    if isinstance(value, list):
        return _list(value, _cards_taken)
    return _cards_taken(value)


def _cards_taken(value: object) -> int | None:
    return None if value == WHOLE_PILE else _number(value, 1, 20)


def _pile_sizes(value: object) -> tuple[Any, ...]:
    one_deal = partial(_list, item=partial(_number, least=5, most=25), most=4)
    is_by_deal = isinstance(value, list) and any(isinstance(item, list) for item in value)
    return _list(value, one_deal) if is_by_deal else one_deal(value)


def _book_kind(value: object) -> str:
    kinds = {kind.lower(): kind for kind in BOOK_KINDS}
    if str(value).lower() not in kinds:
        raise ValueError(f"{quoted(value)} is none of {listed(BOOK_KINDS, 'or')}.")
    return kinds[str(value).lower()]


def _set_bonus(value: object) -> Mapping[str, int]:
    bonus = _map(value, ("from", "points"))
    if len(bonus) < 2:
        raise ValueError('Give both numbers, such as {"from": 8, "points": 300}.')
    return MappingProxyType(
        {"from": _number(bonus["from"], 1, 24), "points": _number(bonus["points"], 1)}
    )


def _extras(value: object) -> dict[str, int]:
    if not isinstance(value, Mapping) or len(value) > MOST_EXTRAS:
        raise ValueError(
            f'Expected points by up to {MOST_EXTRAS} names, such as {{"Misdeal": -50}}.'
        )
    extras = {}
    for given, points in value.items():
        name = " ".join(str(given).split())
        if not 0 < len(name) <= LONGEST_EXTRA or not name.isprintable() or set(name) & set(";×"):
            raise ValueError(
                f"{quoted(given)} is no name of 1 to {LONGEST_EXTRA} characters without ; or ×."
            )
        if name in extras:
            raise ValueError(f"{quoted(name)} is there twice.")
        extras[name] = _number(points, least=-MOST_POINTS)
    return extras


_PER_DEAL = ("books_to_go_out", "going_out_bonus")

_READERS: dict[str, Callable[[Any], Any]] = {
    "wild_limit": partial(_choice, choices=WildLimit),
    "max_wilds": _optional(partial(_number, most=BOOK_SIZE)),
    "red_three_bonus": _number,
    "red_threes_need_meld": switch,
    "all_red_threes_bonus": _number,
    "books_grow": partial(_choice, choices=BooksGrow),
    "books_to_go_out": _one_or_each(partial(_map, keys=BOOK_KINDS, most=MOST_BOOKS)),
    "decks": _optional(partial(_number, least=2, most=12)),
    "jokers_per_deck": partial(_number, most=4),
    "pile_sizes": _pile_sizes,
    "perfect_cut_bonus": _number,
    "minimums": partial(_list, item=_number),
    "minimums_by_score": _optional(_score_steps),
    "target_score": _optional(partial(_number, least=1)),
    "card_values": partial(_map, keys=Card, most=MOST_CARD_VALUE),
    "going_out_bonus": _one_or_each(_number),
    "last_discard": partial(_choice, choices=LastDiscard),
    "partner_in_foot": switch,
    "pile_take": _pile_take,
    "pile_before_opening": switch,
    "pile_wild_top": switch,
    "wild_melds": switch,
    "book_bonus": partial(_map, keys=BOOK_KINDS),
    "pile_match": partial(_choice, choices=PileMatch),
    "pile_wild_pair": partial(_choice, choices=PileWildPair),
    "wild_freezes_pile": switch,
    "permission_to_go_out": switch,
    "all_partners_go_out": switch,
    "red_three_set_bonus": _optional(_set_bonus),
    "red_threes_need_book": _optional(_book_kind),
    "extras": _extras,
}
