"""A discard that you take must be melded at once."""

from cardrules import rummy, variant


def melds_it(state: rummy.State, move: rummy.Move) -> bool:
    return isinstance(move, rummy.MakeMeld | rummy.LayOff) and state.turn.taken in move.cards


def must_meld(state: rummy.State, move: rummy.Move) -> str | None:
    if isinstance(move, rummy.DrawDiscard):
        drawn = rummy.apply(state, move)
        if not any(melds_it(drawn, then) for then in rummy.legal_moves(drawn)):
            return "You may take the discard only to meld it."
    if state.turn.taken in state.hands[state.to_move] and not melds_it(state, move):
        return f"You must meld {state.turn.taken} first."
    return None


meld_the_discard = variant(rummy, "meld-the-discard", forbid=must_meld)
