"""The laws of hidden cards. Each looks at one position, and its docstring states it."""

from typing import Any

import attrs

from cardrules.core.cards import NO_CARDS, Cards
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import shortlist
from cardrules.frontend import table, to_data
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.testing.position import Broken, Position, ensure
from cardrules.testing.probes import probes
from cardrules.testing.twins import reseeded, twin

_OPEN_FIELDS = ("rules", "players", "dealer", "round", "phase", "to_move", "scores", "results")


def views_are_own(at: Position) -> None:
    """A view has its own seat's hand, and agrees with the state on what is open."""
    state = at.state
    for seat in at.seats:
        view = at.game.view(state, seat)
        expected = {name: getattr(state, name) for name in (*_OPEN_FIELDS, "winners")} | {
            "seat": seat,
            "hand": NO_CARDS if seat is None else state.hands[seat],
            "hand_sizes": tuple(map(len, state.hands)),
        }
        for name, value in expected.items():
            ensure(getattr(view, name) == value, f"{_whose(seat)} view has the wrong {name}.")


def views_hide_secrets(at: Position) -> None:
    """A view and the open zones tell nothing of the seed, or of cards that the seat hasn't seen."""
    game, state = at.game, at.state
    for seat in at.seats:
        view, other = game.view(state, seat), twin(at, seat)
        # The rules may name any card, and so may the results of earlier rounds.
        fields = attrs.asdict(view, recurse=False, filter=lambda field, _: field.name != "rules")
        fields["results"] = view.results[state.round :]
        if unseen := _named_in(fields, at) - at.seen_by(seat):
            raise Broken(f"{_whose(seat)} view holds {unseen}, which no zone has shown them.")
        secrets = "the seed, or on cards that they haven't seen"
        ensure(game.view(other, seat) == view, f"{_whose(seat)} view depends on {secrets}.")
        same_table = table(game, other, seat) == table(game, state, seat)
        ensure(same_table, f"{_whose(seat)} table depends on {secrets}.")


def announcements_hide_secrets(at: Position) -> None:
    """What is said aloud tells nothing of the seed, and names no card that is still hidden."""
    if at.step and (said := list(at.game.announcements(*at.step, at.state))):
        before, move = at.step
        if unseen := _named_in(said, at) - at.seen_by(None) - move.cards:
            raise Broken(f"An announcement names {unseen}, which no zone has shown to all.")
        same = list(at.game.announcements(reseeded(before), move, reseeded(at.state))) == said
        ensure(same, "An announcement depends on the seed.")


def samples_fit_the_view(at: Position) -> None:
    """``sample`` gives a valid state with the same view and open zones, and varies the rest."""
    game, state = at.game, at.state
    for seat in at.seats:
        view = game.view(state, seat)
        guess = game.sample(view, at.length)
        guess.check()
        ensure(game.view(guess, seat) == view, f"{_whose(seat)} view is not its sample's.")
        same_table = table(game, guess, seat) == table(game, state, seat)
        ensure(same_table, f"{_whose(seat)} open zones show something that their view doesn't.")
    if not at.length and at.state.hands[0] - at.seen_by(None):
        hands = {game.sample(game.view(state, None), seed).hands for seed in range(20)}
        ensure(len(hands) > 1, "sample deals the same hands whatever its seed.")


def moves_ignore_secrets(at: Position) -> None:
    """The legal moves, and the reasons for refusals, don't depend on what the mover can't see."""
    game, state, seat = at.game, at.state, at.state.to_move
    others = [twin(at, seat), game.sample(game.view(state, seat), at.length)]
    refusals = {m: _refusal(at, state, m) for m in probes(at, 10) if m not in at.legal}
    for other in others:
        same = list(shortlist(game.legal_moves(other))) == list(at.listed)
        ensure(same, "The legal moves depend on cards that the mover can't see.")
        for move, refusal in refusals.items():
            if _refusal(at, other, move) != refusal:
                message = f"The refusal of '{move}' depends on cards that the mover can't see."
                raise Broken(message, move)


def _named_in(value: object, at: Position) -> Cards:
    return at.cards & set(WRITTEN_CARD.findall(str(to_data(value))))


def _refusal(at: Position, state: Any, move: object) -> object:
    try:
        at.game.apply(state, move)
    except IllegalMove as error:
        return error.code, str(error), error.details
    return None


def _whose(seat: int | None) -> str:
    return "The spectator's" if seat is None else f"Seat {seat}'s"
