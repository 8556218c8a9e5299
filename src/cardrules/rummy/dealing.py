"""How a match or a round of Rummy starts."""

from collections.abc import Iterable, Mapping

from cardrules.core._arguments import blaming_setup
from cardrules.core.cards import NO_CARDS, CardsLike, pile
from cardrules.core.deck import DECK_52, deal
from cardrules.core.errors import quote
from cardrules.core.match import Match
from cardrules.core.positions import check_seat, read_by_seat, read_objects, require
from cardrules.rummy.rules import PRESETS, Rules
from cardrules.rummy.state import Meld, State, Turn

HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 6 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    size, first = HAND_SIZES[match.players], match.first
    hands, rest = deal(match.shuffle(DECK_52, order), match.players, size, first=first)
    return State(match, "draw", first, hands, rest[1:], rest[:1], (), NO_CARDS, Turn(first))


def position(
    hands: Iterable[CardsLike],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = 0,
    to_move: int = 0,
    phase: str = "draw",
    stock: CardsLike = (),
    discards: CardsLike = (),
    melds: Iterable[Meld | Mapping[str, object]] = (),
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    In the phase ``call``, the discard was made by the seat right of `to_move`.

    >>> position(["7C 7D 7H KH", "3S"], stock="2D 9H", discards="4C").discards
    (Card('4C'),)
    """
    with blaming_setup("bad-position"):
        held = read_by_seat(hands, "hands")
        players = len(held)
        match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
        check_seat(to_move, players, "The seat to move")
        require(phase in State.phases, f"The phase must be draw, play or call, not {quote(phase)}.")
        turn = Turn((to_move - 1) % players, played=1) if phase == "call" else Turn(to_move)
        laid = read_objects(melds, Meld, "melds")
        state = State(
            match, phase, to_move, held, pile(stock), pile(discards), laid, NO_CARDS, turn
        )
    state.check()
    return state
