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
    Rules,
    WildLimit,
)
from companion.scoring.values import switch, whole_number
from companion.scoring.wording import listed, quoted

MOST_DEALS = 12
MOST_POINTS = 100_000
WHOLE_PILE = "all"


class RulesError(ValueError):
    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(f"{setting}: {reason}")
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
    settings["pile_take"] = rules.pile_take or WHOLE_PILE
    return settings


def rules_from_settings(settings: Mapping[str, Any]) -> Rules:
    """The inverse of `all_settings`. It checks nothing, so that stored rules always open."""
    values = {name: _frozen(value, getattr(STANDARD, name)) for name, value in settings.items()}
    for name in _PER_DEAL:
        if name in values and not isinstance(values[name], tuple):
            values[name] = (values[name],)
    values["books_to_go_out"] = _without_zeros(values["books_to_go_out"])
    if values["pile_take"] == WHOLE_PILE:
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
    return replace(rules, **collapsed)


def _merge(name: str, current: Any, value: object) -> Any:
    new = _READERS[name](value)
    if name == "books_to_go_out":
        deals = new if isinstance(value, list) else [{**books, **new[0]} for books in current]
        return _without_zeros(deals)
    return MappingProxyType({**current, **new}) if isinstance(current, Mapping) else new


def _check_together(rules: Rules, listed_per_deal: set[str]) -> None:
    deals = len(rules.minimums)
    for name in _PER_DEAL:
        count = len(getattr(rules, name))
        if count != deals and (count > 1 or name in listed_per_deal):
            raise RulesError(
                name, f"There are {deals} deals, so give one value for all or {deals}, not {count}."
            )
    needed = set[str]().union(*rules.books_to_go_out)
    if WILD in needed and not rules.wild_melds:
        raise RulesError(
            "books_to_go_out", "A wild book is needed to go out, but wild_melds bars wild melds."
        )
    if DIRTY in needed and not rules.most_wilds(BOOK_SIZE):
        raise RulesError(
            "books_to_go_out", "A dirty book is needed to go out, but max_wilds bars wild cards."
        )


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


def _pile_take(value: object) -> int | None:
    return None if value == WHOLE_PILE else _number(value, 1, 20)


_PER_DEAL = ("books_to_go_out", "going_out_bonus")

_READERS: dict[str, Callable[[Any], Any]] = {
    "wild_limit": partial(_choice, choices=WildLimit),
    "max_wilds": _optional(partial(_number, most=BOOK_SIZE)),
    "red_three_bonus": _number,
    "red_threes_need_meld": switch,
    "all_red_threes_bonus": _number,
    "books_grow": partial(_choice, choices=BooksGrow),
    "books_to_go_out": _one_or_each(partial(_map, keys=BOOK_KINDS, most=10)),
    "decks": _optional(partial(_number, least=2, most=12)),
    "jokers_per_deck": partial(_number, most=4),
    "pile_sizes": partial(_list, item=partial(_number, least=5, most=25), most=4),
    "perfect_cut_bonus": _number,
    "minimums": partial(_list, item=_number),
    "minimums_by_score": _optional(_score_steps),
    "target_score": _optional(partial(_number, least=1)),
    "card_values": partial(_map, keys=Card, most=5000),
    "going_out_bonus": _one_or_each(_number),
    "last_discard": partial(_choice, choices=LastDiscard),
    "partner_in_foot": switch,
    "pile_take": _pile_take,
    "pile_before_opening": switch,
    "pile_wild_top": switch,
    "wild_melds": switch,
    "book_bonus": partial(_map, keys=BOOK_KINDS),
}
