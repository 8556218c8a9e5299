"""What a player of 500 knows, and the states that fit it."""

from contextlib import suppress
from random import Random

from attrs import frozen

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import added_field
from cardrules.core.positions import check_type
from cardrules.rummy500.laying import is_stuck, may_meld, new_melds
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.rules import Rules
from cardrules.rummy500.state import State, Turn, check_open_fields
from cardrules.rummy_family import knowledge, piles


@frozen
class View(knowledge.BaseView[Rules]):
    """What one seat may know: the open cards, and where open play has left others.

    The fields that every view has, such as ``seat``, ``hand`` and ``hand_sizes``, are explained
    in :class:`~cardrules.core.views.MatchView`.

    :param stock_size: How many cards are in the stock.
    :param discards: The discard pile, top last.
    :param melds: The melds on the table, each a :class:`Meld`, in the order in which they were
        laid. A move names one by its place here, from 0.
    :param turn: What has happened in this turn, as a :class:`Turn`.
    :param laid: By seat, the cards in the melds that score for it.
    :param pile_penalties: By seat, the points that it has lost in this round by taking the pile
        and making no new meld.
    :param turns_missed: How many turns were skipped because a seat sits out. They count towards
        the first turns, in which nobody may meld.
    :param known_hands: By seat, the cards that everybody knows it to hold, having seen it pick them
        up. After the round, the whole hands.
    :param known_stock: The stock, top first, if it was made by turning the discards over.
        Otherwise it is empty.
    :param reshuffled: The discards that were last shuffled into a new stock. The stock holds no
        others.
    :param reshuffled_held: By seat, how many of those it has drawn face down and still holds. It
        is empty until the first shuffle.
    """

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    laid: tuple[Cards, ...]
    pile_penalties: tuple[int, ...]
    turn: Turn
    known_hands: tuple[Cards, ...]
    known_stock: tuple[Card, ...]
    reshuffled: Cards
    reshuffled_held: tuple[int, ...]
    turns_missed: int = added_field(0)

    @property
    def may_meld(self) -> bool:
        """Whether the ban on laying down cards in the first turn is over, if there is one."""
        return may_meld(self)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the fields of a loaded view don't agree."""
        super().check()
        check_open_fields(self)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, **knowledge.known_to_all(state))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    state = view.to_state(State, seed, **knowledge.guess_hidden(view, seed))
    if not (card := view.turn.must_use) or not state.in_round or not is_stuck(state):
        return state
    # Drawing down to the card has shown that the mover holds some meld with it.
    seen = [view.hand, *[gather(shown.cards) for shown in view.cards_shown_in_zones]]
    placed = gather([*seen, *view.discards, state.shown, piles.melded_cards(view.melds)])
    possible = state.hands[view.to_move] | (state.match.deck - placed)
    melds = [move.cards for move in new_melds(state, possible, card, most=3)]
    Random(state.seed).shuffle(melds)
    for meld in melds:
        with suppress(InvalidSetup):  # The hand has no room for these cards.
            guess = view.to_state(State, seed, **knowledge.guess_hidden(view, seed, held=meld))
            if not is_stuck(guess):
                return guess
    return state
