"""Italian Scopa, on the toolkit's public names: cardrules play examples/scopa.py"""

from collections.abc import Iterator

from attrs import evolve, frozen

from cardrules import Card, Cards, Deal, IllegalMove, Suit
from cardrules.core.cards import CardsLike
from cardrules.core.deck import DECK_40, deal, shuffled
from cardrules.core.match import Match, MatchRules, MatchState, with_seat
from cardrules.core.moves import BaseMove, Notation, check_held
from cardrules.core.options import option, presets
from cardrules.core.scoring import Item, majority, most
from cardrules.core.sums import sums
from cardrules.core.values import FACE_VALUES, CardValues
from cardrules.core.views import MatchView
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones, seat_zones

VALUES = FACE_VALUES.replace({"J": 8, "Q": 9, "K": 10})
PRIMIERA = CardValues(
    {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12, "J": 10, "Q": 10, "K": 10}
)


@frozen(kw_only=True)
class Rules(MatchRules):
    target: int | None = option(11, "End the match when a total reaches this.", least=1)


@frozen
class State(MatchState[Rules]):
    table: Cards
    captured: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    last_taker: int | None
    stock: tuple[Card, ...]


@frozen
class View(MatchView[Rules]):
    table: Cards
    captured: tuple[Cards, ...]
    sweeps: tuple[int, ...]
    last_taker: int | None


@frozen
class Trail(BaseMove):
    form = "trail {card}"
    card: Card


@frozen
class Take(BaseMove):
    form = "take {taken} with {card}"
    card: Card
    taken: Cards


Move = Trail | Take | Deal
NAME, PLAYERS, LOW_WINS, PRESETS = "scopa", Rules.player_counts, Rules.low_wins, presets(Rules())
NOTATION = Notation[Move](Trail, Take, Deal)
parse_move, view = NOTATION.parse, View.of


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = "default",
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    hands, rest = deal(match.shuffle(DECK_40, order), match.players, 3, first=match.first)
    piles, sweeps = (Cards(),) * match.players, (0,) * match.players
    return State(match, "play", match.first, hands, Cards(rest[:4]), piles, sweeps, None, rest[4:])


def plays(table: Cards, card: Card) -> list[Move]:
    """A card must take if it can: one equal card if there is one, or else one sum."""
    value = VALUES.total(card)
    takes = [Cards(equal) for equal in table & VALUES.worth(value)] or sums(table, value, VALUES)
    return [Take(card, taken) for taken in takes] or [Trail(card)]


def legal_moves(state: State) -> tuple[Move, ...]:
    if not state.in_round:
        return state.moves_between_rounds()
    return tuple(move for card in state.hands[state.to_move] for move in plays(state.table, card))


def apply(state: State, move: Move | str) -> State:
    move, seat = NOTATION.admit(state, move), state.to_move
    if isinstance(move, Deal):
        return deal_round(state.match.next_round())
    check_held(state.hands[seat], move.card)
    if move not in (allowed := plays(state.table, move.card)):
        raise IllegalMove("no-match", f"You must {' or '.join(map(str, allowed))}.")
    state = evolve(state, hands=state.hands_without(move.card), to_move=(seat + 1) % state.players)
    state = evolve(state, table=state.table | move.card)
    if isinstance(move, Take):
        state = capture(state, seat, move.cards)
        if not state.table and (any(state.hands) or state.stock):
            state = evolve(state, sweeps=with_seat(state.sweeps, seat, state.sweeps[seat] + 1))
    if any(state.hands):
        return state
    if state.stock:
        hands, stock = deal(state.stock, state.players, 3, first=state.match.first)
        return evolve(state, hands=hands, stock=stock)
    if state.last_taker is not None:
        state = capture(state, state.last_taker, state.table)
    return state.end_round(score(state))


def capture(state: State, seat: int, cards: Cards) -> State:
    captured = with_seat(state.captured, seat, state.captured[seat] | cards)
    return evolve(state, table=state.table - cards, captured=captured, last_taker=seat)


def score(state: State) -> Iterator[Item]:
    yield from most("most_cards", 1, state.captured)
    yield from most("most_diamonds", 1, [cards.of_suit("D") for cards in state.captured])
    yield from most("seven_of_diamonds", 1, [cards & "7D" for cards in state.captured])
    if (best := majority([primiera(cards) for cards in state.captured])) is not None:
        yield Item("primiera", best, 1)
    yield from [Item("sweep", seat, sweeps) for seat, sweeps in enumerate(state.sweeps) if sweeps]


def primiera(cards: Cards) -> int:
    """The best card of each suit, added up. It takes all four suits."""
    best = [max(map(PRIMIERA.total, cards.of_suit(suit)), default=0) for suit in Suit]
    return sum(best) if all(best) else 0


def sample(view: View, seed: int | str) -> State:
    unplayed = DECK_40 - view.table.union(*view.captured)
    hands = view.guess_hands(unplayed, seed)
    stock = shuffled(unplayed - Cards().union(*hands), seed)
    return view.to_state(State, seed, hands=hands, stock=stock)


def zones(state: State) -> list[Zone]:
    table = face_up(state, "table", "table", state.table, "Table")
    taken = seat_zones(state, "taken", "pile", state.captured, "Taken")
    return [*hand_zones(state), face_down("stock", state.stock, "Stock"), table, *taken]


def announcements(before: State, move: Move, after: State) -> list[Announcement]:
    swept = sum(after.sweeps) > sum(before.sweeps)
    return [Announcement("sweep", before.to_move, "Scopa!")] if swept else []
