"""What open play has shown of the hidden cards, and the deals that fit it."""

from typing import Any, TypeAlias

from cardrules.core._fast import evolver_of
from cardrules.core.cards import NO_CARDS, Card, Cards, gather, has_like_card, like_cards
from cardrules.core.deck import shuffled
from cardrules.core.match._rules import checked_deck
from cardrules.core.positions import check_by_seat, check_number
from cardrules.core.views import MatchView
from cardrules.rummy_family.piles import melded_cards
from cardrules.rummy_family.rules import R
from cardrules.rummy_family.state import BaseMeld, BaseTurn, S, State, check_open_fields


class BaseView(MatchView[R]):
    """What the views of both games have. Each declares these fields itself, as its state does."""

    __slots__ = ()

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[BaseMeld, ...]
    turn: BaseTurn
    known_hands: tuple[Cards, ...]
    known_stock: tuple[Card, ...]
    reshuffled: Cards
    reshuffled_held: tuple[int, ...]

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the fields of a loaded view don't agree."""
        super().check()
        check_by_seat(self.players, known_hands=self.known_hands)
        if self.reshuffled_held:
            check_by_seat(self.players, reshuffled_held=self.reshuffled_held)
        deck = checked_deck(self.rules, self.players)
        check_open_fields(self, deck)
        for count in (self.stock_size, *self.reshuffled_held):
            check_number(count, "A number of cards", 0, len(deck))


View: TypeAlias = BaseView[Any]
"""A view of either game."""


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


def before_playing(state: S, cards: Card | Cards) -> S:
    """The state in which what is known doesn't depend on which of some like cards is played.

    Nobody at a table can tell like cards apart. So one that was seen to go into the hand counts
    as the one that leaves it. What changes here depends only on what everybody can see.
    """
    if has_like_card(cards, state.shown):
        state = _taken_for_the_shown(state, Cards(cards))
    if not state.reshuffled:
        return state
    deck = state.match.rules.deck_of(state.match.players)
    if has_like_card(cards, deck) and _is_in_doubt(state, cards):
        return evolver_of(state)(state, reshuffled=NO_CARDS)
    return state


def _taken_for_the_shown(state: S, played: Cards) -> S:
    """Each hidden card that is played changes places with a shown like card that is kept."""
    shown, reshuffled = state.shown, state.reshuffled
    for card in played - shown:
        if twins := (state.hands[state.to_move] - played) & shown & like_cards(card):
            twin = min(twins)
            shown = shown - twin | card
            if (card in reshuffled) != (twin in reshuffled):
                reshuffled ^= (card, twin)
    return evolver_of(state)(state, shown=shown, reshuffled=reshuffled)


def _is_in_doubt(state: State, played: Card | Cards) -> bool:
    """Whether only its pack would tell if a hidden card that is played was reshuffled."""
    alike = like_cards(Cards(played) - state.shown) & state.match.deck
    hidden = alike - gather([state.shown, *state.discards, melded_cards(state.melds)])
    return not like_cards(hidden & state.reshuffled).isdisjoint(hidden - state.reshuffled)


def guess_hidden(view: View, seed: int | str, held: Cards = NO_CARDS) -> dict[str, Any]:
    """The fields of a state that a view leaves out. Known cards stay, and the mover has `held`."""
    melded, taken = melded_cards(view.melds), Cards(view.turn.taken or ())
    unmelded = checked_deck(view.rules, view.players) - melded
    shown = gather([*view.known_hands, *view.known_stock])
    unknown = unmelded - gather([shown, *view.discards])
    known = [*view.known_hands]
    if played_for_it := like_cards(taken) & melded:
        held |= taken  # It is no longer shown, if a like card has left the hand in its place.
    known[view.to_move] |= held & unknown
    hands = view.guess_hands(unknown, seed, known=known, clues=_clues(view, known, unmelded))
    left = shuffled(unknown - gather(hands), seed, "stock")
    if view.reshuffled:  # A position may have cards that are out of play, and so left over too.
        left = tuple(sorted(left, key=lambda card: card not in view.reshuffled))
    stock = view.known_stock or left[: view.stock_size]
    return {"hands": hands, "stock": stock, "shown": shown | played_for_it}


def _clues(view: View, known: list[Cards], unmelded: Cards) -> list[list[Cards]]:
    """After a shuffle, each hidden card in a hand is known to be one of the shuffled, or not."""
    clues = []
    for seat, held in enumerate(view.reshuffled_held):
        drawn = held - len((known[seat] - view.known_hands[seat]) & view.reshuffled)
        kept = view.hand_sizes[seat] - len(known[seat]) - drawn
        clues.append([view.reshuffled] * drawn + [unmelded - view.reshuffled] * kept)
    return clues
