"""Where things go in a match's charts. The templates draw them as SVG."""

from dataclasses import dataclass
from math import ceil, floor, log10

from companion.scoring.pad import Pad
from companion.scoring.score import Source
from companion.scoring.story import point_sources

WIDTH, HEIGHT = 340, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 78, 12, 12, 30
_MOST_GAPS = 5
_MOST_DEAL_LABELS = 8


@dataclass(frozen=True)
class LineChart:
    lines: list[list[tuple[float, float]]]  # a team's running total, from zero
    levels: dict[int, float]  # the y of round totals
    deals: dict[int, float]  # the x of deals
    width: int = WIDTH
    height: int = HEIGHT
    left: int = _LEFT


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
    lowest, highest = min(map(min, series)), max(map(max, series))
    step = _round_step(max(highest - lowest, 10) / _MOST_GAPS)
    bottom = floor(lowest / step) * step
    top = max(ceil(highest / step) * step, bottom + step)

    def x(deal: int) -> float:
        return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * deal / len(pad.deals), 1)

    def y(total: int) -> float:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (top - total) / (top - bottom), 1)

    every = ceil(len(pad.deals) / _MOST_DEAL_LABELS)
    return LineChart(
        [[(x(deal), y(total)) for deal, total in enumerate(totals)] for totals in series],
        {level: y(level) for level in range(bottom, top + 1, step)},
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


def _round_step(at_least: float) -> int:
    magnitude: int = 10 ** floor(log10(at_least))
    return next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= at_least)
