"""Two jokers are wild, and each costs 25 in the hand."""

from attrs import frozen

from cardrules import Cards, packs, rummy, variant


@frozen(kw_only=True)
class WithJokers(rummy.Rules):
    def deck_of(self, players: int) -> Cards:
        return packs(jokers=2)


penalties = rummy.Rules().penalties.replace({"joker": 25})
jokers_wild = variant(rummy, "jokers-wild", rules=WithJokers(penalties=penalties))
