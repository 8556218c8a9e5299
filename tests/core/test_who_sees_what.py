"""The zones say who sees what, and views and samples follow them."""

from itertools import islice

import pytest
from attrs import evolve, frozen
from golf import game as golf
from hearts import game as hearts
from helpers import raises, random_play
from scopa import game as scopa

from cardrules import (
    DECK_52,
    BaseMove,
    Card,
    Cards,
    GameState,
    InvalidSetup,
    MatchRules,
    MatchView,
    casino,
    face_down,
    face_up,
    frontend,
    gather,
    hand_zones,
    hidden_field,
    make_game,
    packs,
    presets,
    ruder7,
    rummy,
    rummy500,
    variant,
)


def changed(id, change):
    """A hook that changes one zone."""
    return lambda state, zones: [change(state, z) if z.id == id else z for z in zones]


def opened(state, zone):
    return evolve(zone, open_to=tuple(range(state.players)))


def top_turned(state, zones):
    [stock] = [zone for zone in zones if zone.id in ("stock", "aside")] or [None]
    if stock is None:
        return zones
    rest = evolve(
        stock, cards=stock.cards[2:], shown=[c for c in stock.shown if c in stock.cards[2:]]
    )
    return [
        *[rest if z is stock else z for z in zones],
        face_up(state, "next", "table", stock.cards[:2], ""),
    ]


def aces_shown(state, zones):
    return [
        evolve(z, shown=Cards(z.cards).of_rank("A") | z.shown) if z.kind == "hand" else z
        for z in zones
    ]


HOOKS = {
    "open hand": changed("hand-1", opened),
    "open to one seat": changed(
        "hand-1", lambda state, zone: evolve(zone, open_to=(0, *zone.open_to))
    ),
    "open stock": changed("stock", opened),
    "closed own hand": changed(
        "hand-0", lambda state, z: evolve(z, open_to=(1,)) if state.in_round else z
    ),
    "aces shown": aces_shown,
}


def check_agreement(game, states):
    for number, state in enumerate(states):
        for seat in (0, 1, None):
            view, table = game.view(state, seat), frontend.table(game, state, seat)
            guess = game.sample(view, number)
            assert frontend.table(game, guess, seat) == table
            assert game.view(guess, seat) == view
            guess.check()


def some_states(game, step=9):
    played = random_play(game, game.new_game(4, seed=1), most=10 * step)
    return [state for state, _, _ in islice(played, 0, None, step)]


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(
    "base", [casino, rummy, ruder7, rummy500, scopa, hearts, golf], ids=lambda game: game.NAME
)
def test_every_sample_agrees_with_a_variants_zones(base, hook):
    game = variant(base, "x", zones=HOOKS[hook])
    check_agreement(game, some_states(game, 2 if base is ruder7 else 7))


@pytest.mark.parametrize("base", [casino, rummy, scopa, golf], ids=lambda game: game.NAME)
def test_cards_turned_from_the_top_of_the_stock_keep_their_order(base):
    game = variant(base, "x", zones=top_turned)
    states = some_states(game, 3)
    check_agreement(game, states)
    assert game.sample(game.view(states[1], 0), 5).stock[:2] == states[1].stock[:2]


def test_a_card_that_is_shown_for_being_the_highest():
    highest = changed("hand-1", lambda state, z: evolve(z, shown=sorted(z.cards)[-1:]))
    game = variant(casino, "x", zones=highest)
    check_agreement(game, some_states(game, 3))


def test_an_open_hand_keeps_what_play_has_shown_of_the_others():
    game = variant(casino, "x", zones=HOOKS["open hand"])
    builds = [
        {"value": 9, "cards": "4C 5C", "owner": 1},
        {"value": 8, "cards": "2C 6C", "owner": 2},
    ]
    view = game.view(game.position(["KH", "9H 8H", "8S QS"], builds=builds), 0)
    assert all(game.sample(view, seed).hands[2].of_rank("8") for seed in range(20))


def test_a_view_does_not_tell_where_in_its_zone_a_shown_card_lies():
    ace = changed("stock", lambda state, zone: evolve(zone, shown=Cards("AS") & zone.cards))
    game = variant(casino, "x", zones=ace)
    stocks = ["AS 2C 3C 4C", "2C 3C AS 4C"]
    one, other = (game.view(game.position(["KH", "QH"], stock=stock), 0) for stock in stocks)
    assert one == other
    assert {game.sample(one, seed).stock.index(Card("AS")) for seed in range(40)} == {0, 1, 2, 3}


def test_golf_needs_no_sample_of_its_own():
    states = some_states(golf, 3)
    check_agreement(golf, states)
    view = golf.view(states[4], 0)
    assert len({golf.sample(view, seed).grids for seed in range(9)}) == 9
    assert frontend.from_data(frontend.to_data(view), golf.View) == view


@frozen
class Wait(BaseMove):
    form = "wait"


@frozen
class Calling(GameState[MatchRules]):
    called: Card
    turned: Card
    stock: tuple[Card, ...]
    kitty: Cards = hidden_field()
    bid: int = 0

    @classmethod
    def dealt(cls, match, cards):
        hands, rest = match.deal(cards, 2)
        return cls(match, "play", 0, hands, rest[9], rest[0], rest[3:], Cards(rest[1:3]))

    def moves(self):
        return [Wait()]

    def play(self, move):
        return self

    def zones(self):
        kitty = evolve(face_down("kitty", self.kitty, "Kitty"), open_to=(0,))
        turned = face_down("turned", self.turned, "Turned down")
        return [*hand_zones(self), face_down("stock", self.stock, "Stock"), kitty, turned]


@frozen
class CallingView(MatchView[MatchRules]):
    called: Card
    turned: Card


@frozen
class WithBid(CallingView):
    bid: int


def calling(view=WithBid, state=Calling):
    return make_game("calling", state, view, Wait, presets(MatchRules()))


def test_a_hidden_field_is_seen_by_those_whom_the_zones_show_it():
    game = calling()
    state = game.new_game(seed=1)
    check_agreement(game, [state])
    kitties = [{game.sample(game.view(state, s), n).kitty for n in range(9)} for s in (0, 1)]
    assert (kitties[0], len(kitties[1])) == ({state.kitty}, 9)


def test_a_card_that_is_only_named_is_dealt_even_when_a_field_is_guessed():
    game = calling(CallingView)
    view = game.view(game.new_game(seed=1), 1)
    for seed in range(9):
        guess = view.guess_state(Calling, DECK_52, seed, bid=0)
        assert gather([*guess.hands, *guess.stock, guess.kitty]) == DECK_52 - view.turned


def test_the_default_sample_invents_no_stock_but_guess_state_leaves_the_spare_cards_there():
    game = calling()
    view = game.view(game.position(["2C", "3C"], stock="4C", called="AS", turned="5C"), 0)
    assert len(game.sample(view, 0).stock) == 1
    assert len(view.guess_state(Calling, DECK_52, 0).stock) == 49


def test_a_hidden_field_that_cannot_be_is_refused():
    @frozen
    class Open(CallingView):
        kitty: Cards

    @frozen
    class Counting(Calling):
        secret: int = hidden_field(default=0)

    raises(InvalidSetup, "bad-game", "kitty is a hidden_field, so Open must leave", calling, Open)
    raises(InvalidSetup, "bad-game", "Counting.secret is a hidden", calling, state=Counting)


@frozen
class Shift(BaseMove):
    form = "shift {card} to {column}"
    card: Card
    column: int


@frozen
class Columns(GameState[MatchRules]):
    """The cards of a column are face up from some depth on, and only the others see your hand."""

    deck = packs(2, jokers=2)

    depths: tuple[int, ...]
    columns: tuple[tuple[Card, ...], ...] = hidden_field()
    reserves: tuple[tuple[Cards, ...], ...] = hidden_field()

    @classmethod
    def dealt(cls, match, cards):
        hands, rest = match.deal(cards, 2)
        columns = tuple(rest[9 * n : 9 * n + 9] for n in range(4))
        reserves = (), (Cards(rest[40:43]), Cards())
        return cls(match, "play", 0, hands, (8, 5, 2, 0), columns, reserves)

    def moves(self):
        return [Shift(cards[-1], (n + 1) % 4) for n, cards in enumerate(self.columns) if cards]

    def play(self, move):
        columns = [tuple(card for card in cards if card != move.card) for cards in self.columns]
        columns[move.column] += (move.card,)
        pairs = zip(self.depths, columns, strict=True)
        depths = tuple(min(depth, max(len(cards) - 1, 0)) for depth, cards in pairs)
        return evolve(self, columns=tuple(columns), depths=depths)

    def zones(self):
        seats = set(range(self.players))
        zones = [evolve(z, open_to=tuple(seats - {z.owner})) for z in hand_zones(self)]
        for n, (cards, depth) in enumerate(zip(self.columns, self.depths, strict=True)):
            zones.append(face_down(f"down-{n}", cards[:depth], ""))
            zones.append(face_up(self, f"up-{n}", "pile", cards[depth:], ""))
        return [*zones, evolve(face_down("reserve", self.reserves[1][0], ""), open_to=(1,))]


@frozen
class ColumnsView(MatchView[MatchRules]):
    depths: tuple[int, ...]


def test_piles_that_are_partly_face_up_and_a_hand_that_only_the_others_see():
    game = make_game("columns", Columns, ColumnsView, Shift, presets(MatchRules()))
    states = some_states(game, 4)
    check_agreement(game, states)
    check_agreement(variant(game, "x", zones=changed("down-0", opened)), states)
    for state in states:
        assert game.view(state, 0).hand == Cards()
        assert frontend.moves(game, game.view(state, 0)) == game.legal_moves(state)


def test_a_zone_is_open_to_a_tuple_of_seats():
    game = variant(casino, "x", zones=changed("hand-1", lambda state, z: evolve(z, open_to=0)))
    raises(InvalidSetup, "bad-game", "open_to is a tuple of seats", game.view, game.new_game(), 0)
