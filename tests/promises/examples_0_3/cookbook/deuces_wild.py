"""A two may stand for any card."""

from attrs import frozen

from cardrules import rummy, variant
from cardrules.core.melds import Melding


@frozen(kw_only=True)
class WildDeuces(rummy.Rules):
    def melding_of(self, state: rummy.State | rummy.View) -> Melding:
        return Melding(aces=self.aces, wild="2C 2D 2H 2S")


deuces_wild = variant(rummy, "deuces-wild", rules=WildDeuces())
