"""Hearts, in which all pass three cards to the left at once: cardrules play examples/hearts.py"""

from itertools import combinations
from random import Random
from typing import Any

from attrs import evolve, frozen

from cardrules import Card, Cards
from cardrules.core.builder import GameState, make_game
from cardrules.core.deck import deal
from cardrules.core.match import Match, MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.tricks import Ranking, Trick
from cardrules.core.views import MatchView
from cardrules.core.zones import Zone, hand_zones, trick_zones

RANKING = Ranking()


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)
    low_wins = True


@frozen
class Pass(BaseMove):
    form = "pass {cards}"
    phase = "pass"
    cards: Cards


@frozen
class Play(BaseMove):
    form = "play {card}"
    card: Card


@frozen
class State(GameState[Rules]):
    phases = ("pass", "play")
    chosen: tuple[Cards, ...] = (Cards(),) * 4  # By seat, the cards that it is going to pass.
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        return cls(match, "pass", match.first, deal(cards, 4, 13, first=match.first)[0])

    def moves(self) -> list[Pass] | list[Play]:
        hand = self.hands[self.to_move]
        if self.phase == "pass":
            return [Pass(Cards(three)) for three in combinations(hand, 3)]
        return [Play(card) for card in (self.trick and hand.of_suit(self.trick[0].suit)) or hand]

    def play(self, move: Pass | Play) -> "State":
        return self.choose(move.cards) if isinstance(move, Pass) else self.follow(move.card)

    def choose(self, cards: Cards) -> "State":
        """The cards stay in the hands until the last seat has chosen. Then all move at once."""
        chosen, left = with_seat(self.chosen, self.to_move, cards), self.left_of(self.to_move)
        if not all(chosen):
            return evolve(self, chosen=chosen, to_move=left)
        hands = tuple(self.hands[seat] - chosen[seat] | chosen[seat - 1] for seat in range(4))
        return State(self.match, "play", left, hands)

    def follow(self, card: Card) -> "State":
        hands, trick = self.hands_without(card), (*self.trick, card)
        state = evolve(self, hands=hands, trick=trick, to_move=self.left_of(self.to_move))
        if len(trick) < 4:
            return state
        won = RANKING.finish(trick, state.to_move)
        state = evolve(state, trick=(), tricks=(*self.tricks, won), to_move=won.winner)
        return state if any(hands) else state.end_round(score(state))

    def zones(self) -> list[Zone]:
        return [*hand_zones(self), *trick_zones(self, self.trick, self.tricks)]


def score(state: State) -> list[Item]:
    items = []
    for seat in range(4):
        won = Cards(card for t in state.tricks if t.winner == seat for card in t.cards if card)
        items += [
            Item("hearts", seat, len(won.of_suit("H"))),
            Item("queen", seat, 13 * ("QS" in won)),
        ]
    return [item for item in items if item.points]


@frozen
class View(MatchView[Rules]):
    own_choice: Cards
    have_chosen: tuple[bool, ...]
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]

    @classmethod
    def of(cls, state: Any, seat: int | None, **fields: Any) -> "View":
        own = Cards() if seat is None else state.chosen[seat]
        return super().of(state, seat, own_choice=own, have_chosen=tuple(map(bool, state.chosen)))


def sample(view: View, seed: int | str) -> State:
    """Guess the hands, and then which three cards each of the others has chosen."""
    state, rng = view.guess_state(State, State.deck, seed, chosen=()), Random(seed)
    chosen = [
        Cards(rng.sample(list(hand), 3 * view.have_chosen[seat]))
        for seat, hand in enumerate(state.hands)
    ]
    if view.seat is not None:
        chosen[view.seat] = view.own_choice
    return evolve(state, chosen=tuple(chosen))


game = make_game("hearts", State, View, Pass | Play, presets(Rules(target=100)), sample=sample)
__getattr__ = game.__getattribute__  # So that the module itself is the game.
