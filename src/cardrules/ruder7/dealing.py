"""How a match or a round of Ruder 7 starts."""

from collections.abc import Iterable

from cardrules.core._fast import constructor
from cardrules.core.cards import Cards, CardsLike
from cardrules.core.match import Match
from cardrules.core.positions import read_by_seat
from cardrules.ruder7.rules import PRESETS, Rules, deck_to_deal
from cardrules.ruder7.state import State

_new_state = constructor(State)


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 10 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    hands, _ = match.deal(match.shuffle(deck_to_deal(match), order), match.rules.tricks_per_round)
    return _before_bidding(match, hands)


def position(
    hands: Iterable[CardsLike],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = 0,
) -> State:
    """A checked state from a whole hand for each seat, at the start of the bidding.

    :param hands: The cards of each seat.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals so far, by seat.
    :param seed: What later rounds are shuffled from. Pass ``None`` to keep them secret.

    >>> position(["AC KC QC", "6H 7H 8H"]).phase
    'bid'
    """
    held = read_by_seat(hands, "hands")
    match = Match.start(PRESETS, len(held), seed=seed, rules=rules, dealer=dealer, scores=scores)
    state = _before_bidding(match, held)
    state.check()
    return state


def _before_bidding(match: Match[Rules], hands: tuple[Cards, ...]) -> State:
    bids = (None,) * match.players
    return _new_state(
        match, "bid", to_move=match.first, hands=hands, bids=bids, trick=(), tricks=()
    )
