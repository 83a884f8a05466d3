"""What importing a file would do: which matches are new, the same, changed, or refused."""

import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from functools import cached_property
from itertools import islice

from sqlalchemy import select

from companion.scoring.match import Match, name_key
from companion.scoring.pad import Pad, score_match
from companion.scoring.problems import errors
from companion.scoring.wording import counted, points
from companion.storage.database import db
from companion.storage.models import PUBLISHED, MatchRecord, Player, Seat, TeamRecord, Visibility

_MOST_COMPARED = 20  # of the stored matches that share one score, which keeps the time linear


class Novelty(StrEnum):
    NEW = auto()
    SAME = auto()
    CHANGED = auto()
    BINNED = auto()  # the same as a match in the bin


class OnChange(StrEnum):
    """What to do with a changed match."""

    REPLACE = auto()  # its earlier self goes to the bin
    KEEP = auto()  # its earlier self stays, and it is left out
    ADD = auto()  # they are two matches after all


@dataclass(frozen=True)
class Decisions:
    """What the user wants done about matches that the group has in some form."""

    on_change: OnChange | None = None
    by_match: Mapping[int, OnChange] = field(default_factory=dict)  # by the earlier match's id
    leave_binned: bool = False


@dataclass(frozen=True)
class Outline:
    """What tells one match from another: its date, and each team's players and scores."""

    played: date | None
    teams: tuple[tuple[tuple[str, ...], tuple[int, ...]], ...]

    @classmethod
    def of(cls, played: date | None, teams: Iterable[tuple[Iterable[str], list[int]]]) -> "Outline":
        pairs = ((tuple(sorted(set(players))), tuple(scores)) for players, scores in teams)
        return cls(played, tuple(sorted(pairs)))

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps([str(self.played), self.teams]).encode()).hexdigest()[:32]

    @property
    def lineups(self) -> tuple[tuple[str, ...], ...]:
        return tuple(players for players, _ in self.teams)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(scores) for _, scores in self.teams)

    @cached_property
    def scores(self) -> set[tuple[int, int, int]]:
        """Each score, with its team and its deal."""
        return {
            (team, deal, score)
            for team, (_, scores) in enumerate(self.teams)
            for deal, score in enumerate(scores)
        }


@dataclass(frozen=True)
class StoredMatch:
    id: int
    outline: Outline
    imported_as: str | None
    is_binned: bool
    club_table: tuple[object, ...] | None  # its night, round and number

    @property
    def is_as_imported(self) -> bool:
        return self.imported_as == self.outline.fingerprint


@dataclass
class PlannedMatch:
    pad: Pad
    outline: Outline
    novelty: Novelty = Novelty.NEW
    earlier: StoredMatch | None = None
    on_change: OnChange | None = None

    @property
    def is_added(self) -> bool:
        return self.novelty is Novelty.NEW or self.on_change in (OnChange.REPLACE, OnChange.ADD)

    @property
    def changes(self) -> list[str]:
        """How a changed match differs from its earlier self, in sentences."""
        was, now = self.earlier.outline if self.earlier else self.outline, self.outline
        if was.played != now.played:
            return [f"It was dated {was.played}." if was.played else "It had no date."]
        if was.lineups != now.lineups:
            return [f"It was {' v '.join(' & '.join(names).title() for names in was.lineups)}."]
        if (deals := len(was.teams[0][1])) != len(now.teams[0][1]):
            return [f"It had {counted(deals, 'deal')}."]
        return [
            f"{points(later)} was {points(earlier)}."
            for (_, old), (_, new) in zip(was.teams, now.teams, strict=True)
            for earlier, later in zip(old, new, strict=True)
            if earlier != later
        ]


@dataclass(frozen=True)
class ImportPlan:
    matches: list[PlannedMatch]
    added: list[PlannedMatch]
    # By the ids of stored matches.
    replaced: dict[int, str]  # each with the fingerprint of the match that takes its place
    restored: list[int]
    known: list[int]

    def having(self, novelty: str) -> list[PlannedMatch]:
        return [match for match in self.matches if match.novelty == novelty]


def score_for_import(match: Match) -> Pad:
    """The match's pad, on which a deal stands if it breaks only checks added since it was saved."""
    pad = score_match(match)
    deals = tuple(
        replace(scored.deal, stands=True)
        if not scored.counts and all(error.once_allowed for error in errors(scored.problems))
        else scored.deal
        for scored in pad.deals
    )
    return pad if deals == match.deals else score_for_import(replace(match, deals=deals))


def refusals(pads: Sequence[Pad]) -> list[str]:
    """The errors of deals that the rules refuse. Any one stops the whole import."""
    return [
        f"Match {number}, deal {deal.number}: {error.message}"
        for number, pad in enumerate(pads, 1)
        for deal in pad.deals
        if not deal.counts
        for error in errors(deal.problems)
    ]


def plan_import(group_id: int, pads: Sequence[Pad], decisions: Decisions) -> ImportPlan:
    matches = [PlannedMatch(pad, _outline(pad)) for pad in pads]
    _find_earlier_selves(matches, _stored_matches(group_id))
    replaced, restored, known = {}, [], []
    for match in matches:
        if not (earlier := match.earlier):
            continue
        if match.novelty is Novelty.CHANGED:
            chosen = decisions.by_match.get(earlier.id) or decisions.on_change
            match.on_change = chosen or _usual_decision(match.outline, earlier)
        if match.on_change is OnChange.REPLACE:
            replaced[earlier.id] = match.outline.fingerprint
        elif match.novelty is Novelty.BINNED and not decisions.leave_binned:
            restored.append(earlier.id)
        elif not match.is_added:
            known.append(earlier.id)
    return ImportPlan(matches, [m for m in matches if m.is_added], replaced, restored, known)


def _usual_decision(outline: Outline, earlier: StoredMatch) -> OnChange:
    """Replace, unless that would lose deals, or what was entered or mended in the app."""
    has_more = outline.scores > earlier.outline.scores
    has_fewer = len(outline.scores) < len(earlier.outline.scores)
    is_better = has_more or (earlier.is_as_imported and not has_fewer)
    return OnChange.REPLACE if is_better else OnChange.KEEP


def _find_earlier_selves(matches: Sequence[PlannedMatch], stored: list[StoredMatch]) -> None:
    """Pair the file's matches with stored ones, the surest first. A file may hold true twins."""
    shown = {each.id: each for each in stored if not each.is_binned}
    binned = {each.id: each for each in stored if each.is_binned}
    in_bin = [match for match in matches if match.pad.match.binned]
    _pair_equal(in_bin, binned, Novelty.SAME)
    _pair_club_tables(matches, shown)
    _pair_equal(matches, shown, Novelty.SAME)
    shown = {each.id: each for each in shown.values() if not each.club_table}
    # One match in common shows that this is the same sheet again, so less likeness will do.
    is_same_sheet = any(match.earlier for match in matches)
    others = [m for m in matches if not (m.pad.match.binned or m.pad.match.club_table)]
    for keys, is_alike in (
        (_by_totals, lambda a, b: a.played or is_same_sheet or len(a.scores) > len(a.teams)),
        (_by_any_score, lambda a, b: _shares_scores(a, b, bool(a.played or is_same_sheet))),
        (_by_all_scores, _shares_a_player),
        (_by_teams_and_scores, lambda a, b: is_same_sheet or not b.played),
    ):
        _pair_alike(others, shown, keys, is_alike)
    _pair_equal(matches, binned, Novelty.BINNED)


def _pair_club_tables(matches: Iterable[PlannedMatch], unpaired: dict[int, StoredMatch]) -> None:
    """A club's match is known by its night, round and table, whoever sits there now."""
    by_table = {each.club_table: each for each in unpaired.values() if each.club_table}
    for match in (match for match in matches if not match.pad.match.binned):
        table = match.pad.match.club_table
        if table and (earlier := by_table.pop((table.night, table.round, table.number), None)):
            is_same = match.outline.fingerprint in (
                earlier.outline.fingerprint,
                earlier.imported_as,
            )
            match.earlier = unpaired.pop(earlier.id)
            match.novelty = Novelty.SAME if is_same else Novelty.CHANGED


def _pair_equal(
    matches: Iterable[PlannedMatch], unpaired: dict[int, StoredMatch], novelty: Novelty
) -> None:
    """Pair by how a stored match is now, or how it was when it was imported."""
    index = defaultdict[str | None, deque[int]](deque)
    for each in unpaired.values():
        for fingerprint in {each.outline.fingerprint, each.imported_as}:
            index[fingerprint].append(each.id)
    for match in matches:
        equal = index[match.outline.fingerprint]
        while equal and not match.earlier:
            if earlier := unpaired.pop(equal.popleft(), None):
                match.earlier, match.novelty = earlier, novelty


def _pair_alike(
    matches: Sequence[PlannedMatch],
    unpaired: dict[int, StoredMatch],
    keys: Callable[[Outline], Iterable[Hashable]],
    is_alike: Callable[[Outline, Outline], object],
) -> None:
    if all(match.earlier for match in matches):
        return
    index = defaultdict(list)
    for each in unpaired.values():
        if each.outline.scores or each.imported_as:  # else a table has only just begun it
            for key in keys(each.outline):
                index[key].append(each)
    for match in matches if index else ():
        found = (e for key in keys(match.outline) for e in islice(index[key], _MOST_COMPARED))
        alike = (e for e in found if e.id in unpaired and is_alike(match.outline, e.outline))
        if not match.earlier and (earlier := next(alike, None)):
            match.earlier = unpaired.pop(earlier.id)
            # Names that differ were merged or mended here, unless nobody has touched the match.
            is_renamed = keys is _by_all_scores and not earlier.is_as_imported
            match.novelty = Novelty.SAME if is_renamed else Novelty.CHANGED


def _by_totals(outline: Outline) -> Iterator[Hashable]:
    yield outline.played, outline.lineups, outline.totals


def _by_any_score(outline: Outline) -> Iterator[Hashable]:
    """The last key finds a match that was exported before its first deal."""
    lineups = outline.lineups
    yield from ((outline.played, lineups, score) for score in outline.scores)
    yield outline.played, lineups


def _by_all_scores(outline: Outline) -> Iterator[Hashable]:
    if outline.scores:
        yield outline.played, tuple(sorted(scores for _, scores in outline.teams))


def _by_teams_and_scores(outline: Outline) -> Iterator[Hashable]:
    if outline.scores:
        yield outline.teams


def _shares_scores(one: Outline, other: Outline, is_likely: bool) -> bool:
    shared = sum(score != 0 for _, _, score in one.scores & other.scores)
    is_half = 2 * shared >= min(len(one.scores), len(other.scores))
    return is_half and (is_likely or shared >= 2)


def _shares_a_player(one: Outline, other: Outline) -> bool:
    return any(
        scores == others and not set(players).isdisjoint(names)
        for players, scores in one.teams
        for names, others in other.teams
    )


def _outline(pad: Pad) -> Outline:
    return Outline.of(
        pad.match.played,
        (
            (map(name_key, team.everyone), [deal.scores[index].total for deal in pad.deals])
            for index, team in enumerate(pad.match.teams)
        ),
    )


def _stored_matches(group_id: int) -> list[StoredMatch]:
    ours = (MatchRecord.group_id == group_id, MatchRecord.visibility.in_(PUBLISHED))
    players = defaultdict(list)
    seats = select(Seat.team_id, Player.key).join(Player).where(Player.group_id == group_id)
    for team_id, key in db.session.execute(seats):
        players[team_id].append(key)
    teams = defaultdict(list)
    scores = select(TeamRecord.match_id, TeamRecord.id, TeamRecord.scores).join(MatchRecord)
    for match_id, team_id, team_scores in db.session.execute(scores.where(*ours)):
        teams[match_id].append((players[team_id], team_scores))
    columns = (MatchRecord.id, MatchRecord.played, MatchRecord.imported_as, MatchRecord.visibility)
    table = (MatchRecord.night_key, MatchRecord.round, MatchRecord.table_number)
    rows = db.session.execute(select(*columns, *table).where(*ours).order_by(MatchRecord.id))
    return [
        StoredMatch(
            id_,
            Outline.of(played, teams[id_]),
            imported_as,
            visibility == Visibility.BIN,
            tuple(place) if place[0] else None,
        )
        for id_, played, imported_as, visibility, *place in rows
    ]
