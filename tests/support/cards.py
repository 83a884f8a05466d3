"""Short ways to write cards, entries and matches in tests."""

from pathlib import Path

from companion.formats.match_json import read_match_file
from companion.scoring.cards import parse_cards
from companion.scoring.entry import Entry
from companion.scoring.match import Deal, Match, Team
from companion.scoring.melds import Meld
from companion.scoring.settings import read_rules
from companion.scoring.terms import Terms

CASES = Path(__file__).parent.parent / "cases"
PAIRS = (Team(("North", "South")), Team(("East", "West")))
CLEAN_KINGS = "K K K K K K K"
DIRTY_ACES = "A A A A A 2 Joker"
WILD_BOOK = "2 2 2 2 2 2 2"


def melds(*texts):
    return tuple(Meld(parse_cards(text)) for text in texts)


def entry(*meld_texts, left="", **fields):
    return Entry(melds(*meld_texts), parse_cards(left), **fields)


def terms(deal=1, total=0, team_size=2, players=4, **settings):
    return Terms(read_rules(settings), deal, total, team_size, players)


def codes(problems):
    return [problem.code for problem in problems]


def case(name):
    return read_match_file((CASES / f"{name}.json").read_bytes())


def paper(teams, *deals, **details):
    """A match known by its totals: paper("Ann Cal v Ben Dot", (100, 200), ...)."""
    return Match(
        tuple(Team(tuple(team.split())) for team in teams.split(" v ")),
        tuple(Deal(tuple(Entry(total=total) for total in deal)) for deal in deals),
        **details,
    )
