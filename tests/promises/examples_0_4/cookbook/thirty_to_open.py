"""What you lay down in your first melding turn must be worth 30."""

from cardrules import gather, rummy, variant


def is_short(state: rummy.State) -> bool:
    own = [meld.cards for meld in state.melds if meld.owner == state.turn.seat]
    is_opening = 0 < len(own) == state.turn.new_melds
    return is_opening and state.rules.penalties.total(gather(own)) < 30


def can_reach_30(state: rummy.State, move: rummy.Move) -> bool:
    """A meld is refused unless the turn can be finished, or the player would be stuck."""
    if not isinstance(move, rummy.MakeMeld | rummy.LayOff):
        return not is_short(state)
    after = rummy.apply(state, move)
    return not is_short(after) or any(can_reach_30(after, m) for m in rummy.legal_moves(after))


def too_little(state: rummy.State, move: rummy.Move) -> str | None:
    return None if can_reach_30(state, move) else "Your first melds must be worth 30 together."


thirty_to_open = variant(rummy, "thirty-to-open", forbid=too_little)
