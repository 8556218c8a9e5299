import json

import pytest
from attrs import evolve, frozen
from euchre import game as euchre
from golf import game as golf
from hearts import game as hearts
from helpers import raises
from jsonschema import Draft202012Validator
from scopa import game as scopa

import cardrules
from cardrules import (
    IllegalMove,
    InvalidSetup,
    Record,
    Suit,
    casino,
    frontend,
    ruder7,
    rummy,
    testing,
    variant,
)
from cardrules.core.description import describe
from cardrules.core.moves import BaseMove
from cardrules.core.options import option
from cardrules.frontend import Event, SitOut, Step, from_data, to_data


@frozen(kw_only=True)
class KnockRules(rummy.Rules):
    knock_at: int = option(10, "The most that a knocker may hold.")


@frozen
class Knock(BaseMove):
    form = "knock"

    @classmethod
    def offered(cls, state):
        return [cls()] if state.turn.played > 3 else []

    def play(self, state):
        return state.end_round(rummy.score(state))


@frozen
class Knocks:
    count: int = 0


knocking = variant(rummy, "knocking", rules=KnockRules(), moves=[Knock], memo=Knocks())
GAMES = [*map(cardrules.get_game, cardrules.list_games()), knocking, scopa]


def validator(game, name):
    return Draft202012Validator(
        {"$defs": frontend.schema(game)["$defs"], "$ref": f"#/$defs/{name}"}
    )


def as_json(value):
    return json.loads(json.dumps(to_data(value)))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.NAME)
def test_real_output_fits(game):
    Draft202012Validator.check_schema(json.loads(json.dumps(frontend.schema(game))))
    players = 5 if 8 in game.PLAYERS else 2
    limit = {"turn_limit": 12} if hasattr(game.Rules(), "turn_limit") else {}
    start = game.new_game(players, seed=1, rules=game.Rules(rounds=1, **limit))
    record = testing.random_record(game, start, 100)
    assert record.state.results
    steps = [*record.replay(0, staged=True)[::6], *record.replay(None, since=len(record.moves))]
    view = game.view(start, start.to_move)
    legal = frontend.moves(game, view)
    for name, values in {
        "Step": steps,
        "Rules": game.PRESETS.values(),
        "Option": frontend.options(game),
        "MoveData": map(frontend.move_data, record.moves[:15]),
        "Choices": [frontend.choices(legal), frontend.choices(legal, table=steps[0].table)],
        "Error": [frontend.why_not(game, view, view.hand)],
    }.items():
        check = validator(game, name)
        for value in values:
            check.validate(as_json(value))


def test_wrong_data_does_not_fit():
    view = as_json(casino.view(casino.new_game(), 0))
    for name, data in [
        ("View", view | {"hand": ["1X"]}),
        ("View", view | {"seed": "1"}),
        ("Rules", {"building": "tall"}),
        ("Rules", {"target": 0}),
        ("Event", {"type": "moved", "code": "sweep", "seat": 0, "text": "", "details": {}}),
        ("Error", {"code": "bad-bid"}),
        ("MoveData", frontend.move_data(rummy.Pass())),
    ]:
        assert not validator(casino, name).is_valid(data), data


@pytest.mark.parametrize("staged", [False, True])
def test_events_have_a_type_and_load_without_it(staged):
    record = frontend.Record(casino, casino.position(["TC", ""], table="4C 6H"))
    step = record.play("take 4C 6H with TC").replay(0, staged=staged)[-1]
    data = as_json(step)
    assert [e["type"] for e in data["events"]] == ["moved", "moved", "announcement", "result"]
    assert "type" not in data["view"]["results"][0]
    assert to_data(from_data(data, Step[casino.Move, casino.View])) == data
    bare = [{key: v for key, v in event.items() if key != "type"} for event in data["events"]]
    assert from_data(bare, tuple[Event, ...]) == step.events
    wrong = data["events"][0] | {"type": "result"}
    raises(InvalidSetup, "bad-data", "Expected 'moved'", from_data, wrong, Event)


def test_an_error_as_data_whatever_its_details():
    with pytest.raises(IllegalMove) as caught:
        casino.apply(casino.position(["TC", "2H"]), "trail 2H")
    assert to_data(caught.value) == {
        "code": "not-in-hand",
        "reason": "not-in-hand",
        "message": "You don't hold 2H.",
        "details": {"card": "2H", "cards": ["2H"]},
    }
    assert to_data(IllegalMove("odd", "Odd.", value=1j))["details"] == {"value": "1j"}


def parts(data):
    yield data
    for inside in data.values() if isinstance(data, dict) else data if type(data) is list else ():
        yield from parts(inside)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.NAME)
def test_options_have_defaults_and_bounds_stand_beside_their_type(game):
    defs = frontend.schema(game)["$defs"]
    defaults = {name: option["default"] for name, option in defs["Rules"]["properties"].items()}
    assert from_data(defaults, game.Rules) == game.PRESETS["default"]
    bounded = [part for part in parts(defs) if isinstance(part, dict) and "minimum" in part]
    assert {part.get("type") for part in bounded} == {"integer"}
    assert defs["Option"]["properties"]["fields"]["items"] == {"$ref": "#/$defs/Option"}


def test_a_variants_defaults_and_those_of_a_group():
    defs = frontend.schema(variant(casino, "short", rules=casino.Rules(target=5)))["$defs"]
    assert defs["Rules"]["properties"]["target"]["default"] == 5
    assert defs["Scoring"]["properties"]["ace"]["default"] == 1


def test_seats_that_are_out_fit():
    state = rummy.new_game(4, seed=1).sit_out(1).sit_out(2, for_good=True)
    view = as_json(rummy.view(state, 0))
    validator(rummy, "View").validate(view)
    assert (view["seats_out_of_round"], view["seats_out_for_good"]) == ([1, 2], [2])
    assert from_data(view, rummy.View) == rummy.view(state, 0)


def test_text_is_written_as_plain_text():
    class Loud(str):
        pass

    assert [type(text) for text in to_data([Loud("a"), Suit.HEARTS])] == [str, str]


def seeing_all_hands_but_your_own(state, zones):
    def facing_out(hand):
        return evolve(hand, open_to=tuple(set(range(state.players)) - {hand.owner}))

    return [facing_out(zone) if zone.kind == "hand" else zone for zone in zones]


blind = variant(ruder7, "blind", sealed_phases=["bid"], zones=seeing_all_hands_but_your_own)


@pytest.mark.parametrize("game", [blind, hearts, golf, euchre], ids=lambda game: game.NAME)
def test_sealed_choices_and_what_the_zones_show_fit_and_come_back(game):
    record, check = Record.new(game, 4, seed=1), validator(game, "Step")
    for _ in range(7):
        record = record.play(record.legal_moves()[-1])
        assert from_data(as_json(record.state), game.State, game=game) == record.state
    if describe(game).honours_sit_out:
        record = record.sit_out(record.state.to_move, for_good=True)
    for step in (*record.replay(0), *record.replay(None)):
        check.validate(as_json(step))
        assert from_data(as_json(step), Step[game.Move, game.View], game=game) == step


def test_sealed_choices_are_checked_by_their_game():
    data = as_json(blind.apply(blind.new_game(seed=1), "bid 1"))
    raises(InvalidSetup, "bad-data", "Pass their game", from_data, data, blind.State)
    data["sealed_choices"][0]["move"] = "bid 9"
    raises(InvalidSetup, "bad-data", "isn't legal", from_data, data, blind.State, game=blind)


def test_a_seat_that_sits_out_is_no_move_of_the_game():
    assert from_data("seat 1 sits out for good", SitOut) == SitOut(1, for_good=True)
    raises(InvalidSetup, "bad-data", "is not a move", from_data, "seat 1 sits out", casino.Move)
