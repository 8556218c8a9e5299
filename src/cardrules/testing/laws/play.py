"""The laws of play: no card is lost, nobody is stuck, deals differ, and matches end."""

from collections import Counter
from contextlib import suppress
from itertools import islice, product
from typing import Any

from attrs import evolve

from cardrules.core.cards import Card, gather
from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.match._rules import leading_sides, sides_without
from cardrules.core.moves import Deal
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Leaving, Position
from cardrules.testing.search.walks import GREEDY, LONGEST_ROUND, RANDOM, SKILFUL, Style, walk

_MOST_LAST_ROUNDS = 50
"""So many rounds that each could have been the last are taken to mean that none will be."""
_SEEDS = range(6)


def cards_are_conserved(at: Position) -> None:
    """Each card of the round is in exactly one zone, and none comes or goes."""
    if sum([len(zone.cards) for zone in at.zones]) != len(at.cards):
        places = Counter(card for zone in at.zones for card in zone.cards)
        raise Broken(f"{places.most_common(1)[0][0]} is in two places.")
    ensure(len({zone.id for zone in at.zones}) == len(at.zones), "Two zones have the same id.")
    if missing := gather(at.state.hands) - at.cards:
        raise Broken(f"No zone has {missing}, which is in a hand.")
    if at.before and at.cards != at.state.match.deck and at.cards != at.first.cards:
        culprit = "The last move" if at.before.cards == at.first.cards else "An earlier move"
        if lost := at.first.cards - at.cards:
            raise Broken(f"{culprit} lost {lost}.")
        raise Broken(f"{culprit} brought {at.cards - at.first.cards} from nowhere.")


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
    ensure(
        at.length - at.first.length < LONGEST_ROUND, f"The round has lasted {LONGEST_ROUND} moves."
    )


def partners_score_together(at: Position) -> None:
    """The seats of a side gain the same points, and win or lose together."""
    state, before = at.state, (at.parent or at).state
    gains = [now - then for now, then in zip(state.scores, before.scores, strict=True)]
    for side in [side for side in state.rules.sides_of(state.players) if len(side) > 1]:
        for points in (gains, *[result.points for result in state.results[-1:]]):
            if len(own := {points[seat] for seat in side}) > 1:
                raise Broken(f"The partners {list(side)} got different points: {sorted(own)}.")
        if len({seat in state.winners for seat in side}) > 1:
            raise Broken(f"The winners {list(state.winners)} split the side {list(side)}.")


def seats_can_leave(at: Position) -> None:
    """In a game that honours ``sit_out``, a seat can leave at any point, and play goes on."""
    for leaving in [leaving for leaving in leavings(at) if leaving.seat in at.seats]:
        try:
            after = at.play(leaving)
            after.state.check()
            never_stuck(after)
        except Exception as error:
            raise Broken(f"Play can't go on after {leaving}: {error!r}.") from error


def leavings(at: Position) -> list[Leaving]:
    """The ways in which the host may let a seat sit out. The last side has to stay."""
    match = at.state.match
    sides = sides_without(match, match.seats_sitting_out)
    if at.state.is_over or len(sides) < 2 or not describe(at.game).honours_sit_out:
        return []
    seats = [seat for seat in range(match.players) if seat not in match.seats_sitting_out]
    return [Leaving(seat, for_good) for seat, for_good in product(seats, [False, True])]


def deals_differ(at: Position) -> None:
    """Each seed gives other deals, and each round another deal."""
    try:
        rules = evolve(at.state.rules, rounds=2)
        firsts = [at.game.new_game(at.state.players, seed=seed, rules=rules) for seed in _SEEDS]
        seconds = [at.game.apply(_undecided(first), Deal()) for first in firsts]
    except Exception:  # The game has no second round, or none without playing the first.
        return
    first_piles = [_hidden_piles(at.game, state) for state in firsts]
    second_piles = [_hidden_piles(at.game, state) for state in seconds]
    fixed, fixed_later = set.intersection(*first_piles), set.intersection(*second_piles)
    if fixed == first_piles[0] and fixed_later == second_piles[0] and fixed != fixed_later:
        raise Broken("Every seed gives the same deals. Shuffle with state.seed, and a label.")
    if fixed and any("deal" in layer.changes for layer in describe(at.game).variants):
        raise Doubt(f"Every seed deals {gather(min(fixed))} to one place.")
    if all(
        (first & second) - fixed for first, second in zip(first_piles, second_piles, strict=True)
    ):
        raise Doubt("Every round deals the same cards. Shuffle with the round in the label.")


def _undecided(state: Any) -> Any:
    """The state as if its round had ended at once, and the match had not."""
    closing = state.end_round([])
    return evolve(closing, phase="deal", match=evolve(closing.match, winners=()))


def _hidden_piles(game: Game, state: Any) -> set[tuple[Card, ...]]:
    hidden = [zone for zone in game.zones(state) if len(zone.open_to) < state.players]
    return {zone.cards for zone in hidden if len(zone.cards) > len(zone.shown) + 1}


def rounds_are_counted(at: Position) -> None:
    """A match ends after as many rounds as the option ``rounds`` says, unless it is tied."""
    if not _has_overrun(at.state):
        return
    rules = at.state.rules
    message = f"With rounds={rules.rounds}, the match goes on after {len(at.state.results)}."
    for seed in _SEEDS:
        state = at.game.new_game(at.state.players, seed=seed, rules=rules)
        while state and not state.is_over and len(state.results) < rules.rounds:
            state = _closing(at.game, state, RANDOM)
        if not state or state.is_over:
            raise Doubt(message)
    raise Broken(f"{message} Where winners_of has no winner of its own, it should ask super().")


def _has_overrun(state: Any) -> bool:
    rules = state.rules
    if state.phase != "deal" or rules.rounds is None or len(state.results) < rules.rounds:
        return False
    return len(leading_sides(state.match)) == 1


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
        lent = evolve(state, match=evolve(state.match, scores=totals))
        style = [SKILFUL, GREEDY, RANDOM, GREEDY, GREEDY][number % 5]
        if (state := _closing(game, lent, style)) is None:
            return None
    return None if state.is_over else tuple(state.scores)


def _closing(game: Game, state: Any, style: Style) -> Any:
    """The end of this round or the next, or ``None`` if it is stuck or endless."""
    played = islice(walk(Position(game, state), style), 1, LONGEST_ROUND)
    return next((at.state for at in played if not at.state.in_round), None)
