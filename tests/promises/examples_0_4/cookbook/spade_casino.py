"""Each spade scores 1 and their jack 2, in place of most spades. The match goes to 61."""

from collections.abc import Iterator

from cardrules import Item, casino, variant


def score_spades(state: casino.State) -> Iterator[Item]:
    yield from [item for item in casino.score(state) if item.code != "most_spades"]
    for seat, cards in enumerate(state.captured):
        if spades := cards.of_suit("S") - "JS":
            yield Item("spades", seat, len(spades), spades)
        if "JS" in cards:
            yield Item("jack_of_spades", seat, 2, "JS")


spade_casino = variant(casino, "spade-casino", rules=casino.Rules(target=61), score=score_spades)
