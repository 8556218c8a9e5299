"""The stock and the discards: dealing them, running out, and what they have shown of the cards."""

from collections.abc import Iterable
from typing import Any

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.deck import shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match
from cardrules.core.match._rules import checked_deck
from cardrules.rummy_family.protocols import Meld, State


def dealt(match: Match[Any], cards: tuple[Card, ...], size: int, option: str) -> dict[str, Any]:
    """The fields of a new round that hold its cards. The `option` gave the `size` of a hand."""
    hands, rest = match.deal(cards, size)
    if len(rest) < 2:
        message = f"A {option} of {size} leaves no stock when {match.players} play."
        raise InvalidSetup("bad-rules", message, option=option)
    return {"hands": hands, "stock": rest[1:], "discards": rest[:1], "melds": ()}


def melded_cards(melds: Iterable[Meld]) -> Cards:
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


def new_stock(state: State) -> dict[str, Any]:
    """The fields that change when the discards become the stock, turned over or shuffled."""
    match, cards = state.match, gather(state.discards)
    if match.rules.empty_stock == "shuffle":
        stock = shuffled(cards, match.seed, f"{match.round}.{state.turn.played}")
        return {"stock": stock, "discards": (), "shown": state.shown - cards, "reshuffled": cards}
    return {"stock": state.discards, "discards": (), "shown": state.shown | cards}


def known_stock(state: State) -> tuple[Card, ...]:
    """The stock, if it was made by turning the discards over."""
    stock, shown = state.stock, state.shown
    return stock if stock and stock[0] in shown and gather(stock) <= shown else ()


def known_to_all(state: State) -> dict[str, Any]:
    """The fields of a view that tell about the stock and the hands."""
    known = tuple([hand & state.shown for hand in state.hands]) if state.in_round else state.hands
    drawn = state.reshuffled - gather(known) if state.reshuffled else None
    held = () if drawn is None else tuple([len(hand & drawn) for hand in state.hands])
    return {
        "stock_size": len(state.stock),
        "known_hands": known,
        "known_stock": known_stock(state),
        "reshuffled_held": held,
    }


def guess_hidden(view: Any, seed: int | str) -> dict[str, Any]:
    """The fields of a state that a view leaves out. Known cards stay where they are."""
    unmelded = checked_deck(view.rules, view.players) - melded_cards(view.melds)
    shown = gather([*view.known_hands, *view.known_stock])
    unknown = unmelded - gather([shown, *view.discards])
    hands = view.guess_hands(unknown, seed, known=view.known_hands, clues=_clues(view, unmelded))
    left = shuffled(unknown - gather(hands), seed, "stock")
    if view.reshuffled:  # A position may have cards that are out of play, and so left over too.
        left = tuple(sorted(left, key=lambda card: card not in view.reshuffled))
    stock = view.known_stock or left[: view.stock_size]
    return {"hands": hands, "stock": stock, "shown": shown | (view.turn.taken or ())}


def _clues(view: Any, unmelded: Cards) -> list[list[Cards]]:
    """After a shuffle, each hidden card in a hand is known to be one of the shuffled, or not."""
    return [
        [view.reshuffled] * held + [unmelded - view.reshuffled] * (size - len(known) - held)
        for held, size, known in zip(
            view.reshuffled_held, view.hand_sizes, view.known_hands, strict=False
        )
    ]
