"""Proposes what each column of a table holds, from its heading and its cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from companion.formats.cells import as_number, is_failed, is_pair
from companion.formats.dates import is_date
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import (
    FIRST_MINIMUMS,
    MATCH_LABEL,
    PART_WORDS,
    deal_label,
    has_word,
    heading_role,
    is_plain,
    plain_role,
    plain_words,
    split_deal,
    split_name,
    split_side,
)
from companion.scoring.settings import MOST_DEALS

NAMES = (Role.TEAM, Role.PLAYER)
FIGURES = (Role.TEAM_SCORE, Role.DEAL_SCORE, Role.SCORE, Role.PENALTY, Role.WENT_OUT, *TOTALS)
DATE_PARTS = ("year", "month", "day")

_LARGEST_COUNT = 24  # of books or red threes; any column of points goes higher
_LABELS = (Role.DATE, Role.MATCH, Role.TABLE, Role.DEAL, Role.NOTE)


@dataclass(eq=False)
class Sample:
    """A column's heading, its first cells that are not blank, and the role proposed for it."""

    column: int
    heading: str
    cells: list[str]
    role: Role | None = None
    doubts: tuple[Role, ...] = ()  # the roles to ask about, where its cells fit several

    @property
    def suggested(self) -> Role | None:
        return heading_role(self.heading)

    @cached_property
    def numbers(self) -> list[int]:
        return [number for text in self.cells if (number := as_number(text)) is not None]

    @cached_property
    def has_figures(self) -> bool:
        return self.mostly(lambda text: as_number(text) is not None or is_failed(text))

    @cached_property
    def has_counts(self) -> bool:
        small = all(0 <= number <= _LARGEST_COUNT for number in self.numbers)
        return small and any(number % 5 for number in self.numbers)

    @property
    def has_points(self) -> bool:
        return self.has_figures and not self.has_counts

    @property
    def has_words(self) -> bool:
        return bool(self.cells) and not self.has_figures

    @property
    def lists_minimums(self) -> bool:
        return list(dict.fromkeys(self.numbers))[:3] in FIRST_MINIMUMS

    def mostly(self, test: Callable[[str], object]) -> bool:
        return bool(self.cells) and 2 * sum(bool(test(t)) for t in self.cells) >= len(self.cells)


def having(samples: Sequence[Sample], *roles: Role | None) -> list[Sample]:
    return [sample for sample in samples if sample.role in roles]


def propose_roles(samples: Sequence[Sample]) -> None:
    """Give a role to each column that has none. Which figures are added is left to `parts`."""
    _propose_labels(samples)
    _propose_names(samples)
    _propose_counter(samples)
    if having(samples, *NAMES):
        _propose_figures(samples)
    else:
        _propose_pad(samples)
    known = {t.casefold() for s in having(samples, Role.TEAM_SCORE) for t in [s.heading]}
    for sample in having(samples, None):
        is_unknown = sample.has_words and sample.suggested is None
        if is_unknown and sample.mostly(lambda t: is_pair(t) and t.casefold() not in known):
            sample.doubts = (*NAMES, Role.OPPONENT)
        sample.role = Role.IGNORE


def _propose_labels(samples: Sequence[Sample]) -> None:
    date_parts = [s for s in having(samples, None) if plain_words(s.heading) in DATE_PARTS]
    for sample in date_parts if len(date_parts) == len(DATE_PARTS) else ():
        sample.role = Role.DATE
    for sample in having(samples, None):
        sample.role = _label_role(sample)
    dated = (s for s in having(samples, None, Role.TABLE, Role.MATCH) if s.has_words)
    if not having(samples, Role.DATE) and (found := [s for s in dated if s.mostly(is_date)]):
        max(found, key=lambda sample: "time" not in sample.heading.lower()).role = Role.DATE


def _label_role(sample: Sample) -> Role | None:
    labels = [label for text in sample.cells if len(text) > 1 and (label := deal_label(text))]
    names_deals = any(label.is_named for label in labels[:1]) or len(set(labels)) > 1
    suggested = plain_role(sample.heading)
    names_deals &= bool(suggested) or 20 * len(labels) >= len(sample.cells)
    if sample.has_words and names_deals and suggested not in (*NAMES, Role.NOTE):
        return Role.DEAL
    if sample.has_words and sample.mostly(MATCH_LABEL.match) and suggested is not Role.TABLE:
        return Role.MATCH
    if suggested is Role.DEAL and sample.has_points and not sample.mostly(deal_label):
        return None  # "Hand" may also head the points in somebody's hand
    if suggested is Role.DEAL and sample.has_words and not any(map(deal_label, sample.cells)):
        suggested = Role.MATCH if sample.mostly(lambda text: "final" in text.lower()) else suggested
    if suggested is Role.DEAL and has_word(sample.heading, {"rounds", "hands", "deals"}):
        is_count = sample.has_counts and 1 not in sample.numbers  # of how many were played
        return Role.IGNORE if is_count else suggested
    if suggested in _LABELS and not (suggested is Role.TABLE and _are_scores(sample)):
        return suggested if sample.cells or suggested is not Role.DEAL else Role.IGNORE
    is_part = sample.mostly(lambda text: plain_role(text) in (Role.SCORE, Role.PENALTY))
    return Role.PART if is_part and suggested not in NAMES else None


def _are_scores(sample: Sample) -> bool:
    return len(set(sample.numbers)) > 2 and all(n % 5 == 0 for n in sample.numbers)


def _propose_names(samples: Sequence[Sample]) -> None:
    """Find the columns that name teams. A pad has none, as its header names them."""
    free = [sample for sample in having(samples, None) if not _holds_who_went_out(sample)]
    words = [sample for sample in free if sample.has_words]
    points = [
        sample for sample in free if sample.has_points and sample.suggested is not Role.IGNORE
    ]
    sides = {sample: split_side(split_deal(sample.heading)[1]) for sample in free}
    results = [s for s in words if sides[s][0] in ("won", "lost")]
    named = [
        s
        for s in words
        if s not in results and (s.suggested in NAMES or (sides[s][0] and not sides[s][1]))
    ]
    by_result = any(sides[sample][0] == "won" for sample in points)
    if len({sides[s][0] for s in results}) == 2 and (by_result or not named):
        named = results
    is_nameless = all(is_plain(s.heading) or not s.heading or sides[s][0] for s in points[:2])
    is_nameless |= len({s.heading.rstrip("0123456789") for s in points[:2]}) < len(points[:2])
    unknown = [sample for sample in words if sample.suggested is None and sample not in named]
    if not named and not having(samples, Role.TEAM) and is_nameless:
        is_pad = len({sides[s][0] for s in points} - {""}) > 1 and len(unknown) < 2
        pairs = [s for s in words if s.mostly(is_pair) and (s in unknown or len(words) > 1)]
        mixed = [s for s in having(samples, Role.PART) if not all(map(is_plain, s.cells))]
        marked = [sample for sample in unknown if sides[sample][0]]
        named = pairs or marked or ([] if is_pad else (unknown or mixed)[:1])
        for sample in unknown:
            if named and sample.column == named[-1].column + 1:
                sample.doubts = (*NAMES, Role.OPPONENT)
    numbered = [s for s in free if s.suggested in NAMES and not (s.has_words or s.has_points)]
    if all(sample.suggested is Role.PLAYER for sample in named) and (named or is_nameless):
        numbered = [s for s in numbered if s.suggested is Role.TEAM or not named]
        named += [s for s in numbered if s.cells or len(numbered) == 1][: 1 if named else None]
    for sample in named:
        is_player = sample.suggested is Role.PLAYER and len(named) > 1
        sample.role = Role.PLAYER if is_player else Role.TEAM
    names = {text for sample in named for text in sample.cells}
    for sample in unknown:
        is_in_row = any(a == b for s in named for a, b in zip(s.cells, sample.cells, strict=False))
        if not sample.role and not is_in_row and sample.mostly(names.__contains__):
            sample.doubts = (*NAMES, Role.OPPONENT)
        elif not sample.role and is_in_row:
            sample.role = Role.IGNORE


def _holds_who_went_out(sample: Sample) -> bool:
    return sample.suggested is Role.WENT_OUT and not any(n > 1 for n in sample.numbers)


def _propose_counter(samples: Sequence[Sample]) -> None:
    """Find a column such as '#' that counts 1, 2, 3 without saying what."""
    names = having(samples, *NAMES)
    is_across = any(split_deal(sample.heading)[0] for sample in samples)
    for sample in having(samples, None):
        numbers = list(dict.fromkeys(sample.numbers))
        counts_up = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        is_free = sample.suggested in (None, Role.MATCH, Role.DATE) or sample.lists_minimums
        if not (is_free and (counts_up or sample.lists_minimums)) or having(samples, Role.DEAL):
            continue
        if names and len(numbers) == len(sample.numbers):
            sample.role = Role.IGNORE  # it numbers the rows
        elif is_across or (counts_up and len(numbers) > MOST_DEALS):
            sample.role = Role.IGNORE if having(samples, Role.MATCH) else Role.MATCH
        elif sample.suggested is not Role.IGNORE and sample.mostly(deal_label):
            sample.role = Role.DEAL


def _propose_figures(samples: Sequence[Sample]) -> None:
    for sample in having(samples, None):
        is_unplayed = not sample.cells and sample.suggested is Role.DEAL_SCORE
        if _holds_who_went_out(sample):
            sample.role = Role.WENT_OUT
        elif sample.suggested in (Role.IGNORE, *NAMES) and not split_side(sample.heading)[0]:
            sample.role = Role.IGNORE
        elif sample.has_figures or is_unplayed:
            is_other = sample.suggested in (Role.IGNORE, *NAMES) and not sample.has_points
            sample.role = Role.IGNORE if is_other else Role.SCORE


def _propose_pad(samples: Sequence[Sample]) -> None:
    free = [s for s in having(samples, None) if s.has_figures or _holds_who_went_out(s)]
    if sum(sample.has_points for sample in free) >= 2:
        free = [s for s in free if s.has_points or s.suggested in (Role.WENT_OUT, Role.SCORE)]
    for sample in free:
        sample.role = _role_in_pad(sample, samples)
    teams = having(samples, Role.TEAM_SCORE)
    for sample in having(free, None):  # a team may be the "Wild Cards", but a bonus is round
        may_be_team = len(teams) == 1 or (teams and any(number % 50 for number in sample.numbers))
        if may_be_team and sample.has_points and has_word(sample.heading, PART_WORDS):
            sample.role = Role.TEAM_SCORE
    for sample in teams:
        others = [s for s in teams if s is not sample and s.numbers]
        is_bare = not (split_name(sample.heading)[1] or split_deal(sample.heading)[0])
        if others[1:] and is_bare and not is_pair(sample.heading) and _is_odd(sample, others):
            sample.doubts = (Role.TEAM_SCORE,)


def _role_in_pad(sample: Sample, samples: Sequence[Sample]) -> Role | None:
    name, holds = split_name(split_deal(sample.heading)[1])
    if _holds_who_went_out(sample):
        return Role.WENT_OUT
    if sample.lists_minimums or plain_role(name) is Role.IGNORE:
        return Role.IGNORE
    if name and plain_role(name) not in TOTALS and (name.lower(), holds) != ("team", "total"):
        return Role.TEAM_SCORE
    is_repeated = sum(other.heading == sample.heading for other in samples) > 1
    return Role.SCORE if is_repeated or not sample.heading else None  # of the team on its left


def _is_odd(sample: Sample, others: Sequence[Sample]) -> bool:
    """Whether a column is unlike the other teams': a kitty, say, or the gap between two of them."""
    size = median_low(abs(number) for other in others for number in other.numbers)
    are_round = all(number % 5 == 0 for other in others for number in other.numbers)
    is_round = 2 * sum(number % 5 == 0 for number in sample.numbers) >= len(sample.numbers)
    rows = list(zip(sample.numbers, others[0].numbers, others[1].numbers, strict=False))
    is_derived = sample.column > others[1].column and all(
        abs(own) in (abs(a - b), a + b) for own, a, b in rows
    )
    is_small = 4 * max(map(abs, sample.numbers), default=size) < size
    return bool(is_derived or is_small or (are_round and not is_round))
