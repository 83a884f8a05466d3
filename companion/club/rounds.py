"""The next round of a night, by the club's way of choosing partners."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from companion.club.draw import Circumstances, draw_partners, draw_rounds, fill_tables, mates_of
from companion.club.night import (
    NightPlan,
    OddNumber,
    Partners,
    Seating,
    TeamScore,
    Wish,
    WishKind,
)
from companion.club.tables import Turns, count_byes, table_sizes


def next_round(
    players: Sequence[str],
    plan: NightPlan,
    seed: int | str,
    given: Circumstances,
    last_scores: Sequence[TeamScore] = (),
) -> Seating:
    """`last_scores` are those of the round before, and matter only where winners move."""
    given = replace(given, odd_number=plan.odd_number)
    if plan.partners == Partners.WINNERS_MOVE and given.tonight:
        return _move_winners(players, seed, given, last_scores)
    if plan.partners == Partners.COUPLES:
        given = replace(given, wishes=[*given.wishes, *_couples_so_far(players, given)])
        if len(players) % 2 == 0 and plan.odd_number != OddNumber.BYE:
            given = replace(given, odd_number=OddNumber.SIX)  # which parts no couple
    rounds = plan.rounds - len(given.tonight)
    if plan.partners != Partners.DRAWN and not given.tonight:
        rounds = 1  # the later ones follow from this one
    return draw_rounds(players, max(rounds, 1), seed, given)[0]


def _couples_so_far(players: Sequence[str], given: Circumstances) -> list[Wish]:
    """Whoever came without a fixed partner keeps the one that they had last."""
    taken = set(mates_of(given.wishes, players))
    couples = []
    for seating in reversed(given.tonight):
        for team in chain(*seating.tables):
            if len(team) == 2 and taken.isdisjoint(team) and set(team) <= set(players):
                couples.append(Wish(WishKind.TOGETHER, team[0], team[1]))
                taken.update(team)
    return couples


def _move_winners(
    players: Sequence[str], seed: int | str, given: Circumstances, scores: Sequence[TeamScore]
) -> Seating:
    """Winners go up a table, towards table 1, and the others go down one."""
    last = given.tonight[-1]
    sizes = table_sizes(len(players), given.odd_number)
    turns = Turns(count_byes(given.tonight), count_byes(given.earlier))
    mates = mates_of(given.wishes, players)
    byes = turns.take(len(players) - sum(sizes), sorted(players), mates, random.Random(seed))
    results = {player: score for score in scores for player in score.players}

    def place(seated: tuple[int, str]) -> tuple[int, int, int]:
        table, player = seated
        score = results.get(player)
        step = 0 if score is None else -1 if score.won else 1
        return table + step, -step, -score.points if score else 0

    seated = [(n, player) for n, table in enumerate(last.tables) for player in chain(*table)]
    moved = [player for _, player in sorted(seated, key=place)]
    # Those who come in take the places of those who drop out, so that nobody else is shifted.
    playing = set(players) - set(byes)
    coming = iter(sorted(playing - set(moved)))
    order = [player if player in playing else next(coming, "") for player in moved]
    placed = fill_tables([*filter(None, order), *coming], sizes, sorted(byes))
    # Counted many times over, the last round's partners are the last to be repeated.
    tonight = [*given.tonight, *[last] * len(given.tonight)]
    return draw_partners(placed, seed, replace(given, tonight=tonight))
