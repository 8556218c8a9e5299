"""Small games whose secrets aren't just the hands."""

from attrs import evolve, frozen

from cardrules import Card, Cards, IllegalMove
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


@frozen
class Claim(BaseMove):
    form = "claim {prize}"
    prize: int


def auction(*, exclusive=False, out_of_turn=False):
    """Three seats claim prizes in a sealed phase. Either keyword plants a fault."""

    @frozen(kw_only=True)
    class ThreeRules(MatchRules):
        player_counts = range(3, 4)

    @frozen
    class State(GameState[ThreeRules]):
        sealed_phases = ("play",)

        stock: tuple[Card, ...]
        claimed: tuple[int, ...] = ()

        @classmethod
        def dealt(cls, match, cards):
            return cls(match, "play", match.first, *match.deal(cards, 3))

        def moves(self):
            return [Claim(n) for n in range(40) if not (exclusive and n in self.claimed)]

        def play(self, move):
            seat = self.to_move if out_of_turn and move.prize == 39 else self.left_of(self.to_move)
            state = evolve(self, claimed=(*self.claimed, move.prize), to_move=seat)
            return state.end_round([Item("last", 0, 1)]) if len(state.claimed) == 3 else state

        def zones(self):
            return [*hand_zones(self), face_down("stock", self.stock, "Stock")]

    @frozen
    class View(MatchView[ThreeRules]):
        claimed: tuple[int, ...]

    return make_game("auction", State, View, Claim, presets(ThreeRules()))


@frozen
class Show(BaseMove):
    form = "show"


@frozen
class Lay(BaseMove):
    form = "lay {card}"
    card: Card


@frozen
class Showing(GameState[Rules]):
    """A seat may show its lowest card once. It lies on the table in a stage, and is remembered."""

    stock: tuple[Card, ...]
    laid: Cards = Cards()  # noqa: RUF009
    shown: Cards = Cards()  # noqa: RUF009

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, *match.deal(cards, 3))

    def moves(self):
        hand = self.hands[self.to_move]
        return [*map(Lay, hand), *[Show()] * hand.isdisjoint(self.shown)]

    def stages(self, move):
        lowest = min(self.hands[self.to_move])
        on_the_table = evolve(self, hands=self.hands_without(lowest), laid=self.laid | lowest)
        return [on_the_table] if move == Show() else []

    def play(self, move):
        if move == Show():
            return evolve(self, shown=self.shown | min(self.hands[self.to_move]))
        hands, left = self.hands_without(move.card), self.left_of(self.to_move)
        state = evolve(
            self,
            hands=hands,
            laid=self.laid | move.card,
            shown=self.shown - move.card,
            to_move=left,
        )
        return state if any(hands) else state.end_round([Item("last", left, 1)])

    def zones(self):
        laid = face_up(self, "laid", "table", self.laid, "Laid")
        return [*hand_zones(self, known=self.shown), face_down("stock", self.stock, "Stock"), laid]


@frozen
class ShowingView(MatchView[Rules]):
    laid: Cards
    shown: Cards


showing = make_game("showing", Showing, ShowingView, Show | Lay, presets(Rules()))


@frozen
class LaxShowing(Showing):
    def check_move(self, move):
        """It forgets that a seat may show only once."""
        if move != Show() and move not in self.moves():
            raise IllegalMove("not-in-hand", "You don't hold that.")


lax_showing = make_game("lax", LaxShowing, ShowingView, Show | Lay, presets(Rules()))


@frozen(kw_only=True)
class SoloRules(MatchRules):
    player_counts = range(1, 2)

    def has_won_alone(self, state):
        return state.scores[0] > 0


@frozen
class Patience(GameState[SoloRules]):
    """It is won if the top card is a heart."""

    stock: tuple[Card, ...]
    flipped: tuple[Card, ...] = ()

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, (Cards(),), cards)

    def moves(self):
        return [Flip()]

    def play(self, move):
        state = evolve(self, stock=self.stock[1:], flipped=self.stock[:1])
        return state.end_round([Item("heart", 0, len(Cards(state.flipped).of_suit("H")))])

    def zones(self):
        flipped = face_up(self, "flipped", "pile", self.flipped, "Flipped")
        return [face_down("stock", self.stock, "Stock"), flipped]


@frozen
class PatienceView(MatchView[SoloRules]):
    flipped: tuple[Card, ...]


patience = make_game("patience", Patience, PatienceView, Flip, presets(SoloRules()))


@frozen
class Giving(Showing):
    """The first card that is laid goes to the other seat instead, in secret."""

    def is_secret(self, move):
        return move != Show() and not self.shown and all(len(hand) == 3 for hand in self.hands)

    def play(self, move):
        if not self.is_secret(move):
            return super().play(move)
        left = self.left_of(self.to_move)
        hands = with_seat(self.hands_without(move.card), left, self.hands[left] | move.card)
        return evolve(self, hands=hands)


giving = make_game("giving", Giving, ShowingView, Show | Lay, presets(Rules()))
