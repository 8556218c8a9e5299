"""You win as soon as the points that you are sure of reach the target."""

from cardrules import Item, casino, variant


def is_sure(item: Item, rules: casino.Rules) -> bool:
    needed = {"most_cards": 27, "most_spades": 7}.get(item.code, 1)
    return len(item.cards) >= needed and not (item.code == "sweep" and rules.sweeps_cancel)


def count_out(before: casino.State, move: casino.Move, state: casino.State) -> casino.State:
    counted = state.end_round(item for item in casino.score(state) if is_sure(item, state.rules))
    reached = state.rules.target and max(counted.scores) >= state.rules.target
    return counted if reached and counted.is_over else state


counting_out = variant(casino, "counting-out", after=count_out)
