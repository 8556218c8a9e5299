"""A two may stand for any card."""

from attrs import frozen

from cardrules import Melding, rummy, variant


@frozen(kw_only=True)
class WildDeuces(rummy.Rules):
    def melding_of(self, state: rummy.State | rummy.View) -> Melding:
        return Melding(aces=self.aces, wild="2C 2D 2H 2S")


deuces_wild = variant(rummy, "deuces-wild", rules=WildDeuces())
