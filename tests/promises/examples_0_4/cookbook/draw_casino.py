"""You draw a card after each play, while the stock lasts."""

from attrs import evolve

from cardrules import casino, variant, with_seat


def draw(before: casino.State, move: casino.Move, state: casino.State) -> casino.State:
    if not state.stock:
        return state
    seat = before.to_move
    hands = with_seat(state.hands, seat, state.hands[seat] | state.stock[0])
    return evolve(state, hands=hands, stock=state.stock[1:])


draw_casino = variant(casino, "draw-casino", after=draw)
