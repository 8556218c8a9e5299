from collections import Counter, defaultdict

import pytest
from attrs import evolve
from helpers import each_game, random_play, wrapped

from cardrules import Cards, casino, ruder7, rummy, sim
from cardrules.core.cards import pile
from cardrules.core.zones import Announcement
from cardrules.frontend import Moved, Record, Result, SeenZone, events, table


def test_face_down_cards_are_only_counted():
    state = casino.position(["TC", "2H 3H"], table="4C", stock="AS")
    assert table(casino, state, 0)[:4] == (
        SeenZone("hand-0", "hand", 0, pile("TC"), 1, "Hand"),
        SeenZone("hand-1", "hand", 1, (), 2, "Hand"),
        SeenZone("stock", "stock", None, (), 1, "Stock"),
        SeenZone("table", "table", None, pile("4C"), 1, "Table"),
    )
    assert [zone.id for zone in table(casino, state, None) if zone.cards] == ["table"]


def test_a_sweep_and_the_last_deal():
    state = casino.position(["TC", ""], table="4C 6H", stock="AC 2C 3C 5C 7C")
    assert events(casino, state, "take 4C 6H with TC", 1) == (
        Moved("hand-0", "captured-0", pile("TC"), 1),
        Moved("table", "captured-0", pile("4C 6H"), 2),
        Moved("stock", "hand-0", (), 4),
        Moved("stock", "hand-1", pile("7C"), 1),
        Announcement("sweep", 0, "Sweep!"),
        Announcement("last-deal", 1, "Last deal."),
    )


def test_a_rounds_result_and_the_next_deal():
    state = casino.position(["TC", ""], captured=["AS", ""])
    closed = casino.apply(state, "trail TC")
    assert events(casino, state, "trail TC", None)[-1] == closed.results[0]
    dealt = [(e.source, e.target, len(e.cards), e.count) for e in events(casino, closed, "deal", 0)]
    assert dealt == [
        ("deck", "hand-0", 4, 4),
        ("deck", "hand-1", 0, 4),
        ("deck", "stock", 0, 40),
        ("deck", "table", 4, 4),
    ]


def test_a_taken_discard_is_seen_by_all_but_a_shuffle_is_not():
    rules = rummy.Rules(empty_stock="shuffle")
    state = rummy.position(["AC", "2C"], discards="5H 6S 7D", rules=rules)
    assert events(rummy, state, "draw discard", 1) == (Moved("discards", "hand-0", pile("7D"), 1),)
    assert events(rummy, state, "draw stock", 1) == (
        Moved("discards", "hand-0", (), 1),
        Moved("discards", "stock", (), 2),
    )


@each_game
def test_events_account_for_every_card(game):
    start = game.new_game(3, seed=2, rules=game.Rules(rounds=2))
    for before, move, after in random_play(game, start, most=150):
        counts = Counter({z.id: z.count for z in table(game, before, 0) if before.in_round})
        for event in events(game, before, move, 0):
            if isinstance(event, Moved):
                counts.update({event.source: -event.count, event.target: event.count})
        del counts["deck"]
        assert counts == Counter({zone.id: zone.count for zone in table(game, after, 0)})


def test_a_replay_leaves_out_a_move_made_face_down():
    def zones(state):
        return [evolve(z, open_to=()) if z.id == "table" else z for z in casino.zones(state)]

    record = Record(wrapped(casino, zones=zones), casino.position(["TC 3C", "2H"])).play("trail TC")
    assert [record.replay(seat)[1].move for seat in (0, 1)] == [casino.Trail("TC"), None]


def stages(game, state, move, seat):
    return [
        (e.stage, e.source, e.target, str(Cards(e.cards))) if type(e) is Moved else type(e)
        for e in events(game, state, move, seat, staged=True)
    ]


def test_the_last_trail_reaches_the_table_before_the_leftovers_go():
    state = casino.position(["TC", ""], table="4C", captured=["", "AS"], last_taker=1)
    assert stages(casino, state, "trail TC", 1) == [
        (0, "hand-0", "table", "TC"),
        (1, "table", "captured-1", "4C TC"),
        Result,
    ]


def test_a_sweep_is_announced_before_the_new_hands():
    state = casino.position(["TC", ""], table="4C 6H", stock="AC 2C 3C 5C 7C", dealer=0)
    assert stages(casino, state, "take 4C 6H with TC", None)[2:] == [
        Announcement,
        (1, "stock", "hand-1", ""),
        (1, "stock", "hand-0", ""),
        Announcement,
    ]


def test_a_tricks_last_card_reaches_the_middle():
    state = ruder7.position(["9H 6C 7C", "6H KH 8S"])
    state = Record(ruder7, state).play("bid 1").play("bid 0").play("play 9H").state
    played, *collected, said = events(ruder7, state, "play KH", 0, staged=True)
    assert played.zone == SeenZone("played-1", "table", 1, pile("KH"), 1, "Played")
    assert {(e.stage, e.target) for e in collected} == {(1, "trick-0")}
    assert said.code == "trick-won"


@pytest.mark.parametrize(("empty_stock", "drawn"), [("turn", "5H"), ("shuffle", "")])
def test_a_new_stock_is_made_before_the_draw(empty_stock, drawn):
    rules = rummy.Rules(empty_stock=empty_stock)
    state = rummy.position(["AC", "2C"], discards="5H 6S 7D", rules=rules)
    assert stages(rummy, state, "draw stock", 1) == [
        (0, "discards", "stock", "7D 5H 6S"),
        (1, "stock", "hand-0", drawn),
    ]


@each_game
def test_a_staged_replay_lays_the_table_from_nothing(game):
    start = game.new_game(3, seed=2, rules=game.Rules(rounds=2))
    record = sim.play_bots(Record(game, start), ["easy"] * 3, limit=20).sit_out(2).sit_out(0)
    record = sim.play_bots(record, ["random"] * 3, limit=40)
    assert "deal" in map(str, record.moves)
    counts, cards = Counter(), defaultdict(set)
    for step in record.replay(1, staged=True):
        for event in [event for event in step.events if isinstance(event, Moved)]:
            assert event.source == "deck" or counts[event.source] >= event.count
            counts[event.source] -= event.count
            counts[event.target] += event.count
            cards[event.source] -= set(event.cards)
            cards[event.target] = set(event.zone.cards)
        del counts["deck"]
        assert +counts == Counter({zone.id: zone.count for zone in step.table})
        assert all(cards[zone.id] == set(zone.cards) for zone in step.table)


def test_hands_are_turned_up_and_then_go_back_to_the_deck():
    state = rummy.position(["AC", "2C 5D"], stock="9S", phase="play", rules=rummy.Rules(rounds=2))
    assert stages(rummy, state, "discard AC", 0) == [
        (0, "hand-0", "discards", "AC"),
        (0, "hand-1", "hand-1", "2C 5D"),
        Result,
    ]
    gathered = stages(rummy, rummy.apply(state, "discard AC"), "deal", 0)
    assert gathered[:3] == [
        (0, "hand-1", "deck", "2C 5D"),
        (0, "discards", "deck", "AC"),
        (0, "stock", "deck", ""),
    ]
    assert {event[:2] for event in gathered[3:]} == {(1, "deck")}


def test_a_card_that_all_know_is_named_though_it_moves_face_down():
    state = rummy.position(["2C 9H", "3C 9D"], discards="KS QS JS")
    state = rummy.apply(rummy.apply(state, "draw stock"), "discard 9H")
    [moved] = events(rummy, state, "draw stock", 0)
    assert (moved.source, moved.cards) == ("stock", pile("QS"))
