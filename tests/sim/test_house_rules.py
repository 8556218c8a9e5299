"""Bots play the variant that they are given."""

from random import Random

import pytest
from attrs import evolve, frozen
from scopa import game as scopa

from cardrules import casino, ruder7, rummy, sim, variant
from cardrules.core.moves import BaseMove
from cardrules.core.scoring import Item, leaders

each_level = pytest.mark.parametrize("level", ["easy", "hard"])


def choices(level, game, state, seeds=2):
    view, moves = game.view(state, state.to_move), game.legal_moves(state)
    player = sim.bot(level, iterations=600)
    return {str(player(game, view, moves, Random(seed))) for seed in range(seeds)}


def moves_made(level, game):
    bots = [sim.bot(level, iterations=1)] * 2
    record = sim.play(game, bots, seed=1, options={"rounds": 1})
    return [str(move) for move in record.moves]


def queen_is_fifty(state):
    return [50 * ("QH" in pile) for pile in state.captured]


def queen_is_fifty_at_the_end(state):
    assert not any(state.hands)
    return queen_is_fifty(state)


def score_with_queen(state):
    queen = [Item("queen", seat, points) for seat, points in enumerate(queen_is_fifty(state))]
    return casino.score(state) + queen


def queen_afterwards(state):
    return state.add_points(
        [Item("queen", seat, n) for seat, n in enumerate(queen_is_fifty(state))]
    )


QUEEN = variant(casino, "queen", bonus=queen_is_fifty)
QUEEN_ON_THE_TABLE = {"hands": ["QC 4C", "QD 9H"], "table": "QH AC 3D"}


@each_level
@pytest.mark.parametrize(
    "game",
    [
        QUEEN,
        variant(casino, "afterwards", after_round=queen_afterwards),
        variant(casino, "scored", score=score_with_queen),
        variant(variant(casino, "judged", evaluate=casino.evaluate), "above", bonus=queen_is_fifty),
    ],
    ids=lambda game: game.NAME,
)
def test_bots_follow_a_changed_score(level, game):
    state = game.position(**QUEEN_ON_THE_TABLE, stock="2C 5H 6D 7D 8C 8D 9C TC")
    assert choices(level, game, state) == {"take QH with QC"}


def add_the_queen(before, move, state):
    return state if state.in_round else state.end_round(score_with_queen(state))


@pytest.mark.parametrize("hooks", [{"bonus": queen_is_fifty_at_the_end}, {"after": add_the_queen}])
def test_hard_finds_points_that_show_only_at_the_end(hooks):
    def position(game):
        return game.position(**QUEEN_ON_THE_TABLE, stock="2C 5H 6D 7D 8C 8D 9C TC")

    late = variant(casino, "late", **hooks)
    assert choices("easy", late, position(late)) == {"take AC 3D with 4C"}
    hints = sim.hint(late, late.view(position(late), 0), seed=0, iterations=3000)
    assert str(hints[0].move) == "take QH with QC"


def test_easy_follows_a_score_that_is_turned_round():
    def losses(state):
        return [evolve(item, points=-item.points) for item in casino.score(state)]

    game = variant(casino, "losses", score=losses)
    state = game.position(["TD 3H", "KH 2C"], table="4C 6H", stock="8S 9S")
    assert "take 4C 6H with TD" not in choices("easy", game, state)


def test_easy_still_melds_where_penalties_are_smaller():
    def halved(state):
        return [evolve(item, points=item.points // 2) for item in rummy.score(state)]

    game = variant(rummy, "halved", score=halved)
    assert moves_made("easy", game) == moves_made("easy", rummy)


@each_level
def test_rules_that_are_switched_off_leave_the_bots_as_they_were(level):
    hooks = {"bonus": queen_is_fifty, "evaluate": lambda state, seat: 0, "switch": "Help."}
    assert moves_made(level, variant(scopa, "off", **hooks)) == moves_made(level, scopa)


def test_a_bonus_of_nothing_leaves_easy_as_it_was():
    idle = variant(rummy, "idle", bonus=lambda state: None)
    assert moves_made("easy", idle) == moves_made("easy", rummy)


@each_level
def test_a_variants_evaluate_is_used(level):
    def fewest_cards(state, seat):
        return -len(state.captured[seat]) / 52

    game = variant(casino, "shy", evaluate=fewest_cards)
    state = game.position(["TD 3H 7S 8S", "KH 2C QH QD"], table="4C 6H", stock="9S 9D")
    assert "take 4C 6H with TD" not in choices(level, game, state)


@frozen(kw_only=True)
class LowWins(casino.Rules):
    low_wins = True


@frozen(kw_only=True)
class FewestCardsWin(casino.Rules):
    def winners_of(self, state):
        return leaders([len(pile) for pile in state.captured], low_wins=True)


@each_level
@pytest.mark.parametrize(
    "rules", [LowWins(rounds=1), FewestCardsWin()], ids=lambda r: type(r).__name__
)
def test_a_finished_match_is_judged_by_its_winners(level, rules):
    game = variant(casino, "reversed", rules=rules)
    state = game.position(["TD", ""], table="4C 6H", captured=["", "2C"], last_taker=1)
    assert choices(level, game, state) <= {"trail TD"}


def test_easy_shuns_points_where_the_lowest_total_wins():
    game = variant(casino, "low", rules=LowWins())
    report = sim.simulate(game, ["easy", "random"], matches=20, seed=1, options={"rounds": 1})
    assert report.wins_by_bot[0].low > 0.5


@frozen
class Resigned:
    seats: tuple[int, ...] = ()


@frozen
class Resign(BaseMove):
    form = "resign"

    @classmethod
    def offered(cls, state):
        return [] if state.to_move in state.recall(Resigned).seats else [cls()]

    def play(self, state):
        seats = (*state.recall(Resigned).seats, state.to_move)
        state = state.remember(Resigned(seats))
        return state.end_round([]) if len(seats) == state.players - 1 else state


@frozen(kw_only=True)
class LastOneLeft(ruder7.Rules):
    def winners_of(self, state):
        left = [seat for seat in range(state.players) if seat not in state.recall(Resigned).seats]
        return tuple(left[n] for n in leaders([state.scores[seat] for seat in left]))


@each_level
@pytest.mark.parametrize("players", [2, 3])
def test_bots_never_resign_however_badly_they_stand(level, players):
    def relieved(state, seat):
        return 1 if seat in state.recall(Resigned).seats else -1

    hooks = {"rules": LastOneLeft(), "moves": [Resign], "memo": Resigned()}
    for game in (variant(ruder7, "a", **hooks), variant(ruder7, "b", evaluate=relieved, **hooks)):
        bots = [sim.bot(level, iterations=30)] * players
        for seed in range(3):
            assert Resign() not in sim.play(game, bots, seed=seed).moves


@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state):
        return [cls()] if state.phase == "play" else []

    def play(self, state):
        return state.end_round(rummy.score(state))


@each_level
def test_bots_knock_when_they_are_ahead_and_not_when_they_are_behind(level):
    game = variant(rummy, "knocking", moves=[Knock])

    def after_drawing(hand):
        state = game.position([hand, "3H 5C 8D 9S"], stock="AD 4C 6D 7H JC")
        return choices(level, game, game.apply(state, "draw stock"), seeds=5)

    assert "knock" not in after_drawing("KC QD 9H 8S")
    assert after_drawing("AC 2D") == {"knock"}


@frozen
class Fidgets:
    count: int = 0


@frozen
class Fidget(BaseMove):
    form = "fidget"

    @classmethod
    def offered(cls, state):
        return [cls()]

    def play(self, state):
        return state.remember(Fidgets(state.recall(Fidgets).count + 1))


@frozen
class Skip(Fidget):
    form = "skip"

    def play(self, state):
        return evolve(state, to_move=1 - state.to_move) if all(state.hands) else state


@each_level
def test_bots_waste_no_time(level):
    game = variant(casino, "idle", moves=[Fidget, Skip], memo=Fidgets())
    assert not {"fidget", "skip"} & set(moves_made(level, game))


def test_a_move_that_is_never_made_leaves_easy_as_it_was():
    """Otherwise a comparison would show differences that are only luck."""
    game = variant(casino, "idle", moves=[Fidget], memo=Fidgets())
    assert moves_made("easy", game) == moves_made("easy", casino)


@each_level
def test_no_loop_lasts_even_if_it_always_looks_better(level):
    def restless(state, seat):
        return 1 - 1 / (1 + state.recall(Fidgets).count)

    game = variant(ruder7, "restless", moves=[Fidget], memo=Fidgets(), evaluate=restless)
    bots = [sim.bot(level, iterations=1), lambda game, view, moves, rng: moves[0]]
    assert Fidget() in sim.play(game, bots, seed=1, max_moves=500).moves
