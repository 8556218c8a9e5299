"""A card that can take may not be trailed."""

from cardrules import casino, variant


def could_take(state: casino.State, move: casino.Move) -> str | None:
    if isinstance(move, casino.Trail | casino.TableBuild):
        for other in casino.legal_moves(state)[:1000]:
            if isinstance(other, casino.Take) and other.card == move.card:
                return f"{move.card} can take, so you may not trail it."
    return None


no_idle_trail = variant(casino, "no-idle-trail", forbid=could_take)
