"""At 101 you are out, and the last one left wins."""

from cardrules import rummy, variant


def put_out(state: rummy.State) -> rummy.State:
    for seat, total in enumerate(state.scores):
        if total >= 101 and seat not in state.winners:
            state = state.sit_out(seat, for_good=True)
    return state


pool = variant(rummy, "pool", rules=rummy.Rules(target=101), after_round=put_out)
