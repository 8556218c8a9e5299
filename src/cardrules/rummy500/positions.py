"""Setting up a position of 500, from a real table or for a test."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from attrs import evolve

from cardrules.core.cards import NO_CARDS, Card, Cards, CardsLike
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import check_list
from cardrules.core.match import Match
from cardrules.core.positions import (
    check_by_seat,
    check_number,
    check_seat,
    read_by_seat,
    require,
)
from cardrules.rummy500.laying import is_stuck, new_melds
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.rounds import score
from cardrules.rummy500.rules import PRESETS, Rules
from cardrules.rummy500.state import State, Turn
from cardrules.rummy_family import piles, positions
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
    owes_meld: bool = False,
    must_use: Card | str | None = None,
    laid: Iterable[CardsLike] | None = None,
    pile_penalties: Iterable[int] | None = None,
    turns_played: int | None = None,
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    If a hand is empty or the round is blocked, it is scored.

    :param hands: For each seat, its cards, or the number of them if they are unknown.
    :param rules: The rules, or a preset's name. Cards of a second pack need rules that have one.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals before this round, by seat.
    :param seed: What unknown cards and later rounds are dealt from. By default, a fresh secret.
    :param to_move: The seat whose turn it is.
    :param phase: ``draw`` or ``play``.
    :param stock: The stock, top first, or the number of its cards.
    :param discards: The discard pile, top last.
    :param melds: Each a :class:`Meld`, or a dict of its fields.
    :param known: The cards that everybody saw a seat pick up and that it still holds, as in
        ``{1: "9S"}`` or in a list by seat. A count includes them.
    :param stock_is_known: Whether the stock was made by turning the discards over.
    :param taken: The card that the mover took with ``draw discard`` in this turn.
    :param owes_meld: Whether the mover took the whole pile in this turn, and has yet to meld.
    :param must_use: The card that the mover has drawn down to, and must lay down next.
    :param laid: By seat, the melded cards that score for it. By default, those of its own melds.
    :param pile_penalties: By seat, the points lost in this round by taking the pile.
    :param turns_played: How many turns of the round have ended. By default, one for each player,
        so that melds are allowed.

    >>> position(["8H KH", 4], stock=30, melds=[Meld("7H JK1 9H", owner=1)]).laid
    (Cards(''), Cards('7H 9H JK1'))
    """
    given = positions.read_cards(hands, stock, discards, melds, known, Meld)
    players = len(given.hands)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    to_move = check_seat(to_move, players, "The seat to move")
    played = players if turns_played is None else turns_played
    taken, must_use = given.card_picked_up(taken, to_move), given.card_picked_up(must_use, to_move)
    turn = _read_turn(match.rules, phase, played, taken, owes_meld, must_use)
    given = given.after_taking(taken or must_use, to_move)
    state = State(
        match,
        phase=positions.phase_to_start_in(phase),
        to_move=to_move,
        **given.dealt(match),
        laid=_read_laid(laid, given.melds, players),
        pile_penalties=_read_penalties(pile_penalties, players),
        turn=turn,
        shown=given.shown(taken, stock_is_known),
        reshuffled=NO_CARDS,
    )
    if turn.must_use and is_stuck(state):  # Some of the mover's unknown cards must meld with it.
        for meld in new_melds(state, match.deck, turn.must_use, most=3):
            with suppress(InvalidSetup):  # The cards are elsewhere, or the hand has no room.
                state = evolve(state, **given.holding(to_move, meld.cards).dealt(match))
                break
    if piles.has_gone_out(state):
        message = "The round is finished, so give what is owed in pile_penalties."
        require(not turn.owes_meld and not turn.must_use, message)
    return positions.checked_or_scored(state, phase, given, score)


def _read_turn(
    rules: Rules,
    phase: str,
    played: int,
    taken: Card | None,
    owes_meld: bool,
    must_use: Card | None,
) -> Turn:
    require(owes_meld in (True, False), "owes_meld must be True or False.")
    played = check_number(played, "The turns played", 0, MOST)
    turn = Turn(played, taken, bool(owes_meld), must_use)
    draws = [turn.taken, turn.owes_meld, turn.must_use]
    if any(draws):
        require(phase == "play", 'taken, owes_meld and must_use need phase="play".')
        message = "A turn has one draw, so give only one of taken, owes_meld and must_use."
        require(sum(map(bool, draws)) == 1, message)
    require(rules.pile == "whole" or not turn.owes_meld, 'owes_meld needs the option pile="whole".')
    require(rules.pile == "deep" or not turn.must_use, 'must_use needs the option pile="deep".')
    return turn


def _read_laid(
    laid: Iterable[CardsLike] | None, melds: tuple[Meld, ...], players: int
) -> tuple[Cards, ...]:
    if laid is None:
        laid = [piles.melded_cards(m for m in melds if m.owner == seat) for seat in range(players)]
    cards = read_by_seat(laid, "laid")
    check_by_seat(players, laid=cards)
    return cards


def _read_penalties(penalties: Iterable[int] | None, players: int) -> tuple[int, ...]:
    if penalties is None:
        return (0,) * players
    given = check_list(penalties, "pile_penalties")
    check_by_seat(players, pile_penalties=given)
    return tuple(check_number(points, "A penalty", 0, MOST) for points in given)
