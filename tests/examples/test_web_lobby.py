"""The lobby and the door of the web example, in a browser."""

import json
import mimetypes
import re

import pytest
import tables
from helpers import need
from lobby import BadOption, start_match

from cardrules import Record, casino, frontend, ruder7, rummy, rummy500

expect = need("playwright.sync_api").expect

MARKUP = "<img src=x> & Bo"

ECHO_THE_FORM = """
const send = fetch;
fetch = async (path, options) =>
  path.startsWith("api/tables")
    ? Response.json({ message: options.body }, { status: 400 })
    : send(path, options);
"""

LOSE_THE_FIRST_REPLY = """
const send = fetch;
let posts = 0;
fetch = async (path, options) => {
  const reply = await send(path, options);
  if (options.body && ++posts === 1) throw new TypeError("The reply was lost.");
  return reply;
};
"""


def deal(page):
    page.get_by_role("button", name="Deal").click()


def gap_to_fault(page, field):
    box = field.bounding_box()
    return page.locator(".fault").bounding_box()["y"] - box["y"] - box["height"]


def rules_at(site):
    [table] = site.tables.values()
    return table.record.state.rules


@pytest.mark.slow
def test_a_bad_option_is_named_and_shown_though_the_options_are_folded(site, visit):
    page = visit()
    target, ace = (
        page.locator("[name=target]"),
        page.locator("[data-option=hand_values] input").first,
    )
    page.click("summary")
    for field, text, message in [
        (target, "-5", "Write a whole number from 1 to 1000000."),
        (target, "abc", "Write a whole number from 1 to 1000000."),
        (ace, "banana", "Write whole numbers"),
        (ace, "99", "from 1 to 20"),
    ]:
        field.fill(text)
        page.click("summary")
        deal(page)
        expect(page.locator(".fault")).to_contain_text(message)
        expect(field).to_be_focused()
        expect(field).to_be_in_viewport()
        assert 0 < gap_to_fault(page, field) < 100
        field.fill("1")
    page.check("[name=partners]")
    deal(page)
    expect(page.locator(".fault")).to_contain_text("4 players")
    page.select_option("[name=players]", "4")
    expect(page.locator(".fault, [aria-invalid]")).to_have_count(0)
    assert "never trail" in page.text_content("#options")
    assert "_" not in page.text_content("#lobby")
    assert not site.tables


@pytest.mark.slow
def test_choices_outlast_a_change_of_players_preset_game_or_language(site, visit):
    page = visit()
    page.select_option("#seating select", "person")
    page.click("summary")
    page.fill("[name=target]", "11")
    page.fill('[name="scoring.ace"]', "3")
    page.select_option("[name=players]", "3")
    page.select_option("[name=game]", "rummy")
    page.select_option("[name=game]", "casino")
    page.select_option("[name=preset]", "finnish")
    expect(page.locator("#changes")).to_contain_text("Changed from the preset: Play to and Aces.")
    page.select_option("#language", "da")
    expect(page.locator("#changes")).to_contain_text("Der spilles til og Esser")
    page.get_by_role("button", name="Giv kort").click()
    expect(page.locator("#status")).to_have_text("Venter på spillere")

    [table] = site.tables.values()
    finnish = frontend.to_data(casino.PRESETS["finnish"])
    finnish |= {"target": 11, "scoring": finnish["scoring"] | {"ace": 3}}
    assert frontend.to_data(rules_at(site)) == finnish
    assert table.record.headers["bots"] == [None, None, "easy"]


@pytest.mark.slow
def test_the_form_gives_back_every_preset_as_it_is(site, visit):
    page = visit(script=ECHO_THE_FORM)
    sent = []
    for name, game in site.state.games.items():
        page.select_option("[name=game]", name)
        for preset, rules in game.PRESETS.items():
            page.select_option("[name=preset]", preset)
            page.evaluate("document.forms.lobby.requestSubmit()")
            answers = json.loads(page.text_content(".fault"))
            sent.append(frontend.from_data(answers["rules"], game.Rules))
            assert sent[-1] == rules
    assert len(sent) > 10


def test_a_variant_has_its_own_options_and_moves(site, visit):
    page = visit()
    page.select_option("[name=game]", "knocking")
    page.click("summary")
    page.get_by_label("Knock limit").fill("200")
    deal(page)
    page.click('[data-zone="stock"]')
    page.get_by_role("button", name="knock", exact=True).click()
    expect(page.locator("#score")).to_contain_text("won the match")
    assert rules_at(site).knock_limit == 200


@pytest.mark.slow
def test_two_people_in_one_browser_each_keep_a_seat(site, visit):
    asta = visit()
    asta.fill("#lobby [name=name]", "Asta")
    asta.select_option("[name=players]", "3")
    for menu in asta.locator("#seating select").all():
        menu.select_option("person")
    asta.get_by_role("button", name="Deal").dblclick()
    expect(asta.locator("#invite")).to_be_visible()
    link, [table] = asta.input_value("#invite input"), site.tables.values()

    bo = asta.context.new_page()
    bo.goto(link)
    bo.fill("#door [name=name]", "asta ")
    bo.get_by_role("button", name="Sit down").click()
    expect(bo.locator("#door .fault")).to_contain_text("The name asta is taken")
    bo.fill("#door [name=name]", MARKUP)
    expect(bo.locator(".fault")).to_have_count(0)
    bo.get_by_role("button", name="Sit down").dblclick()
    expect(bo.locator("#mine")).to_contain_text(MARKUP)
    assert table.free == [2]
    assert bo.locator("img").count() == 0

    asta.close()
    for seat, name in enumerate(["Asta", MARKUP]):
        back = bo.context.new_page()
        back.goto(link)
        back.get_by_role("button", name=f"Return as {name}").click()
        back.reload()
        card = min(table.record.state.hands[seat])
        expect(back.locator(f'#mine [data-card="{card}"]')).to_be_visible()


@pytest.mark.slow
def test_a_full_table_and_a_dead_link_offer_no_seat(site, visit, set_table, sit):
    seated = sit(set_table(ruder7, ruder7.new_game()))
    page = visit("?table=key")
    expect(page.locator("#door")).to_contain_text("Ruder 7 with Asta and Bo. All the seats are")
    expect(page.get_by_role("button", name="Sit down")).to_be_hidden()
    site.tables.clear()
    page.reload()
    for left_out in (page, seated):
        expect(left_out.get_by_role("link", name="Open a new table")).to_be_visible()
        expect(left_out.locator("#door")).to_be_hidden()


@pytest.fixture
def windows_registry():
    mimetypes.add_type("text/plain", ".js")
    yield
    mimetypes.add_type("text/javascript", ".js")


@pytest.mark.slow
def test_a_full_server_on_windows_still_deals(windows_registry, site, visit, set_table):
    left = set_table(ruder7, ruder7.new_game())
    left.visited -= tables.AWAY
    site.tables |= {str(number): left for number in range(tables.MOST_TABLES - 1)}
    page = visit()
    deal(page)
    expect(page.locator("#mine [data-card]")).to_have_count(4)
    assert len(site.tables) == tables.MOST_TABLES


@pytest.mark.parametrize(
    ("game", "players", "changes", "path"),
    [
        (casino, 2, {"hand_values": {"A": [14], "K": [99]}}, "hand_values.K"),
        (casino, 2, {"table_values": {"7": [7, 8, 9], "7D": [3]}}, "table_values.7"),
        (casino, 2, {"table_values": {"7": [8], "7D": [0]}}, "table_values.7D"),
        (casino, 2, {"target": 5, "scoring": {"ace": 2, "sweep": "x"}}, "scoring.sweep"),
        (rummy, 2, {"penalties": {"Q": [], "K": []}}, "penalties.Q"),
        (rummy, 2, {"target": True}, "target"),
        (rummy500, 8, {"packs": 1, "hand_size": 3, "values": {"9": [-1]}}, "values.9"),
        (rummy500, 2, {"packs": 1, "hand_size": 40, "low_ace": 1}, "hand_size"),
        (rummy500, 8, {"packs": 1, "low_ace": 1}, "packs"),
    ],
)
def test_the_value_at_fault_is_blamed_among_other_changes(game, players, changes, path):
    answers = frontend.to_data(game.PRESETS["default"])
    for name, change in changes.items():
        answers[name] = answers[name] | change if isinstance(change, dict) else change
    with pytest.raises(BadOption) as refused:
        start_match(game, players, answers)
    assert refused.value.path == path


def test_the_box_at_fault_turns_red(visit):
    page = visit()
    page.select_option("[name=preset]", "finnish")
    page.click("summary")
    page.fill("[data-option=table_values] [data-key=K]", "99")
    deal(page)
    expect(page.locator("[aria-invalid=true]")).to_have_value("99")
    assert not re.search(r"_|,\)", page.inner_text(".fault"))


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.slow
def test_a_guest_whose_reply_is_lost_still_gets_the_seat(site, visit, reloads):
    record = Record(ruder7, ruder7.new_game())
    table = site.tables["key"] = tables.Table.open(record, ["person"] * 2)
    table.sit_down("Asta")
    page = visit("?table=key", LOSE_THE_FIRST_REPLY)
    page.fill("#door [name=name]", "Bo")
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator("#error")).to_contain_text("didn't answer")
    assert not table.free
    if reloads:
        page.reload()
    page.get_by_role("button", name="Return as Bo" if reloads else "Sit down").click()
    expect(page.locator("#mine .plate")).to_contain_text("Bo")
    expect(page.locator("#error")).to_be_empty()


@pytest.mark.slow
def test_an_option_that_another_overrides_is_not_shown_as_in_force(visit):
    page = visit()
    page.select_option("[name=game]", "rummy500")
    page.select_option("[name=preset]", "american")
    page.click("summary")
    page.fill("[name=hand_size]", "5")
    note = page.locator("[data-option=hand_size] .overridden")
    expect(note).to_contain_text("because of “Cards in a hand when two play”")
    page.select_option("[name=players]", "3")
    expect(note).to_have_count(0)
    page.select_option("[name=players]", "2")
    expect(page.locator("#changes")).to_contain_text("Cards in a hand (no effect)")
    deal(page)
    expect(page.locator("#mine [data-card]")).to_have_count(13)
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#note")).to_contain_text("when two play: 13")
    assert "Cards in a hand: 5" not in page.inner_text("#note")


@pytest.mark.slow
def test_a_variants_switches_are_in_the_form_with_their_help(site, visit):
    page = visit()
    page.select_option("[name=game]", "club")
    page.click("summary")
    expect(page.locator("[data-option=queen]")).to_contain_text("The queen of hearts scores 3.")
    page.get_by_label("Keep aces").check()
    deal(page)
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#note .changed")).to_contain_text("keep-aces")
    rules = rules_at(site)
    assert (rules.queen, rules.keep_aces, rules.drawing) == (False, True, False)
