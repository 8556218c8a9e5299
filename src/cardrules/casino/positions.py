"""Setting up a position of Casino, from a real table or for a test."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from cardrules.casino.rounds import score, with_leftovers_taken
from cardrules.casino.rules import PRESETS, Rules, deck_to_deal
from cardrules.casino.state import Build, State, cards_to_back, check_build_fields, next_with_cards
from cardrules.core.cards import NO_CARDS, Cards, CardsLike
from cardrules.core.match import Match
from cardrules.core.match._setting_up import deal_unknown, read_hands, read_place, scored
from cardrules.core.positions import (
    check_by_seat,
    check_seat,
    read_by_seat,
    read_objects,
    read_pile,
    require,
)


def position(
    hands: Iterable[CardsLike | int],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = None,
    to_move: int = 0,
    table: CardsLike = (),
    builds: Iterable[Build | Mapping[str, object]] = (),
    stock: CardsLike | int = (),
    captured: Iterable[CardsLike] | None = None,
    sweeps: Iterable[CardsLike] | None = None,
    last_taker: int | None = None,
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    Among a seat's unknown cards is one for each value that it has built. Hands may be uneven, and
    the stock needn't fill a deal: a seat with no cards is passed over. If the hands and the stock
    are all empty, `last_taker` gets the table and the round is scored.

    :param hands: For each seat, its cards, or the number of them if they are unknown.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals before this round, by seat.
    :param seed: What unknown cards and later rounds are dealt from. By default, a fresh secret.
    :param to_move: The seat whose turn it is.
    :param table: The loose cards.
    :param builds: Each a :class:`Build`, or a dict of its fields.
    :param stock: The cards still to be dealt, top first, or the number of them.
    :param captured: The cards that each seat has taken.
    :param sweeps: By seat, the cards with which it has swept. They count as captured too.
    :param last_taker: The seat that took last, if any has.

    >>> state = position(["TC 3H", 2], table="7C", stock=24)
    >>> state.table, len(state.hands[1]), len(state.stock)
    (Cards('7C'), 2, 24)
    """
    given = read_hands(hands)
    players = len(given)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    to_move = check_seat(to_move, players, "The seat to move")
    if last_taker is not None:
        last_taker = check_seat(last_taker, players, "The last taker")
    loose, built = Cards(read_pile(table)), read_objects(builds, Build, "builds")
    for build in built:
        check_build_fields(build, players)
    swept = (NO_CARDS,) * players if sweeps is None else read_by_seat(sweeps, "sweeps")
    taken = swept if captured is None else read_by_seat(captured, "captured")
    check_by_seat(players, sweeps=swept, captured=taken)
    taken = tuple(map(Cards.union, taken, swept))

    held, [undealt] = deal_unknown(
        match,
        given,
        [read_place(stock, "the stock")],
        elsewhere=[loose, *taken, *[build.cards for build in built]],
        needs=[_needs(match, built, seat) for seat in range(players)],
    )
    state = State(match, "play", to_move, held, loose, built, undealt, taken, swept, last_taker)
    if (mover := next_with_cards(match, held, to_move)) is None:
        is_finished = not undealt and (loose or any(taken))
        message = "Somebody must have a card to play. A finished round has captures and no stock."
        require(is_finished, message)
        state = with_leftovers_taken(state)
        return scored(state, score(state))
    state = evolve(state, to_move=mover)
    state.check()
    return state


def _needs(match: Match[Rules], builds: tuple[Build, ...], seat: int) -> dict[str, Cards]:
    backing = cards_to_back(builds, seat, match.rules, among=deck_to_deal(match))
    return {f"a card worth {value} to take its build": cards for value, cards in backing.items()}
