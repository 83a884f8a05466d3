"""Reads a sheet as its owner would, who knows what it holds and answers each question truly."""

from companion.formats.cells import read_players
from companion.formats.files import read_file
from companion.formats.preview import Choices, Role, Topic
from companion.scoring.match import name_key
from companion.scoring.pad import score_match


def results(reading):
    """The matches as in a file of answers: each with its date, teams and totals."""
    return [
        {
            "date": match.played and match.played.isoformat(),
            "teams": [" & ".join(team.players) for team in match.teams],
            "totals": list(score_match(match).totals),
        }
        for match in reading.matches
    ]


def in_any_order(matches):
    return sorted(
        (
            str(match["date"]),
            sorted(
                (sorted(map(name_key, read_players(team))), total)
                for team, total in zip(match["teams"], match["totals"], strict=True)
            ),
        )
        for match in matches
    )


def readings(content, typed=None, choices=None):
    """Every reading that answers to the app's own questions lead to. `typed` are by topic."""
    choices, typed = choices or Choices(), typed or {}
    reading = read_file(content, choices)
    if not reading.open_questions:
        yield reading
    for key, _, answers, _ in reading.open_questions[:1]:
        for answer in (*answers, *typed.get(key, ())):
            more = (
                Choices({key: answer}) if key in list(Topic) else Choices({}, {key: Role(answer)})
            )
            yield from readings(content, typed, more.over(choices))


def outcome(content, matches):
    """'at once', 'after questions', 'refused' or 'misread'."""
    names = {name for match in matches for team in match["teams"] for name in read_players(team)}
    typed = {Topic.YEAR: {m["date"][:4] for m in matches if m["date"]}, Topic.KEEPER: names}
    was_asked = bool(read_file(content).questions)
    for reading in readings(content, typed):
        if not reading.errors and in_any_order(results(reading)) == in_any_order(matches):
            return "after questions" if was_asked else "at once"
        if not (reading.errors or was_asked):
            return "misread"
    return "refused"
