"""When the five of spades takes, it must take the whole table."""

from cardrules import casino, variant


def must_clear(state: casino.State, move: casino.Move) -> str | None:
    is_partial = isinstance(move, casino.Take) and move.taken != state.whole_table
    if is_partial and "5S" in move.cards & state.hands[state.to_move]:
        return "5S must take the whole table."
    return None


five_must_clear = variant(casino, "five-must-clear", forbid=must_clear)
