"""Four house rules. Run this file to test them, or play one:

cardrules play house_rules:forced_casino
"""

from functools import lru_cache

import cardrules
from cardrules import casino, is_run, ruder7, rummy


@lru_cache(maxsize=1)  # The hook asks about each move of a state, and one answer will do.
def can_take(state: casino.State) -> bool:
    return casino.Take in map(type, casino.legal_moves(state))


def must_take(state: casino.State, move: casino.Move) -> str | None:
    if type(move) is not casino.Take and can_take(state):
        return "You must take if you can."
    return None


def no_free_sweep(state: casino.State) -> list[int]:
    """A sweep with the five of spades scores nothing, so its points are taken back."""
    points = [0] * state.players
    for item in state.results[-1].items:
        if item.code == "sweep" and "5S" in item.cards:
            points[item.seat] = -state.rules.scoring.sweep
    return points


def open_with_a_run(state: rummy.State, move: rummy.Move) -> str | None:
    opening = isinstance(move, rummy.MakeMeld) and all(
        meld.owner != state.to_move for meld in state.melds
    )
    if opening and not is_run(move.cards, aces=state.rules.aces):
        return "Your first meld must be a run."
    return None


def no_diamond_lead(state: ruder7.State, move: ruder7.Move) -> str | None:
    """It sounds harmless, but a leader may have nothing else."""
    if isinstance(move, ruder7.Play) and not state.trick and move.cards.of_suit("D"):
        return "You may not lead a diamond."
    return None


forced_casino = cardrules.variant(casino, "forced-casino", forbid=must_take)
plain_five = cardrules.variant(casino, "plain-five", bonus=no_free_sweep)
run_first = cardrules.variant(rummy, "run-first", forbid=open_with_a_run)
stuck_ruder7 = cardrules.variant(ruder7, "no-diamond-lead", forbid=no_diamond_lead)

# Whoever can build on the table can also take, so under must_take nobody ever does.
MEANT = ["refused:forced-casino.TableBuild"]

if __name__ == "__main__":
    from cardrules import testing

    for game in (forced_casino, plain_five, run_first, stuck_ruder7):
        try:
            testing.check_laws(game, positions=50, accept=MEANT)
        except testing.LawBroken as broken:
            print(broken)
        else:
            print(f"{game.NAME} keeps the laws.")
    print(f"\n{testing.find_difference(casino, forced_casino)}")
