"""The stock, the discards and the melds: how they are dealt, and how a round runs out."""

from collections.abc import Iterable
from typing import Any

from cardrules.core._fast import evolver_of
from cardrules.core.cards import Card, Cards, gather, like_cards
from cardrules.core.deck import shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match
from cardrules.core.positions import require
from cardrules.rummy_family.state import BLOCKED, BaseMeld, S, State


def dealt(match: Match[Any], cards: tuple[Card, ...], size: int, option: str) -> dict[str, Any]:
    """The fields of a new round that hold its cards. The `option` gave the `size` of a hand."""
    hands, rest = match.deal(cards, size)
    if len(rest) < 2:
        raise InvalidSetup.because(
            "bad-rules/no-stock",
            "A hand size of {size} leaves no stock when {players} play.",
            option=option,
            size=size,
            players=match.players,
        )
    return {"hands": hands, "stock": rest[1:], "discards": rest[:1], "melds": ()}


def melded_cards(melds: Iterable[BaseMeld]) -> Cards:
    return gather([card for meld in melds for card in meld.cards])


def has_gone_out(state: State) -> bool:
    """Whether a seat that plays the round has no cards left."""
    sitting_out = state.match.seats_out_of_round
    return any(not hand and seat not in sitting_out for seat, hand in enumerate(state.hands))


def is_blocked(state: State) -> bool:
    """Whether the round must end, now that a player is to draw."""
    rules = state.match.rules
    if rules.turn_limit is not None and state.turn.played >= rules.turn_limit:
        return True
    return not state.stock and (rules.empty_stock == "block" or not state.discards)


def ended_blocked(state: State) -> bool:
    return not state.in_round and is_blocked(state) and not has_gone_out(state)


def restocked(state: S) -> S:
    """The state in which the discards have become the stock, turned over or shuffled."""
    match, cards, evolve = state.match, gather(state.discards), evolver_of(state)
    if match.rules.empty_stock != "shuffle":
        return evolve(state, stock=state.discards, discards=(), shown=state.shown | cards)
    stock = shuffled(cards, match.seed, f"{match.round}.{state.turn.played}")
    return evolve(state, stock=stock, discards=(), shown=state.shown - cards, reshuffled=cards)


def check_as_played(state: State) -> None:
    """What the games' own moves always leave true."""
    stock = gather(state.stock)
    require(stock <= state.shown or not stock & state.shown, "Only part of the stock is shown.")
    if state.in_round:
        require(not has_gone_out(state), "A hand is empty, so the round would have closed.")
    if state.phase == "draw":
        require(not is_blocked(state), BLOCKED)
    if taken := state.turn.taken:
        kept = state.hands[state.to_move] | melded_cards(state.melds)
        is_kept = taken in kept or not state.in_round
        require(
            is_kept and like_cards(taken) & state.shown,
            "The card just taken must be shown, and kept.",
        )
