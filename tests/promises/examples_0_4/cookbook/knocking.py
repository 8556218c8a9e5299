"""With 10 points or less in your hand, you may end the round. The limit is an option."""

from attrs import frozen

from cardrules import BaseMove, option, rummy, variant


@frozen(kw_only=True)
class KnockRules(rummy.Rules):
    knock_limit: int = option(10, "The most that a hand may cost for its holder to knock.")


@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state: rummy.State) -> list["Knock"]:
        assert isinstance(state.rules, KnockRules)  # For the type checker.
        cost = state.rules.penalties.total(state.hands[state.to_move])
        return [cls()] if state.phase == "play" and cost <= state.rules.knock_limit else []

    def play(self, state: rummy.State) -> rummy.State:
        return state.end_round(rummy.score(state))


knocking = variant(rummy, "knocking", rules=KnockRules(), moves=[Knock])
