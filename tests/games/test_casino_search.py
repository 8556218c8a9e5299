"""Casino's moves, against a search that follows the rules page word for word and nothing else."""

from itertools import combinations, permutations, product

import pytest
from helpers import raises
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardrules import Card, Cards, IllegalMove, InvalidSetup, TooManyMoves, casino, testing
from cardrules.casino import Build, MakeBuild, TableBuild, Take, Trail, legal
from cardrules.core.deck import DECK_52
from cardrules.core.sums import _subset_sums as subset_sums


def subsets(items):
    items = list(items)
    return [set(c) for size in range(len(items) + 1) for c in combinations(items, size)]


def brute_force(state):
    rules, seat = state.rules, state.to_move
    hand, own = set(state.hands[seat]), {b for b in state.builds if b.owner == seat}
    must_take = rules.owner_must == "take" and any(build.fresh for build in own)
    may_trail = not must_take and not (rules.owner_must == "not_trail" and own)

    def add_up(cards, value):
        return value in map(sum, product(*[rules.table_values[card] for card in cards]))

    def grouped(cards, value):
        groups = [group for group in subsets(cards) if group and add_up(group, value)]
        return not cards or any(grouped(cards - group, value) for group in groups)

    def holds(card, used, *new):
        values = list({build.value for build in own - used} | set(new))
        return any(
            all(value in rules.hand_values[held] for value, held in zip(values, cards, strict=True))
            for cards in permutations(hand - {card}, len(values))
        )

    def may_build(used):
        free = not own or {"none": False, "own": own & used, "any": True}[rules.owner_builds]
        return rules.building != "none" and not must_take and free

    def takes(card, loose, used):
        if card == rules.clearing_card and (loose, used) == (set(state.table), set(state.builds)):
            return True
        if not rules.hand_values[card]:
            return not used and [other.rank for other in loose] == [card.rank]
        values = [v for v in rules.hand_values[card] if all(b.value == v for b in used)]
        return any(grouped(loose, value) for value in values)

    def builds(card, loose, used, value):
        worths = rules.table_values[card]
        raised = [b for b in used if not b.multiple and value - b.value in worths]
        if rules.building == "compound":
            plain = all(b.value == value for b in used) and grouped(loose | {card}, value)
            return plain or any(
                all(b.value == value for b in used - {one}) and grouped(loose, value)
                for one in raised
            )
        if not used:
            equal = all(value in rules.table_values[c] for c in loose | {card})
            return equal or add_up(loose | {card}, value)
        more = value in worths and all(b.value == value for b in used)
        return not loose and len(used) == 1 and bool(raised or more)

    for card in hand:
        yield Trail(card), may_trail and holds(card, set())
        for loose, used in product(subsets(state.table), subsets(state.builds)):
            if named := Cards(loose).union(*[build.cards for build in used]):
                yield Take(card, named), takes(card, loose, used) and holds(card, used)
            for value in {v for held in hand for v in rules.hand_values[held]} if named else ():
                free = may_build(used) and holds(card, used, value)
                yield MakeBuild(card, named, value), free and builds(card, loose, used, value)
                if len(named) <= 3:
                    two = len(loose) == 2 and not used and grouped(loose, value)
                    allowed = rules.table_builds and may_trail and free and two
                    yield TableBuild(card, named, value), allowed


@st.composite
def small_tables(draw):
    """Low cards, so that much adds up, and builds that play would seldom put side by side."""
    rules = draw(testing.rules(casino))
    cards = draw(st.permutations([c for c in DECK_52 if c.rank.value in "A23456"] + [Card("KH")]))
    hands, builds = [[cards.pop() for _ in range(2)], []], []
    for _ in range(0 if rules.building == "none" else draw(st.integers(0, 2))):
        pair, owner = [cards.pop(), cards.pop()], draw(st.integers(0, 1))
        low = [rules.table_values.total(card) for card in pair]
        multiple = low[0] == low[1] and draw(st.booleans())
        value = low[0] if multiple else sum(low)
        holders = list(rules.hand_values.worth(value) - Cards(pair).union(*hands))
        assume(holders := [c for c in holders if all(c not in b.cards for b in builds)])
        hands[owner].append(holders[0])
        cards = [card for card in cards if card != holders[0]]
        builds.append(Build(value, pair, owner, multiple, fresh=draw(st.booleans())))
    table = cards[: draw(st.integers(0, 4))]
    try:
        return casino.position(hands, table=table, builds=builds, rules=rules)
    except InvalidSetup:
        return assume(False)


def accepts(state, move):
    try:
        casino.apply(state, move).check()
    except IllegalMove:
        return False
    return True


@pytest.mark.slow
@settings(max_examples=3 * settings().max_examples)
@given(small_tables() | testing.states(casino).filter(lambda s: s.in_round and len(s.table) < 5))
def test_the_moves_equal_a_brute_force_search(state):
    verdicts = dict(brute_force(state))
    expected = sorted(str(move) for move, allowed in verdicts.items() if allowed)
    assert sorted(map(str, casino.legal_moves(state))) == expected
    assert sorted(str(move) for move in verdicts if accepts(state, move)) == expected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(legal, "CROWDED", 0)
        patch.setattr(subset_sums, "FEW", -1)
        lazy = casino.legal_moves(state)
        assert sorted(map(str, lazy)) == expected
        named = {move.cards for move in lazy}
        assert sorted(str(move) for cards in named for move in lazy.naming(cards)) == expected


LOW_CARDS = Cards(card for card in DECK_52 if card.rank.number <= 6)


def test_an_ordinary_table_has_a_tuple_with_the_takes_first():
    moves = casino.legal_moves(casino.position(["TC", "KH"], table=list(LOW_CARDS)[:11]))
    assert (isinstance(moves, tuple), type(moves[0]), moves[-1]) == (True, Take, Trail("TC"))


def test_a_crowded_table_that_can_be_listed():
    state = casino.position(["TC", "KH"], table=list(LOW_CARDS)[:12])
    moves = casino.legal_moves(state)
    listed = tuple(iter(moves))
    assert (moves[0], moves[1], moves[2:5]) == (Trail("TC"), listed[1], listed[2:5])
    assert (moves[-1], moves[::-1], moves[-3:-1]) == (listed[-1], listed[::-1], listed[-3:-1])
    assert (len(moves), hash(moves), moves[3:]) == (len(listed), hash(listed), listed[3:])
    for part in (slice(-3, 5), slice(1, -1), slice(5, 1, -1)):
        assert casino.legal_moves(state)[part] == listed[part]
    assert moves == listed == casino.legal_moves(state) != list(listed)
    assert repr(moves) == f"<moves: trail TC, {listed[1]}, {listed[2]}, ...>"
    with pytest.raises(IndexError):
        moves[len(listed)]


@pytest.mark.slow
def test_a_table_with_too_many_moves():
    state = casino.position(["TC", "KH"], table=LOW_CARDS)
    moves = casino.legal_moves(state)
    assert moves
    assert (moves[0], len(moves[:3])) == (Trail("TC"), 3)
    assert Take("TC", LOW_CARDS - "4S") in moves
    assert all(other not in moves for other in (Take("TC", LOW_CARDS), "trail KH", "x", None))
    assert "trail TC" in moves
    assert casino.apply(state, Take("TC", LOW_CARDS - "4S")).table == Cards("4S")
    message = "There are more than 100,000 legal moves. Any of them can still be played."
    for attempt in (len, lambda m: list(iter(m)), lambda m: m[100_000], lambda m: m[-1]):
        error = raises(TooManyMoves, "too-many-moves", message, attempt, moves)
    assert error.details == {"limit": 100_000}
    assert isinstance(moves[99_999], Take)


def test_players_who_only_trail_finish_the_round():
    state = casino.new_game(seed=1)
    while state.in_round:
        state = casino.apply(state, next(m for m in casino.legal_moves(state) if type(m) is Trail))
    assert (len(state.table), state.scores) == (52, (0, 0))


@pytest.mark.parametrize("preset", casino.PRESETS)
def test_always_the_first_move_finishes_a_match(preset):
    state = casino.new_game(seed=1, rules=preset)
    for _ in range(2000):
        state = state if state.is_over else casino.apply(state, casino.legal_moves(state)[0])
    assert state.is_over
