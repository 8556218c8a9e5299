import os
import shutil

import pytest
from helpers import each_game, need

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
MARKUP = "<img src=x> & Bo"


@pytest.fixture(scope="module")
def browser():
    playwright = need("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None and not os.environ.get("CARDRULES_TEST_ALL"):
        pytest.skip("There is no Chromium.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(browser):
    errors = []

    def new_page(address):
        page = browser.new_context().new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield new_page
    for context in browser.contexts:
        context.close()
    assert errors == []


def click_a_move(page, move):
    for card in move.cards:
        page.click(f'[data-card="{card}"]')
        page.wait_for_selector(f'[data-card="{card}"][aria-pressed="true"]')
    words = str(move)
    for card in move.cards:
        words = words.replace(str(card), card.rank.value.replace("T", "10") + card.suit.symbol)
    page.locator("#moves").get_by_role("button", name=words, exact=True).click()


@each_game
def test_two_people_click_through_a_round(site, new_page, game):
    address, tables = site
    ann = new_page(address)
    ann.get_by_label("Your name").first.fill("Ann")
    ann.select_option("[name=game]", game.NAME)
    ann.select_option("[name=players]", "3")
    ann.select_option("#seating select >> nth=0", "person")
    ann.click("summary")
    ann.fill("[name=rounds]", "1")
    if game.NAME == "rummy":
        ann.fill("[name=turn_limit]", "15")
    ann.get_by_role("button", name="Deal").click()
    ann.wait_for_selector("#invite input")
    bo = new_page(ann.input_value("#invite input"))
    bo.fill("#door [name=name]", MARKUP)
    bo.get_by_role("button", name="Sit down").click()
    bo.wait_for_selector("#table")
    [table] = tables.values()

    clicked = 0
    while not (state := table.record.state).is_over:
        if state.to_move == 2:
            ann.wait_for_timeout(10)
            continue
        page = (ann, bo)[state.to_move]
        if clicked in (2, 3):
            page.reload()
        version = table.version
        page.wait_for_selector(f'#table[data-version="{version}"]')
        assert not any(f'data-card="{c}"' in page.content() for c in state.hands[1 - state.to_move])
        click_a_move(page, game.legal_moves(state)[0])
        page.wait_for_selector(f'#table:not([data-version="{version}"])')
        clicked += 1

    assert clicked >= 8
    for page in (ann, bo):
        page.wait_for_selector("#score[open]")
        assert page.locator("#score tr >> nth=-1").inner_text().split() == [
            "Total",
            *map(str, state.scores),
        ]
        assert MARKUP in page.inner_text("#score")
        assert page.locator("img").count() == 0


def test_the_lobby_sends_a_preset_whole_and_shows_a_refusal(site, new_page):
    address, tables = site
    page = new_page(address)
    page.select_option("[name=preset]", "finnish")
    page.click("summary")
    page.fill("[name=clearing_card]", "joker")
    page.get_by_role("button", name="Deal").click()
    page.get_by_text("'joker' is not a card.").wait_for()
    page.fill("[name=clearing_card]", "")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#table")
    [table] = tables.values()
    assert table.record.state.rules == table.record.game.PRESETS["finnish"]
