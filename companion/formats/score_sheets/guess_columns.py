"""Guesses what each column of a table holds, from its heading and its cells."""

import re
from collections import Counter
from collections.abc import Sequence

from companion.formats.dates import find_date
from companion.formats.grid import Row
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.headings import (
    DEAL_WORDS,
    PART_WORDS,
    deal_label,
    has_word,
    heading_role,
    is_plain,
    is_total_label,
    plain_words,
    split_heading,
)
from companion.formats.score_sheets.parts import Sample, adds_up, guess_parts, is_whole, with_role

_MINIMUMS = {50, 60, 90, 120, 150, 180}
_FIRST_DEAL = {f"{word} 1" for word in DEAL_WORDS}
_MATCH_LABEL = re.compile(r"(game|match) (no )?\d+")


def guess_roles(samples: Sequence[Sample], rows: Sequence[Row]) -> None:
    """Set each sample's role."""
    _guess_labels(samples)
    if not _guess_names(samples):
        _guess_pad(samples)
    elif with_role(samples, Role.SCORE):
        return  # each team has its own column, side by side
    elif with_role(samples, Role.DEAL) or not _guess_deals_across(samples, rows):
        guess_parts(samples, rows)


def _guess_labels(samples: Sequence[Sample]) -> None:
    for sample in samples:
        suggested = sample.suggested if is_plain(sample.heading) or not sample.has_points else None
        if suggested is Role.DEAL and sample.has_points and not sample.mostly(deal_label):
            continue  # "Hand" may also head the points in somebody's hand
        if _labels_deals(sample):
            sample.role = Role.DEAL
        elif sample.mostly(lambda text: _MATCH_LABEL.fullmatch(plain_words(text))):
            sample.role = Role.MATCH
        elif suggested in (Role.DATE, Role.MATCH, Role.DEAL, Role.NOTE) and is_plain(
            sample.heading
        ):
            sample.role = suggested
        elif suggested is Role.WENT_OUT and not any(number > 1 for number in sample.numbers):
            sample.role = Role.WENT_OUT
    for role, test in ((Role.DATE, _holds_dates), (Role.DEAL, _numbers_deals)):
        found = next((sample for sample in samples if sample.is_free and test(sample)), None)
        if found and not with_role(samples, role):
            found.role = role


def _labels_deals(sample: Sample) -> bool:
    """Whether a column's cells are labels such as 'Round 1', whatever its heading."""
    labels = {label.number for t in sample.cells if len(t) > 1 and (label := deal_label(t))}
    begins_a_pad = sample.cells and plain_words(sample.cells[0]) in _FIRST_DEAL
    return sample.has_words and bool(len(labels) > 1 or begins_a_pad)


def _holds_dates(sample: Sample) -> bool:
    return sample.suggested is Role.DATE or (sample.has_words and sample.mostly(find_date))


def _numbers_deals(sample: Sample) -> bool:
    if sample.suggested not in (None, Role.MATCH, Role.DEAL, Role.DATE) or len(sample.numbers) < 2:
        return False
    numbers = list(dict.fromkeys(sample.numbers))
    counts_up = numbers == list(range(1, len(numbers) + 1)) or sample.lists_minimums
    return len(numbers) > 1 and counts_up and sample.mostly(deal_label)


def _guess_names(samples: Sequence[Sample]) -> bool:
    """Whether teams are named in the rows, rather than in the header."""
    free = [sample for sample in samples if sample.is_free and not sample.has_points]
    named = [s for s in free if s.suggested in (Role.TEAM, Role.PLAYER) and s.cells]
    opponents = [s for s in free if plain_words(s.heading).rstrip("s") in ("winner", "loser")]
    points = [s for s in samples if s.is_free and s.has_points]
    if not named and len(opponents) == 2:
        named = opponents
    if not named and _name_nobody([sample.heading for sample in points[:2]], samples):
        named = [s for s in free if s.has_words and s.suggested is None][:1]
    if not named:
        return False
    wholes = [
        s for s in points if not has_word(s.heading, PART_WORDS) and _may_be_own_score(s, named)
    ]
    has_team = any(sample.suggested is Role.TEAM for sample in named)
    for sample in named:
        is_team = len(named) in (1, len(wholes)) and not (
            has_team and sample.suggested is Role.PLAYER
        )
        sample.role = Role.TEAM if is_team or sample.suggested is Role.TEAM else Role.PLAYER
    teams = with_role(samples, Role.TEAM)
    if len(teams) > 1 and len(wholes) == len(teams):
        for sample in wholes:
            sample.role = Role.SCORE
    elif len(teams) > 1 and len(points) % len(teams):  # "Team | Names"
        for sample in teams[1:]:
            sample.role = Role.PLAYER
    return True


def _name_nobody(headings: Sequence[str], samples: Sequence[Sample]) -> bool:
    """Whether headings name no team, like 'Books' and 'Cards', or 'Runde 1' and 'Runde 2'."""
    stems = {heading.rstrip("0123456789") for heading in headings}
    counts_off = len(stems) < len(headings) and not with_role(samples, Role.DEAL)
    return counts_off or all(is_plain(heading) or not heading for heading in headings)


def _may_be_own_score(sample: Sample, named: Sequence[Sample]) -> bool:
    """Whether this may be one team's score, as in 'Team 1 | Score 1 | Team 2 | Score 2'."""
    return len(named) > 1 and has_word(sample.heading, frozenset({"score", "points", "total"}))


def _guess_pad(samples: Sequence[Sample]) -> None:
    free = [s for s in samples if s.is_free and s.has_figures and not _may_be_minimums(s)]
    if sum(sample.has_points for sample in free) >= 2:
        free = [sample for sample in free if sample.has_points]
    headings = Counter(sample.heading for sample in samples)
    names = Counter(split_heading(sample.heading)[0] for sample in free)
    for sample in free:
        name, holds = split_heading(sample.heading)
        role = heading_role(holds)
        if not sample.heading:
            sample.role = Role.RUNNING_TOTAL
        elif not name and headings[sample.heading] > 1:  # of the team to its left
            sample.role = Role.RUNNING_TOTAL if role in TOTALS else role or Role.IGNORE
        elif name and role in (*TOTALS, Role.PENALTY) and names[name] > 1:
            sample.role = role
        elif name and not (is_plain(name) and heading_role(name) in (Role.IGNORE, *TOTALS)):
            sample.role = Role.TEAM_SCORE
    teams = len(with_role(samples, Role.TEAM_SCORE))
    for sample in free:  # a team may be called the "Wild Cards", but a bonus is a round figure
        may_be_team = teams == 1 or (teams and any(number % 50 for number in sample.numbers))
        if sample.is_free and may_be_team and has_word(sample.heading, PART_WORDS):
            sample.role = Role.TEAM_SCORE


def _may_be_minimums(sample: Sample) -> bool:
    named = sample.heading and not is_plain(sample.heading)
    return sample.lists_minimums or (not named and set(sample.numbers) <= _MINIMUMS)


def _guess_deals_across(samples: Sequence[Sample], rows: Sequence[Row]) -> bool:
    free = [sample for sample in samples if sample.is_free]
    deals = [sample for sample in free if sample.suggested is Role.DEAL_SCORE]
    if not deals:
        deals = [s for s in free if s.has_points and s.suggested in (None, Role.MATCH, Role.DEAL)]
        if len(deals) < 2:
            return False
    for sample in deals:
        sample.role = Role.DEAL_SCORE
    for sample in deals:
        _check_part_of_deal(sample, deals)
    for sample in free:
        if sample.is_free or sample.suggested is None:
            earlier = with_role(samples[: sample.column], Role.DEAL_SCORE)
            sample.role = _role_beside_deals(sample, earlier, rows)
    last_deal = max((sample.column for sample in with_role(samples, Role.DEAL_SCORE)), default=0)
    for sample in with_role(samples[deals[0].column : last_deal], Role.TOTAL):
        sample.role = Role.RUNNING_TOTAL
    return True


def _role_beside_deals(sample: Sample, earlier: Sequence[Sample], rows: Sequence[Row]) -> Role:
    if sample.suggested is None and earlier and adds_up(earlier, sample, rows):
        return Role.TOTAL
    if sample.has_counts:
        return sample.role
    if is_whole(sample) or sample.suggested is Role.RUNNING_TOTAL:
        return Role.TOTAL
    if sample.has_points and sample.suggested in (Role.SCORE, Role.PENALTY):
        return sample.suggested
    return sample.role


def _check_part_of_deal(sample: Sample, deals: Sequence[Sample]) -> None:
    """Keep 'Round 1 total' and 'Round 1 out' from being added to 'Round 1 score'."""
    label = deal_label(sample.heading)
    if not label or not label.part:
        return
    numbers = [other.number for each in deals if (other := deal_label(each.heading))]
    if numbers.count(label.number) > 1:
        if is_total_label(label.part):
            sample.role = Role.TOTAL
        elif not sample.has_points:
            sample.role = Role.IGNORE
