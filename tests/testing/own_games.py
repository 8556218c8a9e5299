"""Small games whose secrets aren't just the hands."""

from attrs import evolve, frozen

from cardrules import Card, Cards
from cardrules.core.builder import GameState, make_game
from cardrules.core.deck import DECK_52, shuffled
from cardrules.core.match import MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.views import MatchView
from cardrules.core.zones import face_down, face_up, hand_zones


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(2, 3)


@frozen
class Flip(BaseMove):
    form = "flip"


@frozen
class Golf(GameState[Rules]):
    """Nobody has a hand. The seats take turns to flip a card of the grid."""

    grid: tuple[Card, ...]
    flipped: tuple[Card, ...] = ()

    deck = DECK_52.of_suit("H")

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, (Cards(), Cards()), cards)

    def moves(self):
        return [Flip()]

    def play(self, move):
        flipped, left = (*self.flipped, self.grid[0]), self.left_of(self.to_move)
        state = evolve(self, grid=self.grid[1:], flipped=flipped, to_move=left)
        return state if len(flipped) < 6 else state.end_round([Item("last", left, 1)])

    def zones(self):
        flipped = face_up(self, "flipped", "pile", self.flipped, "Flipped")
        return [face_down("grid", self.grid, "Grid"), flipped]


@frozen
class GolfView(MatchView[Rules]):
    flipped: tuple[Card, ...]


def golf(seed_of):
    def sample(view, seed):
        grid = shuffled(Golf.deck - view.flipped, seed_of(seed))
        return view.to_state(Golf, seed, hands=(Cards(), Cards()), grid=grid)

    return make_game("golf", Golf, GolfView, Flip, presets(Rules()), sample=sample)


@frozen
class Offer(BaseMove):
    form = "offer {card}"
    card: Card


SUITS = (Cards("AC 2C 3C 4C"), Cards("AS 2S 3S 4S"))
PRIZES = Cards("AD 2D 3D 4D 5D 6D")


@frozen
class Goofspiel(GameState[Rules]):
    """Each seat starts with a suit of its own, and only the prizes are shuffled."""

    stock: tuple[Card, ...]
    offered: Cards = Cards()  # noqa: RUF009

    deck = PRIZES.union(*SUITS)

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, SUITS, tuple(c for c in cards if c in PRIZES))

    def moves(self):
        return [Offer(card) for card in self.hands[self.to_move]]

    def play(self, move):
        hands, left = self.hands_without(move.card), self.left_of(self.to_move)
        state = evolve(self, hands=hands, offered=self.offered | move.card, to_move=left)
        return state if any(hands) else state.end_round([Item("last", left, 1)])

    def zones(self):
        offered = face_up(self, "offered", "pile", self.offered, "Offered")
        return [*hand_zones(self), face_down("stock", self.stock, "Prizes"), offered]


@frozen
class GoofspielView(MatchView[Rules]):
    offered: Cards


def _sample_goofspiel(view, seed):
    hands = tuple(suit - view.offered for suit in SUITS)
    return view.to_state(Goofspiel, seed, hands=hands, stock=shuffled(PRIZES, seed))


goofspiel = make_game(
    "goofspiel", Goofspiel, GoofspielView, Offer, presets(Rules()), sample=_sample_goofspiel
)


@frozen
class Bid(BaseMove):
    form = "bid {amount}"
    amount: int


def sealed_bids(*, secret, shows=False):
    """Both seats bid at once. With `shows`, a view has the other seat's bid too."""

    @frozen
    class State(GameState[Rules]):
        stock: tuple[Card, ...]
        bids: tuple[int, ...] = (0, 0)

        @classmethod
        def dealt(cls, match, cards):
            return cls(match, "play", match.first, *match.deal(cards, 3))

        def moves(self):
            return [Bid(1), Bid(2), Bid(3)]

        def is_secret(self, move):
            return secret and not any(self.bids)

        def play(self, move):
            bids = with_seat(self.bids, self.to_move, move.amount)
            state = evolve(self, bids=bids, to_move=self.left_of(self.to_move))
            return state.end_round([Item("bids", 0, sum(bids))]) if all(bids) else state

        def zones(self):
            return [*hand_zones(self), face_down("stock", self.stock, "Stock")]

    @frozen
    class View(MatchView[Rules]):
        bids: tuple[int, ...]

        @classmethod
        def of(cls, state, seat):
            is_open = shows or not state.in_round
            bids = [
                bid if is_open or n == seat else min(bid, 1) for n, bid in enumerate(state.bids)
            ]
            return super().of(state, seat, bids=tuple(bids))

    return make_game("sealed", State, View, Bid, presets(Rules()))
