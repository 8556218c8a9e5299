"""As in Conquian, there are 40 cards, and the jack is next to the seven."""

from attrs import frozen

from cardrules import DECK_40, Cards, Melding, rummy, variant


@frozen(kw_only=True)
class FortyCards(rummy.Rules):
    def deck_of(self, players: int) -> Cards:
        return DECK_40

    def melding_of(self, state: rummy.State | rummy.View) -> Melding:
        return Melding(aces=self.aces, ranks="A234567JQK")


forty_cards = variant(rummy, "forty-cards", rules=FortyCards())
