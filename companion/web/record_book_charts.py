"""Where things go in the record book's charts, in percent. The templates draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from companion.services.record_book.player_figures import FormOverTime

_MOST_LABELS = 6
_MOST_POINTS = 200
_WIDEST_COLUMN = 9


@dataclass(frozen=True)
class FormColumn:
    middle: float
    won: float  # its height above the line
    lost: float  # its depth below
    label: str


@dataclass(frozen=True)
class FormChart:
    columns: list[FormColumn]
    width: float  # of a column
    zero: float  # the y of the line


@dataclass(frozen=True)
class SwingChart:
    points: list[tuple[float, float]]
    zero: float  # the y where the rivals are level


def form_columns(form: FormOverTime) -> FormChart | None:
    """Wins stand on a line and losses hang from it. One column would show no change."""
    if len(form.results) < 2:
        return None
    most_won = max(each.won for each in form.results.values())
    scale = 100 / (most_won + max(each.lost for each in form.results.values()) or 1)
    step, every = 100 / len(form.results), ceil(len(form.results) / _MOST_LABELS)
    columns = []
    for index, (day, results) in enumerate(form.results.items()):
        label = f"{day:%b}" if form.is_by_month else str(day.year)
        columns.append(
            FormColumn(
                middle=round(step * (index + 0.5), 2),
                won=round(results.won * scale, 2),
                lost=round(results.lost * scale, 2),
                label=label if index % every == (every - 1) // 2 else "",
            )
        )
    return FormChart(columns, round(min(step * 0.7, _WIDEST_COLUMN), 2), round(most_won * scale, 2))


def swing(leads: Sequence[int]) -> SwingChart | None:
    """A rivalry's lead after each meeting. A long one is thinned out, keeping its extremes."""
    top, bottom, last = max(leads), min(leads), len(leads) - 1
    if last < 2 or top == bottom:
        return None
    kept = {*range(0, last, ceil(last / _MOST_POINTS)), last, leads.index(top), leads.index(bottom)}

    def y(lead: int) -> float:
        return round(100 * (top - lead) / (top - bottom), 1)

    return SwingChart([(round(100 * n / last, 2), y(leads[n])) for n in sorted(kept)], y(0))
