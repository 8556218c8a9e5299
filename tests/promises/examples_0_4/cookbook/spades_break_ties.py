"""In a tie at the target, whoever took more spades in the last round wins."""

from attrs import frozen

from cardrules import casino, leaders, majority, variant


@frozen(kw_only=True)
class SpadesBreakTies(casino.Rules):
    def winners_of(self, state: casino.State) -> tuple[int, ...]:
        if self.target and max(state.scores) >= self.target:
            best = [
                side for side in self.sides_of(state.players) if side[0] in leaders(state.scores)
            ]
            spades = [sum(len(state.captured[seat].of_suit("S")) for seat in side) for side in best]
            if (winner := majority(spades)) is not None:
                return best[winner]
        return super().winners_of(state)


spades_break_ties = variant(casino, "spades-break-ties", rules=SpadesBreakTies(target=16))
