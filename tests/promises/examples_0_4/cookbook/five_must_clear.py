"""When the five of spades takes, it must take the whole table."""

from cardrules import casino, variant


def must_clear(state: casino.State, move: casino.Move) -> str | None:
    if not isinstance(move, casino.Take) or move.taken == state.whole_table:
        return None
    if move.card.face == state.rules.clearing_card:  # Some presets have no card that may clear.
        return f"{move.card} must take the whole table."
    return None


five_must_clear = variant(casino, "five-must-clear", forbid=must_clear)
