"""Trick games that stretch the toolkit in other ways than the examples, as a user writes them."""

from attrs import evolve, frozen

from cardrules import Card, Cards, Suit
from cardrules.core.builder import make_game
from cardrules.core.deck import DECK_52
from cardrules.core.match import MatchRules, with_seat
from cardrules.core.moves import BaseMove
from cardrules.core.options import presets
from cardrules.core.scoring import Item
from cardrules.core.trick_games import Play, TrickState, TrickView
from cardrules.core.tricks import Ranking
from cardrules.core.zones import face_down, hand_zones

POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}


def deck_of_ranks(ranks):
    return Cards(card for card in DECK_52 if card.rank.value in ranks)


@frozen(kw_only=True)
class Partners(MatchRules):
    """Two games with different decks share these."""

    player_counts = range(4, 5)

    def sides_of(self, players):
        return (0, 2), (1, 3)


@frozen
class Klaverjas(TrickState[Partners]):
    """Clubs are trumps, in an order of their own. You must trump, and higher if you can."""

    deck = deck_of_ranks("789TJQKA")
    honours_sit_out = True
    ranking = Ranking(trump_order="JC 9C AC TC KC QC 8C 7C", ranks="789JQKTA")

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, match.deal(cards, 8)[0])

    def playable(self, hand):
        if not self.trick:
            return hand
        led, trumps = hand.of_suit(self.trick[0].suit), hand.of_suit("C")
        if led and self.trick[0].suit != Suit.CLUBS:
            return led
        return trumps & self.ranking.beating(self.ranking.best(self.trick)) or trumps or hand

    def score(self):
        for seat, *_ in self.match.sides_playing:
            won = self.cards_of(seat)
            points = sum(POINTS.get(card.rank.value, 0) for card in won)
            yield Item("cards", seat, points + 18 * ("JC" in won) + 14 * ("9C" in won))


@frozen
class Bid(BaseMove):
    form, phase = "bid {tricks}", "bid"
    tricks: int


@frozen
class Spades(TrickState[Partners]):
    """The bids are sealed until all have been made."""

    phases = ("bid", "play")
    trumps = Suit.SPADES
    bids: tuple[int | None, ...] = (None,) * 4

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "bid", match.first, match.deal(cards, 13)[0])

    def moves(self):
        return map(Bid, range(1, 8)) if self.phase == "bid" else super().moves()

    def play(self, move):
        if self.phase == "play":
            return super().play(move)
        bids = with_seat(self.bids, self.to_move, move.tricks)
        phase = "play" if all(bids) else "bid"
        return evolve(self, bids=bids, phase=phase, to_move=self.left_of(self.to_move))

    def is_secret(self, move):
        return self.bids.count(None) > 1

    def playable(self, hand):
        if self.trick or any(self.cards_of(seat).of_suit("S") for seat in (0, 1)):
            return super().playable(hand)
        return hand - hand.of_suit("S") or hand

    def score(self):
        for seat in (0, 1):
            bid, won = self.bids[seat] + self.bids[seat + 2], len(self.tricks_of(seat))
            yield Item("contract", seat, 9 * bid + won if won >= bid else -10 * bid)


@frozen
class SpadesView(TrickView[Partners]):
    bids: tuple[int | None, ...]

    @classmethod
    def of(cls, state, seat, **fields):
        """A sealed bid is shown as 1."""
        is_open = all(state.bids)
        bids = [bid if is_open or n == seat else bid and 1 for n, bid in enumerate(state.bids)]
        return super().of(state, seat, bids=tuple(bids))


@frozen(kw_only=True)
class ForTwo(MatchRules):
    player_counts = range(2, 3)


@frozen
class Schnapsen(TrickState[ForTwo]):
    """Cards are drawn after each trick, down to the turned trump. Only then is suit followed."""

    deck = deck_of_ranks("TJQKA")
    turned: Card
    stock: tuple[Card, ...]

    @classmethod
    def dealt(cls, match, cards):
        hands, stock = match.deal(cards, 5)
        return cls(match, "play", match.first, hands, stock[-1], stock)

    @property
    def ranking(self):
        return Ranking(trumps=self.turned.suit, ranks="JQKTA")

    def playable(self, hand):
        return hand if self.stock else super().playable(hand)

    def after_trick(self):
        hands = list(self.hands)
        for n, card in enumerate(self.stock[: self.players]):
            hands[(self.to_move + n) % self.players] |= card
        drawn = evolve(self, hands=tuple(hands), stock=self.stock[self.players :])
        return TrickState.after_trick(drawn)

    def score(self):
        for seat in (0, 1):
            yield Item("cards", seat, sum(POINTS[card.rank.value] for card in self.cards_of(seat)))

    def zones(self):
        stock = face_down("stock", self.stock, "Stock", known=self.turned)
        return self.zones_with(stock, *hand_zones(self, known=self.turned))


@frozen
class SchnapsenView(TrickView[ForTwo]):
    turned: Card


@frozen
class Pitch(TrickState[MatchRules]):
    """You may trump at any time."""

    trumps = Suit.HEARTS

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", match.first, match.deal(cards, 6)[0])

    def playable(self, hand):
        return super().playable(hand) | hand.of_suit("H")


klaverjas = make_game("klaverjas", Klaverjas, TrickView, Play, presets(Partners()))
spades = make_game("spades", Spades, SpadesView, Bid | Play, presets(Partners()))
schnapsen = make_game("schnapsen", Schnapsen, SchnapsenView, Play, presets(ForTwo()))
pitch = make_game("pitch", Pitch, TrickView, Play, presets(MatchRules()))
