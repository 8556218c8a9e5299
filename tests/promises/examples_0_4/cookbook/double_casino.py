"""Casino with two packs. Each ace and each ten of diamonds scores."""

from attrs import frozen

from cardrules import Cards, casino, packs, variant


@frozen(kw_only=True)
class TwoPacks(casino.Rules):
    def deck_of(self, players: int) -> Cards:
        return packs(2)


double_casino = variant(casino, "double-casino", rules=TwoPacks())
