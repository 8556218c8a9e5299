"""How a match or a round of Casino starts."""

from collections.abc import Iterable, Mapping

from cardrules.casino.rules import PRESETS, Rules
from cardrules.casino.state import Build, State
from cardrules.core._arguments import blaming_setup
from cardrules.core.cards import NO_CARDS, Cards, CardsLike, gather, pile
from cardrules.core.deck import DECK_52, deal
from cardrules.core.match import Match
from cardrules.core.positions import check_by_seat, check_seat, read_by_seat, read_objects, require

HAND_SIZE = 4
TABLE_SIZE = 4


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
    hands, rest = deal(match.shuffle(DECK_52, order), match.players, HAND_SIZE, first=match.first)
    table, stock = gather(rest[:TABLE_SIZE]), rest[TABLE_SIZE:]
    nothing = (NO_CARDS,) * match.players
    return State(match, "play", match.first, hands, table, (), stock, nothing, nothing, None)


def next_with_cards(hands: tuple[Cards, ...], seat: int) -> int:
    """The first seat from `seat` on that has a card to play, or that seat if none has."""
    for _ in hands:
        if hands[seat % len(hands)]:
            break
        seat += 1
    return seat % len(hands)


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

    >>> position(["TC 3H", "KH"], table="7C").table
    Cards('7C')
    """
    with blaming_setup("bad-position"):
        held = read_by_seat(hands, "hands")
        players = len(held)
        match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
        require(any(held), "Somebody must have a card to play.")
        swept = (NO_CARDS,) * players if sweeps is None else read_by_seat(sweeps, "sweeps")
        taken = swept if captured is None else read_by_seat(captured, "captured")
        check_by_seat(players, sweeps=swept, captured=taken)
        state = State(
            match,
            "play",
            next_with_cards(held, check_seat(to_move, players, "The seat to move")),
            held,
            Cards(table),
            read_objects(builds, Build, "builds"),
            pile(stock),
            tuple(map(Cards.union, taken, swept)),
            swept,
            last_taker,
        )
    state.check()
    return state
