"""Rummy with two packs, for up to eight. A set may have like cards."""

from attrs import frozen

from cardrules import Cards, Melding, packs, rummy, variant


@frozen(kw_only=True)
class TwoPacks(rummy.Rules):
    player_counts = range(2, 9)

    def deck_of(self, players: int) -> Cards:
        return packs(2)

    def melding_of(self, state: rummy.State | rummy.View) -> Melding:
        return Melding(aces=self.aces, like_cards=True)


double_rummy = variant(rummy, "double-rummy", rules=TwoPacks())
