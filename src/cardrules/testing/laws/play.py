"""The laws of play: no card is lost, nobody is stuck, and rounds and matches end."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any

from attrs import evolve

from cardrules.core.cards import gather
from cardrules.core.moves import Deal
from cardrules.frontend import Record
from cardrules.testing.position import Broken, Position, ensure
from cardrules.testing.walks import GREEDY, RANDOM, SKILFUL, Walk

LONGEST_ROUND = 5000
_MOST_LAST_ROUNDS = 50
"""So many rounds that each could have been the last are taken to mean that none will be."""


def cards_are_conserved(at: Position) -> None:
    """Each card of the round is in exactly one zone, and none comes or goes."""
    cards = [card for zone in at.zones for card in zone.cards]
    if len(cards) != len(at.cards):
        raise Broken(f"{Counter(cards).most_common(1)[0][0]} is in two places.")
    ensure(len({zone.id for zone in at.zones}) == len(at.zones), "Two zones have the same id.")
    if missing := gather(at.state.hands) - at.cards:
        raise Broken(f"No zone has {missing}, which is in a hand.")
    if at.before and (lost := at.before.cards - at.cards):
        raise Broken(f"The last move lost {lost}.")
    if at.before and (gained := at.cards - at.before.cards):
        raise Broken(f"The last move brought {gained} from nowhere.")


def never_stuck(at: Position) -> None:
    """A match that isn't over has a legal move, and no winners."""
    ensure(at.state.is_over or at.legal, "The match isn't over, but there is no legal move.")
    ensure(at.state.is_over or not at.state.winners, "The match isn't over, but has winners.")


def over_means_over(at: Position) -> None:
    """A match that is over has winners, and no legal move."""
    ensure(not at.state.is_over or at.state.winners, "The match is over, but has no winners.")
    ensure(not at.state.is_over or not at.legal, "The match is over, but has a legal move.")


def rounds_end(at: Position) -> None:
    """In random play, a round ends within 5,000 moves."""
    ensure(at.in_round < LONGEST_ROUND, f"The round has lasted {LONGEST_ROUND} moves.")


def partners_score_together(at: Position) -> None:
    """The seats of a side gain the same points, and win or lose together."""
    state, before = at.state, at.step[0] if at.step else at.state
    gains = [now - then for now, then in zip(state.scores, before.scores, strict=True)]
    for side in [side for side in state.rules.sides_of(state.players) if len(side) > 1]:
        for points in (gains, *[result.points for result in state.results[-1:]]):
            if len(own := {points[seat] for seat in side}) > 1:
                raise Broken(f"The partners {list(side)} got different points: {sorted(own)}.")
        if len({seat in state.winners for seat in side}) > 1:
            raise Broken(f"The winners {list(state.winners)} split the side {list(side)}.")


def matches_end(at: Position) -> None:
    """Under the default rules, a match with a target ends once the totals are close to it."""
    rules = at.state.rules
    if rules != at.game.PRESETS["default"] or rules.target is None or rules.rounds is not None:
        return
    totals = None
    with suppress(Exception):  # The other laws report a crash, in positions that play has reached.
        totals = _totals_if_endless(at.game, at.state)
    if totals is not None:
        raise Broken(
            f"Each of {_MOST_LAST_ROUNDS} rounds began with the totals close to the target of "
            f"{rules.target} or past it, and none ended the match. The last left {list(totals)}."
        )


def _totals_if_endless(game: Any, state: Any) -> tuple[int, ...] | None:
    """Play on, lending points before each round, so that poor play can't be the cause."""
    for number in range(_MOST_LAST_ROUNDS):
        if state.is_over:
            return None
        state = state if state.in_round else game.apply(state, Deal())
        close = state.rules.target - 1 - number % 8
        totals = tuple([max(total, close) for total in state.scores])
        start = Record(game, evolve(state, match=evolve(state.match, scores=totals)))
        walk = Walk([SKILFUL, GREEDY, RANDOM, GREEDY, GREEDY][number % 5], start)
        played = (record.state for record in islice(walk, LONGEST_ROUND))
        if (state := next((state for state in played if not state.in_round), None)) is None:
            return None  # The round is stuck or endless, which other laws report.
    return None if state.is_over else tuple(state.scores)
