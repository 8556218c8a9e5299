import json
from functools import reduce
from typing import Any, NamedTuple

import pytest
import whist
from attrs import evolve, frozen
from cookbook.going_rummy import going_rummy
from helpers import DATA, each_game, python, raises, saved, wrapped
from house_rules import forced_casino
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Card,
    CardRulesError,
    Cards,
    InvalidSetup,
    Suit,
    casino,
    frontend,
    ruder7,
    rummy,
    testing,
    variant,
)
from cardrules.core.builder import make_game
from cardrules.core.trick_games import TrickView
from cardrules.core.views import MatchView
from cardrules.frontend import Record, dumps, from_data, loads, to_data
from cardrules.frontend.records import saves

SAVED = DATA / "format-1"
SCORES = {
    "casino": (10, 14, 6),
    "rummy": (7, 16, 19),
    "ruder7": (1, 1, 1, 2),
    "rummy500": (135, -260, 140),
}
TEXT = (SAVED / "casino-midway.json").read_text()


def edited(path, value, text=TEXT):
    data = json.loads(text)
    *inside, last = [int(key) if key.isdigit() else key for key in path.split("/")]
    holder = reduce(lambda part, key: part[key], inside, data)
    if value is ...:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(data)


@each_game
def test_kept_saves_load_whole(game):
    whole, midway = (saved(game, end).read_text() for end in ("", "-midway"))
    assert loads(whole).state == loads(midway).state
    assert (loads(whole).state.is_over, loads(whole).state.scores) == (True, SCORES[game.NAME])
    assert (dumps(loads(whole)), dumps(loads(midway))) == (whole, midway)


@pytest.mark.slow
@each_game
@given(data=st.data())
def test_any_record_comes_back_from_any_start(game, data):
    record = data.draw(testing.records(game, max_moves=100))
    later = testing.random_record(game, record.state, 5)
    assert loads(dumps(record)) == record
    assert from_data(to_data(later), Record) == later


@each_game
def test_a_save_goes_on_alike_in_another_process(game):
    record = testing.random_record(game, game.new_game(3, rules=game.Rules(rounds=3)), 9)
    program = """
import sys
from cardrules import frontend, testing
record = frontend.loads(sys.stdin.read())
print(repr(testing.random_record(record.game, record.state, 400).state))
"""
    there = python("-c", program, typed=dumps(record), PYTHONHASHSEED="7")
    assert there.stdout.strip() == repr(testing.random_record(game, record.state, 400).state)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True),
        edited("moves", [f" {move.swapcase()} " for move in json.loads(TEXT)["moves"]]),
        json.dumps(json.loads(TEXT, parse_int=float)),
    ],
    ids=["mark", "bytes", "utf-16", "crlf", "reordered", "case", "floats"],
)
def test_a_save_survives_other_tools(text):
    assert loads(text) == loads(TEXT)


def test_a_large_seed_survives_javascripts_numbers():
    record = Record(casino, casino.new_game(seed=2**80 + 1))
    assert from_data(json.loads(dumps(record), parse_int=float), Record) == record


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        (TEXT[:500], "bad-data", "The saved game is cut short, damaged or not JSON."),
        (b"\xff\x00\xfe", "bad-data", "not JSON"),
        (None, "bad-data", "Expected the text of a saved game, not None."),
        ("[]", "bad-data", "This is not a saved game"),
        (TEXT.replace('"game"', '"format": 1, "game"'), "bad-data", "'format' is given twice."),
        (edited("format", 5), "newer-format", "format 5, which needs a newer cardrules."),
        (edited("format", 0), "bad-data", "There is no format 0."),
        (edited("format", "1"), "bad-data", "In format: Expected a whole number, not '1'."),
        (edited("game", "os:system"), "wrong-game", "'os:system', which is not built in."),
        (edited("game", "rummy"), "bad-data", "In start: The key 'table' is unknown."),
        (edited("moves", ...), "bad-data", "The key 'moves' is missing."),
        (edited("moves", "deal"), "bad-data", "In moves: Expected a list"),
        (edited("moves/2", "deal"), "bad-saved-move", "Move 3, 'deal', can't be played. "),
        (edited("moves/0", 7), "bad-saved-move", "Move 1, 7, can't be played. Expected text"),
        (edited("start/rules/target", ...), "bad-data", "In start.rules: The key 'target' is miss"),
        (edited("start/rules/target", 0), "bad-data", "In start.rules: target must be a whole"),
        (edited("start/rules/joker", 1), "bad-data", "The key 'joker' is unknown."),
        (edited("start/rules/ties_carry", "no"), "bad-data", "Expected true or false, not 'no'."),
        (
            edited("start/rules/building", 1),
            "bad-data",
            "In start.rules.building: Expected 'simple'",
        ),
        (edited("start/players", True), "bad-data", "In start.players: Expected a whole number"),
        (edited("start/scores/0", 1.5), "bad-data", "In start.scores[0]: Expected a whole number"),
        (edited("start/hands", "AC"), "bad-data", "In start.hands: Expected a list, not 'AC'."),
        (edited("start/hands/0", ["1X"]), "bad-data", "In start.hands[0]: '1X' is not a card."),
        (
            edited("start/table", json.loads(TEXT)["start"]["stock"]),
            "bad-data",
            "is in two places.",
        ),
        (" " * 10_000_001, "too-large", "at most 10,000,000 characters."),
        (edited("moves", ["deal"] * 100_001), "too-large", "at most 100,000 moves."),
        ("[" * 33 + "]" * 33, "too-large", "nested more than 32 deep."),
        ("[" * 10**6, "too-large", "nested more than 32 deep."),
        ("9" * 10**6, "too-large", "digits in a number"),
    ],
    ids=range(29),
)
def test_a_bad_file_names_the_cause(text, code, message):
    raises(InvalidSetup, code, message, loads, text)


def paths(data, path=""):
    keys = data if isinstance(data, dict) else range(min(len(data), 3))
    for key in keys:
        yield f"{path}{key}"
        if isinstance(data[key], dict | list) and "values" not in str(key) and key != "penalties":
            yield from paths(data[key], f"{path}{key}/")


@pytest.mark.slow
@each_game
def test_no_edit_gets_any_other_error_or_a_match_that_cannot_go_on(game):
    text = edited("moves", [], saved(game, "-midway").read_text())
    refused = 0
    for path in paths(json.loads(text)):
        for value in (..., None, True, -1, 0, 2, 1e300, "", "AS", "deal", [], [[]], {}):
            try:
                record = loads(edited(path, value, text))
            except CardRulesError:
                refused += 1
            else:
                testing.check_position(
                    testing.random_record(game, record.state, 12),
                    laws=["never-stuck", "states-are-valid"],
                )
    assert refused > 500


def test_a_save_loads_only_under_its_own_game():
    impostor = variant(variant(casino, "between"), "casino")
    plain, forced, disguised = (
        dumps(Record(game, casino.new_game())) for game in (casino, forced_casino, impostor)
    )
    assert loads(forced, forced_casino).game is forced_casino
    assert loads(plain, casino).game is casino
    for text, game in [
        (forced, None),
        (forced, casino),
        (plain, forced_casino),
        (plain, ruder7),
        (disguised, None),
        (disguised, casino),
        (plain, impostor),
        (dumps(Record(wrapped(casino), casino.new_game())), None),
    ]:
        raises(InvalidSetup, "wrong-game", "This is a match of ", loads, text, game)


def test_nothing_is_saved_that_would_not_load(monkeypatch):
    record = loads(TEXT)
    monkeypatch.setattr(saves, "MOST_MOVES", 3)
    raises(InvalidSetup, "too-large", "at most 3 moves", dumps, record)


@pytest.mark.slow
@each_game
@given(data=st.data())
def test_everything_becomes_plain_data_and_comes_back(game, data):
    record = data.draw(testing.records(game, max_moves=60))
    state, step = record.state, record.replay(0)[-1]
    for value, cls in [
        (state, game.State),
        (state.rules, game.Rules),
        (step, frontend.Step[game.Move, game.View]),
        *[(value, type(value)) for value in (*state.results, *game.zones(state), *step.events)],
        *[(move, game.Move) for move in record.moves[-2:]],
    ]:
        assert from_data(json.loads(json.dumps(to_data(value))), cls) == value


def test_data_is_by_field_and_text():
    state = casino.position(["TC", "2H"], table="4C 6H")
    data = to_data({"state": state, "moves": casino.legal_moves(state)})
    assert data["moves"] == ["take 4C 6H with TC", "trail TC"]
    assert (data["state"]["table"], data["state"]["scores"]) == (["4C", "6H"], [0, 0])
    assert from_data({"scoring": {"ace": 2}}, casino.Rules).scoring == casino.Scoring(ace=2)
    raises(InvalidSetup, "bad-data", "A module can't be written", to_data, casino)
    raises(InvalidSetup, "bad-data", "Expected a Moved or a", from_data, 3, frontend.Event)


class Logged:
    """A host's wrapper, which hands on every public name."""

    def __init__(self, game):
        self._game = game

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._game, name)


@pytest.mark.parametrize("game", [going_rummy, forced_casino, casino], ids=lambda game: game.NAME)
def test_a_wrapper_opens_its_own_saves_and_those_of_its_game(game):
    logged = Logged(game)
    record = testing.random_record(logged, logged.new_game(seed=1), 20)
    bare = testing.random_record(game, record.start, 20)
    assert loads(dumps(record), logged) == loads(dumps(bare), logged) == record
    view = logged.view(record.state, 0)
    assert from_data(to_data(view), logged.View, game=logged) == view
    assert frontend.schema(logged) == frontend.schema(game)


def remembering(hint, value):
    """A match of a variant whose memo has one field, of this type and with this default."""
    memo = frozen(type("Memo", (), {"__annotations__": {"kept": hint}, "kept": value}))
    game = variant(rummy, "remembering", memo=memo())
    return Record(game, game.new_game(seed=1)).play("draw stock")


class Pair(NamedTuple):
    card: Card
    seat: int


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (Card, None),
        (Cards, None),
        (int, None),
        (Card | None, Card("7H")),
        (tuple[Card, ...], (Card("7H"),)),
        (tuple[Card, int], (Card("7H"), 1)),
        (frozenset[Suit], frozenset(Suit)),
        (tuple, (1, "a")),
        (float, 1),
        (Pair, Pair(Card("7H"), 1)),
    ],
)
def test_a_memo_comes_back_equal(hint, value):
    record = remembering(hint, value)
    assert loads(dumps(record), record.game) == record


@pytest.mark.parametrize(
    ("hint", "value", "cause"),
    [
        (tuple, (Card("7H"),), "kept[0]: Card('7H') would come back as '7H'. Give each field"),
        (Any, Cards("7H"), "In start.variant_memos[0].kept: Cards('7H') would come back as ['7H']"),
        (tuple, ((1, 2),), "(1, 2) would come back as [1, 2]"),
        (frozenset, frozenset(Suit), "would come back as"),
        (str, Card("7H"), "would come back as '7H'"),
        (int, True, "Expected a whole number, not True."),
        (float, float("inf"), "In start.variant_memos.kept"),
    ],
)
def test_a_memo_that_would_come_back_changed_is_refused(hint, value, cause):
    record = remembering(hint, value)
    for save in (dumps, to_data):
        raises(InvalidSetup, "bad-data", cause, save, record)
    assert to_data(record.replay(0))


def test_a_start_that_would_not_load_is_refused():
    def doubling(state):
        return evolve(state, stock=(*state.stock, state.stock[0]))

    game = variant(rummy, "doubling", deal=doubling)
    cause = "The match wouldn't load, so it isn't saved. In start: "
    raises(InvalidSetup, "bad-data", cause, dumps, Record(game, game.new_game(seed=1)))
    plain = Record(rummy, going_rummy.new_game(seed=1))
    raises(InvalidSetup, "bad-data", "has the memos of a variant", dumps, plain)


def test_a_move_whose_text_reads_as_another_is_refused():
    def parse_move(text):
        return ruder7.parse_move(text.replace("bid 3", "bid 2"))

    game = wrapped(ruder7, parse_move=parse_move)
    record = Record(game, game.new_game(seed=1)).play(ruder7.Bid(1))
    assert loads(dumps(record), game) == record
    cause = "In moves[1].tricks: 3 would come back as 2."
    raises(InvalidSetup, "bad-data", cause, dumps, record.play(ruder7.Bid(3)))


def house_ruled(record, **changes):
    data = to_data(record)
    return json.dumps(data | {"start": data["start"] | {"house_ruled": True} | changes})


def test_house_ruled_does_not_let_in_impossible_values():
    text = house_ruled(Record(ruder7, ruder7.new_game(seed=1)), bids=[-1, 1], phase="play")
    raises(InvalidSetup, "bad-data", "not -1", loads, text)


def test_house_ruled_does_not_let_in_what_cannot_be_played():
    for record, changes in [
        (Record(casino, casino.new_game(seed=1)), {"hands": [[], []]}),
        (
            Record(ruder7, ruder7.new_game(seed=1)),
            {"hands": [[], []], "bids": [1, 1], "phase": "play"},
        ),
        (Record(rummy, rummy.new_game(seed=1)), {"hands": [[], []], "phase": "play"}),
    ]:
        assert loads(house_ruled(record)) == record
        raises(InvalidSetup, "bad-data", "In start: ", loads, house_ruled(record, **changes))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"legal_moves": lambda state: ()}, "A seat is left with no legal move."),
        ({"zones": lambda state: [][0]}, "It raises IndexError("),
        ({"view": lambda state, seat: {}[seat]}, "It raises KeyError(0)."),
    ],
)
def test_a_house_ruled_start_is_tried_out(changes, cause):
    text = house_ruled(Record(casino, casino.new_game(seed=1)))
    cause = f"Play can't go on from this position. {cause}"
    raises(InvalidSetup, "bad-data", cause, loads, text, wrapped(casino, **changes))


def test_a_variants_position_is_saved_under_the_plain_game_if_it_can_be_played_out():
    def deal(state):
        return evolve(state, hands=tuple(hand - max(hand) for hand in state.hands))

    record = Record(casino, variant(casino, "short", deal=deal).new_game(seed=1))
    assert to_data(record)["start"]["house_ruled"]
    assert loads(dumps(record)) == record
    start = evolve(ruder7.new_game(seed=1), hands=(Cards("AS"), Cards("6H 7H 8H")))
    stuck = Record(ruder7, evolve(start, match=evolve(start.match, house_ruled=True)))
    raises(InvalidSetup, "bad-data", "A seat is left with no legal move.", dumps, stuck)
    text = house_ruled(Record(ruder7, ruder7.new_game(seed=1)), hands=to_data(start.hands))
    raises(InvalidSetup, "bad-data", "A seat is left with no legal move.", loads, text)


@pytest.mark.parametrize("cls", [MatchView, TrickView])
def test_a_view_whose_class_leaves_its_rules_open(cls):
    game = make_game("whist", whist.State, cls, whist.Play, whist.game.PRESETS)
    view = game.view(game.new_game(seed=1), 0)
    assert from_data(to_data(view), game.View, game=game) == view


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("casino-seats-out", (4, 0, 0, 4)),
        ("rummy500-seat-out", (0, -215, -190)),
        ("ruder7-five-tricks", (3, 0, 3)),
        ("rummy-joker-value", (40, 83)),
    ],
)
def test_kept_saves_of_format_3_load_whole(name, scores):
    text = (DATA / "format-3" / f"{name}.json").read_text()
    record = loads(text)
    assert (to_data(record)["format"], record.state.scores, dumps(record)) == (3, scores, text)


@each_game
def test_a_record_starts_anew_where_a_seat_is_put_out(game):
    record = testing.random_record(game, game.new_game(3, seed=1), 7)
    later = testing.random_record(game, record.state.sit_out(1, for_good=True), 40)
    assert loads(dumps(later)) == later
    assert 1 not in [step.mover for step in later.replay(1, staged=True)]
    assert to_data(record)["format"] < to_data(later)["format"] == 3
