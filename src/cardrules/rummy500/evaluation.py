"""How a round of 500 stands, for bots."""

from functools import lru_cache
from math import tanh

from cardrules.core.cards import NO_CARDS, Card, Cards, gather, like_cards
from cardrules.core.deck import DECK_52
from cardrules.core.melds import melds
from cardrules.core.melds._wild_melds import ACE_AT_EITHER_END, wild_melds
from cardrules.core.positions import check_seat, check_type
from cardrules.core.values import CardValues
from cardrules.rummy500.laying import may_meld
from cardrules.rummy500.melding import JOKERS, room_of, table_of
from cardrules.rummy500.rounds import points, points_laid
from cardrules.rummy500.state import State

_READY = 0.8
"""The share of its points that a card counts for while it can be laid down, but hasn't been."""
_JOKER = 0.6
"""The same for a joker, which will nearly always find a place."""
_LOOSE = (-1.0, -0.8, -0.6, -0.45, -0.3, -0.2, -0.1, 0.0)
"""The same for a card that is far from any meld, by the size of the smallest other hand. The
sooner the round may end, the likelier it is to count against its holder."""
_FRESH_CARD = 5
"""What it costs to take a discard that can't be laid down, and so to miss a card of the stock."""


def evaluate(state: State, seat: int) -> float:
    """A guess from -1 to 1 at how the round will end for a seat."""
    check_type(state, State)
    seat, sides = check_seat(seat, state.players), state.match.sides_playing
    if seat in state.match.seats_out_of_round:
        return -1.0
    others = [other for side in sides if seat not in side for other in side]
    ours, *theirs = [round(100 * _outlook(state, each)) for each in (seat, *others)]
    return tanh((ours - max(theirs or [0])) / 15_000)


def _outlook(state: State, seat: int) -> float:
    """The points that a seat has, and those that its hand promises."""
    rules, hand = state.match.rules, state.hands[seat]
    outlook = points_laid(state, seat) - state.pile_penalties[seat]
    is_playing = state.phase == "play" and state.to_move == seat
    if is_playing and state.turn.owes_meld and not _can_meld(state, hand):
        outlook -= rules.pile_penalty
    ready, loose = _sorted_out(hand, rules.values)
    fitting = loose & _wanted(state, seat, can_open=bool(ready))
    hopes = _hopes(loose - fitting, rules.values, _loose_share(state, seat))
    if is_playing:
        hopes = hopes[1:]  # The worst card will be discarded.
        if state.turn.taken and state.turn.taken in loose - fitting:
            outlook -= _FRESH_CARD
    held = _READY * points(ready | fitting, rules) + _JOKER * points(hand & JOKERS, rules)
    return outlook + held + sum(hopes)


def _loose_share(state: State, seat: int) -> float:
    away, smallest = (seat, *state.match.seats_out_of_round), len(_LOOSE) - 1
    for other, hand in enumerate(state.hands):
        if other not in away:
            smallest = min(smallest, len(hand))
    return _LOOSE[smallest]


def _can_meld(state: State, hand: Cards) -> bool:
    most = min(3, len(hand) - state.match.rules.must_discard_last)
    return may_meld(state) and any(wild_melds(hand, ACE_AT_EITHER_END, most=most))


def _wanted(state: State, seat: int, *, can_open: bool) -> Cards:
    """The cards that the seat can put on the melds of the table."""
    layoffs = state.match.rules.layoffs
    own = [meld for meld in state.melds if meld.owner == seat]
    if layoffs == "any" or (layoffs == "opened" and (own or can_open)):
        return table_of(state.melds).wanted
    return gather([room_of(meld).wanted for meld in own])


@lru_cache(maxsize=4096)
def _sorted_out(hand: Cards, values: CardValues) -> tuple[Cards, Cards]:
    """The cards that make melds, with a joker if need be, and the others. Jokers are in neither."""
    ready, loose = NO_CARDS, hand - JOKERS
    while found := melds(like_cards(loose) & DECK_52, aces="either"):
        meld = gather([min(loose & like_cards(face)) for face in max(found, key=values.total)])
        ready, loose = ready | meld, loose - meld
    for joker in hand & JOKERS:
        with_joker = wild_melds(loose | joker, ACE_AT_EITHER_END, most=3)
        pair = max([meld - joker for meld, _ in with_joker], key=values.total, default=NO_CARDS)
        ready, loose = ready | pair, loose - pair
    return ready, loose


@lru_cache(maxsize=4096)
def _hopes(loose: Cards, values: CardValues, share: float) -> tuple[float, ...]:
    """What each card promises, worst first. The nearer it is to a meld, the more."""
    hopes = []
    for card in loose:
        near = sum([weight for others, weight in _NEAR[card.face] if not loose.isdisjoint(others)])
        hopes.append(values[card][0] * (share + min(near, 0.9)))
    return tuple(sorted(hopes))


def _neighbours(card: Card) -> list[tuple[Cards, float]]:
    """The cards that would be two thirds of a meld with this one, and how much that helps."""
    suit = tuple(DECK_52.of_suit(card.suit))
    row, places = (*suit, suit[0]), (0, 13) if card is suit[0] else (suit.index(card),)
    beside, gapped = (
        gather([other for n, other in enumerate(row) if step in [abs(n - p) for p in places]])
        for step in (1, 2)
    )
    same_rank = DECK_52.of_rank(card.rank) - card
    return [(like_cards(same_rank), 0.6), (like_cards(beside), 0.6), (like_cards(gapped), 0.3)]


_NEAR = {card: _neighbours(card) for card in DECK_52}
