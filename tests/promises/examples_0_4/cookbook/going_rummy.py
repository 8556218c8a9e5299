"""Going out in one turn, with nothing down before it, doubles the round."""

from attrs import evolve, frozen

from cardrules import Item, rummy, variant


@frozen
class Laid:
    turns: frozenset[tuple[int, int]] = frozenset()  # A seat, and a turn in which it laid cards.


def forget(state: rummy.State) -> rummy.State:
    return state.remember(Laid())


def note_turn(before: rummy.State, move: rummy.Move, state: rummy.State) -> rummy.State:
    if not isinstance(move, rummy.MakeMeld | rummy.LayOff):
        return state
    return state.remember(Laid(state.recall(Laid).turns | {(before.to_move, before.turn.played)}))


def double(state: rummy.State) -> list[Item]:
    turns_to_go_out = sum(not state.hands[seat] for seat, _ in state.recall(Laid).turns)
    again = [evolve(item, code="went_rummy") for item in state.results[-1].items]
    return again if turns_to_go_out == 1 else []


going_rummy = variant(rummy, "going-rummy", memo=Laid(), deal=forget, after=note_turn, bonus=double)
