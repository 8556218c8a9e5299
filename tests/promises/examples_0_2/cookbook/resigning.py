"""On your turn you may resign. You then can't win, and the last side left wins at once."""

from typing import Any

from attrs import frozen

from cardrules import casino, variant
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.moves import BaseMove


@frozen
class Resigned:
    seats: tuple[int, ...] = ()


def sides_left(state: MatchState[Any]) -> list[tuple[int, ...]]:
    resigned = set(state.recall(Resigned).seats)
    return [side for side in state.rules.sides_of(state.players) if resigned.isdisjoint(side)]


@frozen
class Resign(BaseMove):
    form = "resign"

    @classmethod
    def offered(cls, state: MatchState[Any]) -> list["Resign"]:
        return [cls() for side in sides_left(state) if state.to_move in side]

    def play(self, state: MatchState[Any]) -> MatchState[Any]:
        state = state.remember(Resigned((*state.recall(Resigned).seats, state.to_move)))
        return state if len(sides_left(state)) > 1 else state.end_round([])


class Resigning(MatchRules):
    def winners_of(self, state: MatchState[Any]) -> tuple[int, ...]:
        totals = {side[0]: state.scores[side[0]] for side in sides_left(state)}
        best = (min if self.low_wins else max)(totals.values())
        is_over = len(totals) == 1 or super().winners_of(state)
        return tuple(seat for seat in totals if is_over and totals[seat] == best)


class CasinoRules(Resigning, casino.Rules):
    """For another game, mix Resigning into its Rules in the same way."""


resigning = variant(casino, "resigning", rules=CasinoRules(), moves=[Resign], memo=Resigned())
