"""How a round of Casino is dealt, and how it is scored."""

from collections.abc import Iterator
from itertools import takewhile

from cardrules.casino.rules import HAND_SIZE, PRESETS, TABLE_SIZE, Rules, deck_to_deal
from cardrules.casino.state import State, evolve
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, Suit, gather, like_cards
from cardrules.core.deck import DECK_52
from cardrules.core.match import Match, with_seat
from cardrules.core.positions import (
    check_type,
)
from cardrules.core.scoring import Item, most

PRIZES = {
    "big_casino": like_cards("TD"),
    "little_casino": like_cards("2S"),
    "ace": like_cards("AC AD AH AS"),
}
"""The cards that score by themselves, by the code of their item."""


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 4 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    hands, rest = match.deal(match.shuffle(deck_to_deal(match), order), HAND_SIZE)
    table, stock = gather(rest[:TABLE_SIZE]), rest[TABLE_SIZE:]
    nothing = (NO_CARDS,) * match.players
    return State(
        match,
        phase="play",
        to_move=match.first,
        hands=hands,
        table=table,
        builds=(),
        stock=stock,
        captured=nothing,
        sweeps=nothing,
        last_taker=None,
    )


def deal_again(state: State) -> tuple[tuple[Cards, ...], tuple[Card, ...]]:
    """New hands for the seats that play, and the rest of the stock."""
    match, stock = state.match, state.stock
    playing = match.players - len(match.seats_out_of_round)
    # The usual deck always divides evenly, so a short stock of it was chosen for a position.
    if len(stock) >= playing * HAND_SIZE or (playing == match.players and match.deck == DECK_52):
        return match.deal(stock, HAND_SIZE)
    return match.deal_all(stock), ()


def with_leftovers_taken(state: State) -> State:
    """When the cards have run out, whoever took last gets those that are left on the table."""
    if (seat := state.last_taker) is None:
        return state
    captured = with_seat(state.captured, seat, state.captured[seat] | state.table)
    return evolve(state, table=NO_CARDS, captured=captured)


def score(state: State) -> list[Item]:
    """The usual items for the cards taken so far, were the round to end in this position."""
    check_type(state, State)
    out = state.match.seats_out_of_round
    return [item for item in _items(state) if item.points and item.seat not in out]


def sweeps_count(state: State) -> bool:
    """Whether clearing the table now is a sweep."""
    rules = state.rules
    if not state.stock and not rules.sweeps_in_last_deal:
        return False
    return rules.sweeps_until is None or max(state.scores) < rules.sweeps_until


def _items(state: State) -> Iterator[Item]:
    points, sides = state.rules.scoring, state.match.sides_playing
    spades = [cards.of_suit(Suit.SPADES) for cards in state.captured]
    for code, piles in [("most_spades", spades), ("most_cards", state.captured)]:
        stake = getattr(points, code) * _stakes(state, code)
        yield from (item for item in most(code, stake, piles, sides=sides) if item.cards)
    for code, prizes in PRIZES.items():
        for seat, captured in enumerate(state.captured):
            won = captured & prizes
            yield Item(code, seat, getattr(points, code) * len(won), won)
    if state.last_taker is not None:
        yield Item("last_take", state.last_taker, points.last_take)
    swept = {side[0]: gather([state.sweeps[seat] for seat in side]) for side in sides}
    cancels = state.rules.sweeps_cancel and len(sides) > 1
    cancelled = min(map(len, swept.values())) if cancels else 0
    for seat, sweeps in swept.items():
        yield Item("sweep", seat, points.sweep * (len(sweeps) - cancelled), sweeps)


def _stakes(state: State, code: str) -> int:
    """How many rounds' points ride on a majority: this one's, and those carried by ties."""
    if not state.rules.ties_carry:
        return 1
    earlier = reversed(state.results[: state.round])
    tied = takewhile(lambda past: all(i.code != code for i in past.items), earlier)
    return 1 + len(list(tied))
