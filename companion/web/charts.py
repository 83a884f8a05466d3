"""Where things go in a match's charts. The templates draw them as SVG."""

from dataclasses import dataclass
from math import ceil

from companion.scoring.pad import Pad
from companion.scoring.score import Source
from companion.scoring.story import point_sources

WIDTH, HEIGHT = 320, 130
_LEFT, _RIGHT, _TOP, _BOTTOM = 8, 14, 10, 26
_MOST_DEAL_LABELS = 8


@dataclass(frozen=True)
class LineChart:
    lines: list[list[tuple[float, float]]]  # a team's running total, from zero
    zero: float  # the y of no points
    deals: dict[int, float]  # the x of deals
    width: int = WIDTH
    height: int = HEIGHT


@dataclass(frozen=True)
class Segment:
    source: Source
    start: float  # in percent
    width: float


@dataclass(frozen=True)
class SourceBars:
    sources: list[Source]  # those that any team has
    points: list[dict[Source, int]]
    bars: list[list[Segment]]
    zero: float  # losses lie to its left


def running_totals(pad: Pad) -> LineChart:
    series = [[0, *totals] for totals in zip(*(d.totals_after for d in pad.deals), strict=True)]
    bottom = min(map(min, series))
    top = max(*map(max, series), bottom + 1)

    def x(deal: int) -> float:
        return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * deal / len(pad.deals), 1)

    def y(total: int) -> float:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (top - total) / (top - bottom), 1)

    every = ceil(len(pad.deals) / _MOST_DEAL_LABELS)
    return LineChart(
        [[(x(deal), y(total)) for deal, total in enumerate(totals)] for totals in series],
        y(0),
        {deal: x(deal) for deal in range(every, len(pad.deals) + 1, every)},
    )


def source_bars(pad: Pad) -> SourceBars:
    points = [point_sources(pad, team) for team in range(len(pad.totals))]
    losses = [-sum(p for p in team.values() if p < 0) for team in points]
    gains = [sum(p for p in team.values() if p > 0) for team in points]
    scale = 100 / (max(losses) + max(gains) or 1)
    bars = []
    for team, lost in zip(points, losses, strict=True):
        start, bar = (max(losses) - lost) * scale, []
        for source in sorted(team, key=lambda source: team[source] > 0):
            if width := abs(team[source]) * scale:
                bar.append(Segment(source, round(start, 2), round(width, 2)))
                start += width
        bars.append(bar)
    sources = [source for source in Source if any(team[source] for team in points)]
    return SourceBars(sources, points, bars, round(max(losses) * scale, 2))
