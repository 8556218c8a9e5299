"""A hidden card that a variant keeps in a memo, and shows to all."""

import pytest
from attrs import evolve, frozen

from cardrules import Card, Cards, casino, ruder7, rummy, variant
from cardrules.core.zones import face_up, trumps_zone


@frozen
class Turned:
    card: Card | None = None


def on_the_table(state, zones):
    turned = Cards(state.recall(Turned).card or ())
    rest = [evolve(zone, cards=[c for c in zone.cards if c not in turned]) for zone in zones]
    return [*rest, face_up(state, "turned", "table", turned, "Turned")]


def where_it_lies(state, zones):
    turned = Cards(state.recall(Turned).card or ())
    return [evolve(zone, shown=turned & zone.cards | zone.shown) for zone in zones]


def at_the_bottom(state, zones):
    return [evolve(z, shown=z.cards[-1:]) if z.id == "stock" else z for z in zones]


def samples(base, pick, zones):
    def turn(state):
        return state.remember(Turned(pick(state)))

    game = variant(base, "turned", memo=Turned(), deal=turn, zones=zones)
    state = game.new_game(4, seed=1)
    view = game.view(state, 0)
    guesses = [game.sample(view, seed) for seed in range(20)]
    assert all(game.view(guess, 0) == view for guess in guesses)
    assert len({guess.hands for guess in guesses}) == 20
    return pick(state), guesses


@pytest.mark.parametrize("zones", [on_the_table, where_it_lies])
@pytest.mark.parametrize("base", [casino, rummy, ruder7])
def test_the_dealers_turned_card_stays_in_that_hand(base, zones):
    card, guesses = samples(base, lambda state: max(state.hands[3]), zones)
    assert all(card in guess.hands[3] for guess in guesses)


@pytest.mark.parametrize("base", [casino, rummy])
def test_a_card_shown_at_the_bottom_of_the_stock_stays_there(base):
    card, guesses = samples(base, lambda state: state.stock[-1], at_the_bottom)
    assert {guess.stock[-1] for guess in guesses} == {card}


def test_a_card_that_is_not_shown_is_not_placed():
    card, guesses = samples(casino, lambda state: state.stock[-1], lambda state, zones: zones)
    assert not all(card in guess.stock for guess in guesses)


def test_a_variants_own_place_for_trumps_replaces_the_games_empty_one():
    @frozen(kw_only=True)
    class Jacks(ruder7.Rules):
        def trumps_of(self, state):
            return Cards("JC JS")

    def show(state, zones):
        return [*zones, evolve(trumps_zone(state, None), label="The black jacks")]

    game = variant(ruder7, "jacks", rules=Jacks(), zones=show)
    zones = game.zones(game.new_game(seed=1))
    assert [zone.label for zone in zones if zone.id == "trumps"] == ["The black jacks"]
