"""Whoever goes out scores the cards in the other hands, and the first to 100 wins."""

from attrs import evolve, frozen

from cardrules import Item, rummy, variant


@frozen(kw_only=True)
class HighestWins(rummy.Rules):
    low_wins = False


def collect(state: rummy.State) -> list[Item]:
    out = [seat for seat, hand in enumerate(state.hands) if not hand]
    return [evolve(item, code="went_out", seat=seat) for seat in out for item in rummy.score(state)]


winner_scores = variant(rummy, "winner-scores", rules=HighestWins(target=100), score=collect)
