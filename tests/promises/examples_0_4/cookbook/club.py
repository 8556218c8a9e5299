"""A club's Casino, with three house rules that each table turns on or off."""

from attrs import evolve

from cardrules import Item, casino, variant, with_seat


def for_the_queen(state: casino.State) -> list[Item]:
    return [Item("queen", seat, 3) for seat, cards in enumerate(state.captured) if "QH" in cards]


def keep_aces(state: casino.State, move: casino.Move) -> str | None:
    hand = state.hands[state.to_move]
    is_free = not state.builds and hand != hand.of_rank("A")
    if is_free and isinstance(move, casino.Trail) and move.cards.of_rank("A"):
        return "You may not trail an ace while you hold other cards."
    return None


def draw(before: casino.State, move: casino.Move, state: casino.State) -> casino.State:
    if not state.stock:
        return state
    seat = before.to_move
    hands = with_seat(state.hands, seat, state.hands[seat] | state.stock[0])
    return evolve(state, hands=hands, stock=state.stock[1:])


queen = variant(casino, "queen", bonus=for_the_queen, switch="The queen of hearts scores 3.")
aces = variant(queen, "keep-aces", forbid=keep_aces, switch="An ace is the last card to trail.")
drawing = variant(aces, "drawing", after=draw, switch="You draw a card after each play.")
club = variant(drawing, "club")  # Saves go by this name, which stays when a switch is added.
