"""Folders of sheets in all sorts of layouts, each with the matches that it holds.

The sheets are made up, and their matches are model-labelled.
"""

import json

import pytest

from tests.support.cards import CASES
from tests.support.sheets import outcome

SHEETS = {
    answers.parent / name: matches
    for answers in sorted((CASES.parent / "sheets").glob("*/answers.json"))
    for name, matches in json.loads(answers.read_text("utf-8")).items()
}
UNKNOWN_LAYOUTS = ("placings.csv", "rounds-across-form.csv")


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sheet_gives_its_matches_or_none(path):
    expected = ("refused",) if path.name in UNKNOWN_LAYOUTS else ("at once", "after questions")
    assert outcome(path.read_bytes(), SHEETS[path]) in expected
