"""Playing at the web example's table, in a browser."""

import re
from functools import reduce

import pytest
from attrs import evolve
from cookbook.turned_trumps import Turned, turned_trumps
from helpers import need

from cardrules import Cards, casino, frontend, packs, ruder7, rummy, rummy500, sim

expect = need("playwright.sync_api").expect

PHONE = {"width": 375, "height": 667}
CORNER = {"x": 8, "y": 16}
ACE_LED = ruder7.position(["AH 6C 7C", "6H KS QS"]), "bid 1", "bid 0", "play AH"


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def click(page, *cards):
    """On the corner, which a fan leaves in sight."""
    for name in cards:
        card(page, name).click(position=CORNER)


def offered(page):
    return page.locator("#moves [data-move]")


def choose(page, move):
    page.click(f'[data-move="{move}"]')


def after_move(page, number):
    page.wait_for_selector(f'#table[data-version="{number}-0"]')


def moves_at(table):
    return [str(move) for move in table.record.moves]


def test_two_people_click_through_a_round_and_play_again(set_table, sit):
    table = set_table(ruder7, ruder7.new_game(seed=1))
    pages = [sit(table, 0), sit(table, 1)]
    while not (state := table.record.state).is_over:
        page, count = pages[state.to_move], len(table.record.moves)
        after_move(page, count)
        assert not any(f'"{c}"' in page.content() for c in state.hands[1 - state.to_move])
        click(page, *(move := ruder7.legal_moves(state)[0]).cards)
        choose(page, move)
        after_move(page, count + 1)

    for page in pages:
        expect(page.locator("#score td + th")).to_have_text(list(map(str, state.scores)))
    for page in pages:
        page.locator("#score").get_by_role("button", name="Play again").click()
        after_move(page, count + 2)
        expect(page.locator("#status")).to_have_text("Round 1: Bo to bid")


def test_a_person_sees_the_match_end_though_another_has_begun_the_next(set_table, sit):
    table = set_table(ruder7, *ACE_LED)
    page = sit(table, 1)
    ended = sim.play_bots(table.record, ["easy", "easy"])
    page.route("**/api/tables/**", lambda route: route.abort())
    expect(page.locator("#error")).to_contain_text("no connection")
    table.record = ended
    table.play_again()
    page.unroute_all()

    expect(page.locator("#score td + th")).to_have_text(list(map(str, ended.state.scores)))
    page.locator("#score [value=close]").click()
    after_move(page, len(ended.moves) + 1)
    expect(page.locator("#status")).to_have_text("Round 1: Bo to bid")


def test_a_card_that_cant_be_played_says_why(set_table, sit):
    state = casino.position(["3H TC 9D", "KH QH 2D"], table="7C 5D")
    table = set_table(casino, state, "build 10 on 7C with 3H", "trail KH")
    page = sit(table)
    click(page, "9D")
    expect(page.locator("#hint")).to_contain_text("You must take something this turn")
    expect(card(page, "9D")).to_have_attribute("aria-pressed", "false")

    click(page, "7C", "TC")  # A build is picked as one.
    expect(offered(page)).to_have_text(["take 7♣ 3♥ with 10♣"])


@pytest.mark.slow
def test_the_language_can_be_changed_at_the_table(set_table, sit):
    page = sit(set_table(ruder7, *ACE_LED), 1, locale="da")
    click(page, "KS")
    expect(page.locator("#hint")).to_contain_text("Du skal bekende kulør")
    expect(card(page, "KS")).to_have_accessible_name("spar konge")
    expect(page.locator("aside")).to_contain_text("Seneste trækAsta: spil A♥")
    page.select_option("#language", "en")
    expect(page.locator("#status")).to_have_text("Round 1: Bo to play")
    page.reload()
    click(page, "KS")
    expect(page.locator("#hint")).to_contain_text("You must follow suit")


def test_zones_are_clicked_and_drawn_cards_are_marked(set_table, sit):
    state = rummy.position(["7C 7D 7H 2S KD", "3C 9S QH"], stock="7S 4D 5D", discards="JC")
    table = set_table(rummy, state)
    page = sit(table)
    page.click('[data-zone="stock"]')
    expect(page.locator(".drawn")).to_have_attribute("data-card", "7S")
    click(page, "7C", "7D", "7H")
    choose(page, "meld 7C 7D 7H")
    after_move(page, 2)
    click(page, "KD", "7C")
    expect(page.locator("#hint")).to_contain_text("K♦ doesn't fit meld 0")
    click(page, "7S", "7C")
    after_move(page, 3)
    click(page, "KD", "JC")
    after_move(page, 4)
    assert moves_at(table)[2:] == ["layoff 7S on 0", "discard KD"]

    table.play(1, "draw discard")
    expect(page.locator('#others [data-zone="hand-1"] [data-card]')).to_have_attribute(
        "data-card", "KD"
    )
    expect(page.locator(".drawn")).to_have_count(0)


def test_a_call_is_a_race(set_table, sit):
    state = rummy.position(["7C 7D 7H 7S 2S", "3C", "9S"], stock="4D", phase="play")
    table = set_table(rummy, state, "meld 7C 7D 7H", "discard 7S")
    page = sit(table, 2)
    click(page, "7C")
    expect(page.locator("#log")).to_contain_text("Cai: RUMMY!")
    assert moves_at(table)[2:] == ["pass", "rummy on 0"]


@pytest.mark.slow
def test_like_cards_look_alike_and_give_one_move(set_table, sit):
    state = rummy500.position(
        ["7H 7H2 8H JK1 JK5 2C", "KS"],
        stock="3C",
        discards="4D 9H2",
        rules=rummy500.Rules(packs=2, first_turn_melds=True),
    )
    page = sit(set_table(rummy500, state))
    click(page, "9H2")
    expect(page.locator("#log")).to_have_text("Asta: draw discard")
    for one, like in [("7H", "7H2"), ("JK1", "JK5")]:
        assert card(page, one).inner_html() == card(page, like).inner_html()
    click(page, "7H", "8H", "JK5")
    expect(offered(page)).to_have_text(["meld 7♥ 8♥ joker from 6", "meld 7♥ 8♥ joker from 7"])


@pytest.mark.slow
def test_the_sheet_tells_the_round_from_the_match_and_can_be_reopened(set_table, sit):
    rules = rummy.Rules(rounds=2)
    matches = (sim.play(rummy, ["easy"] * 2, rules=rules, seed=seed) for seed in range(99))
    record = next(r for r in matches if r.state.winners == (0,) and r.state.results[1].points[0])
    page = sit(set_table(rummy, record.start, *record.moves))
    sheet = page.locator("#score")
    expect(sheet.locator("h1")).to_have_text("Asta won the match")
    expect(sheet).to_contain_text("Bo won round 2. These are penalty points")
    expect(sheet).to_contain_text("Penalty for cards left")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Score").click()
    sheet.get_by_role("button", name="1").click()
    expect(sheet.locator("h1")).to_have_text("Asta won round 1")
    expect(sheet.locator("td + th")).to_have_text(list(map(str, record.state.results[0].points)))


@pytest.mark.slow
def test_sides_and_the_rules_in_force_are_shown(set_table, sit):
    rules = casino.Rules(partners=True, rounds=1)
    record = sim.play(casino, ["random"] * 4, rules=rules, seed=1)
    page = sit(set_table(casino, record.start, *record.moves))
    expect(page.locator("#score [scope=row]")).to_have_text(["Asta and Caiyou", "Bo and Dan"])
    aces = {item.seat for item in record.state.results[0].items if item.code == "ace"}
    assert len(aces) > len({seat % 2 for seat in aces}) == page.inner_text("#score").count("Aces")
    page.keyboard.press("Escape")
    expect(page.locator("#mine")).to_contain_text("with Cai")
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("#note .changed")).to_have_text(["Number of rounds: 1", "Partners: yes"])
    expect(page.locator("#note")).to_contain_text("Play to: 21")


def crowded(name):
    if name == "forty cards":
        cards = sorted(packs(2, jokers=6), key=lambda card: card.face)
        hands, rules = [Cards(cards[-40:]), Cards(cards[:7])], rummy500.Rules(packs=2)
        return rummy500, rummy500.position(hands, stock=cards[7:-40], phase="play", rules=rules)
    game, players, moves = {"ten seats": (ruder7, 10, 18), "late": (casino, 2, 30)}[name]
    return game, sim.play(game, ["easy"] * players, seed=1).state_at(moves)


@pytest.mark.parametrize("name", ["ten seats", "late", "forty cards"])
@pytest.mark.slow
def test_the_turn_the_hand_and_the_moves_are_in_sight(set_table, sit, name):
    game, state = crowded(name)
    page = sit(set_table(game, state), state.to_move, locale="da")
    move = next(iter(game.legal_moves(state)))
    click(page, *move.cards)
    for size in (page.viewport_size, PHONE):
        page.set_viewport_size(size)
        for part in ("#status", "#mine .cards", f'[data-move="{move}"]', "#middle", "#language"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_the_keyboard_keeps_its_place(set_table, sit):
    table = set_table(casino, casino.position(["2H 9D", "KH QH"], table="7C"))
    page = sit(table)
    expect(card(page, "2H")).to_be_focused()
    page.keyboard.press("Enter")
    expect(offered(page)).to_have_count(1)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    after_move(page, 1)
    expect(page.locator("#status")).to_be_focused()
    table.play(1, "trail KH")
    expect(card(page, "9D")).to_be_focused()


def test_a_network_cut_leaves_no_trace(set_table, sit):
    page = sit(set_table(casino, casino.position(["2H 9D", "KH QH"], table="7C")))
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "choices" in request.url):
        click(page, "9D")
    expect(page.locator("#error")).to_have_text("There is no connection to the server.")
    page.context.set_offline(False)
    expect(page.locator("#error")).to_be_empty()
    click(page, "7C")
    expect(page.locator('[aria-pressed="true"]')).to_have_attribute("data-card", "7C")


def test_a_click_on_a_table_that_has_changed_makes_no_move(set_table, sit):
    state = rummy.position(["7C 2S", "3C 9S"], stock="4D 5D", phase="play")
    table = set_table(rummy, state)
    page = sit(table, 1)
    stop_the_news(page)
    table.play(0, "discard 7C")
    with page.expect_response("**/choices?*"):
        page.click('[data-zone="stock"]')
    page.unroute_all(behavior="wait")
    expect(page.locator("#log")).to_contain_text("discard 7♣")
    assert moves_at(table) == ["discard 7C"]


WATCH = """() => {
  window.flights = [];
  new MutationObserver((changes) => {
    const flying = changes.flatMap((change) => [...change.addedNodes]);
    const lying = document.querySelector('[data-card="6H"]').closest("[data-zone]").dataset.zone;
    if (flying.length) flights.push([lying, flying.map((card) => card.textContent).sort()]);
  }).observe(document.body, { childList: true });
}"""


@pytest.mark.slow
def test_cards_fly_stage_by_stage(set_table, sit):
    table = set_table(ruder7, *ACE_LED)
    page = sit(table, animates=True)
    page.evaluate(WATCH)
    table.play(1, "play 6H")
    after_move(page, 4)
    [(first, played), (second, collected)] = page.evaluate("flights")
    assert (first, played, second[:5], collected) == ("played-1", ["6"], "trick", ["6", "A"])
    expect(page.locator(".flying")).to_have_count(0)


def picked(page):
    return page.locator('[data-card][aria-pressed="true"]')


def rummy_with(hand):
    return rummy.position([hand, "3C 9S"], stock="4D 5D", phase="play")


FIRST_TURN = evolve(
    START := rummy500.position(["7C 7D 7H JK1", "3C 9S"], stock="4D 5D", phase="play"),
    turn=evolve(START.turn, played=0),
)


@pytest.mark.parametrize(
    ("game", "state", "cards", "codes"),
    [
        (rummy500, FIRST_TURN, "7C 7D 7H", "first-turn"),
        (rummy, rummy_with("QS KS AS 2D"), "QS KS AS", "not-a-meld"),
        (rummy, rummy_with("7C 7D 7H"), "7C 7D 7H", "must-keep-discard"),
        (casino, casino.position(["5D", "2C"], table="6H"), "5D 6H", "must-hold-value no-match"),
    ],
    ids=["first-turn", "high-ace", "last-cards", "build"],
)
def test_cards_that_make_no_move_stay_picked_with_the_reason(
    set_table, sit, game, state, cards, codes
):
    page = sit(set_table(game, state))
    click(page, *cards.split())
    refusals = frontend.refusals(game, game.view(state, 0), cards)
    assert [refusal.code for refusal in refusals] == codes.split()
    reasons = [frontend.say(refusal, signs=True) for refusal in refusals]
    expect(picked(page)).to_have_count(len(cards.split()))
    expect(page.locator("#hint.why")).to_have_text("\n".join(reasons))
    expect(offered(page)).to_have_count(0)


@pytest.mark.slow
def test_a_card_replaces_one_that_no_move_could_have_it_with(set_table, sit):
    page = sit(set_table(casino, casino.position(["3H 6D", "2C 2D"], table="6C")))
    click(page, "3H", "6C", "6D")
    expect(offered(page)).to_have_text(["take 6♣ with 6♦"])
    page = sit(set_table(ruder7, *ACE_LED[:-1]))
    click(page, "AH", "6C")
    expect(offered(page)).to_have_text(["play 6♣"])


def stop_the_news(page):
    """Answer each poll that nothing has changed, and wait for two of them."""
    polls = []
    page.route("**/key?since=*", lambda route: polls.append(route) or route.fulfill(body="null"))
    while len(polls) < 2:
        page.wait_for_timeout(20)


def after_two_polls(page):
    for _ in range(2):
        page.wait_for_event("requestfinished", lambda request: "key?since" in request.url)


@pytest.mark.parametrize("way", ["button", "meld"])
@pytest.mark.slow
def test_the_loser_of_a_race_is_told_until_their_next_click(set_table, sit, way):
    state = rummy.position(["7C 7D 7H 7S 2S", "3C 4C", "9S"], stock="4D", phase="play")
    table = set_table(rummy, state, "meld 7C 7D 7H", "discard 7S")
    page = sit(table, 2)
    stop_the_news(page)
    table.play(1, "rummy on 0")
    page.click("[data-move]" if way == "button" else '[data-zone="meld-0"]')
    expect(page.locator("#error")).to_contain_text("changed")
    page.unroute_all(behavior="wait")
    after_two_polls(page)
    expect(page.locator("#log")).to_contain_text("Bo: RUMMY!")
    assert "changed" in page.inner_text("#error")
    click(page, "9S")
    expect(page.locator("#error")).to_be_empty()


@pytest.mark.slow
def test_a_move_that_got_no_answer_is_told_of_until_the_next_click(set_table, sit):
    page = sit(set_table(ruder7, ruder7.new_game()))
    page.route("**/moves?*", lambda route: route.abort("timedout"), times=1)
    choose(page, "bid 1")
    expect(page.locator("#error")).to_contain_text("didn't answer")
    after_two_polls(page)
    assert "didn't answer" in page.inner_text("#error")
    choose(page, "bid 1")
    after_move(page, 1)
    expect(page.locator("#error")).to_be_empty()


@pytest.mark.slow
def test_long_names_leave_the_numbers_on_a_small_score_sheet(set_table, sit):
    record = sim.play(casino, ["random"] * 4, options={"partners": True, "rounds": 1}, seed=1)
    table = set_table(casino, record.start, *record.moves)
    table.record = table.record.with_headers({"names": ["W" * 23 + end for end in "ABCD"]})
    page = sit(table, locale="da", viewport={"width": 390, "height": 844})
    expect(page.locator("#score td + th").first).to_be_in_viewport(ratio=0.99)
    for part in ("#score", "html"):
        assert page.eval_on_selector(part, "part => part.scrollWidth <= part.clientWidth")


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.slow
def test_a_taken_trick_has_its_winner_on_top(set_table, sit, players):
    hands = ["AH 6C 7C", "6H KS QS", "7H 6S 7S", "8H 8S 9S", "9H TS JS"][:players]
    bids = ["bid 1", *["bid 0"] * (players - 1)]
    plays = [f"play {hand[:2]}" for hand in hands]
    page = sit(set_table(ruder7, ruder7.position(hands), *bids, *plays), 1)
    expect(page.locator('[data-zone="trick-0"] .card').last).to_have_attribute("data-card", "AH")


@pytest.mark.slow
def test_the_table_and_the_sheet_show_who_is_out(set_table, sit):
    hands = ["7C 7D 7H 2S", "3C", "9S", "KS"]
    state = rummy.position(hands, stock="4D", phase="play", rules=rummy.Rules(rounds=3))
    table = set_table(rummy, state.sit_out(1).sit_out(2, for_good=True))
    page = sit(table, 1)
    expect(page.locator("mark")).to_have_text(["out of the match", "out of the round"])
    table.play(0, "meld 7C 7D 7H")
    table.play(0, "discard 2S")
    expect(page.locator("#score h1")).to_have_text("Asta won round 1")
    expect(page.locator("#score [scope=row]:has(small)")).to_contain_text("Cai")


@pytest.mark.slow
def test_a_turned_trump_lies_face_up(set_table, sit):
    state = turned_trumps.new_game(seed=1)
    [turned] = state.recall(Turned).cards
    page = sit(set_table(turned_trumps, state))
    expect(page.locator('[data-zone="aside"] [data-card]')).to_have_attribute(
        "data-card", str(turned)
    )


@pytest.mark.slow
def test_what_must_or_may_not_be_melded_is_shown(set_table, sit):
    expect(sit(set_table(rummy500, FIRST_TURN)).locator("#mine")).to_contain_text("first turn")
    state = rummy500.position(["7C 2S", "3C"], stock="4D", discards="7D 7H")
    page = sit(set_table(rummy500, state, "draw pile"))
    expect(page.locator("#mine")).to_contain_text("must meld or pay 50")


@pytest.mark.parametrize(
    ("game", "rules", "reason"),
    [(rummy500, "american", "down to 7♦ only if"), (rummy, "default", "Draw a card first")],
    ids=["500", "rummy"],
)
def test_a_click_on_a_buried_discard_never_draws_the_top_one(set_table, sit, game, rules, reason):
    state = game.position(["KC 2S 9H", "3D"], stock="4D", discards="7D 3C 5H", rules=rules)
    table = set_table(game, state)
    page = sit(table)
    click(page, "7D")
    expect(page.locator("#hint.why")).to_contain_text(reason)
    assert moves_at(table) == []
    click(page, "5H")
    after_move(page, 1)
    assert moves_at(table) == ["draw discard"]


@pytest.mark.slow
def test_a_sheet_says_when_it_has_more_below(set_table, sit):
    record = sim.play(rummy500, ["easy"] * 6, options={"rounds": 1}, seed=1)
    page = sit(set_table(rummy500, record.start, *record.moves), viewport=PHONE)
    more = page.locator("#score").get_by_text("More below")
    expect(more).to_be_visible()
    expect(more).to_be_in_viewport()
    for _ in range(5):
        more.dispatch_event("click")  # Playwright's own click may scroll the sheet first.
    expect(more).to_be_hidden()
    expect(page.locator("#score tr").last).to_be_in_viewport(ratio=0.99)


def drag(page, name, target, to=CORNER):
    card(page, name).drag_to(page.locator(target), source_position=CORNER, target_position=to)


def test_a_card_is_laid_on_the_free_place_but_not_by_a_click_on_a_table_card(set_table, sit):
    table = set_table(casino, casino.position(["5D KC", "3D 4D"], table="6H 9S"))
    page = sit(table)
    click(page, "5D")
    expect(page.locator(".target")).to_have_attribute("data-zone", "table")
    box = card(page, "6H").bounding_box()
    page.mouse.click(box["x"] + box["width"] + 3, box["y"] + 30)
    click(page, "6H")
    expect(picked(page)).to_have_count(2)
    click(page, "6H")
    page.click(".target .none")
    after_move(page, 1)
    assert moves_at(table) == ["trail 5D"]


@pytest.mark.parametrize(
    ("game", "state", "name", "target", "move"),
    [
        (casino, casino.position(["5D KC", "3D 4D"], table="6H"), "KC", "#felt", "trail KC"),
        (rummy, rummy_with("7C 2S"), "7C", "[data-zone=discards]", "discard 7C"),
        (ruder7, reduce(ruder7.apply, ACE_LED), "6H", "[data-card=AH]", "play 6H"),
    ],
    ids=["felt", "pile", "trick"],
)
@pytest.mark.slow
def test_a_card_can_be_dragged(set_table, sit, game, state, name, target, move):
    table = set_table(game, state)
    page = sit(table, state.to_move)
    drag(page, name, target)
    after_move(page, 1)
    assert moves_at(table) == [move]


@pytest.mark.slow
def test_a_card_that_is_dropped_on_a_table_card_picks_both(set_table, sit):
    page = sit(set_table(casino, casino.position(["6D KC", "3D 4D"], table="6H 9S")))
    drag(page, "6D", "[data-card='6H']")
    expect(offered(page)).to_have_text(["take 6♥ with 6♦"])


def test_a_hand_lies_in_the_order_of_its_zone(set_table, sit):
    state = ruder7.position(["AH 6H 7D", "6C KS QS"])
    page = sit(set_table(ruder7, state))
    lying = page.eval_on_selector_all("#mine .card", "cards => cards.map((c) => c.dataset.card)")
    assert lying == ["6H", "AH", "7D"]


@pytest.mark.slow
def test_cards_on_their_way_to_a_move_are_explained_as_a_take_and_as_a_build(set_table, sit):
    page = sit(set_table(casino, casino.position(["5D KC", "3D 4D"], table="6H 2C")))
    click(page, "5D", "6H")
    expect(page.locator("#hint")).to_contain_text(re.compile("yet.*worth 11.*worth 5", re.DOTALL))


@pytest.mark.slow
def test_an_unsteady_click_is_still_a_click(set_table, sit):
    page = sit(set_table(rummy, rummy_with("7C 7D 7H 2S")))
    click(page, "7C", "7D")
    drag(page, "7H", '[data-card="7H"]', to={"x": 20, "y": 40})
    expect(offered(page)).to_have_text(["meld 7♣ 7♦ 7♥"])
