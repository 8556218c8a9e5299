"""The laws of play: no card is lost, nobody is stuck, deals differ, and matches end."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

from attrs import evolve

from cardrules.core.cards import Card, gather
from cardrules.core.description import describe
from cardrules.core.description._sealing import check_state
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game
from cardrules.core.match._rules import leading_sides, sides_without
from cardrules.core.move_lists import shortlist
from cardrules.core.moves import Deal
from cardrules.frontend import Record, SitOut
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Position, as_call
from cardrules.testing.search.walks import GREEDY, LONGEST_ROUND, RANDOM, SKILFUL, Style, walk

_MOST_LAST_ROUNDS = 50
"""So many rounds that each could have been the last are taken to mean that none will be."""
_MOST_REFUSALS_SHOWN = 8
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
    if at.state.is_over:
        return
    if not at.legal:
        raise Broken(
            "\n".join(["The match isn't over, but there is no legal move.", *_forbidden(at)])
        )
    ensure(not at.state.winners, "The match isn't over, but has winners.")


def _forbidden(at: Position) -> Iterator[str]:
    """A line for each reason that a house rule gives, with the moves that it refuses for it."""
    offered: list[Any] = []
    for layer in describe(at.game).variants:
        with suppress(Exception):  # The dead end is the news, whatever else is wrong.
            offered += shortlist(layer.base.legal_moves(at.state))
    refused: dict[tuple[object, str], list[str]] = {}
    for move in dict.fromkeys(offered):
        try:
            at.game.apply(at.state, move)
        except IllegalMove as refusal:
            if name := refusal.details.get("variant"):
                refused.setdefault((name, str(refusal)), []).append(f"'{move}'")
    for (name, reason), moves in islice(refused.items(), _MOST_REFUSALS_SHOWN):
        listing = ", ".join(moves[:_MOST_REFUSALS_SHOWN])
        if len(moves) > _MOST_REFUSALS_SHOWN:
            listing += f" and {len(moves) - _MOST_REFUSALS_SHOWN} more"
        yield f"  {name} forbids {listing}: {reason}"


def over_means_over(at: Position) -> None:
    """A match that is over has no legal move. It has winners, unless only one side plays."""
    if at.state.is_over:
        is_for_one = len(at.state.rules.sides_of(at.state.players)) == 1
        ensure(at.state.winners or is_for_one, "The match is over, but has no winners.")
        ensure(not at.legal, "The match is over, but has a legal move.")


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
    """In a game that honours ``sit_out``, a seat can leave at any point, and play goes on.

    That holds under a variant too, and leaving between rounds changes no score.
    """
    for leaving in [leaving for leaving in leavings(at) if leaving.seat in at.seats]:
        try:
            record = Record(at.game, at.state).sit_out(leaving.seat, for_good=leaving.for_good)
            check_state(at.game, record.state)
            never_stuck(Position(at.game, record.state))
        except Exception as error:
            problem = str(error) if isinstance(error, Broken) else f"It raises {error!r}."
            raise Broken(f"Play can't go on after {as_call(leaving)}. {problem}") from error
        scores, new_scores = list(at.state.scores), list(record.state.scores)
        if not at.state.in_round and new_scores != scores:
            raise Broken(
                f"The round has been scored, but {as_call(leaving)} changes the totals from "
                f"{scores} to {new_scores}."
            )


def leavings(at: Position) -> list[SitOut]:
    """The ways in which the host may let a seat sit out. The last side has to stay."""
    match = at.state.match
    sides = sides_without(match, match.seats_sitting_out)
    if at.state.is_over or len(sides) < 2 or not describe(at.game).honours_sit_out:
        return []
    seats = [seat for seat in range(match.players) if seat not in match.seats_sitting_out]
    return [SitOut(seat, for_good=for_good) for seat, for_good in product(seats, [False, True])]


def deals_differ(at: Position) -> Iterator[Broken]:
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
        yield Doubt(f"Every seed deals {gather(min(fixed))} to one place.", name="fixed-deal")
    both_rounds = zip(first_piles, second_piles, strict=True)
    if all((first & second) - fixed for first, second in both_rounds):
        yield Doubt(
            "Every round deals the same cards. Shuffle with the round in the label.",
            name="same-deal-each-round",
        )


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
            raise Doubt(message, name="more-rounds")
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
        style = [GREEDY, RANDOM, GREEDY, GREEDY, SKILFUL][number % 5]
        if (state := _closing(game, lent, style)) is None:
            return None
    return None if state.is_over else tuple(state.scores)


def _closing(game: Game, state: Any, style: Style) -> Any:
    """The end of this round or the next, or ``None`` if it is stuck or endless."""
    played = islice(walk(Position(game, state), style), 1, LONGEST_ROUND)
    return next((at.state for at in played if not at.state.in_round), None)
