"""Turns drafts into matches: checks for gaps, compares the totals and settles the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from companion.formats.dates import DateReader
from companion.formats.findings import Findings
from companion.formats.grid import CellError
from companion.formats.reading import LARGEST_SCORE
from companion.formats.score_sheets.partial_match import (
    PartialMatch,
    StatedTotal,
    TeamScores,
    team_key,
)
from companion.scoring.entry import Entry
from companion.scoring.match import LONGEST_NOTE, Deal, Match, check_seats
from companion.scoring.rules import STANDARD, Rules
from companion.scoring.settings import read_rules
from companion.scoring.wording import counted, points, quoted

FINAL_TOTALS = "Final totals only"

_STANDARD_DEALS = len(STANDARD.minimums)
_SHORT_MATCH = 3
_TEAMS_AT_TWO_TABLES = 4


def finish(
    drafts: Sequence[PartialMatch], date_reader: DateReader, findings: Findings
) -> list[Match]:
    read = []
    for draft in drafts:
        try:
            if not draft.has_wrong_cell and (match := _match(draft, findings)):
                read.append((draft, replace(match, played=date_reader.settle(draft.date))))
        except CellError as error:
            findings.errors.add(error)
    by_deal = [(draft, match) for draft, match in read if not draft.has_only_totals]
    usual = _usual_length([len(m.deals) for _, m in by_deal], [_laid_out(d) for d, _ in by_deal])
    matches = [_with_rules(match, draft, usual) for draft, match in read]
    _describe_lengths(matches, findings)
    return matches


def _match(draft: PartialMatch, findings: Findings) -> Match | None:
    _use_totals_without_deals(draft)
    lines = [line for line in draft.lines.values() if line.scores]
    if not lines:
        findings.skipped.add(f"{draft.row.place()}: The match that starts here has no scores.")
        return None
    for line in draft.lines.values():
        if not line.scores:
            if len(lines) == 1 or any(claim.points for claim in line.claims):
                raise _blank_score(line, min(lines[0].scores))
            if line.row is not draft.row:
                findings.skip(line.row, "has no scores, so that team sat the match out")
    _check_teams(draft, lines, findings)
    deals = range(1, max(max(line.scores) for line in lines) + 1)
    outs = _who_went_out(draft, lines)
    match = Match(
        tuple(line.team for line in lines),
        tuple(
            Deal(tuple(_entry(line, deal, outs.get(deal) is line) for line in lines))
            for deal in deals
        ),
        note="; ".join(filter(None, draft.notes)),
    )
    if len(match.note) > LONGEST_NOTE:
        reason = f"The notes of this match are longer than {LONGEST_NOTE:,} letters."
        raise CellError(draft.row, None, reason)
    for line in lines:
        if line.blanks.keys() & line.scores.keys():
            findings.notes.add("Where only a part of a score is blank, the other parts count.")
        for claim in line.claims:
            _compare(claim, line, findings)
    return match


def _use_totals_without_deals(draft: PartialMatch) -> None:
    """Among matches told deal by deal, an old one may have only its result."""
    lines = draft.lines.values()
    if any(line.scores for line in lines):
        return
    for line in lines:
        if line.claims and line.claims[-1].points:
            line.scores, line.blanks, line.claims = {1: line.claims[-1].points}, {}, []
            draft.has_only_totals = True


def _check_teams(draft: PartialMatch, lines: Sequence[TeamScores], findings: Findings) -> None:
    teams = [line.team for line in lines]
    if len(teams) == 1:
        reason = f"{teams[0].label} has no opponents. Check the names, dates and match numbers."
        raise CellError(draft.row, None, reason)
    try:
        check_seats(teams, STANDARD)
    except ValueError as error:
        raise CellError(draft.row, None, error) from None
    in_rows = lines[0].row is not lines[1].row
    if in_rows and len(teams) >= _TEAMS_AT_TWO_TABLES and not draft.number:
        findings.notes.add(
            "Four teams or more with nothing between them were read as one match. "
            "If they sat at two tables, add a column that numbers the matches."
        )


def _who_went_out(draft: PartialMatch, lines: Sequence[TeamScores]) -> dict[int, TeamScores]:
    outs: dict[int, TeamScores] = {}
    for (row, column), deal, players in draft.outs:
        named = (
            line
            for line in lines
            if players <= team_key(line.team) or players == {line.team.name.casefold()}
        )
        line = next(named, None)
        if line is None:
            reason = f"{quoted(row.cell(column))} does not say which team went out."
            raise CellError(row, column, reason)
        if outs.setdefault(deal, line) is not line:
            raise CellError(row, column, f"Two teams went out in deal {deal}. Only one can.")
    return outs


def _entry(line: TeamScores, deal: int, went_out: bool) -> Entry:
    if deal not in line.scores:
        raise _blank_score(line, deal)
    if abs(line.scores[deal]) > LARGEST_SCORE:
        raise CellError(line.row, None, f"Deal {deal} comes to over {LARGEST_SCORE:,} points.")
    return Entry(total=line.scores[deal], went_out=went_out)


def _blank_score(line: TeamScores, deal: int) -> CellError:
    missing = f"{line.team.label} has no score for deal {deal}."
    if deal in line.blanks:
        return CellError(*line.blanks[deal], f"{missing} A blank is not 0, so fill it in.")
    return CellError(line.row, None, f"{missing} Is the deal left out, or a name misspelt?")


def _compare(claim: StatedTotal, line: TeamScores, findings: Findings) -> None:
    scores, last = line.scores, claim.deal
    sums = [sum(score for deal, score in scores.items() if last is None or deal <= last)]
    if claim.may_be_deal and last:
        sums.append(scores.get(last, 0))
    if claim.may_be_match:
        sums.append(sum(scores.values()))
    if claim.points not in sums:
        nearest = min(sums, key=lambda total: abs(total - claim.points))
        row, column = claim.cell
        findings.differences.add(
            f"{row.place(column)}: The sheet has {points(claim.points)} for {line.team.label}, "
            f"but the scores add up to {points(nearest)}."
        )


def _laid_out(draft: PartialMatch) -> int:
    """How many deals the sheet has room for, played or not."""
    return max(line.last_deal for line in draft.lines.values())


def _usual_length(played: Sequence[int], laid_out: Sequence[int]) -> int:
    """How many deals make a match for these people."""
    room = max(laid_out, default=0)
    lengths = Counter(played)
    commonest = max(lengths, key=lambda length: (lengths[length], length), default=0)
    if lengths[commonest] < 2:  # no habit shows
        return max(room, _STANDARD_DEALS)
    return commonest if commonest == room == _SHORT_MATCH else max(commonest, _STANDARD_DEALS)


def _with_rules(match: Match, draft: PartialMatch, usual: int) -> Match:
    if draft.has_only_totals:
        return replace(match, rules=_rules_for(1), rules_name=FINAL_TOTALS)
    if len(match.deals) == _laid_out(draft) == _STANDARD_DEALS:
        return match
    return replace(match, rules=_rules_for(max(len(match.deals), usual)))


@cache
def _rules_for(deals: int) -> Rules:
    """The standard, with its last minimum for any further deals. No total depends on them."""
    minimums = [*STANDARD.minimums, *STANDARD.minimums[-1:] * deals]
    return read_rules({"minimums": minimums[:deals]})


def _describe_lengths(matches: Sequence[Match], findings: Findings) -> None:
    lengths = Counter(len(match.rules.minimums) for match in matches)
    for deals, count in sorted(lengths.items()):
        these = counted(count, "match", "matches")
        if deals == 1:
            findings.notes.add(
                f"Only the final totals are known of {these}. Each is kept as a single deal, "
                f"under rules named “{FINAL_TOTALS}”."
            )
        elif deals != _STANDARD_DEALS:
            findings.notes.add(f"Rules with {deals} deals were given to {these}.")
    if count := sum(len(match.deals) < len(match.rules.minimums) for match in matches):
        these = counted(count, "match stops", "matches stop")
        findings.notes.add(f"{these} before the last deal, and will be kept as unfinished.")
