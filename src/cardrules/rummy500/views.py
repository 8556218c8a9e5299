"""What a player of 500 knows, and the states that fit it."""

from random import Random

from attrs import frozen

from cardrules.core._cards.matching import one_from_each
from cardrules.core.cards import Card, Cards, gather
from cardrules.core.match import added_field
from cardrules.core.positions import check_by_seat, check_type
from cardrules.core.views import MatchView
from cardrules.rummy500.laying import can_use, may_meld, new_melds
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.rules import Rules
from cardrules.rummy500.state import State, Turn, evolve
from cardrules.rummy_family import knowledge, piles


@frozen
class View(MatchView[Rules]):
    """What one seat may know: the open cards, and where open play has left others."""

    stock_size: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    laid: tuple[Cards, ...]
    pile_penalties: tuple[int, ...]
    turn: Turn
    known_hands: tuple[Cards, ...]
    """By seat, the cards that everybody knows it holds. After the round, all of them."""
    known_stock: tuple[Card, ...]
    """The stock, top first, if it was made by turning the discards over. Otherwise empty."""
    reshuffled: Cards
    """The discards that were last shuffled into a new stock. The stock holds no others."""
    reshuffled_held: tuple[int, ...]
    """By seat, how many of those it has drawn face down and still holds. Empty before a shuffle."""
    turns_missed: int = added_field(0)

    @property
    def may_meld(self) -> bool:
        """Whether the ban on laying down cards in the first turn is over, if there is one."""
        return may_meld(self)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` if the seats of a loaded view don't agree."""
        super().check()
        check_by_seat(
            self.players,
            laid=self.laid,
            pile_penalties=self.pile_penalties,
            known_hands=self.known_hands,
        )
        if self.reshuffled_held:
            check_by_seat(self.players, reshuffled_held=self.reshuffled_held)


def view(state: State, seat: int | None) -> View:
    """What a seat may know. ``None`` is a spectator."""
    check_type(state, State)
    return View.of(state, seat, **knowledge.known_to_all(state))


def sample(view: View, seed: int | str) -> State:
    """A random state that gives this view. Known cards stay where they are."""
    check_type(view, View)
    state = view.to_state(State, seed, **knowledge.guess_hidden(view, seed))
    card = view.turn.must_use
    if card and state.in_round and not can_use(state, card, state.hands[state.to_move]):
        unmelded = state.match.deck - piles.melded_cards(view.melds)
        return _able_to_meld(state, card, view, unmelded - state.discards - state.shown - view.hand)
    return state


def _able_to_meld(state: State, card: Card, view: View, hidden: Cards) -> State:
    """Trade hidden cards until the mover can meld `card`, as drawing down to it has shown."""
    seat, hand = state.to_move, state.hands[state.to_move]
    melds = [move.cards for move in new_melds(state, hand | hidden, card, most=3)]
    Random(state.seed).shuffle(melds)
    for meld in melds if seat != view.seat else ():
        trades = _trades(meld - hand, (hand & hidden) - meld, view.reshuffled)
        if trades is not None:
            hands = tuple([gather([trades.get(c, c) for c in own]) for own in state.hands])
            return evolve(state, hands=hands, stock=tuple([trades.get(c, c) for c in state.stock]))
    return state


def _trades(needed: Cards, spare: Cards, reshuffled: Cards) -> dict[Card, Card] | None:
    """Pair each needed card with a spare one. Both are among the reshuffled, or neither is."""
    partners = [spare & reshuffled if card in reshuffled else spare - reshuffled for card in needed]
    if (given := one_from_each(partners)) is None:
        return None
    return dict(zip([*needed, *given], [*given, *needed], strict=True))
