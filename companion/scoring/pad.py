"""The score pad: a match scored deal by deal, to its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.scoring.checks import check_deal
from companion.scoring.match import Deal, Match
from companion.scoring.problems import Code, Problem, errors
from companion.scoring.rules import Rules
from companion.scoring.score import Score, score_entry
from companion.scoring.terms import Terms


@dataclass(frozen=True)
class ScoredDeal:
    deal: Deal
    terms: tuple[Terms, ...]
    scores: tuple[Score, ...]
    problems: tuple[Problem, ...]

    @property
    def number(self) -> int:
        return self.terms[0].deal

    @property
    def is_flagged(self) -> bool:
        """It breaks a rule, and the table has not ruled on it."""
        return bool(errors(self.problems)) and not self.deal.ruling

    @property
    def counts(self) -> bool:
        return self.deal.stands or not self.is_flagged

    @property
    def totals_after(self) -> tuple[int, ...]:
        return tuple(
            terms.total + (score.total if self.counts else 0)
            for terms, score in zip(self.terms, self.scores, strict=True)
        )


@dataclass(frozen=True)
class Pad:
    match: Match
    deals: tuple[ScoredDeal, ...]
    totals: tuple[int, ...]
    finished: bool

    @property
    def leaders(self) -> list[int]:
        return leaders(self.totals)

    @property
    def lead(self) -> int:
        first, second, *_ = sorted(self.totals, reverse=True)
        return first - second

    @property
    def winners(self) -> list[int]:
        """Several for a draw, and none until the match is finished."""
        return [
            team for team in self.best_teams if team == self.match.tie_winner
        ] or self.best_teams

    @property
    def best_teams(self) -> list[int]:
        """Those with the highest final total, leaving out a team that conceded."""
        totals = {t: total for t, total in enumerate(self.totals) if t != self.match.conceded}
        return [t for t, total in totals.items() if self.finished and total == max(totals.values())]

    @property
    def next_deal(self) -> int:
        return len(self.deals) + 1

    @property
    def next_terms(self) -> tuple[Terms, ...]:
        return self.match.terms(self.next_deal, self.totals)

    @property
    def later_terms(self) -> list[Terms]:
        """For the deals after the next, as far as they are certain to be played."""
        rules = self.match.rules
        return [Terms(rules, deal + 1) for deal in range(self.next_deal, rules.deal_count or 0)]


def leaders(totals: Sequence[int]) -> list[int]:
    return [team for team, total in enumerate(totals) if total == max(totals)]


def places(figures: Sequence[object]) -> list[int]:
    """The place of each figure in a sorted list. Equal figures share one: 1, 2, 2, 4."""
    first: dict[object, int] = {}
    return [first.setdefault(figure, place) for place, figure in enumerate(figures, 1)]


def score_deal(deal: Deal, terms: tuple[Terms, ...], team_names: Sequence[str]) -> ScoredDeal:
    problems = check_deal(deal.entries, terms, team_names)
    played = terms[0].deal - 1
    if _is_over(terms[0].rules, played, [team_terms.total for team_terms in terms]):
        message = f"The match was already over after deal {played}."
        problems.append(Problem(Code.DEAL_AFTER_END, message))
    scores = tuple(map(score_entry, deal.entries, terms))
    return ScoredDeal(deal, terms, scores, tuple(problems))


def score_match(match: Match) -> Pad:
    totals = (0,) * len(match.teams)
    deals = []
    for number, deal in enumerate(match.deals, 1):
        deals.append(score_deal(deal, match.terms(number, totals), match.labels))
        totals = deals[-1].totals_after
    counted = sum(deal.counts for deal in deals)
    cut_short = match.conceded is not None or (match.final_totals_only and counted > 0)
    return Pad(match, tuple(deals), totals, cut_short or _is_over(match.rules, counted, totals))


def _is_over(rules: Rules, deals_played: int, totals: Sequence[int]) -> bool:
    if rules.target_score:
        return max(totals) >= rules.target_score
    return deals_played >= len(rules.minimums)
