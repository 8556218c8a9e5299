"""What the four games show: hands and moves in order, places to drop cards, and who played what."""

from itertools import islice
from random import Random

import pytest
from attrs import evolve, fields, frozen
from helpers import after, each_game, random_play

from cardrules import Cards, casino, frontend, ruder7, rummy, rummy500, variant
from cardrules.core.deck import DECK_36, packs
from cardrules.core.melds import Melding
from cardrules.core.move_lists import LazyMoves
from cardrules.core.views import MatchView
from cardrules.frontend.picking.legal import target_zone


@frozen(kw_only=True)
class HeartsAreTrumps(ruder7.Rules):
    def trumps_of(self, state):
        return DECK_36.of_suit("H")


@frozen(kw_only=True)
class TwoPacks(rummy.Rules):
    def deck_of(self, players):
        return packs(2, jokers=4)

    def melding_of(self, state):
        return Melding(wild="2C 2D 2H 2S", ranks="3456789TJQKA", like_cards=True)


TWO_PACKS = TwoPacks(penalties=rummy.Rules().penalties.replace({"joker": 25}))


@pytest.mark.parametrize(
    ("game", "rules", "held"),
    [
        (casino, "default", "AS 2S 3H TC TD KC"),
        (casino, "finnish", "3H TC KC AS 2S TD"),
        (casino, "american", "AS 9S JH QC KC"),
        (ruder7, "default", "6C AC 7D"),
        (ruder7, HeartsAreTrumps(), "AS 6H AH"),
        (rummy, "default", "AC KC 3D 2S"),
        (rummy, TWO_PACKS, "3C2 KC AC 3D 2C2 2S JK1"),
        (rummy500, rummy500.Rules(packs=2), "3C2 KC 3D JK1"),
    ],
)
def test_a_hand_lies_as_a_player_holds_it(game, rules, held):
    stock = {} if game is ruder7 else {"stock": 1}
    state = game.position([Cards(held), 3], rules=rules, **stock)
    [hand] = [zone for zone in game.zones(state) if zone.id == "hand-0"]
    assert " ".join(map(str, hand.cards)) == held


@each_game
def test_every_target_zone_is_on_the_table(game):
    targets = set()
    for state, _, _ in random_play(game, game.new_game(3, seed=1), most=60):
        ids = {zone.id for zone in game.zones(state)}
        aimed_at = {target_zone(move) for move in game.legal_moves(state)[:50]}
        assert aimed_at - {None} <= ids
        targets |= aimed_at
    assert {casino: "table", ruder7: "trick"}.get(game, "discards") in targets


def check_known_cards_come_first(state, moves):
    fewest_hidden, compared = {}, 0
    for move in moves:
        others = [getattr(move, name, None) for name in ("meld", "start", "rank")]
        look = type(move), *sorted(card.face for card in move.cards), *others
        hidden = len((move.cards & state.hands[state.to_move]) - state.shown)
        assert hidden >= fewest_hidden.setdefault(look, hidden), move
        compared += hidden > fewest_hidden[look]
    return compared


@pytest.mark.parametrize(
    ("game", "rules"), [(rummy, TWO_PACKS), (rummy500, rummy500.Rules(packs=2))]
)
def test_a_like_card_that_is_known_comes_before_its_hidden_twin(game, rules):
    rng, compared = Random(1), 0
    cards = [*Cards("4H 4H2 8H 8H2 6H 6H2 7C 7C2 7D 7D2 7S 7S2 JK2 JK3 JK4")]
    table = {"phase": "play", "melds": [game.Meld("5H JK1 7H", 0)], "rules": rules}
    for _ in range(40):
        hand = rng.sample(cards, 8)
        state = game.position([hand, 3], known={0: rng.sample(hand, 4)}, **table)
        compared += check_known_cards_come_first(state, game.legal_moves(state))
    assert compared > 50


@pytest.mark.parametrize(
    ("game", "rules", "turn"),
    [
        (rummy, TWO_PACKS, {}),
        (rummy500, rummy500.Rules(packs=2), {}),
        (rummy500, rummy500.Rules(packs=2, pile="deep"), {"must_use": "JK3"}),
    ],
)
def test_known_cards_come_first_among_lazy_moves_and_none_is_lost(game, rules, turn):
    hand = Cards("5H 6H 7H 8H 5H2 6H2 7H2 8H2 7C 7D JK1 JK2 JK3 JK4")

    def moves_with(known):
        state = game.position([hand, 3], phase="play", known={0: known}, rules=rules, **turn)
        assert isinstance(game.legal_moves(state), LazyMoves)
        return state, [*game.legal_moves(state)]

    state, moves = moves_with("7H2 5H JK2 JK4")
    assert check_known_cards_come_first(state, moves) > 500
    assert sorted(map(str, moves)) == sorted(map(str, moves_with("")[1]))


@pytest.mark.parametrize("tricks", [1, 3])
def test_a_trick_that_is_cut_short_credits_each_card_to_its_player(tricks):
    cut_short = 0
    for seed in range(150):
        rng, rules = Random(seed), ruder7.Rules(tricks_per_round=tricks)
        state, played_by = ruder7.new_game(3 + seed % 3, seed=seed, rules=rules), {}
        while state.in_round:
            if rng.random() < (0.05 if state.phase == "bid" else 0.5):
                state = state.sit_out(rng.randrange(state.players))
            else:
                move = rng.choice(ruder7.legal_moves(state))
                played_by |= dict.fromkeys(move.cards, state.to_move)
                state = ruder7.apply(state, move)
        cut_short += bool(state.trick)
        for seen in (state, ruder7.sample(ruder7.view(state, None), 0)):
            plays = [zone for zone in ruder7.zones(seen) if zone.id.startswith("played")]
            owners = {card: zone.owner for zone in plays for card in zone.cards}
            assert owners == {card: played_by[card] for card in state.trick if card}
    assert cut_short > 10


def test_the_seat_that_led_for_a_declarer_who_left_is_named():
    state = ruder7.position([3, "6H 6C 6S", 3], bids=[2, 0, 0]).sit_out(0)
    assert "Led (Seat 1)" in frontend.text(ruder7, after(ruder7, state, "play 6H").sit_out(2), 1)


def on_the_forehead(state, zone):
    return evolve(zone, open_to=tuple(s for s in range(state.players) if s != zone.owner))


def open_to_the_left(state, zone):
    return evolve(zone, open_to=(*zone.open_to, state.left_of(zone.owner)))


@pytest.mark.parametrize("change", [on_the_forehead, open_to_the_left])
@pytest.mark.parametrize(
    ("base", "rules"),
    [
        (casino, casino.Rules(owner_builds="any", owner_must="not_trail")),
        (ruder7, ruder7.Rules()),
        (rummy, rummy.Rules(empty_stock="shuffle", hand_size=15)),
        (rummy500, rummy500.PRESETS["american"]),
    ],
    ids=["casino", "ruder7", "rummy", "rummy500"],
)
def test_samples_fit_when_a_variant_shows_other_hands(base, rules, change):
    def zones(state, usual):
        return [change(state, z) if z.kind == "hand" and state.in_round else z for z in usual]

    game = variant(base, "shown", rules=rules, zones=zones)
    for state, _, _ in islice(random_play(game, game.new_game(3, seed=3)), 60):
        for seat in (state.to_move, state.left_of(state.to_move)):
            view = game.view(state, seat)
            guess = game.sample(view, 1)
            guess.check()
            assert game.view(guess, seat) == view
            assert -1 <= game.evaluate(guess, seat) <= 1


def test_a_mover_who_cannot_see_its_hand_is_guessed_to_hold_the_meld_that_it_owes():
    def zones(state, usual):
        return [on_the_forehead(state, z) if z.kind == "hand" else z for z in usual]

    game = variant(rummy500, "forehead", rules=rummy500.PRESETS["american"], zones=zones)
    state = game.position(["7C 7D 7H 2S", "7S 8H"], phase="play", stock=20, must_use="7H")
    for seed in range(10):
        game.sample(game.view(state, 0), seed).check()


@each_game
def test_help_explains_every_field(game):
    inherited = {field.name for field in fields(MatchView)}
    for name in {"State", "View", "Turn", "Meld", "Build"} & {*game.__all__}:
        cls = getattr(game, name)
        names = {field.name for field in fields(cls)} - (inherited if name == "View" else set())
        assert [name for name in names if f":param {name}:" not in cls.__doc__] == []
