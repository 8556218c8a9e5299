"""At 101 you are out, and the last one left wins."""

from cardrules import rummy, variant


def put_out(before: rummy.State, move: rummy.Move, state: rummy.State) -> rummy.State:
    for seat, total in enumerate(state.scores):
        if not state.in_round and total >= 101 and seat not in state.winners:
            state = state.sit_out(seat, for_good=True)
    return state


pool = variant(rummy, "pool", rules=rummy.Rules(target=101), after=put_out)
