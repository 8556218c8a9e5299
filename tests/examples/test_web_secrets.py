"""The web example shows each seat what the zones and the sealed choices let it see."""

import pytest
from cookbook.forehead import forehead
from cookbook.open_partners import open_partners
from hearts import game as hearts
from helpers import need
from screen import seen_from

from cardrules import Cards

expect = need("playwright.sync_api").expect


def pick(page, cards):
    for card in cards:
        page.locator(f'[data-card="{card}"]').click(position={"x": 8, "y": 16})


def cards_in(page, selector):
    script = "cards => cards.map((card) => card.dataset.card)"
    return Cards(page.eval_on_selector_all(f"{selector} [data-card]", script))


def test_people_choose_in_any_order_and_see_who_has_chosen(set_table, sit):
    table = set_table(hearts, hearts.new_game(seed=1))
    passed = [Cards(list(hand)[:3]) for hand in table.record.state.hands]
    first, second, third = passed[2]
    page = sit(table, 2)
    expect(page.locator("#status")).to_contain_text("Asta, Bo, Cai and Dan")
    pick(page, [first, second])

    table.play(3, f"pass {passed[3]}", at=0)
    expect(page.locator(".plate:has(.chosen) > span")).to_have_text(["Dan"])
    pick(page, [third])  # The two that were picked still are.
    page.click("[data-move]")
    expect(page.locator(".plate:has(.chosen) > span")).to_have_text(["Dan", "Cai"])
    expect(page.locator(".seat.active .plate > span")).to_have_text(["Asta", "Bo"])
    expect(page.locator("#hint")).to_contain_text("Your choice is secret")
    assert (
        Cards(page.eval_on_selector_all(".sealed", "s => s.map((c) => c.dataset.card)"))
        == passed[2]
    )

    for seat in (1, 0):
        table.play(seat, f"pass {passed[seat]}", at=0)
    page.wait_for_selector('#table[data-version="4-0"]')
    assert cards_in(page, "#mine") == table.record.state.hands[2]
    assert Cards(seen_from(table, 2, "en", "")["drawn"]) == passed[1]
    expect(page.locator(".chosen, .sealed")).to_have_count(0)


@pytest.mark.slow
def test_a_partners_hand_lies_open_and_a_click_on_it_plays_nothing(set_table, sit):
    state = open_partners.new_game(4, seed=1)
    page = sit(set_table(open_partners, state))
    assert cards_in(page, "#others") == state.hands[2]
    pick(page, [min(state.hands[2])])
    expect(page.locator("#hint.why")).to_be_visible()
    expect(page.locator("[data-move]")).to_have_count(0)


@pytest.mark.slow
def test_a_hand_that_its_owner_cant_see_is_turned_when_the_bids_are_in(set_table, sit):
    state = forehead.new_game(seed=1)
    table = set_table(forehead, state)
    page = sit(table, animates=True)
    expect(page.locator("#mine .back")).to_have_count(3)
    assert cards_in(page, "#table") == state.hands[1]
    page.click('[data-move="bid 1"]')
    page.wait_for_selector('#table[data-version="1-0"]')
    table.play(1, "bid 0")
    page.wait_for_selector('#table[data-version="2-0"]')
    assert cards_in(page, "#table") == cards_in(page, "#mine") == state.hands[0]
