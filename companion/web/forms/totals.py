"""A grid of totals from paper, with a row for each deal that is still to be scored."""

from itertools import takewhile
from typing import Any

from flask_wtf import FlaskForm
from wtforms import FieldList, HiddenField

from companion.keypad.numbers import read_number
from companion.scoring.settings import MOST_POINTS
from companion.services.drafts import DealInProgress
from companion.web.forms.fields import NumberField, add_error

_ROWS_IN_A_RACE = 4


class ScoreField(NumberField):
    def _read(self, text: str) -> int:
        return read_number(text, MOST_POINTS, signed=True)


class TotalsForm(FlaskForm):
    seen = HiddenField()
    scores = FieldList(ScoreField(), max_entries=200)

    def __init__(self, deal: DealInProgress) -> None:
        super().__init__(seen=deal.version)
        first, labels = deal.draft.number, deal.match.labels
        last = deal.match.rules.deal_count or first + _ROWS_IN_A_RACE - 1
        while len(self.scores) < len(labels) * (last + 1 - first):
            self.scores.append_entry()
        cells = iter(self.scores)
        self.rows = {number: [next(cells) for _ in labels] for number in range(first, last + 1)}
        for number, row in self.rows.items():
            for cell, label in zip(row, labels, strict=True):
                cell.label.text = f"Deal {number}, {label}"

    @property
    def totals(self) -> list[list[int]]:
        scores = ([cell.data for cell in row] for row in self.rows.values())
        return list(takewhile(lambda row: None not in row, scores))

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        later = [cell for row in list(self.rows.values())[len(self.totals) :] for cell in row]
        if later and (not self.totals or any(cell.data is not None for cell in later)):
            blank = next(cell for cell in later if cell.data is None)
            add_error(blank, "Fill this in. A blank is not 0.")
            return False
        return True
