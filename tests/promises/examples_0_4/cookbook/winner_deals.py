"""The winner of a round deals the next."""

from attrs import frozen

from cardrules import leaders, rummy, variant


@frozen(kw_only=True)
class WinnerDeals(rummy.Rules):
    def dealer_after(self, state: rummy.State) -> int:
        return leaders(state.results[-1].points, low_wins=self.low_wins)[0]


winner_deals = variant(rummy, "winner-deals", rules=WinnerDeals(rounds=5))
