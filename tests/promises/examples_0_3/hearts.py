"""Hearts for four, to 100: cardrules play examples/hearts.py

Three cards are passed left, right, across and not at all, in turn. The two of clubs leads, no
points may fall on the first trick, and hearts may not be led until points have been played.
"""

from collections.abc import Iterable
from itertools import combinations
from random import Random
from typing import Any

from attrs import evolve, frozen

from cardrules import Card, Cards, IllegalMove
from cardrules.core.builder import make_game
from cardrules.core.cards import gather
from cardrules.core.deck import DECK_52
from cardrules.core.match import Match, MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.trick_games import Play, TrickState, TrickView
from cardrules.core.tricks import Ranking

RANKING = Ranking()
FIRST_LEAD, QUEEN, HEARTS = Card("2C"), Card("QS"), DECK_52.of_suit("H")
POINTS = HEARTS | QUEEN
PASSES = (1, 3, 2, 0)  # How many seats to the left the cards go, by round.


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
class State(TrickState[Rules]):
    phases = ("pass", "play")
    honours_sit_out = True
    ranking = RANKING
    chosen: tuple[Cards, ...] = (Cards(),) * 4  # By seat, the cards that it passes.

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        return cls(match, "pass", match.first, match.deal(cards, len(cards) // 4)[0]).settled()

    def moves(self) -> Iterable[Pass | Play]:
        if self.phase == "pass":
            return (Pass(gather(three)) for three in combinations(self.hands[self.to_move], 3))
        return super().moves()

    def play(self, move: Pass | Play) -> "State":
        return self.choose(move.cards) if isinstance(move, Pass) else super().play(move)

    def choose(self, cards: Cards) -> "State":
        chosen = with_seat(self.chosen, self.to_move, cards)
        return evolve(self, chosen=chosen, to_move=self.left_of(self.to_move)).settled()

    def settled(self) -> "State":
        """The cards stay in the hands until the last seat has chosen. Then all move at once."""
        steps, chosen = PASSES[self.round % 4], self.chosen
        if not steps or self.match.seats_sitting_out:
            chosen = (Cards(),) * 4
        elif not all(chosen):
            return self
        hands = tuple(self.hands[seat] - chosen[seat] | chosen[seat - steps] for seat in range(4))
        holders = [seat for seat, *_ in self.match.sides_playing if FIRST_LEAD in hands[seat]]
        leader = holders[0] if holders else self.to_move
        return evolve(self, phase="play", hands=hands, chosen=chosen, to_move=leader)

    def is_secret(self, move: Pass | Play) -> bool:
        return self.phase == "pass" and self.chosen.count(Cards()) > 1

    def playable(self, hand: Cards) -> Cards:
        cards = super().playable(hand)
        if not self.tricks:
            return (cards - POINTS if self.trick else cards & FIRST_LEAD) or cards
        if self.trick or any(card in POINTS for trick in self.tricks for card in trick.cards):
            return cards
        return cards - HEARTS or cards

    def refusal(self, move: Pass | Play) -> IllegalMove:
        if isinstance(move, Pass):
            return IllegalMove("not-allowed", "You must pass three cards.")
        if move.card not in super().playable(self.hands[self.to_move]):
            return super().refusal(move)
        if self.tricks:
            return IllegalMove("not-broken", "You can't lead hearts until points have been played.")
        return IllegalMove("first-trick", "The two of clubs leads, and no points may fall on it.")

    def score(self) -> list[Item]:
        """A seat that takes all the points shoots the moon, and the others get them."""
        won = {seat: self.cards_of(seat) for seat, *_ in self.match.sides_playing}
        if any(cards >= POINTS for cards in won.values()):
            return [Item("moon", seat, 26) for seat in won if QUEEN not in won[seat]]
        hearts = [Item("hearts", seat, len(cards & HEARTS)) for seat, cards in won.items()]
        queen = [Item("queen", seat, 13) for seat in won if QUEEN in won[seat]]
        return [item for item in hearts + queen if item.points]


@frozen
class View(TrickView[Rules]):
    own_choice: Cards
    have_chosen: tuple[bool, ...]

    @classmethod
    def of(cls, state: Any, seat: int | None, **fields: Any) -> "View":
        own = Cards() if seat is None else state.chosen[seat]
        done = tuple(state.phase != "pass" or bool(cards) for cards in state.chosen)
        return super().of(state, seat, own_choice=own, have_chosen=done)


def sample(view: View, seed: int | str) -> State:
    """A seat knows where its own three cards went. Until then, it guesses the others' choices."""
    chosen, known, deck = [Cards()] * 4, {}, view.rules.deck_of(4)
    if view.seat is not None and view.phase != "pass":
        played = [*view.trick, *[card for trick in view.tricks for card in trick.cards]]
        known[(view.seat + PASSES[view.round % 4]) % 4] = view.own_choice - filter(None, played)
    state, rng = view.guess_state(State, deck, seed, known=known, chosen=()), Random(seed)
    for seat, hand in enumerate(state.hands):
        if seat == view.seat:
            chosen[seat] = view.own_choice
        elif view.phase == "pass" and view.have_chosen[seat]:
            chosen[seat] = Cards(rng.sample(list(hand), 3))
    return evolve(state, chosen=tuple(chosen))


game = make_game("hearts", State, View, Pass | Play, presets(Rules(target=100)), sample=sample)
__getattr__ = game.__getattribute__  # So that the module itself is the game.
