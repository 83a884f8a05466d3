"""What only the whole file can tell about a match: its date, whether it counts, and its rules."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.formats.dates import DateReader
from companion.formats.match_json import FINAL_TOTALS
from companion.formats.preview import Findings, Topic
from companion.formats.score_sheets.group_rows import PartialMatch, team_key
from companion.scoring.match import Match
from companion.scoring.rules import STANDARD
from companion.scoring.settings import rules_with_deals
from companion.scoring.wording import counted, quoted

Built = tuple[PartialMatch, Match]

_VOID = re.compile(
    r"\b(void|cancel+ed|practice|forfeit|scratched|example|not count)|n.t count", re.I
)
_NO_MATCHES = re.compile(r"\b(draft|copy|backup|template|standings|summary|totals|stats)\b", re.I)


def with_dates(built: Sequence[Built], dates: DateReader, findings: Findings) -> Iterator[Built]:
    """Give each match its own date, or else the one above it, if that is meant."""
    above = Counter(partial.lines[0].date_above for partial, _ in built)
    in_table = Counter(partial.lines[0].table for partial, _ in built)
    dated = next((partial.lines for partial, _ in built if partial.date), [])
    # Where every row of a match has its date, a blank means that none is known.
    is_always_written = len(dated) > 1 and all(line.date for line in dated)
    for partial, match in built:
        first = partial.lines[0]
        date = partial.date or (
            None if is_always_written and first.table is dated[0].table else first.date_above
        )
        # A lone title may as well tell when a long list was begun.
        is_plain = not (dated and first.table is dated[0].table) and (
            len(above) > 1 or first.place or first.number.startswith("game")
        )
        is_sure = (in_table[first.table] == 1 or is_plain) and not first.table.has_date_of_another
        if date and not (partial.date or is_sure):
            text = f"{partial.row.place()}: This match has no date of its own. When was it played?"
            answer = findings.ask(Topic.UNDATED, text, above="On the date above it", none="Unknown")
            date = date if answer == "above" else None
        yield partial, replace(match, played=dates.resolve(date))


def those_that_count(built: Sequence[Built], findings: Findings) -> Iterator[Built]:
    """Leave out a summary of other matches, and ask about those that are void or there twice."""
    by_deal = {_result(match) for _, match in built if not match.final_totals_only}
    has_worksheets = len({partial.row.worksheet for partial, _ in built}) > 1
    season = Counter[object]()
    for _, match in built:
        season.update(dict(_result(match)))
    seen: dict[object, PartialMatch] = {}
    count = 0
    for partial, match in built:
        first, place, result, answer = partial.lines[0], partial.row.place(), _result(match), None
        rows = (*first.table.titles[-1:], *(line.row for line in partial.lines))
        void = _VOID.search(" ".join(text for row in rows for text in row.cells))
        twin = seen.setdefault((match.played, first.number, result), partial)
        is_sum = len(built) > 2 and all(season[team] == 2 * total for team, total in result)
        if match.final_totals_only and (
            result in by_deal or (is_sum and twin is partial and not partial.date)
        ):
            answer = "skip"
        elif word := void or (has_worksheets and _NO_MATCHES.search(first.row.worksheet)):
            text = f"{place}: This match is marked {quoted(word[0])}. Do such matches count?"
            answer = findings.ask(Topic.VOID, text, keep="They count", skip="Leave them out")
        elif twin is not partial and match.played:
            text = (
                f"{place}: This match is there already ({twin.row.place()}). Does it count twice?"
            )
            answer = findings.ask(Topic.REPEATS, text, keep="Count both", skip="Count it once")
        count += answer != "skip"
        for line in partial.lines:
            deal = f", deal {line.deal}" if line.deal and not match.final_totals_only else ""
            mark = "Left out" if answer == "skip" else f"Match {count}{deal}"
            line.table.marks[line.row.number] = mark
        if answer == "skip":
            findings.skip(partial.row, "starts a match that is void, or told elsewhere")
        else:
            yield partial, match


def with_rules(built: Sequence[Built], findings: Findings) -> list[Match]:
    """Give each match rules with as many deals as these people play."""
    standard = len(STANDARD.minimums)
    room = max((partial.length for partial, m in built if not m.final_totals_only), default=0)
    lengths = Counter(len(match.deals) for _, match in built if not match.final_totals_only)
    commonest = max(lengths, key=lambda length: (lengths[length], length), default=0)
    usual = max(commonest if lengths[commonest] > 1 else room, standard)
    if lengths[commonest] > 1 and commonest == room == standard - 1:
        usual = commonest
    matches = []
    for partial, match in built:
        if match.final_totals_only:
            match = replace(match, rules=rules_with_deals(1), rules_name=FINAL_TOTALS)
        elif not len(match.deals) == partial.length == standard:
            match = replace(match, rules=rules_with_deals(max(len(match.deals), usual)))
        matches.append(match)
    for deals, count in sorted(Counter(len(match.rules.minimums) for match in matches).items()):
        these = counted(count, "match", "matches")
        if deals == 1:
            findings.notes.add(f"Only the final totals are known of {these}.")
        elif deals != standard:
            findings.notes.add(f"Rules with {deals} deals were given to {these}.")
    if count := sum(len(match.deals) < len(match.rules.minimums) for match in matches):
        these = counted(count, "match stops", "matches stop")
        findings.notes.add(f"{these} before the last deal, and will be kept as unfinished.")
    return matches


def _result(match: Match) -> frozenset[tuple[frozenset[str], int]]:
    by_team = zip(*(deal.entries for deal in match.deals), strict=True)
    totals = (sum(entry.total or 0 for entry in entries) for entries in by_team)
    return frozenset(zip(map(team_key, match.teams), totals, strict=True))
