from collections import Counter

from attrs import evolve
from helpers import each_game, random_play, wrapped

from cardrules import casino, rummy
from cardrules.core.cards import pile
from cardrules.core.zones import Announcement
from cardrules.frontend import Moved, Record, SeenZone, events, table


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
