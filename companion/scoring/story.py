"""How a match went: where the points came from, and where it turned."""

from collections import Counter

from companion.scoring.pad import Pad, ScoredDeal, leaders
from companion.scoring.score import Source


def point_sources(pad: Pad, team: int) -> dict[Source, int]:
    points: Counter[Source] = Counter()
    for deal in pad.deals:
        for line in deal.scores[team].lines:
            points[line.source] += line.points
    return {source: points[source] for source in Source}


def comeback(pad: Pad, team: int) -> int:
    """The most that a sole winner trailed by after any deal."""
    if pad.winners != [team]:
        return 0
    return max(max(deal.totals_after) - deal.totals_after[team] for deal in pad.deals)


def turning_point(pad: Pad) -> ScoredDeal | None:
    """The deal in which a sole winner took the lead for good."""
    if len(pad.winners) != 1:
        return None
    turned = None
    for deal in reversed(pad.deals):
        if leaders(deal.totals_after) != pad.winners:
            break
        turned = deal
    return turned
