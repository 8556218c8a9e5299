"""Partnership Whist to 5, with a turned card for trumps: cardrules play examples/whist.py"""

from attrs import evolve, frozen

from cardrules import Card, Cards, IllegalMove
from cardrules.core.builder import GameState, make_game
from cardrules.core.deck import deal
from cardrules.core.match import Match, MatchRules
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.tricks import Ranking, Trick
from cardrules.core.views import MatchView
from cardrules.core.zones import Zone, face_up, hand_zones, trick_zones


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        return (0, 2), (1, 3)


@frozen
class Play(BaseMove):
    form = "play {card}"
    card: Card


@frozen
class State(GameState[Rules]):
    turned: Card
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        return cls(match, "play", match.first, deal(cards, 4, 13, first=match.first)[0], cards[-1])

    def moves(self) -> list[Play]:
        hand = self.hands[self.to_move]
        return [Play(card) for card in (self.trick and hand.of_suit(self.trick[0].suit)) or hand]

    def refusal(self, move: Play) -> IllegalMove:
        return IllegalMove(
            "must-follow", "You must play from your hand, and follow suit if you can."
        )

    def play(self, move: Play) -> "State":
        hands, trick = self.hands_without(move.card), (*self.trick, move.card)
        state = evolve(self, hands=hands, trick=trick, to_move=self.left_of(self.to_move))
        if len(trick) < 4:
            return state
        won = Ranking(trumps=self.deck.of_suit(self.turned.suit)).finish(trick, state.to_move)
        state = evolve(state, trick=(), tricks=(*self.tricks, won), to_move=won.winner)
        if any(hands):
            return state
        taken = [sum(trick.winner % 2 == side for trick in state.tricks) for side in (0, 1)]
        return state.end_round([Item("odd_tricks", taken.index(max(taken)), max(taken) - 6)])

    def zones(self) -> list[Zone]:
        on_show, label = self.hands[self.dealer] & self.turned, f"Trumps: {self.turned.suit.symbol}"
        hidden = evolve(self, hands=tuple(hand - on_show for hand in self.hands))
        trumps = face_up(self, "trumps", "table", on_show, label, self.dealer)
        return [*hand_zones(hidden), trumps, *trick_zones(self, self.trick, self.tricks)]


@frozen
class View(MatchView[Rules]):
    turned: Card
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]


def sample(view: View, seed: int | str) -> State:
    played = [*view.trick, *[card for trick in view.tricks for card in trick.cards if card]]
    return view.guess_state(
        State, State.deck, seed, known={view.dealer: Cards(view.turned) - played}
    )


game = make_game("whist", State, View, Play, presets(Rules(target=5)), sample=sample)
__getattr__ = game.__getattribute__  # So that the module itself is the game.
