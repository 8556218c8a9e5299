"""How a round of any trick game stands, by the game's own score of some likely endings."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import floor
from typing import Any

from attrs import evolve

from cardrules.core.builder import deck_in
from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.scoring import Item, Result
from cardrules.core.tricks import Ranking, _new_trick

_MOST_BIDS = 30
_DECAY = 0.6
"""A card's strength, as a share of that of the next card above it."""
_CLEAR_LEAD = 4


def evaluate(state: Any, seat: int) -> float:
    """From -1 to 1. Only the seat's own hand and the cards played are looked at."""
    for _ in range(_MOST_BIDS):  # A bid or a pass shows its worth only when the play starts.
        if state.in_round and state.phase != "play":
            state = state.play(next(iter(state.moves())))
        else:
            break
    if state.phase == "play":
        ahead = _Forecast(state, seat).lead()
    else:
        ahead = 0 if state.in_round else _lead(state, state.results[-1].items, seat)
    return ahead / (abs(ahead) + _CLEAR_LEAD)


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
        self.hand = state.hands[seat] if seat in self.playing else NO_CARDS
        played = [card for trick in state.tricks for card in trick.cards] + [*state.trick]
        self.unseen = deck_in(type(state), state) - gather(filter(None, played)) - state.hands[seat]
        self.size = len(state.hands[state.to_move])
        self.later_tricks = self.size - bool(state.trick)

    def lead(self) -> float:
        """The mean lead over the endings, and a little for tricks, where steps in a score tie."""
        strengths = _strengths(self.ranking, self.hand | self.unseen)
        own_cards = sorted(self.hand, key=strengths.__getitem__, reverse=True)
        expected, total = self._expected_tricks(strengths), 0.0
        for winner, chance in self._winners():
            for count, weight in _spread(expected, self.later_tricks):
                ending = self._ending(winner, count, own_cards)
                tricks = (count + (winner in self.side)) * (-1 if ending.rules.low_wins else 1)
                ahead = _lead(ending, [*ending.score()], self.seat) + 0.05 * tricks
                total += chance * weight * ahead
        return total

    def _expected_tricks(self, strengths: dict[Card, float]) -> float:
        """The later tricks go by the square of a hand's strength. The others have usual hands."""
        usual = sum([strengths[card] for card in self.unseen]) / (len(self.unseen) or 1)
        own = sum([strengths[card] for card in self.hand]) / (len(self.hand) or 1)
        shares = {seat: own**2 if seat == self.seat else usual**2 for seat in self.playing}
        ours = sum([shares.get(seat, 0) for seat in self.side])
        return self.later_tricks * ours / (sum(shares.values()) or 1)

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


def _strengths(ranking: Ranking, unplayed: Cards) -> dict[Card, float]:
    """How likely each card is to take a trick, in proportion. Any trump is above the others."""
    faces, strengths = gather([card.face for card in unplayed]), {}
    plain = faces - ranking.trumps
    for card in unplayed:
        if card.face in plain:
            strengths[card] = _DECAY ** len(ranking.beating(card) & plain)
        else:
            strengths[card] = _DECAY ** len(ranking.beating(card) & faces) + 1
    return strengths


def _spread(mean: float, most: int) -> list[tuple[int, float]]:
    """The three counts nearest to the mean, with weights that vary smoothly with it."""
    nearest = floor(mean + 0.5)
    off = mean - nearest
    weights = {-1: (0.5 - off) ** 2 / 2, 0: 0.75 - off**2, 1: (0.5 + off) ** 2 / 2}
    return [(min(max(nearest + step, 0), most), weight) for step, weight in weights.items()]
