"""How often the 95% intervals of a report hold the truth, for events that are rare.

For most figures, it adds up the exact chance of every outcome whose interval holds the true
mean, and gives the lowest sum from 3 to 30 expected events, in steps of 0.05. The shares of
choices have too many outcomes for that, so they are sampled.
"""

from functools import cache
from math import comb
from random import Random

from cardrules.sim.studies.estimates import Tally

DEALS = (10, 30, 100, 1000, 10_000)
EXPECTED = [step / 20 for step in range(60, 601)]

# What is estimated, a deal's usual value, the value in an event, and whether it is a difference.
FIGURES = {
    "A share, such as ties": (Tally.share, 0, 1, False),
    "A share near 100%": (Tally.share, 1, 0, False),
    "A count, such as blocked rounds": (Tally.mean, 0, 1, False),
    "An item of 50 points": (Tally.mean, 0, 50, False),
    "A third round, where two are usual": (Tally.mean, 2, 3, False),
    "A change of a share": (Tally.share, 0, 1, True),
    "A change of a count": (Tally.mean, 0, -1, True),
}


@cache
def estimate(kind, of_changes, *values_and_deals):
    tally = Tally(of_changes)
    for value, deals in values_and_deals:
        tally.merge(_alike(value, deals))
    return kind(tally, "x")


@cache
def _alike(value, deals):
    """A tally of so many deals with one value, made by doubling."""
    tally = Tally()
    for _ in range(2 * (deals > 1)):
        tally.merge(_alike(value, deals // 2))
    if deals % 2:
        tally.add_deal({"x": value}, matches=1)
    return tally


@cache
def binomial(trials, chance):
    """Each number of events with its chance. Those past 80 count as misses."""
    return [
        (events, comb(trials, events) * chance**events * (1 - chance) ** (trials - events))
        for events in range(min(trials, 80) + 1)
    ]


def coverage(figure, deals, expected):
    """The chance that the interval holds the truth, when deals have one of two values."""
    kind, usual, rare, of_changes = figure
    truth = usual + (rare - usual) * expected / deals
    covered = 0.0
    for events, chance in binomial(deals, expected / deals):
        found = estimate(kind, of_changes, (usual, deals - events), (rare, events))
        covered += chance * (found.low <= truth <= found.high)
    return covered


def coverage_both_ways(kind, deals, expected, upwards):
    """The same for a difference, where the part `upwards` of the events are +1 and the rest -1."""
    truth = (2 * upwards - 1) * expected / deals
    covered = 0.0
    for events, chance in binomial(deals, expected / deals):
        for ups, part in binomial(events, upwards):
            found = estimate(kind, True, (0, deals - events), (1, ups), (-1, events - ups))
            covered += chance * part * (found.low <= truth <= found.high)
    return covered


def coverage_of_choices(deals, offered, chance, changed=None, runs=2000):
    """The same for a kind of move, which is on offer in the part `offered` of the deals.

    Such a deal has up to 20 offers. In half of them each is taken with twice the `chance`, and
    in the rest none is. With `changed`, a second game has the same offers and that chance.
    """
    rng, chances, held = Random(0), [chance] if changed is None else [chance, changed], []
    truth = chance if changed is None else changed - chance
    for _ in range(runs):
        tally = Tally(changed is not None)
        for _ in range(deals):
            if rng.random() < offered:
                luck, weight = [rng.random() for _ in range(rng.randint(1, 20))], rng.choice([0, 2])
                made = [sum(roll < weight * one for roll in luck) for one in chances]
                tally.add_choices("x", *[(times, len(luck)) for times in made])
        held += [found.low <= truth <= found.high for _, found in tally.choices()]
    return sum(held) / len(held)


def main():
    cases = [(deals, expected) for deals in DEALS for expected in EXPECTED if 2 * expected <= deals]
    for name, figure in FIGURES.items():
        print(f"{name}: {min(coverage(figure, *case) for case in cases):.1%}")
    for name, kind in {"share": Tally.share, "count": Tally.mean}.items():
        found = [
            coverage_both_ways(kind, *case, upwards)
            for case in cases
            for upwards in (0.5, 0.75, 0.9)
        ]
        print(f"A change of a {name}, in both directions: {min(found):.1%}")
    cases = [(deals, offered) for deals in (10, 100, 1000) for offered in (0.05, 1)]
    for name, changes in {"A share": [None], "A change of a share": [0.01, 0.5]}.items():
        found = [
            coverage_of_choices(*case, chance, changed)
            for case in cases
            for chance in (0.002, 0.4)
            for changed in changes
        ]
        print(f"{name} of choices: {min(found):.1%}")


if __name__ == "__main__":
    main()
