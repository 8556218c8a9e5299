"""How a match or a round of Rummy starts."""

from collections.abc import Iterable, Mapping

from cardrules.core.cards import NO_CARDS, CardsLike
from cardrules.core.match import Match
from cardrules.core.positions import check_seat, read_by_seat, read_objects, read_pile, require
from cardrules.rummy.melding import Meld
from cardrules.rummy.rules import PRESETS, Rules, deck_to_deal, hand_size_of
from cardrules.rummy.state import State, Turn
from cardrules.rummy_family import piles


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
    cards, first = match.shuffle(deck_to_deal(match), order), match.first
    dealt = piles.dealt(match, cards, hand_size_of(match), "hand_size")
    return State(match, phase="draw", to_move=first, **dealt, shown=NO_CARDS, turn=Turn(first))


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

    :param hands: The cards of each seat.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals so far, by seat.
    :param seed: What later rounds are shuffled from. Pass ``None`` to keep them secret.
    :param to_move: The seat whose turn it is.
    :param phase: ``draw``, ``play`` or ``call``. In ``call``, the top discard was made by the
        seat on the right of `to_move`.
    :param stock: The stock, top first.
    :param discards: The discard pile, top last.
    :param melds: Each a :class:`Meld`, or a dict of its fields.

    >>> position(["7C 7D 7H KH", "3S"], stock="2D 9H", discards="4C").discards
    (Card('4C'),)
    """
    held = read_by_seat(hands, "hands")
    players = len(held)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    to_move = check_seat(to_move, players, "The seat to move")
    require(phase in State.phases, f"The phase must be draw, play or call, not {phase!r:.40}.")
    state = State(
        match,
        phase=phase,
        to_move=to_move,
        hands=held,
        stock=read_pile(stock),
        discards=read_pile(discards),
        melds=read_objects(melds, Meld, "melds"),
        shown=NO_CARDS,
        turn=Turn((to_move - 1) % players, played=1) if phase == "call" else Turn(to_move),
    )
    state.check()
    return state
