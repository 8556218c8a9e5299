"""How a match or a round of Casino starts."""

from collections.abc import Iterable, Mapping

from cardrules.casino.rules import HAND_SIZE, PRESETS, TABLE_SIZE, Rules, deck_to_deal
from cardrules.casino.state import Build, State, next_with_cards
from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike, gather
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match
from cardrules.core.match._match import deal_sizes
from cardrules.core.positions import (
    check_by_seat,
    check_seat,
    read_by_seat,
    read_objects,
    read_pile,
)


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
    each, extra = divmod(len(stock), playing)
    return deal_sizes(match, stock, [each + 1] * extra + [each] * (playing - extra))


def position(
    hands: Iterable[CardsLike],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = 0,
    to_move: int = 0,
    table: CardsLike = (),
    builds: Iterable[Build | Mapping[str, object]] = (),
    stock: CardsLike = (),
    captured: Iterable[CardsLike] | None = None,
    sweeps: Iterable[CardsLike] | None = None,
    last_taker: int | None = None,
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    Hands may be uneven, and the stock needn't fill a deal: a seat with no cards is passed over.

    :param hands: The cards of each seat.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals so far, by seat.
    :param seed: What later rounds are shuffled from. Pass ``None`` to keep them secret.
    :param to_move: The seat whose turn it is.
    :param table: The loose cards.
    :param builds: Each a :class:`Build`, or a dict of its fields.
    :param stock: The cards still to be dealt, top first.
    :param captured: The cards that each seat has taken.
    :param sweeps: By seat, the cards with which it has swept. They count as captured too.
    :param last_taker: The seat that took last, if any has.

    >>> position(["TC 3H", "KH"], table="7C").table
    Cards('7C')
    """
    held = read_by_seat(hands, "hands")
    players = len(held)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    mover = next_with_cards(match, held, check_seat(to_move, players, "The seat to move"))
    if mover is None:
        raise InvalidSetup("bad-position", "Somebody must have a card to play.")
    swept = (NO_CARDS,) * players if sweeps is None else read_by_seat(sweeps, "sweeps")
    taken = swept if captured is None else read_by_seat(captured, "captured")
    check_by_seat(players, sweeps=swept, captured=taken)
    state = State(
        match,
        phase="play",
        to_move=mover,
        hands=held,
        table=Cards(read_pile(table)),
        builds=read_objects(builds, Build, "builds"),
        stock=read_pile(stock),
        captured=tuple(map(Cards.union, taken, swept)),
        sweeps=swept,
        last_taker=None
        if last_taker is None
        else check_seat(last_taker, players, "The last taker"),
    )
    state.check()
    return state
