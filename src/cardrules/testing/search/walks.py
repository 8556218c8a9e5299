"""Playing a match by chance, in styles that between them reach the rare positions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from cardrules.core.cards import NO_CARDS, gather, like_cards
from cardrules.core.deck import DECK_52
from cardrules.core.errors._arguments import LARGEST, check_int
from cardrules.core.game import Game, M, S, V
from cardrules.frontend import Record
from cardrules.sim import bot
from cardrules.testing.search.position import Position

Chooser: TypeAlias = Callable[[Game, Any, Sequence[Any], Random], Any]

LONGEST_ROUND = 5000
_EASY = bot("easy")
_HOARDS = [
    like_cards(gather([card for card in DECK_52 if set(str(card)) & set(signs)]) | "JK1")
    for signs in ("C", "D", "H", "S", "A2", "3456", "789", "TJQK")
]


def _any_move(game: Game, state: Any, moves: Sequence[Any], rng: Random) -> Any:
    return rng.choice(moves)


def _any_kind(game: Game, state: Any, moves: Sequence[Any], rng: Random) -> Any:
    """Mostly choose the kind of move first, so that one meld isn't lost among ten discards."""
    if rng.random() < 0.75:
        kind = rng.choice(list(dict.fromkeys(map(type, moves))))
        moves = [move for move in moves if type(move) is kind]
    return rng.choice(moves)


def _good_move(game: Game, state: Any, moves: Sequence[Any], rng: Random) -> Any:
    with suppress(Exception):  # Play goes on even if a fault in the game stops the bot.
        return _EASY(game, game.view(state, state.to_move), moves, rng)
    return _any_kind(game, state, moves, rng)


def _largest_move(game: Game, state: Any, moves: Sequence[Any], rng: Random) -> Any:
    """Among equals, take one of the rarest kind, such as a lay-off rather than a discard."""
    kinds = Counter(map(type, moves))
    return max(moves, key=lambda move: (len(move.cards), -kinds[type(move)], rng.random()))


@frozen
class Style:
    """A way of playing."""

    choose: Chooser
    slips: float = 0
    """The share of the moves that are made at random instead."""
    patience: int = 1000
    """For so many moves, it seldom makes one like ``resign``, which would swamp the others."""
    effort: int = 1
    """How many times as long it takes as random play."""

    def step(
        self, game: Game, state: Any, moves: Sequence[Any], rng: Random, made: int
    ) -> tuple[Any, Any]:
        """One of the moves, and the state after it. So many have been `made` before it."""
        choose = _any_kind if self.slips and rng.random() < self.slips else self.choose
        move = choose(game, state, moves, rng)
        after = game.apply(state, move)
        is_wary = made < self.patience and len(moves) > 1
        if is_wary and _is_aside(state, move, after) and rng.random() < 0.99:
            return self.step(game, state, [m for m in moves if m is not move], rng, made)
        return move, after


UNIFORM = Style(_any_move)
HASTY = Style(_any_move, patience=0)
RANDOM = Style(_any_kind)
GREEDY = Style(_largest_move, slips=0.1, effort=2)
SKILFUL = Style(_good_move, slips=0.05, patience=0, effort=10)
"""It goes out, and finishes matches."""


def habitual(rng: Random) -> Style:
    """A style that loves some kinds of move, shuns others, and may hoard a suit or some ranks.

    Things then pile up that random play keeps in balance. Neighbours may have other habits.
    """
    groups, hoarded = rng.choice([1, 2]), rng.choice([NO_CARDS, rng.choice(_HOARDS)])
    likings = [defaultdict[type, float](lambda: rng.choice([0.03, 1, 30])) for _ in range(groups)]

    def choose(game: Game, state: Any, moves: Sequence[Any], rng: Random) -> Any:
        liking = likings[state.to_move % groups]
        for move in rng.choices(moves, [liking[type(move)] for move in moves], k=4):
            if not hoarded or move.cards.isdisjoint(hoarded):
                break
        return move

    return Style(choose)


def walk(at: Position, style: Style, rng: Random | None = None) -> Iterator[Position]:
    """This position, and that after each further move. By default, the state's seed decides."""
    rng, start = rng or own_chance(at.state), at.length
    yield at
    while at.listed:
        move, state = style.step(at.game, at.state, at.listed, rng, at.length - start)
        at = Position(at.game, state, at, move)
        yield at


def own_chance(state: Any) -> Random:
    return Random(f"walk:{state.seed}")


def _is_aside(before: Any, move: Any, after: Any) -> bool:
    """Whether a move plays no card, and ends the round, leaves it, or stays where it was."""
    if after.hands != before.hands:
        return False
    has_moved_on = (after.to_move, after.phase) != (before.to_move, before.phase)
    has_left = after.match.seats_out_of_round != before.match.seats_out_of_round
    return not (after.in_round and has_moved_on and not has_left) and not move.cards


def work_of(legal: Sequence[Any], listed: Sequence[Any]) -> int:
    """About how long it takes to list a position's moves and make one. No clock is involved."""
    return 2 + len(listed) if listed is legal else 1000


def random_record(game: Game[S, M, V, Any], state: S, moves: int) -> Record[S, M, V]:
    """Play at random from a state, and return the record. The state's seed decides the moves.

    :param game: Any game or variant.
    :param state: The state to start from.
    :param moves: How many moves to play, unless the match ends before that.
    """
    moves = check_int(moves, "moves", 0, LARGEST**2, "bad-option")
    record = Record(game, state)
    for at in islice(walk(Position(game, state), RANDOM), 1, 1 + moves):
        record = record.play(at.move)
    return record
