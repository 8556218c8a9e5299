"""Setting up a position of Rummy, from a real table or for a test."""

from collections.abc import Iterable, Mapping

from cardrules.core.cards import Card, CardsLike
from cardrules.core.match import Match
from cardrules.core.positions import (
    check_number,
    check_seat,
    require,
)
from cardrules.rummy.melding import Meld
from cardrules.rummy.rounds import score
from cardrules.rummy.rules import PRESETS, Rules
from cardrules.rummy.state import State, Turn
from cardrules.rummy_family import positions
from cardrules.rummy_family.state import MOST


def position(
    hands: Iterable[CardsLike | int],
    *,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    scores: Iterable[int] | None = None,
    seed: int | str | None = None,
    to_move: int = 0,
    phase: str = "draw",
    stock: CardsLike | int = (),
    discards: CardsLike = (),
    melds: Iterable[Meld | Mapping[str, object]] = (),
    known: Mapping[int, CardsLike] | Iterable[CardsLike] | None = None,
    stock_is_known: bool = False,
    taken: Card | str | None = None,
    new_melds: int = 0,
    discarder: int | None = None,
    turns_played: int | None = None,
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    If a hand is empty or the round is blocked, it is scored.

    :param hands: For each seat, its cards, or the number of them if they are unknown.
    :param rules: The rules, or a preset's name.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals before this round, by seat.
    :param seed: What unknown cards and later rounds are dealt from. By default, a fresh secret.
    :param to_move: The seat whose turn it is.
    :param phase: ``draw``, ``play`` or ``call``.
    :param stock: The stock, top first, or the number of its cards.
    :param discards: The discard pile, top last.
    :param melds: Each a :class:`Meld`, or a dict of its fields.
    :param known: The cards that everybody saw a seat pick up and that it still holds, as in
        ``{1: "9S"}`` or in a list by seat. A count includes them.
    :param stock_is_known: Whether the stock was made by turning the discards over.
    :param taken: The card that the mover took with ``draw discard`` in this turn.
    :param new_melds: How many melds the mover has laid down in this turn.
    :param discarder: In the phase ``call``, the seat that made the top discard. By default, the
        one on the right of `to_move`.
    :param turns_played: How many turns of the round have ended, which counts towards
        ``turn_limit``. By default, as few as can be.

    >>> state = position(["7C 7D 7H KH", 5], stock=30, discards="4C", known={1: "9S"})
    >>> "9S" in state.hands[1], len(state.stock)
    (True, 30)
    """
    given = positions.read_cards(hands, stock, discards, melds, known, Meld)
    players = len(given.hands)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    to_move = check_seat(to_move, players, "The seat to move")
    taken = given.card_picked_up(taken, to_move)
    turn = _read_turn(players, phase, to_move, taken, new_melds, discarder, turns_played)
    given = given.after_taking(taken, to_move)
    state = State(
        match,
        phase=positions.phase_to_start_in(phase),
        to_move=to_move,
        **given.dealt(match),
        shown=given.shown(taken, stock_is_known),
        turn=turn,
    )
    return positions.checked_or_scored(state, phase, given, score)


def _read_turn(
    players: int,
    phase: str,
    to_move: int,
    taken: Card | None,
    new_melds: int,
    discarder: int | None,
    played: int | None,
) -> Turn:
    if phase == "call":
        seat = (to_move - 1) % players if discarder is None else discarder
        seat = check_seat(seat, players, "The discarder")
        require(seat != to_move, "The discarder can't be asked to call its own discard.")
    else:
        require(discarder is None, 'A discarder is given only with phase="call".')
        seat = to_move
    if played is None:
        played = 1 if phase == "call" else 0
    turn = Turn(
        seat,
        played=check_number(played, "The turns played", 0, MOST),
        taken=taken,
        new_melds=check_number(new_melds, "The turn's new melds", 0, MOST),
    )
    if turn.taken or turn.new_melds:
        require(phase not in ("draw", "call"), 'taken and new_melds need phase="play".')
    return turn
