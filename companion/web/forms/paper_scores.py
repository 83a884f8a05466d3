"""A grid for a whole round's scores, with a field for each team at each table."""

from collections.abc import Sequence
from typing import Any

from flask import request
from wtforms import Field, HiddenField
from wtforms.form import BaseForm

from companion.services.club.paper_scores import Slip, slip_version
from companion.storage.models import MatchRecord
from companion.web.forms.fields import SignedNumberField, add_error


class PaperScoresForm(BaseForm):
    def __init__(self, tables: Sequence[MatchRecord]) -> None:
        fields: dict[str, Any] = {}
        for record in tables:
            totals = [team.total if team.scores else None for team in record.teams]
            fields[f"seen-{record.id}"] = HiddenField(default=slip_version(record))
            fields[f"shown-{record.id}"] = HiddenField(default=str(totals))
            for team, label in enumerate(record.labels):
                fields[f"score-{record.id}-{team}"] = SignedNumberField(
                    f"Table {record.table_number}, {label}", default=totals[team]
                )
        super().__init__(fields)
        self.tables = tables
        self.process(request.form or None)

    def cells(self, record: MatchRecord) -> list[Field]:
        return [self[f"score-{record.id}-{team.position}"] for team in record.teams]

    @property
    def slips(self) -> dict[int, Slip]:
        """Only the tables that were typed in, so that no other phone's scores are undone."""
        return {
            record.id: Slip(self._totals(record), self[f"seen-{record.id}"].data)
            for record in self.tables
            if request.form.get(f"shown-{record.id}") not in (None, str(self._totals(record)))
        }

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        if any(name.startswith("seen-") and name not in self for name in request.form):
            self.form_errors.append("This round was drawn again on another phone. Look at it.")
        slips = self.slips
        for record in (record for record in self.tables if record.id in slips):
            for cell in (cell for cell in self.cells(record) if cell.data is None):
                add_error(cell, "Fill this in. A blank is not 0.")
        return not self.errors

    def mark_as_seen(self) -> None:
        """After a clash with another phone was shown, saving again is a choice."""
        for record in self.tables:
            self[f"seen-{record.id}"].data = slip_version(record)

    def _totals(self, record: MatchRecord) -> list[int]:
        return [cell.data for cell in self.cells(record)]
