"""How a match or a round of 500 starts."""

from collections.abc import Iterable, Mapping

from cardrules.core.cards import NO_CARDS, CardsLike
from cardrules.core.match import Match
from cardrules.core.positions import (
    check_number,
    check_seat,
    read_by_seat,
    read_objects,
    read_pile,
    require,
)
from cardrules.rummy500.melding import Meld
from cardrules.rummy500.rules import PRESETS, Rules, deck_to_deal, hand_size_of
from cardrules.rummy500.state import State, Turn
from cardrules.rummy_family import piles


def new_game(
    players: int = 2,
    *,
    seed: int | str | None = None,
    rules: Rules | str = PRESETS["default"],
    dealer: int | None = None,
    deck: CardsLike | None = None,
) -> State:
    """Start a match for 2 to 8 players. See :meth:`cardrules.Game.new_game`."""
    return deal_round(Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer), deck)


def deal_round(match: Match[Rules], order: CardsLike | None = None) -> State:
    cards, players = match.shuffle(deck_to_deal(match), order), match.players
    return State(
        match,
        phase="draw",
        to_move=match.first,
        **piles.dealt(match, cards, *hand_size_of(match)),
        laid=(NO_CARDS,) * players,
        pile_penalties=(0,) * players,
        turn=Turn(),
        shown=NO_CARDS,
        reshuffled=NO_CARDS,
        turns_missed=(match.first - match.dealer - 1) % players,
    )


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
    laid: Iterable[CardsLike] | None = None,
    turns_played: int | None = None,
) -> State:
    """A checked state from chosen cards. The round is played without the others.

    :param hands: The cards of each seat.
    :param rules: The rules, or a preset's name. Cards of a second pack need rules that have one.
    :param dealer: The seat that dealt. By default, the last.
    :param scores: The totals so far, by seat.
    :param seed: What later rounds are shuffled from. Pass ``None`` to keep them secret.
    :param to_move: The seat whose turn it is.
    :param phase: ``draw`` or ``play``.
    :param stock: The stock, top first.
    :param discards: The discard pile, top last.
    :param melds: Each a :class:`Meld`, or a dict of its fields.
    :param laid: By seat, the melded cards that score for it. By default, those of its own melds.
    :param turns_played: How many turns of the round have ended. By default, one for each player.

    >>> position(["8H KH", "3S"], stock="2D", melds=[Meld("7H JK1 9H", owner=1)]).laid
    (Cards(''), Cards('7H 9H JK1'))
    """
    held = read_by_seat(hands, "hands")
    players = len(held)
    match = Match.start(PRESETS, players, seed=seed, rules=rules, dealer=dealer, scores=scores)
    require(phase in State.phases, f"The phase must be draw or play, not {phase!r:.40}.")
    on_table = read_objects(melds, Meld, "melds")
    if laid is None:
        laid = [piles.melded_cards(m for m in on_table if m.owner == s) for s in range(players)]
    played = players if turns_played is None else turns_played
    state = State(
        match,
        phase=phase,
        to_move=check_seat(to_move, players, "The seat to move"),
        hands=held,
        stock=read_pile(stock),
        discards=read_pile(discards),
        melds=on_table,
        laid=read_by_seat(laid, "laid"),
        pile_penalties=(0,) * players,
        turn=Turn(check_number(played, "The turns played", 0, 10**12)),
        shown=NO_CARDS,
        reshuffled=NO_CARDS,
    )
    state.check()
    return state
