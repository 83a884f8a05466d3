"""A match: who plays, by which rules, and what each deal held."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest

from companion.scoring.entry import Entry
from companion.scoring.rules import STANDARD, Rules
from companion.scoring.terms import Terms
from companion.scoring.wording import quoted

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
LONGEST_NAME = 40
LONGEST_NOTE = 1000
LONGEST_REASON = 200


@dataclass(frozen=True)
class Team:
    players: tuple[str, ...]
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or " & ".join(self.players)


@dataclass(frozen=True)
class Deal:
    entries: tuple[Entry, ...]
    ruling: str = ""  # the table's reason to count a deal that the rules refuse
    stands: bool = False  # accepted once, so it counts even if a later change breaks it

    @property
    def ending_is_known(self) -> bool:
        """Bare totals do not tell whether anybody went out."""
        return self.nobody_went_out or any(entry.went_out for entry in self.entries)

    @property
    def nobody_went_out(self) -> bool:
        return all(entry.total is None and not entry.went_out for entry in self.entries)


@dataclass(frozen=True)
class Match:
    teams: tuple[Team, ...]
    deals: tuple[Deal, ...] = ()
    rules: Rules = STANDARD
    rules_name: str = ""
    played: date | None = None
    note: str = ""
    first_dealer: int = 0  # an index into `seating`
    abandoned: bool = False
    binned: bool = False
    final_totals_only: bool = False  # an old result, whose one "deal" holds the final totals

    @property
    def labels(self) -> list[str]:
        return [team.label for team in self.teams]

    @property
    def seating(self) -> list[str]:
        """The players clockwise, so that partners sit apart."""
        rounds = zip_longest(*(team.players for team in self.teams))
        return [player for one_of_each in rounds for player in one_of_each if player]

    def rematch(self, *, swap: bool) -> "Match":
        """The first deal passes to the left. With `swap`, four players try each pairing in turn."""
        teams = self.teams
        if swap:
            first, *others = [player for team in teams for player in team.players]
            players = iter([first, *others[1:], others[0]])
            teams = tuple(Team(tuple(next(players) for _ in team.players)) for team in teams)
        match = Match(teams, rules=self.rules, rules_name=self.rules_name)
        return replace(match, first_dealer=match.seating.index(self.dealer(2)))

    def dealer(self, deal: int) -> str:
        seating = self.seating
        return seating[(self.first_dealer + deal - 1) % len(seating)]

    def terms(self, deal: int, totals: Sequence[int]) -> tuple[Terms, ...]:
        """Each team's terms for a deal that starts from these totals."""
        players = sum(len(team.players) for team in self.teams)
        return tuple(
            Terms(self.rules, deal, total, len(team.players), players)
            for team, total in zip(self.teams, totals, strict=True)
        )


def tidy_text(text: str) -> str:
    """One line, without control characters or stray spaces."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Names with equal keys are one person."""
    return tidy_text(name).casefold()


def check_name(name: str) -> None:
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise ValueError("A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{quoted(name)} is too long. A name has at most {LONGEST_NAME} letters.")


def check_seats(teams: Sequence[Team], rules: Rules) -> None:
    """Raise ValueError unless these teams can sit down to these rules."""
    players = [player for team in teams for player in team.players]
    if len(teams) < 2 or not all(team.players for team in teams):
        raise ValueError("A match needs at least two teams, each with a player.")
    if len(players) > MOST_PLAYERS:
        raise ValueError(f"A match has at most {MOST_PLAYERS} players, not {len(players)}.")
    for name in (*players, *(team.name for team in teams if team.name)):
        check_name(name)
    for names in (players, [team.label for team in teams]):
        seen = Counter(map(name_key, names))
        if repeated := [name for name in names if seen[name_key(name)] > 1]:
            raise ValueError(f"{quoted(repeated[0])} is there twice. Add an initial to one.")
    terms = Terms(rules, players=len(players))
    dealt, in_pack = len(players) * sum(rules.pile_sizes), sum(terms.pack.values())
    if dealt >= in_pack:
        raise ValueError(
            f"{terms.decks} decks hold {in_pack} cards, too few to deal {dealt} to "
            f"{len(players)} players. Choose rules with more decks."
        )
