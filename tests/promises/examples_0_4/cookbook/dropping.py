"""On your turn you may leave the round, for 20 before your first draw, or for 40 later."""

from attrs import frozen

from cardrules import BaseMove, Item, rummy, variant


@frozen
class Owed:
    items: tuple[Item, ...] = ()


@frozen
class Drop(BaseMove):
    form = "drop"

    @classmethod
    def offered(cls, state: rummy.State) -> list["Drop"]:
        return [] if state.phase == "call" else [cls()]

    def play(self, state: rummy.State) -> rummy.State:
        is_first = state.phase == "draw" and state.turn.played < len(state.match.sides_playing)
        price = Item("dropped", state.to_move, 20 if is_first else 40)
        return state.remember(Owed((*state.recall(Owed).items, price))).sit_out(state.to_move)


def charge(state: rummy.State) -> rummy.State:
    return state.add_points(state.recall(Owed).items).remember(Owed())


dropping = variant(rummy, "dropping", moves=[Drop], memo=Owed(), after_round=charge)
