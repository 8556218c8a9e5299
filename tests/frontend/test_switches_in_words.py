"""A variant's switches show in forms, in the rules in force, in the schema and to translators."""

from types import SimpleNamespace

from helpers import raises

from cardrules import InvalidSetup, casino, frontend, rummy500, variant
from cardrules.frontend.words.template import Message, module_messages

queen = variant(casino, "queen", bonus=lambda state: None, switch="The queen scores.")
aces = variant(queen, "keep-aces", forbid=lambda state, move: None, switch="Aces are kept.")
club = variant(aces, "club")


def test_a_form_has_each_switch():
    found = [(o.label, o.type, o.default, o.help) for o in frontend.options(club)[-2:]]
    assert found == [
        ("Queen", "bool", False, "The queen scores."),
        ("Keep aces", "bool", False, "Aces are kept."),
    ]
    assert frontend.from_data({"keep_aces": True}, club.Rules) == club.Rules(keep_aces=True)


def test_only_the_house_rules_that_are_on_are_in_force():
    usual = frontend.rules_in_force(casino, "default")
    assert frontend.rules_in_force(club, "default") == usual
    rules = club.Rules(keep_aces=True)
    assert frontend.rules_in_force(club, rules) == ("House rules: keep-aces", *usual)
    assert frontend.rules_in_force(club, rules, changed_only=True) == ("House rules: keep-aces",)
    always = variant(club, "always", bonus=lambda state: None)
    assert frontend.rules_in_force(always, "default")[0] == "House rules: always"


def test_an_option_that_has_no_effect_is_not_in_force():
    rules = rummy500.Rules(hand_size=5, hand_size_for_two=13)
    for players, sizes in [(2, ["13"]), (3, ["5", "13"])]:
        lines = frontend.rules_in_force(rummy500, rules, players=players, changed_only=True)
        assert [line.split()[-1] for line in lines] == sizes
    raises(InvalidSetup, "bad-players", "", frontend.rules_in_force, rummy500, rules, players="2")


def test_the_schema_has_each_switch():
    defs = frontend.schema(club)["$defs"]
    described = {"type": "boolean", "default": False, "description": "Aces are kept."}
    assert defs["Rules"]["properties"]["keep_aces"] == described
    assert defs["View"]["properties"]["rules"] == {"$ref": "#/$defs/Rules"}


def test_the_template_has_each_switch():
    assert set(module_messages(SimpleNamespace(__file__=__file__, game=club))) == {
        *[Message("game", name) for name in ("queen", "keep-aces", "club")],
        *[Message("option", name) for name in ("queen", "keep_aces")],
        *[Message(None, help) for help in ("The queen scores.", "Aces are kept.")],
    }
