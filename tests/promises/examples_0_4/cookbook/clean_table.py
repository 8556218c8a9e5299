"""Cards that score are put under the stock if they are dealt to the table, and replaced."""

from attrs import evolve

from cardrules import casino, variant


def replace_point_cards(state: casino.State) -> casino.State:
    while buried := state.table & "AC AD AH AS 2S TD":
        fresh, rest = state.stock[: len(buried)], state.stock[len(buried) :]
        state = evolve(state, table=state.table - buried | fresh, stock=(*rest, *buried))
    return state


clean_table = variant(casino, "clean-table", deal=replace_point_cards)
