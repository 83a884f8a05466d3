"""The rules that a group can choose from: presets, and those it has saved."""

from dataclasses import dataclass

from sqlalchemy import select

from companion.scoring.match import name_key
from companion.scoring.presets import PRESETS
from companion.scoring.rules import Rules
from companion.scoring.settings import preset_rules
from companion.scoring.wording import quoted
from companion.services.errors import NotFoundError, RefusedError
from companion.services.groups import checked_name, editing_group, find_owned
from companion.storage.database import db
from companion.storage.models import SavedRules


@dataclass(frozen=True)
class NamedRules:
    key: str  # a preset's name, or the id of saved rules
    name: str
    rules: Rules
    is_default: bool = False

    @property
    def saved_id(self) -> int | None:
        return int(self.key) if self.key.isdigit() else None


def preset(key: str) -> NamedRules:
    return NamedRules(key, PRESETS[key].title, preset_rules(key))


def available_rules(group_id: int) -> list[NamedRules]:
    """The presets and the group's saved rules, with its default first."""
    saved = [
        NamedRules(str(record.id), record.name, record.rules, record.is_default)
        for record in _saved(group_id)
    ]
    standard, *other_presets = map(preset, PRESETS)
    return sorted([standard, *saved, *other_presets], key=lambda named: not named.is_default)


def find_rules(group_id: int, key: str | None) -> NamedRules:
    """The rules with this key, or without one the group's default."""
    for named in available_rules(group_id):
        if not key or named.key == key:
            return named
    raise NotFoundError


def save_rules(
    group_id: int, name: str, rules: Rules, *, is_default: bool, saved_id: int | None = None
) -> NamedRules:
    name = checked_name(name)
    with editing_group(group_id) as session:
        others = _saved(group_id)
        namesake = next((other for other in others if other.key == name_key(name)), None)
        if saved_id:
            record = find_owned(SavedRules, group_id, saved_id)
        elif namesake and namesake.rules == rules:  # a second tap on Save
            record = namesake
        else:
            record = SavedRules(group_id=group_id)
        if namesake not in (None, record):
            raise RefusedError(f"You have rules called {quoted(name)} already. Pick another name.")
        for other in others:
            other.is_default = other.is_default and not is_default
        record.name, record.rules, record.is_default = name, rules, is_default
        session.add(record)
    return NamedRules(str(record.id), name, rules, is_default)


def make_default(group_id: int, key: str) -> NamedRules:
    """A preset is copied first, so that the default is always the group's own."""
    chosen = find_rules(group_id, key)
    if chosen.saved_id or chosen.rules != Rules():
        name = chosen.name if chosen.saved_id else f"Our {chosen.name.lower()}"
        return save_rules(group_id, name, chosen.rules, is_default=True, saved_id=chosen.saved_id)
    with editing_group(group_id):
        for record in _saved(group_id):
            record.is_default = False
    return chosen


def remove_rules(group_id: int, saved_id: int) -> None:
    """Delete saved rules. Matches keep their own copies."""
    with editing_group(group_id) as session:
        session.delete(find_owned(SavedRules, group_id, saved_id))


def _saved(group_id: int) -> list[SavedRules]:
    query = select(SavedRules).filter_by(group_id=group_id).order_by(SavedRules.key)
    return list(db.session.scalars(query))
