"""Makes a match of each partial one: its teams, its deals and who went out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.formats.cells import read_players, read_tick
from companion.formats.grid import CellError
from companion.formats.preview import Findings, Topic
from companion.formats.reading import LARGEST_SCORE
from companion.formats.score_sheets.group_rows import Figure, PartialMatch, team_key
from companion.formats.score_sheets.headings import split_side
from companion.formats.score_sheets.layout import WHO_WENT_OUT
from companion.formats.score_sheets.totals import BYE, TeamResult
from companion.scoring.entry import Entry
from companion.scoring.match import Deal, Match, Substitute, Team, check_seats, name_key
from companion.scoring.rules import STANDARD
from companion.scoring.wording import listed, quoted


def build_matches(
    partial: PartialMatch, teams: list[TeamResult], findings: Findings
) -> Iterator[Match]:
    """The match, or several where the user says that its teams sat at several tables."""
    if not any(any(team.scores.values()) for team in teams):
        for team in teams:  # only the totals are known, among matches with deals
            team.scores = {1: team.totals[-1][1]} if team.totals and team.totals[-1][1] else {}
        partial.is_final_totals = True
    playing = _join_partners([team for team in teams if team.scores], teams, findings)
    if len(playing) > 2:
        playing = [team for team in playing if any(team.scores.values())]
    has_bye = any(BYE.fullmatch(text) for line in partial.lines for text in line.row.cells)
    playing = [team for team in playing if not BYE.fullmatch(team.team.label)]
    if not playing or (has_bye and len(playing) == 1):
        findings.skip(partial.row, "is a bye" if playing else "starts a match without scores")
        return
    for team in teams:
        if not team.scores and (len(playing) == 1 or any(n for _, n, _ in team.totals)):
            raise _blank_score(team, min(playing[0].scores))
    size = len(playing)
    in_rows = size >= 4 and playing[0].source.row is not playing[-1].source.row
    are_alone = size <= 6 and all(len(each.team.players) == 1 for each in playing)
    if in_rows and not (are_alone and _says_players(partial)):
        text = f"{partial.row.place()}: {size} teams follow. How many played in each match?"
        sizes = {str(n): f"{n} teams" for n in (2, 3) if size % n == 0}
        answer = findings.ask(Topic.TEAMS, text, **sizes, all="All of them together")
        size = size if answer == "all" else int(answer or next(iter(sizes), size))
    for start in range(0, len(playing), size):
        yield _match(partial, playing[start : start + size], findings)


def _says_players(partial: PartialMatch) -> bool:
    """Whether the sheet shows that its rows are players at one table, of whom one wins."""
    line = partial.lines[0]
    if sum(t.lower() in ("w", "won", "win") for each in partial.lines for t in each.row.cells) > 1:
        return False
    return (
        bool(line.number or line.place) or "team" not in " ".join(line.table.header.cells).lower()
    )


def _join_partners(
    playing: list[TeamResult], everyone: list[TeamResult], findings: Findings
) -> list[TeamResult]:
    """Make teams of players who are listed one by one: by their team's name, or equal scores."""
    groups: dict[object, list[TeamResult]] = defaultdict(list)
    if all(each.team.name for each in everyone):
        for each in everyone:
            groups[name_key(each.team.name)].append(each)
    elif all(len(each.team.players) == 1 for each in playing):
        for each in playing:
            groups[tuple(each.scores.items())].append(each)
        if len(groups) < 2 or any(len(group) == 1 for group in groups.values()):
            return playing
    joined = []
    for group in groups.values():
        scoring = [each for each in group if each.scores]
        if any(each.scores != scoring[0].scores for each in scoring):
            names = listed(each.team.players[0] for each in scoring)
            text = f"{scoring[0].source.row.place()}: Partners {names} have different scores. Why?"
            if (
                findings.ask(Topic.PARTNERS, text, add="They add up", alone="Each played alone")
                != "add"
            ):
                return [replace(each, team=Team(each.team.players)) for each in playing]
            scoring[0].scores = {
                d: sum(each.scores.get(d, 0) for each in scoring) for d in scoring[0].scores
            }
        team = Team(
            tuple(player for each in group for player in each.team.players), group[0].team.name
        )
        joined += [replace(first, team=team) for first in scoring[:1]]
    return joined or playing


def _match(partial: PartialMatch, playing: Sequence[TeamResult], findings: Findings) -> Match:
    teams = [_final_team(each, findings) for each in playing]
    if len(teams) == 1:
        reason = f"{teams[0].label} has no opponents. Check the names, dates and match numbers."
        raise CellError(partial.row, None, reason)
    try:
        check_seats(teams, STANDARD)
    except ValueError as error:
        raise CellError(partial.row, None, error) from None
    # Formulas show 0 for deals that were never played.
    last = max((deal for each in playing for deal, n in each.scores.items() if n), default=1)
    outs = {} if partial.is_final_totals else _who_went_out(playing)
    deals = (
        Deal(tuple(_entry(each, deal, outs.get(deal) is each) for each in playing))
        for deal in range(1, last + 1)
    )
    return Match(tuple(teams), tuple(deals), final_totals_only=partial.is_final_totals)


def _final_team(result: TeamResult, findings: Findings) -> Team:
    """The team with its substitutes, and without a name that is only a mark such as 'A'."""
    team = result.team
    lineup = list(map(name_key, team.players))
    for deal, changed, row in result.source.changes:
        new = next(player for player in changed.players if name_key(player) not in lineup)
        seat = next(i for i, key in enumerate(lineup) if key not in team_key(changed))
        old = quoted(team.lineup(deal)[seat])
        text = f"{row.place()}: {quoted(new)} stands in place of {old}. Who is that?"
        if (
            findings.ask(Topic.NEW_NAME, text, substitute="A substitute", same="The same player")
            != "same"
        ):
            team = replace(team, substitutes=(*team.substitutes, Substitute(new, deal, seat)))
        lineup[seat] = name_key(new)
    is_mark = team.name and (
        team.name.isdecimal() or (split_side(team.name)[0] and not split_side(team.name)[1])
    )
    if is_mark or (team.name and name_key(team.name) == name_key(Team(team.players).label)):
        return replace(team, name="")
    return team


def _who_went_out(playing: Sequence[TeamResult]) -> dict[int, TeamResult]:
    outs: dict[int, TeamResult] = {}
    for own in playing:
        for deal, figure in own.outs:
            row, column = figure.row, figure.column
            if (team := _team_that_went_out(figure, own, playing)) and outs.setdefault(
                deal, team
            ) is not team:
                raise CellError(row, column, f"Two teams went out in deal {deal}. Only one can.")
    return outs


def _team_that_went_out(
    figure: Figure, own: TeamResult, playing: Sequence[TeamResult]
) -> TeamResult | None:
    """A tick stands for the team in whose place it is. Other text names a team or a player."""
    try:
        if not read_tick(figure.text):
            return None
        if figure.part != WHO_WENT_OUT:
            return own
    except ValueError:
        pass
    named, side = (
        team_key(Team(figure.row.read(figure.column, read_players))),
        split_side(f"T {figure.text}")[0],
    )
    for each in playing:
        if named <= team_key(each.team) or named == {name_key(each.team.name)}:
            return each
    if figure.part == WHO_WENT_OUT and side.isdecimal() and int(side) <= len(playing):
        return playing[int(side) - 1]
    raise CellError(
        figure.row, figure.column, f"{quoted(figure.text)} does not say which team went out."
    )


def _entry(result: TeamResult, deal: int, went_out: bool) -> Entry:
    if deal not in result.scores:
        raise _blank_score(result, deal)
    if abs(result.scores[deal]) > LARGEST_SCORE:
        raise CellError(
            result.source.row, None, f"Deal {deal} comes to over {LARGEST_SCORE:,} points."
        )
    return Entry(total=result.scores[deal], went_out=went_out)


def _blank_score(result: TeamResult, deal: int) -> CellError:
    missing = f"{result.team.label} has no score for deal {deal}."
    if figures := result.source.deals.get(deal):
        return CellError(
            figures[0].row, figures[0].column, f"{missing} A blank is not 0, so fill it in."
        )
    return CellError(
        result.source.row, None, f"{missing} Is the deal left out, or a name misspelt?"
    )
