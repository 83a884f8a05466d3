"""Folders of sheets in all sorts of layouts, each with the matches that it holds."""

import json

import pytest

from tests.support.cards import CASES
from tests.support.sheets import outcome

SHEETS = {
    answers.parent / name: matches
    for answers in sorted((CASES.parent / "sheets").glob("*/answers.json"))
    for name, matches in json.loads(answers.read_text("utf-8")).items()
}


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sheet_gives_its_matches(path):
    assert outcome(path.read_bytes(), SHEETS[path]) in ("at once", "after questions")
