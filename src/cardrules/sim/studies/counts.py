"""What is counted in a match, and the report that the counts of many become."""

from collections import Counter
from collections.abc import Hashable
from math import lcm
from typing import Any

from cardrules.core.game import Game
from cardrules.sim.studies.estimates import Estimate, Tally
from cardrules.sim.studies.reports import Report
from cardrules.sim.studies.seating import Seating, Sides


def count_move(counts: Counter[Hashable], game: Game, before: Any, move: Any, after: Any) -> None:
    counts["moves"] += 1
    if not after.in_round:
        counts["blocked"] += any(
            announcement.code == "blocked"
            for announcement in game.announcements(before, move, after)
        )


def count_ending(counts: Counter[Hashable], end: Any, seating: Seating) -> None:
    winning_sides = sum(side[0] in end.winners for side in end.rules.sides_of(end.players))
    counts["rounds"] += len(end.results)
    counts["ties"] += winning_sides > 1
    for seat, bot in enumerate(seating):
        win = _whole_win(end.players) // winning_sides if seat in end.winners else 0
        counts["seat wins", seat] += win
        counts["bot wins", bot] += win
        counts["seat score", seat] += end.scores[seat]
        counts["bot score", bot] += end.scores[seat]
    for result in end.results:
        for item in result.items:
            counts["points", item.code] += item.points


def make_report(
    tally: Tally,
    game: str,
    bots: tuple[str, ...],
    *,
    sides: Sides,
    rounds_are_fixed: bool,
    notes: tuple[str, ...],
) -> Report:
    seats, whole = range(len(bots)), _whole_win(len(bots))
    codes = sorted(key[1] for key in tally.keys if isinstance(key, tuple) and key[0] == "points")
    rounds = tally.mean("rounds", least=1)
    return Report(
        game,
        bots,
        tally.matches,
        wins_by_seat=tuple(tally.share(("seat wins", n), whole) for n in seats),
        wins_by_bot=tuple(tally.share(("bot wins", n), whole) for n in seats),
        ties=tally.share("ties"),
        scores_by_seat=tuple(tally.mean(("seat score", n)) for n in seats),
        scores_by_bot=tuple(tally.mean(("bot score", n)) for n in seats),
        points=tuple((code, tally.mean(("points", code))) for code in codes),
        rounds=Estimate(rounds.mean, rounds.mean, rounds.mean) if rounds_are_fixed else rounds,
        moves=tally.mean("moves", least=1),
        blocked=tally.mean("blocked"),
        sides=sides,
        notes=notes,
    )


def _whole_win(players: int) -> int:
    """What a win counts as: a number that any count of winning sides divides."""
    return lcm(*range(1, players + 1))
