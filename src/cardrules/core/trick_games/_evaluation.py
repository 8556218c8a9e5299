"""How a round of any trick game stands, by the game's own score of some likely endings.

Each card of the seat's hand gets a chance of taking a trick. Those chances tell how likely each
number of tricks is, and the game's ``score`` tells what that number is worth.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice
from statistics import fmean
from typing import Any

from attrs import evolve, fields, frozen

from cardrules.core.cards import NO_CARDS, Card, Cards, gather, like_cards
from cardrules.core.scoring import Item, Result
from cardrules.core.tricks import Ranking, _new_trick

_CLEAR_LEAD = 4
_LONGEST_BIDDING = 30
_MOST_BIDS = 40
"""So many ways are tried for the seat to bid on, or to discard."""
_STANDS = 0.7
"""The chance that another seat lets the bidding stand as it is."""
_BEATS_TRUMP, _BEATS_PLAIN = 0.5, 0.6
"""The chance that a higher card of the suit, if another seat holds it, is used to beat a card."""
_IS_LED = 0.9
"""The chance that a card which is no trump can be played to a trick of its own suit."""
_RUFFS = 0.75
"""Divided by the number of other seats, it is the chance that a low trump takes a trick."""
_UNLIKELY = 0.03
"""A number of tricks that is less likely than this isn't scored."""


def evaluate(state: Any, seat: int) -> float:
    """From -1 to 1. Only the cards that the seat holds, sees or is about to get are looked at."""
    ahead = _outlook(state, seat, _MOST_BIDS, _LONGEST_BIDDING)
    return ahead / (abs(ahead) + _CLEAR_LEAD)


def _outlook(state: Any, seat: int, most_bids: int, moves_left: int) -> float:
    """The seat's likely lead in points. A bid or a pass shows its worth only when play starts.

    Until then, the seat makes its best moves and the others their plainest, such as a pass. They
    may well choose otherwise, and the round then counts as even.
    """
    if not state.in_round:
        return _lead(state, state.results[-1].items, seat)
    if state.phase == "play":
        return _Forecast(state, seat).lead()
    moves = sorted(islice(state.moves(), _MOST_BIDS), key=lambda move: len(fields(type(move))))
    if not moves or not moves_left:
        return 0.0
    if state.to_move != seat:
        ahead = _outlook(state.play(moves[0]), seat, most_bids, moves_left - 1)
        return ahead if len(moves) == 1 else _STANDS * ahead
    tried = [state.play(move) for move in moves[:most_bids]]
    return max(_outlook(after, seat, most_bids // len(tried), moves_left - 1) for after in tried)


def _lead(state: Any, items: Sequence[Item], seat: int) -> float:
    """How far the seat's side is ahead of the others' mean."""
    sides = state.rules.sides_of(state.players)
    points = Result.of(items, state.players, sides=sides).points
    others = [points[side[0]] for side in sides if seat not in side] or [0]
    ahead = points[seat] - sum(others) / len(others)
    return -ahead if state.rules.low_wins else ahead


class _Forecast:
    """Who may take the open trick, and how many of the later ones one seat's side may take."""

    def __init__(self, state: Any, seat: int) -> None:
        self.state, self.seat, self.ranking = state, seat, state.ranking
        self.side = next(side for side in state.rules.sides_of(state.players) if seat in side)
        self.playing = [other for side in state.match.sides_playing for other in side]
        self.others = [other for other in self.playing if other != seat]
        self.hand = state.hands[seat] if seat in self.playing else NO_CARDS
        self.size = len(state.hands[state.to_move])
        self.later_tricks = self.size - bool(state.trick)
        played = [card for trick in state.tricks for card in trick.cards] + [*state.trick]
        # A card that is turned for trumps tells much about a bid, and little once play has begun.
        self.in_sight = NO_CARDS if played else _cards_in_sight(state, seat)
        out_of_play = gather(filter(None, played)) | (self.in_sight - gather(state.hands))
        self.unseen = state.match.deck - out_of_play - state.hands[seat]

    def lead(self) -> float:
        """The mean lead over the endings, and a little for tricks, where steps in a score tie."""
        rivals = sum(other not in self.side for other in self.others)
        trumps = like_cards(self.ranking.trumps)
        odds = _Odds(self.ranking, trumps, self.unseen, self.size, len(self.others), rivals)
        chances = {card: odds.of(card, self.hand) for card in self.hand}
        best_first = sorted(self.hand, key=chances.__getitem__, reverse=True)
        own = [chances[card] for card in best_first[: self.later_tricks]]
        own += [0.0] * (self.later_tricks - len(own))
        partners = self._partners_share(odds)
        counts = _likely_counts([chance + (1 - chance) * partners for chance in own])
        total = 0.0
        for winner, chance in self._winners():
            for count, weight in counts.items():
                ending = self._ending(winner, count, best_first)
                tricks = (count + (winner in self.side)) * (-1 if ending.rules.low_wins else 1)
                ahead = _lead(ending, [*ending.score()], self.seat) + 0.05 * tricks
                total += chance * weight * ahead
        return total

    def _partners_share(self, odds: "_Odds") -> float:
        """The part of the other seats' tricks that goes to the seat's partners."""
        tricks = {}
        for other in self.others:
            shown = self.state.hands[other] & self.in_sight
            hidden = len(self.state.hands[other] - shown) if shown else self.size
            tricks[other] = sum(odds.of(card, shown) for card in shown) + hidden / len(self.playing)
        return sum(tricks.get(seat, 0) for seat in self.side) / (sum(tricks.values()) or 1)

    def _winners(self) -> Iterator[tuple[int | None, float]]:
        """The seat that holds the open trick and one that may take it, with their chances."""
        state, trick, players = self.state, self.state.trick, self.state.players
        if not trick:
            yield None, 1
            return
        best = self.ranking.best(trick)
        holder = (state.to_move - len(trick) + trick.index(best)) % players
        later = [(state.to_move + turn) % players for turn in range(players - len(trick))]
        suit = self.ranking.following(self.unseen, trick)
        higher = self.ranking.beating(best, among=self.unseen)
        without = 1 - min(self.size / (len(self.unseen) or 1), 0.9)  # That it lacks a given card.
        beats = 1 - without ** len(higher & suit)
        beats += without ** len(suit) * (1 - without ** len(higher - suit))
        rival, lost = None, 0.0
        for seat in filter(self.playing.__contains__, later):
            if (seat in self.side) != (holder in self.side):
                rival, lost = seat, lost + (1 - lost) * beats
            else:
                lost *= 1 - beats / 2
        yield holder, 1 - lost
        if lost:
            yield rival, lost

    def _ending(self, winner: int | None, count: int, own_cards: list[Card]) -> Any:
        """The closing position in which the side takes `count` tricks, with its best cards."""
        state, players = self.state, self.state.players
        ours = self.seat if self.hand else self.side[-1]
        theirs = cycle([seat for seat in self.playing if seat not in self.side] or [ours])
        winners = [ours] * count + [*islice(theirs, self.later_tricks - count)]
        unseen, tricks = tuple(self.unseen), []
        if winner is not None:
            cards = (*state.trick, *unseen[self.size - 1 :: self.size], *[None] * players)
            leader = (state.to_move - len(state.trick)) % players
            tricks.append(_new_trick(leader, cards[:players], winner))
        for number, taker in enumerate(winners):
            cards = (*own_cards[number : number + 1], *unseen[number :: self.size])
            tricks.append(_new_trick(taker, (cards + (None,) * players)[:players], taker))
        return evolve(state, hands=(NO_CARDS,) * players, trick=(), tricks=(*state.tricks, *tricks))


@frozen
class _Odds:
    """How likely a card is to take a trick, while the others hold some of the unseen cards."""

    ranking: Ranking
    trumps: Cards
    unseen: Cards
    hand_size: int
    others: int
    rivals: int

    def of(self, card: Card, hand: Cards) -> float:
        return float(1 - (1 - self.roughly(card, hand)) ** _correction(self))

    def roughly(self, card: Card, hand: Cards) -> float:
        """A trump must get past the higher ones. Any other card must also escape being trumped."""
        ranking, unseen, trumps = self.ranking, self.unseen, self.trumps
        lacks = 1 - min(self.hand_size / (len(unseen) or 1), 0.9)  # That a seat lacks a given card.
        held = min((1 - lacks) * self.others, 1)
        higher = ranking.beating(card, among=unseen | hand)
        if card in trumps:
            ruffs = _RUFFS / max(self.others, 1)
            return ruffs + (1 - ruffs) * (1 - _BEATS_TRUMP * held) ** len(higher - hand)
        higher -= trumps
        is_highest = _IS_LED * (1 - _BEATS_PLAIN * held) ** len(higher - hand)
        if not trumps & unseen:
            return is_highest
        suit = ranking.following(unseen | card, [card]) - card
        # Each higher card of the suit takes a trick first, to which about half the seats follow.
        left_in_suit = max(len(suit) - len(higher) * (self.others + 1) / 2, 0)
        is_trumped = lacks**left_in_suit * (1 - lacks ** len(trumps & unseen))
        return float(is_highest * (1 - is_trumped) ** self.rivals)


@lru_cache(maxsize=64)
def _correction(odds: _Odds) -> float:
    """The power that makes the rough chances add up: a usual hand takes its share of the tricks."""
    misses, power = [1 - odds.roughly(card, NO_CARDS) for card in odds.unseen], 1.0
    for _ in range(3 if misses else 0):
        power /= (odds.others + 1) * fmean([1 - miss**power for miss in misses])
    return power


def _likely_counts(chances: Sequence[float]) -> dict[int, float]:
    """The likely numbers of tricks with their weights, given the chance of taking each trick."""
    by_count = [1.0]
    for chance in chances:
        pairs = zip([*by_count, 0], [0, *by_count], strict=True)
        by_count = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
    likely = {count: p - _UNLIKELY for count, p in enumerate(by_count) if p > _UNLIKELY}
    return {count: weight / sum(likely.values()) for count, weight in likely.items()}


def _cards_in_sight(state: Any, seat: int) -> Cards:
    seen = [zone.cards if seat in zone.open_to else zone.shown for zone in state.zones()]
    return gather([card for cards in seen for card in cards])
