"""Which of a deal's figures are added, which are taken off, and which are only their sum."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from companion.formats.cells import as_number, is_blank
from companion.formats.preview import TOTALS, Role
from companion.formats.score_sheets.columns import Sample, having
from companion.formats.score_sheets.group_rows import TeamScores
from companion.formats.score_sheets.headings import BOOK_WORDS, PART_WORDS, has_word, heading_role

ADDED = (Role.SCORE, Role.PENALTY)
_TEAMS_TO_JUDGE_BY = 100

Deals = list[dict[str, int]]  # a team's figures in a match, by part


def signed(points: int, role: Role | None) -> int:
    return -abs(points) if role is Role.PENALTY else points if role is Role.SCORE else 0


def is_whole(part: str) -> bool:
    """Whether a part's name, such as 'score' or 'round total', may be that of all the others."""
    is_named = heading_role(part) in (Role.SCORE, Role.TOTAL)
    return not part or (is_named and not has_word(part, PART_WORDS | {"out"}))


class Parts:
    """The roles of a table's parts, as proposed from their names and proved by its own totals."""

    def __init__(self, teams: Iterable[TeamScores], chosen: Mapping[str, Role]) -> None:
        self._teams: list[Deals] = []
        cells: dict[str, list[str]] = defaultdict(list)
        for count, team in enumerate(teams):
            figures = [f for deal in team.deals.values() for f in deal if not is_blank(f.text)]
            if count < _TEAMS_TO_JUDGE_BY or any(f.part not in cells for f in figures):
                for figure in figures:
                    cells[figure.part].append(figure.text)
                deals = (reversed(team.deals[deal]) for deal in sorted(team.deals))
                self._teams.append(
                    [
                        {f.part: n for f in deal if (n := as_number(f.text)) is not None}
                        for deal in deals
                    ]
                )
        self.samples = [Sample(0, name, texts, chosen.get(name)) for name, texts in cells.items()]
        self._free = having(self.samples, None)
        for sample in self._free:
            sample.role = _role_by_name(sample)
        self.is_proved = self._find_sum() or self._try_other_roles()
        if not self.is_proved:
            self._choose_without_proof()
        for sample in having(self.samples, None):
            sample.role = Role.IGNORE
        self.roles = {sample.heading: sample.role for sample in self.samples}

    @property
    def uncounted_books(self) -> Sample | None:
        """A part that counts books, where no added part can hold their points."""
        added = [sample.heading for sample in having(self.samples, Role.SCORE)]
        may_hold = BOOK_WORDS | {"bonus", "bonuses"}
        if not added or any(not has_word(h, PART_WORDS) or has_word(h, may_hold) for h in added):
            return None
        return next(
            (s for s in self._free if s.has_counts and has_word(s.heading, BOOK_WORDS)), None
        )

    def _find_sum(self) -> bool:
        """Whether a total adds up. One that is called a score, or by a word of its own, may too."""
        for sample in reversed(self._free):
            may_be_sum = sample.role is None or (
                sample.role is Role.SCORE and is_whole(sample.heading)
            )
            is_beside_deals = (
                may_be_sum and sample.role and sample.heading and self._meet("", sample)
            )
            if may_be_sum and (is_beside_deals or self._adds_up(sample)):
                sample.role = Role.TOTAL
        return any(map(self._adds_up, having(self.samples, *TOTALS)))

    def _try_other_roles(self) -> bool:
        """Whether a total adds up once unknown parts count, or one part counts otherwise."""
        before = [sample.role for sample in self._free]
        open_parts = [s for s in self._free if s.role in (None, *ADDED) and s.heading]
        changes = product([None, *open_parts[:20]], (Role.PENALTY, Role.IGNORE, Role.TOTAL))
        for changed, role in changes:
            for sample in open_parts:
                sample.role = role if sample is changed else sample.role or Role.SCORE
            wholes = [s for s in having(open_parts, Role.SCORE) if is_whole(s.heading)]
            if total := next(filter(self._adds_up, having(self.samples, *TOTALS) + wholes), None):
                total.role = Role.TOTAL
                return True
            for sample, earlier in zip(self._free, before, strict=True):
                sample.role = earlier
        return False

    def _choose_without_proof(self) -> None:
        added, unknown = having(self._free, *ADDED), having(self._free, None)
        counts = any(s.has_counts and has_word(s.heading, PART_WORDS) for s in self._free)
        wholes = [
            s
            for s in having(self._free, Role.SCORE, Role.TOTAL)
            if s.heading and is_whole(s.heading)
        ]
        scores = [
            s for s in wholes if s.role is Role.SCORE and has_word(s.heading, {"score", "net"})
        ]
        whole = next(iter(scores or (wholes if counts else [])), None)
        others = [s for s in added if whole and s is not whole and self._meet(whole.heading, s)]
        if whole and others and all(s.heading for s in others):  # the parts are not all there
            whole.role = Role.SCORE
            for sample in others:
                sample.role, sample.doubts = (
                    Role.IGNORE,
                    ADDED if len(others) == 1 and not counts else (),
                )
        has_whole = any(is_whole(s.heading) for s in having(self.samples, Role.SCORE))
        for sample in unknown:
            is_points = len(set(sample.numbers)) > 1 and not any(n % 5 for n in sample.numbers)
            if not having(self.samples, *ADDED, *TOTALS) or (
                is_points and len(added) == 1 and not has_whole
            ):
                sample.role = Role.SCORE
            elif is_points or not (added or has_whole):
                sample.doubts = (*ADDED, Role.TOTAL)
        first_deals = {part for deals in self._teams for part in deals[0]}
        totals = [s for s in having(self._free, Role.TOTAL) if s.heading in first_deals]
        if totals and not having(self.samples, *ADDED):
            totals[0].role = Role.SCORE

    def _meet(self, part: str, other: Sample) -> bool:
        return any(part in deal and other.heading in deal for team in self._teams for deal in team)

    def _adds_up(self, total: Sample) -> bool:
        """Whether `total` is mostly the sum of the added parts: for a deal, so far, or in all."""
        roles = {s.heading: s.role for s in having(self.samples, *ADDED) if s is not total}
        agreeing: list[bool] = []
        for deals in self._teams if roles else ():
            scores = [sum(signed(n, roles.get(part)) for part, n in deal.items()) for deal in deals]
            stated = [
                (i, deal[total.heading]) for i, deal in enumerate(deals) if total.heading in deal
            ]
            has_parts = sum(part in roles for part in deals[-1]) > 1
            agreeing += (n in sums for n, sums in possible_totals(scores, stated, has_parts))
        return 2 * sum(agreeing) > len(agreeing)


def possible_totals(
    scores: Sequence[int], stated: Sequence[tuple[int, int]], has_parts: bool
) -> Iterable[tuple[int, list[int]]]:
    """Each total stated at a deal's index, with all that it may be: sheets seldom say."""
    before, is_of_deal = 0, has_parts or len({index for index, _ in stated}) > 1
    for index, points in stated:
        of_deal = [scores[index], before + scores[index]] if is_of_deal else []
        yield points, [sum(scores[: index + 1]), sum(scores), *of_deal]
        before = points


def _role_by_name(sample: Sample) -> Role | None:
    role = sample.suggested if sample.heading else Role.SCORE
    if role is Role.WENT_OUT:
        return Role.SCORE if any(number > 4 for number in sample.numbers) else role
    if role in TOTALS or not sample.heading:
        return role
    if sample.has_counts or sample.lists_minimums or role is Role.IGNORE:
        return Role.IGNORE
    return role if role in ADDED else None
