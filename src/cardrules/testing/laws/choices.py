"""The laws of choices that the others mustn't learn: secret moves, sealed phases and like cards."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from random import Random
from typing import Any

from cardrules.core.cards import Card, Cards
from cardrules.core.cards._nested import renamed
from cardrules.core.description import describe
from cardrules.core.description._sealing import check_state, seats_to_choose, with_turn
from cardrules.core.errors import InvalidSetup
from cardrules.core.move_lists import shortlist
from cardrules.frontend import Record, table, to_data
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.testing.laws.sights import in_full, table_of, whose
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Position, visible_in

_SETS_OF_CHOICES = 6


def secret_moves_look_alike(at: Position) -> None:
    """The others can't tell one secret move from another, and a move that they can't is secret.

    A seat may tell them apart by cards that only it comes to see, as in a gift.
    """
    game, state, is_secret = at.game, at.state, describe(at.game).is_secret
    moves, onlooker = at.some_moves(6), at.seats[1]
    secrets = [move for move in moves if is_secret(state, move)]
    for seat in dict.fromkeys([onlooker, None]):
        _check_secrets_look_alike(at, secrets, seat)
    told = {move: _told(at, move, onlooker) for move in moves}
    for one, other in combinations([move for move in moves if move not in secrets], 2):
        if told[one] == told[other]:
            record = Record(game, state).play(one)
            if record.state != game.apply(state, other) and record.replay(onlooker)[-1].move:
                raise Doubt(
                    f"{whose(onlooker)} view and table don't tell '{one}' from '{other}', but "
                    "their replay does. If the move is secret, name its phase in sealed_phases, "
                    "or let the state's is_secret say so.",
                    name=f"open-move:{type(one).__name__}",
                )


def _check_secrets_look_alike(at: Position, secrets: list[Any], seat: int | None) -> None:
    first_to_show: dict[Cards, Any] = {}
    for move in secrets:
        zones = at.game.zones(at.game.apply(at.state, move))
        private = visible_in(zones, seat, at) - visible_in(zones, None, at)
        first = first_to_show.setdefault(private, move)
        if _told(at, move, seat) != _told(at, first, seat):
            message = f"tell the secret moves '{first}' and '{move}' apart"
            raise Broken(f"{whose(seat)} view, table or announcements {message}.")


def _told(at: Position, move: Any, seat: int | None) -> object:
    game, after = at.game, at.game.apply(at.state, move)
    zones = [(zone, zone.facts) for zone in table_of(game.zones(after), seat, at)]
    return game.view(after, seat), zones, in_full(game.announcements(at.state, move, after))


def sealed_choices_fit_together(at: Position) -> None:
    """Any choices of a sealed phase can be played in turn, in whatever order they were made."""
    if not (seats := seats_to_choose(at.game, at.state)):
        return
    rng = at.rng()
    offers = {
        seat: shortlist(at.game.legal_moves(with_turn(at.game, at.state, seat))) for seat in seats
    }
    for seat, moves in offers.items():
        ensure(moves, f"Seat {seat} has to choose, but has no legal move.")
    for choices in _sets_of_choices(offers, rng):
        in_turn = _after_choosing(at, choices, seats)
        order = rng.sample(seats, len(seats))
        same = _after_choosing(at, choices, order) == in_turn
        ensure(
            same, f"The same choices lead elsewhere if the seats make them in the order {order}."
        )


def _sets_of_choices(offers: dict[int, Sequence[Any]], rng: Random) -> Iterator[dict[int, Any]]:
    """Choices clash most often if all are the same or all are extreme, so those come first."""
    yield {seat: moves[0] for seat, moves in offers.items()}
    yield {seat: moves[-1] for seat, moves in offers.items()}
    for _ in range(_SETS_OF_CHOICES - 2):
        yield {seat: rng.choice(moves) for seat, moves in offers.items()}


def _after_choosing(at: Position, choices: dict[int, Any], order: Sequence[int]) -> Any:
    state = at.state
    try:
        for seat in order:
            state = at.game.apply(with_turn(at.game, state, seat), choices[seat])
            check_state(at.game, state)
    except InvalidSetup as error:
        made = ", then ".join(f"seat {seat} '{choices[seat]}'" for seat in order)
        raise Broken(f"These choices raise {error.code}: {made}. {error}") from error
    return state


def like_cards_look_alike(at: Position) -> Iterator[Broken]:
    """Whichever of two like cards a player names, the others learn nothing of the one that stays.

    That holds for the cards' ids too, on the move that ``Record.play_as`` makes.
    """
    for one, other in permutations(at.state.hands[at.state.to_move], 2):
        if one.face is not other.face:
            continue
        moves = [move for move in at.listed if one in move.cards and other not in move.cards]
        for move in moves[-2:]:
            like = renamed(move, {one: other})
            if like not in at.legal:
                continue
            if _faces_shown(at, move) != _faces_shown(at, like):
                raise Broken(f"The others can tell '{move}' from '{like}' by the table.")
            if _is_known(at, other) and not _is_known(at, one) and _is_told(at, move, one):
                message = (
                    f"The others know that seat {at.state.to_move} holds {other}. When it plays "
                    f"'{move}', they are told the id {one}, and so learn that {other} is still "
                    "held. A host plays the known card if the hand's zone has it in `shown`."
                )
                yield Doubt(message, name="known-like-card")


def _faces_shown(at: Position, move: Any) -> list[str]:
    """The spectator's table after a move, but for the ids, the order and the cards' packs."""
    lines = []
    for zone in table(at.game, at.game.apply(at.state, move), None):
        faces = [sorted(str(card.face) for card in cards) for cards in (zone.cards, zone.shown)]
        line = f"{zone.owner} {zone.label} {zone.count} {faces}"
        lines.append(WRITTEN_CARD.sub(lambda found: str(Card(found[0]).face), line))
    return sorted(lines)


def _is_known(at: Position, card: Card) -> bool:
    """Whether everybody knows that the mover holds a card, by the table or by seeing it taken."""
    if card in visible_in(at.zones, None, at):
        return True
    seat = at.state.to_move
    while at.before:
        earlier, now = at.before.state.hands[seat], at.state.hands[seat]
        if card not in earlier:
            return card in visible_in(at.before.zones, None, at)
        if any(gone.face is card.face for gone in earlier - now):  # It may have been this one.
            return False
        at = at.before
    return False


def _is_told(at: Position, move: Any, card: Card) -> bool:
    """Whether a host plays this very card for the move, and the spectator learns its id."""
    record = Record(at.game, at.state).play_as(at.state.to_move, move)
    if card not in record.moves[-1].cards:
        return False
    step = record.replay(None, since=1, staged=True)[-1]
    return str(card) in WRITTEN_CARD.findall(str(to_data([step.move, step.events, step.table])))
