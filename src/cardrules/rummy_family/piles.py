"""A stock that is made anew from the discards, and what open play has shown of the cards.

The states and views are those of either game, which give these parts the same names.
"""

from typing import Any

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.deck import shuffled


def is_blocked(state: Any) -> bool:
    """Whether the round must end, now that a player is to draw."""
    rules = state.match.rules
    if rules.turn_limit is not None and state.turn.played >= rules.turn_limit:
        return True
    return not state.stock and (rules.empty_stock == "block" or not state.discards)


def new_stock(state: Any) -> dict[str, Any]:
    """The fields that change when the discards become the stock, turned over or shuffled."""
    cards = gather(state.discards)
    if state.rules.empty_stock == "shuffle":
        stock = shuffled(cards, state.seed, f"{state.round}.{state.turn.played}")
        return {"stock": stock, "discards": (), "shown": state.shown - cards, "reshuffled": cards}
    return {"stock": state.discards, "discards": (), "shown": state.shown | cards}


def known_stock(state: Any) -> tuple[Card, ...]:
    """The stock, if it was made by turning the discards over."""
    stock, shown = state.stock, state.shown
    return stock if stock and stock[0] in shown and gather(stock) <= shown else ()


def known_to_all(state: Any) -> dict[str, Any]:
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


def guess_hidden(view: Any, unmelded: Cards, seed: int | str) -> dict[str, Any]:
    """The fields of a state that a view leaves out. Known cards stay where they are."""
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
