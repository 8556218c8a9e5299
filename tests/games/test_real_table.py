"""Positions from a real table: counts for unknown cards, and rounds that are finished."""

from random import Random

import pytest
from attrs import evolve, frozen
from helpers import after, each_game, each_preset, raises, texts

from cardrules import Cards, InvalidSetup, casino, ruder7, rummy, rummy500, variant
from cardrules.core.cards import gather
from cardrules.core.deck import DECK_36, DECK_52


def seen_in_casino(view):
    names = ("to_move", "table", "builds", "captured", "sweeps", "last_taker")
    return {name: getattr(view, name) for name in names} | {"stock": view.stock_size}


def seen_in_ruder7(view):
    played = [card for trick in view.tricks for card in trick.cards]
    return {"bids": view.bids, "played": [*played, *view.trick]}


def seen_in_either_rummy(view):
    return {
        "to_move": view.to_move,
        "phase": view.phase,
        "stock": view.known_stock or view.stock_size,
        "stock_is_known": bool(view.known_stock),
        "discards": view.discards,
        "melds": view.melds,
        "known": view.known_hands,
        "taken": view.turn.taken,
        "turns_played": view.turn.played,
    }


def seen_in_rummy(view):
    discarder = view.turn.seat if view.phase == "call" else None
    return seen_in_either_rummy(view) | {"new_melds": view.turn.new_melds, "discarder": discarder}


def seen_in_500(view):
    return seen_in_either_rummy(view) | {
        "owes_meld": view.turn.owes_meld,
        "must_use": view.turn.must_use,
        "laid": view.laid,
        "pile_penalties": view.pile_penalties,
    }


SEEN = {casino: seen_in_casino, ruder7: seen_in_ruder7, rummy: seen_in_rummy, rummy500: seen_in_500}


def set_up(game, view, hands, **others):
    common = {"rules": view.rules, "dealer": view.dealer, "seed": 1}
    return game.position(hands, **common, **SEEN[game](view), **others)


def a_round(game, rules, seed):
    """Each state of a round. The kind of move is chosen first, so that rare kinds are played."""
    rng = Random(seed)
    players = 4 if getattr(rules, "partners", False) else rng.choice(game.PLAYERS[:5])
    state = game.new_game(players, seed=seed, rules=rules, dealer=rng.randrange(players))
    yield state
    while state.in_round:
        moves = game.legal_moves(state)[:200]
        kind = rng.choice([*dict.fromkeys(map(type, moves))])
        state = game.apply(state, rng.choice([move for move in moves if type(move) is kind]))
        yield state


def check_a_round(game, rules, seed):
    *in_round, closing = a_round(game, rules, seed)
    for state in in_round:
        view = game.view(state, state.to_move)
        hands = [view.hand if s == view.seat else size for s, size in enumerate(view.hand_sizes)]
        again = set_up(game, view, hands)
        assert set(game.legal_moves(again)[:5000]) == set(game.legal_moves(state)[:5000])
        assert [len(zone.cards) for zone in game.zones(again)] == [
            len(zone.cards) for zone in game.zones(state)
        ]
        onlookers = game.view(state, None)
        assert set_up(game, onlookers, onlookers.hand_sizes).to_move == state.to_move
    again = set_up(game, game.view(closing, None), closing.hands)
    assert (again.results, again.scores) == (closing.results, closing.scores)
    assert (again.phase, again.to_move, again.winners) == (
        closing.phase,
        closing.to_move,
        closing.winners,
    )


def shortened(rules):
    return evolve(rules, turn_limit=40) if hasattr(rules, "turn_limit") else rules


@each_preset
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 10), marks=pytest.mark.slow)])
def test_what_the_mover_sees_sets_up_any_position_of_a_round(game, preset, seeds):
    for seed in seeds:
        check_a_round(game, shortened(game.PRESETS[preset]), seed)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (casino, {"partners": True, "owner_builds": "any"}),
        (rummy, {"melds_per_turn": 1, "rummy_call": "forced", "may_return_discard": False}),
        (rummy, {"empty_stock": "block"}),
        (rummy, {"hand_size": 8}),
        (rummy500, {"packs": 2, "empty_stock": "turn", "may_return_discard": False}),
        (ruder7, {"tricks_per_round": 6}),
    ],
)
def test_and_under_other_options(game, options):
    for seed in range(2):
        check_a_round(game, shortened(game.Rules(**options)), seed)


def test_unknown_cards_are_dealt_by_the_seed():
    def dealt(seed):
        state = casino.position(["TC 2H", 3], table="4C", stock=24, captured=["AC", ""], seed=seed)
        assert len(gather([*state.hands, *state.stock, state.table, *state.captured])) == 31
        return state.hands, state.stock

    assert dealt(1) == dealt(1) != dealt(2)
    assert dealt(None) != dealt(None)


@each_game
def test_a_match_from_a_position_has_deals_of_its_own(game):
    stock = {"stock": 1} if game in (rummy, rummy500) else {}
    one, other = (game.position(["AC KC QC", "6H 7H 8H"], **stock) for _ in range(2))
    assert one.match.shuffle(DECK_52) != other.match.shuffle(DECK_52)


@pytest.mark.parametrize("seed", range(10))
def test_unknown_cards_fit_what_play_has_shown(seed):
    builds = [casino.Build(10, "7C 3H", 1), casino.Build(16, "9C 7H", 1)]
    state = casino.position(["TC TH", 2], builds=builds, stock=44, seed=seed)
    assert state.hands[1] == Cards("TD TS")

    state = ruder7.position([2, 3, 2], bids=[1, 0, 0], played=["TC", None, "6C"], seed=seed)
    assert not state.hands[1].of_suit("C")
    assert state.hands[2].isdisjoint("JC QC KC AC")

    deep = {"phase": "play", "must_use": "7H", "rules": "american"}
    state = rummy500.position([3, "2C"], stock=9, seed=seed, **deep)
    assert rummy500.legal_moves(state)[0].cards == state.hands[0]


TEN = casino.Build(10, "7C 3H", 1)
NINE = casino.Build(9, "4C 5H", 1)
LED = {"bids": [1, 0], "played": ["TC", None]}
NO_CLUBS = DECK_36 - DECK_36.of_suit("C")


@pytest.mark.parametrize(
    ("game", "hands", "keywords", "message"),
    [
        (casino, ["TC", 4], {"stock": 48}, "ask for 52 unknown cards, but the deck has only 51"),
        (casino, ["TC", -1], {}, "The count for seat 1's hand must be a whole number"),
        (casino, ["TC", True], {}, "The count for seat 1's hand must be a whole number"),
        (casino, ["TC", 1], {"stock": 2.5}, "The count for the stock must be a whole number"),
        (casino, ["TC TD TH TS", 2], {"builds": [TEN]}, "worth 10 to take its build, but every"),
        (casino, ["TC", 1], {"builds": [TEN, NINE]}, "but it has only 1 unknown card."),
        (casino, ["TC", 0], {"builds": [TEN]}, "Seat 1 must hold a card for each value"),
        (casino, ["", ""], {"builds": [TEN], "table": "2C"}, "Seat 1 must hold a card for each"),
        (casino, ["", ""], {"stock": 8, "table": "2C"}, "Somebody must have a card to play."),
        (casino, ["", ""], {"captured": ["TD", "TD"]}, "TD is in two places."),
        (
            casino,
            ["TC TH TS", 1, 1],
            {"builds": [TEN, casino.Build(10, "6C 4H", 2)]},
            "which cards seat 1 and seat 2 must hold, and too few of those are left",
        ),
        (ruder7, [3, 2], {}, "Each hand is dealt 3 cards. Seat 1 has played 0, and holds 2."),
        (ruder7, [2, "6C 7H 8H"], LED, "With its cards, it couldn't pass."),
        (ruder7, [NO_CLUBS - "AS", 3], LED, "its play so far rules out all but 1 of those"),
        (ruder7, ["TC 6H", 3], LED, "TC is in two places."),
        (ruder7, [2, 3], {"bids": [1], "played": "TC"}, "until all have bid"),
        (ruder7, [3, 3], {"bids": [None, 1]}, "Seat 1 has bid, but seat 0 bids before it."),
        (ruder7, [3, 3], {"bids": [4]}, "A bid must be a whole number from 0 to 3, not 4."),
        (ruder7, [3, 3], {"bids": [1, 1, 1]}, "bids needs an entry for each of the 2 seats"),
        (ruder7, [3, 3], {"bids": [1, 0], "played": [None]}, "Seat 0 leads to a trick, so it"),
        (ruder7, [2, 2], {"bids": [1, 0], "played": Cards("TC AC")}, "played must be in order"),
        (ruder7, [0, 0], {"bids": [1, 0], "played": "AC 6C KC 7C QC 8C JC"}, "after trick 3"),
        (ruder7, [0, 1], {"bids": [1, 0], "played": ["AC", "6C", "KC", "7C", "QC", None]}, "name"),
        (rummy, ["", 3], {}, "the round is finished, so name the cards of seat 1's hand."),
        (rummy, ["", ""], {}, "Only one seat can go out"),
        (rummy, ["2C", "3C"], {}, "There is nothing to draw"),
        (rummy, ["2C", 1], {"stock": 5, "known": {1: "3C 4C"}}, "but its count is only 1."),
        (rummy, ["2C", "3C"], {"stock": 5, "known": {1: "4C"}}, "4C, which isn't in its hand."),
        (rummy, ["2C", 1], {"stock": 5, "known": {1: "2C"}}, "2C is in two places."),
        (rummy, ["2C", 1], {"stock": 5, "taken": "2C"}, 'need phase="play".'),
        (rummy, ["2C", 1], {"stock": 5, "stock_is_known": True}, "must be named, not counted."),
        (rummy, ["2C", 1], {"stock": 5, "discards": 3}, "Name the cards of the discards."),
        (rummy, ["2C", 1], {"stock": 5, "discarder": 1}, 'only with phase="call".'),
        (rummy500, ["2C", 1], {"discards": "3C", "rules": "american"}, "There is no stock and"),
        (rummy500, ["2C", 1], {"phase": "play", "must_use": "2C"}, 'the option pile="deep".'),
        (rummy500, ["", "2C"], {"phase": "play", "owes_meld": True}, "in pile_penalties."),
        (rummy500, ["2C", 1], {"stock": 5, "pile_penalties": [50]}, "pile_penalties needs an"),
        (rummy500, ["7H", "7H", 1, 1, 1], {"stock": 5}, "call the other one 7H2."),
    ],
)
def test_what_cannot_be_set_up_is_refused_with_the_cause(game, hands, keywords, message):
    raises(InvalidSetup, "bad-position", message, game.position, hands, **keywords)


def test_each_plain_joker_is_another_card():
    melds = [{"cards": "7H joker 9H", "owner": 1}]
    turn = {"phase": "play", "taken": "joker", "known": {1: "joker"}}
    state = rummy500.position(["Joker 2C", 4], stock=9, melds=melds, **turn)
    assert (str(state.melds[0].cards[1]), str(state.turn.taken)) == ("JK1", "JK2")
    assert rummy500.view(state, None).known_hands == (Cards("JK2"), Cards("JK3"))


def test_a_finished_round_of_casino_gives_the_table_to_the_last_taker():
    state = casino.position([0, 0], captured=["TD", "2S"], table="AC", last_taker=1, scores=[20, 0])
    assert (state.table, state.scores, state.winners) == (Cards(), (22, 6), (0,))


def test_a_finished_round_is_followed_by_the_next():
    state = rummy500.position(["", "KH"], melds=[rummy500.Meld("7C 7D 7H", 0)], scores=[100, 0])
    assert (state.scores, texts(rummy500, state)) == ((115, -10), {"deal"})
    assert rummy500.apply(state, "deal").round == 1


def test_a_variant_scores_a_finished_round_with_its_hooks_and_its_memo():
    @frozen
    class Goal:
        points: int = 5

    @frozen(kw_only=True)
    class ToTheGoal(rummy.Rules):
        def winners_of(self, state):
            return (0,) if state.scores[1] >= state.recall(Goal).points else ()

    game = variant(rummy, "goal", rules=ToTheGoal(), memo=Goal(), bonus=lambda state: {1: 3})
    ended, goes_on = game.position(["", "2C"]), game.position(["", "AC"])
    assert (ended.scores, ended.winners) == ((0, 5), (0,))
    assert (goes_on.scores, after(game, goes_on, "deal").round) == ((0, 4), 1)
