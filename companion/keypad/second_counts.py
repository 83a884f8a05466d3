"""A team that two phones counted without seeing each other. The two counts are never added."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from companion.keypad import fields
from companion.keypad.fields import Part
from companion.keypad.side import Edit, Side, TapRefusedError


def as_seen(side: Side, unseen: Sequence[Edit]) -> Side:
    """The side without the edits that a phone had not seen."""
    for edit in reversed(unseen):
        with suppress(TapRefusedError):
            side = side.edited(edit.inverse())
    return replace(side, second_counts={})


def counts_again(edit: Edit, unseen: Sequence[Edit]) -> bool:
    """Whether both are about the same cards. Partners may count books and leftovers at once."""
    return any(_subjects(edit) & _subjects(other) for other in unseen)


def choose(side: Side, phone: str) -> Edit:
    """The edit that turns the side into a phone's second count. Without a phone it stays."""
    if not side.second_counts or (phone and phone not in side.second_counts):
        raise TapRefusedError("The count has been chosen already, on another phone.")
    chosen = side.second_counts.get(phone, side)
    texts = {name: chosen.fields.get(name) for name in {*side.fields, *chosen.fields}}
    return Edit(
        side.laid, chosen.laid, side.leftovers, chosen.leftovers, side.setting(texts).fields
    )


def _subjects(edit: Edit) -> set[str]:
    subjects = {"books" if laid.meld.is_book else "open" for laid in edit.melds_in + edit.melds_out}
    if edit.cards_in or edit.cards_out:
        subjects.add("left")
    for name in edit.fields.keys() - {fields.WENT_OUT}:
        subjects.add(name)
        if Part.MELDED.owns(name) or Part.TOTAL.owns(name):
            subjects |= {"books", "open"}
        if Part.LEFT.owns(name) or Part.TOTAL.owns(name):
            subjects.add("left")
    return subjects
