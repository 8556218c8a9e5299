"""On your turn you may resign. You take no more turns, and the last side left wins."""

from typing import Any

from attrs import frozen

from cardrules import BaseMove, MatchState, casino, variant


@frozen
class Resign(BaseMove):
    form = "resign"

    @classmethod
    def offered(cls, state: MatchState[Any]) -> list["Resign"]:
        return [cls()]

    def play(self, state: MatchState[Any]) -> MatchState[Any]:
        return state.sit_out(state.to_move, for_good=True)


resigning = variant(casino, "resigning", moves=[Resign])
