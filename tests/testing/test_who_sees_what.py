"""The laws on games in which the zones, and not the hands, say who sees what."""

from types import SimpleNamespace

import pytest
from attrs import evolve
from testing.own_games import auction, giving, golf, patience, showing

from cardrules import Cards, Record, casino, ruder7, rummy500, variant
from cardrules.frontend.picking import like_cards
from cardrules.testing import CoverageWarning, LawBroken, check_laws, check_position

pytestmark = pytest.mark.filterwarnings("error")


def on_the_forehead(state, zones):
    def others(seat):
        return tuple(other for other in range(state.players) if other != seat)

    is_bidding = state.phase == "bid"
    return [
        evolve(z, open_to=others(z.owner)) if is_bidding and z.kind == "hand" else z for z in zones
    ]


def open_to_the_partner(state, zones):
    return [
        evolve(z, open_to=(z.owner, (z.owner + 2) % 4)) if z.kind == "hand" else z for z in zones
    ]


SOUND = [
    (variant(ruder7, "forehead", zones=on_the_forehead), {"players": 3}),
    (variant(casino, "open", zones=open_to_the_partner), {"rules": casino.Rules(partners=True)}),
    (variant(ruder7, "sealed", sealed_phases=["bid"]), {"players": 3}),
    (auction(), {}),
    (showing, {}),
]


@pytest.mark.parametrize(("game", "keywords"), SOUND, ids=[game.NAME for game, _ in SOUND])
def test_a_sound_game_passes(game, keywords):
    assert check_laws(game, positions=10, **keywords).positions == 10


def test_a_game_for_one_may_be_lost():
    ends = [Record.new(patience, seed=seed).play("flip") for seed in range(8)]
    assert {record.state.winners for record in ends} == {(), (0,)}
    for record in ends:
        check_position(record)


def test_the_receiver_of_a_secret_gift_may_tell_which_it_was():
    for seed in range(6):
        check_position(Record.new(giving, seed=seed), laws="secret-moves-look-alike")


def test_a_mover_may_show_a_card_of_their_own_without_a_stage():
    names = [name for name in dir(showing) if not name.startswith("_")]
    unstaged = SimpleNamespace(**{name: getattr(showing, name) for name in names})
    unstaged.stages = lambda state, move: ()
    record = Record(unstaged, showing.new_game(seed=1)).play("show")
    assert record.state.shown
    check_position(record, laws="views-hide-secrets")


def test_a_turn_may_depend_on_a_card_that_the_move_turns_up():
    def again_after_a_high_card(before, move, state):
        is_high = state.flipped[-1] in Cards("7H 8H 9H TH JH QH KH")
        return evolve(state, to_move=before.to_move) if is_high else state

    game = variant(golf(str), "again", after=again_after_a_high_card)
    for seed in range(6):
        check_position(Record.new(game, seed=seed).play("flip"), laws="turns-hide-secrets")


def test_a_record_with_choices_made_out_of_turn_can_be_checked():
    record = Record.new(auction(), seed=1)
    for seat in (2, 0, 1):
        record = record.claim(seat, f"claim {seat}")
        check_position(record)
    assert record.state.claimed == (0, 1, 2)


@pytest.mark.parametrize(
    ("fault", "message"),
    [("exclusive", "once the earlier ones are played"), ("out_of_turn", "one move in turn")],
)
def test_sealed_choices_that_clash_are_found_before_anyone_has_chosen(fault, message):
    with pytest.raises(LawBroken, match=f"These choices raise bad-game: seat 0 .* {message}"):
        check_position(Record.new(auction(**{fault: True}), seed=1))


def test_a_zones_hook_cannot_hide_what_the_view_names():
    def face_down_takes(state, zones):
        return [evolve(z, open_to=()) if z.kind == "pile" else z for z in zones]

    game = variant(casino, "covered", zones=face_down_takes)
    record = Record(game, game.position(["5H 2C", "9S 3D"], table="5C KD")).play("take 5C with 5H")
    with pytest.raises(LawBroken, match=r"A zones hook hides 5C 5H, but .* the field captured"):
        check_position(record, laws="views-hide-secrets")


def test_a_host_that_gives_away_a_hidden_like_card_is_found(monkeypatch):
    start = rummy500.position(["JK2 3C", "KH"], stock="9C", discards="JK1")
    record = Record(rummy500, start).play("draw discard")
    check_position(record, laws="like-cards-look-alike")
    monkeypatch.setattr(like_cards, "with_known_cards", lambda move, zones, legal: move)
    with pytest.warns(CoverageWarning, match="told the id JK2, and so learn that JK1 is still"):
        check_position(record, laws="like-cards-look-alike")


def test_a_like_card_that_is_turned_up_when_the_round_ends_is_no_leak():
    rules = rummy500.PRESETS["american"]
    start = rummy500.position(["JK2 3C", "KH"], discards="JK1", stock="9C 9D", rules=rules)
    record = Record(rummy500, start)
    for move in ["draw discard", "discard 3C", "draw stock", "discard 9C", "draw stock"]:
        record = record.play(move)
    assert not record.play("discard JK2").state.in_round
    check_position(record, laws="like-cards-look-alike")


def test_a_card_that_is_chosen_by_the_hidden_ones_needs_to_be_accepted_only_once():
    def showing_the_highest(state, zones):
        return [evolve(z, shown=z.cards[-1:]) if z.kind == "hand" else z for z in zones]

    game = variant(ruder7, "highest", zones=showing_the_highest)
    with pytest.raises(LawBroken, match=r"accept=\['zone:hand.shown'\]"):
        check_laws(game, positions=10)
    check_laws(game, positions=10, accept=["zone:hand.shown"])
