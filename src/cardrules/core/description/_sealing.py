"""Phases in which every seat chooses a move in secret.

The choices are held in the match until the last is in. They are then played in turn, as if the
phase were an open one. Sealing lies outside all the rules and hooks, so none of those sees a choice
before it is played.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from attrs import evolve

from cardrules.core._fast import evolver_of
from cardrules.core.description import describe
from cardrules.core.errors import CardRulesError, IllegalMove, InvalidSetup
from cardrules.core.game import Game
from cardrules.core.match import SealedChoice
from cardrules.core.match._match import evolve as evolve_match
from cardrules.core.match._state import without_choices
from cardrules.core.move_lists import shortlist
from cardrules.core.positions import check_type, require


class _Opened(tuple[SealedChoice, ...]):
    """Stands in for the choices while they are played, so that no game seals them again."""


_OPENED = _Opened()


def seats_to_choose(game: Game, state: Any) -> tuple[int, ...]:
    """The seats that have yet to choose in a state or a view. In an open phase there are none."""
    if not describe(game).is_sealed(state):
        return ()
    return tuple(choice.seat for choice in _choices(state) if not choice.is_made)


def with_turn(game: Game, state: Any, seat: int) -> Any:
    """The state in which one of the :func:`seats_to_choose` is to move."""
    return state if seat == state.to_move else _holding(state, _choices(state), seat)


def check_state(game: Game | None, state: Any) -> None:
    """The state's own ``check``, which sees no sealed choice, and a check of those."""
    without_choices(state).check()
    if not (choices := state.match.sealed_choices):
        return
    require(game and describe(game).is_sealed(state), "Choices are held in a phase that is open.")
    seats = [choice.seat for choice in _choices(without_choices(state))]
    require([choice.seat for choice in choices] == seats, "Each seat needs a choice, in turn.")
    waiting = [choice.seat for choice in choices if not choice.is_made]
    require(state.to_move in waiting, "The seat to move has chosen already.")
    for choice in choices:
        require(choice.is_made == (choice.move is not None), "Only a choice made has a move.")
        if game and choice.move is not None:
            legal = game.legal_moves(_holding(state, (), choice.seat))
            require(choice.move in legal, f"The sealed choice of seat {choice.seat} isn't legal.")


def seal(game: Any, check_move: Callable[[Any, Any], object]) -> None:
    """Put sealing round the functions of a game that is being made.

    `check_move` raises the refusal of an illegal move, and does nothing with a legal one.
    """
    sealing, described = _Sealing(game, check_move), game.GAME_DESCRIPTION
    for name in ("legal_moves", "apply", "view", "sample", "stages", "announcements"):
        setattr(game, name, getattr(sealing, name))
    for name in ("zones", "score", "evaluate"):
        if function := getattr(game, name, None):
            setattr(game, name, sealing.blind(function))
    score = described.score and sealing.blind(described.score)
    game.GAME_DESCRIPTION = evolve(described, is_secret=sealing.is_secret, score=score)


class _Sealing:
    """Each public method takes the place of the game's function of that name."""

    def __init__(self, game: Any, check_move: Callable[[Any, Any], object]) -> None:
        self._game, self._check_move = game, check_move
        self._legal_moves, self._apply = game.legal_moves, game.apply
        self._view, self._sample = game.view, game.sample
        self._announcements = game.announcements
        self._stages = getattr(game, "stages", lambda state, move: ())
        self._is_sealed = game.GAME_DESCRIPTION.is_sealed
        self._is_secret = game.GAME_DESCRIPTION.is_secret

    def legal_moves(self, state: Any) -> Any:
        return self._legal_moves(self._as_its_turn(state))

    def apply(self, state: Any, move: Any) -> Any:
        if not self._is_choosing(state):
            return self._apply(state, move)
        move = self._game.parse_move(move) if isinstance(move, str) else move
        self._check_move(_holding(state, _OPENED, state.to_move), move)
        choices = _with_choice(state, move)
        if waiting := [choice.seat for choice in choices if not choice.is_made]:
            return _holding(state, choices, waiting[0])
        *_, (_, _, last) = self._plays(state, move)
        return last

    def is_secret(self, state: Any, move: Any) -> bool:
        if not self._is_choosing(state):
            return bool(self._is_secret(state, move))
        return not _is_last(state) or self._is_secret(_holding(state, _OPENED, state.to_move), move)

    def stages(self, state: Any, move: Any) -> Sequence[Any]:
        if not self._is_choosing(state):
            return tuple(self._stages(state, move))
        stages = []
        for before, played, after in self._plays(state, move):
            stages += [*self._stages(before, played), after]
        return tuple(stages[:-1])

    def announcements(self, state: Any, move: Any, end: Any) -> Sequence[Any]:
        """`end` may be one of the stages, and then only what is said up to there is given."""
        if not self._is_choosing(state):
            return tuple(self._announcements(state, move, end))
        said: list[Any] = []
        for before, played, after in self._plays(state, move):
            if end in (*self._stages(before, played), after):
                return (*said, *self._announcements(before, played, end))
            said += self._announcements(before, played, after)
        return tuple(said)

    def view(self, state: Any, seat: int | None) -> Any:
        check_type(state, self._game.State)
        view = self._view(without_choices(state), seat)
        if not (choices := state.match.sealed_choices):
            return view
        seen = [c if c.seat == view.seat else evolve(c, move=None) for c in choices]
        return evolve(view, to_move=state.to_move, sealed_choices=tuple(seen))

    def sample(self, view: Any, seed: int | str) -> Any:
        check_type(view, self._game.View)
        if not (choices := view.sealed_choices):
            return self._sample(view, seed)
        state = self._sample(evolve(view, to_move=choices[0].seat, sealed_choices=()), seed)
        rng = Random(state.seed)
        guessed = tuple(self._guessed(state, choice, rng) for choice in choices)
        return _holding(state, guessed, view.to_move)

    def blind(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function of a state, made to see it as it was before anyone chose."""

        def without_them(state: Any, *others: Any) -> Any:
            check_type(state, self._game.State)
            return function(without_choices(state), *others)

        return without_them

    def _guessed(self, state: Any, choice: SealedChoice, rng: Random) -> SealedChoice:
        if not choice.is_made or choice.move is not None:
            return choice
        legal = shortlist(self._legal_moves(_holding(state, (), choice.seat)))
        require(legal, f"Seat {choice.seat} has chosen, but has no legal move in this guess.")
        return evolve(choice, move=str(rng.choice(legal)))

    def _is_choosing(self, state: Any) -> bool:
        check_type(state, self._game.State)
        return self._is_sealed(state) and state.match.sealed_choices is not _OPENED

    def _as_its_turn(self, state: Any) -> Any:
        check_type(state, self._game.State)
        return _holding(state, (), state.to_move) if state.match.sealed_choices else state

    def _plays(self, start: Any, last_move: Any) -> Iterator[tuple[Any, Any, Any]]:
        """If this is the last choice, each choice with the states before and after it is played.

        A choice may put a seat out. Those that the game then has no turn for are dropped.
        """
        if not _is_last(start):
            return
        state = without_choices(start)
        for choice in _with_choice(start, last_move):
            if (state.phase, state.to_move) != (start.phase, choice.seat):
                if state.match.seats_out_of_round != start.match.seats_out_of_round:
                    continue
                raise _gone_astray(start.phase, choice.seat, state)
            before, move = _holding(state, _OPENED, choice.seat), self._game.parse_move(choice.move)
            try:
                after = self._apply(before, move)
            except IllegalMove as refusal:
                raise _become_illegal(start.phase, choice.seat, refusal) from refusal
            state = _holding(after, (), after.to_move)
            yield before, move, state


def _choices(state: Any) -> tuple[SealedChoice, ...]:
    """Of a state or a view in a sealed phase, one for each seat that plays, in turn."""
    match = getattr(state, "match", state)
    if match.sealed_choices:
        return tuple(match.sealed_choices)
    seats = [(state.to_move + turn) % state.players for turn in range(state.players)]
    return tuple([SealedChoice(seat) for seat in seats if seat not in match.seats_out_of_round])


def _with_choice(state: Any, move: Any) -> tuple[SealedChoice, ...]:
    made = SealedChoice(state.to_move, is_made=True, move=str(move))
    return tuple([made if choice.seat == made.seat else choice for choice in _choices(state)])


def _is_last(state: Any) -> bool:
    return all(choice.is_made or choice.seat == state.to_move for choice in _choices(state))


def _holding(state: Any, choices: tuple[SealedChoice, ...], to_move: int) -> Any:
    match = evolve_match(state.match, sealed_choices=choices)
    return evolver_of(state)(state, match=match, to_move=to_move)


def _gone_astray(phase: str, seat: int, state: Any) -> InvalidSetup:
    message = (
        f"In the sealed phase {phase!r}, each seat must get one move in turn. The choice of seat "
        f"{seat} is next, but seat {state.to_move} is to move, in the phase {state.phase!r}."
    )
    return InvalidSetup("bad-game", message, phase=phase, seat=seat)


def _become_illegal(phase: str, seat: int, refusal: CardRulesError) -> InvalidSetup:
    """The refusal itself may tell the choice, so it is only the cause of this error."""
    message = (
        f"In the sealed phase {phase!r}, the choice of seat {seat} is refused as {refusal.code} "
        "once the earlier ones are played. What a seat may choose mustn't depend on those."
    )
    return InvalidSetup("bad-game", message, phase=phase, seat=seat)
