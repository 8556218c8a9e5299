"""A game from `make_game` has all that a built-in one has."""

import pickle
from dataclasses import dataclass
from typing import NamedTuple

import pytest
from attrs import evolve, field, frozen
from cookbook.resigning import Resign
from euchre import game as euchre
from golf import game as golf
from hearts import game as hearts
from helpers import GAMES, after, raises, random_play, refusal
from oh_hell import game as oh_hell
from other_trick_games import schnapsen
from scopa import game as scopa
from whist import game as whist

from cardrules import (
    DECK_52,
    BaseMove,
    Card,
    Cards,
    GameState,
    IllegalMove,
    InvalidSetup,
    Item,
    MatchRules,
    MatchView,
    Play,
    Record,
    Suit,
    TrickState,
    TrickView,
    casino,
    face_down,
    frontend,
    gather,
    hand_zones,
    make_game,
    pile,
    presets,
    variant,
)
from cardrules.core.fields import field_values


def test_it_offers_every_name_that_all_the_built_in_games_do():
    shared = set.intersection(*[set(game.__all__) for game in GAMES]) - {"Deal"}
    assert {"position", "score", "evaluate", "stages", "Move"} < shared
    for game in (whist, hearts, variant(hearts, "x")):
        assert [name for name in shared if not hasattr(game, name)] == []


def test_a_position_reads_each_field_by_its_annotation():
    trick = {"leader": 0, "cards": "9C TC JC QC", "winner": 3}
    hands = ["AS", "KS", "QS", ""]
    state = euchre.position(
        hands, phase="play", turned="9♠", trumps="h", maker=1, trick="JS", tricks=[trick]
    )
    assert (state.turned, state.trumps, state.trick) == (Card("9S"), Suit.HEARTS, pile("JS"))
    assert state.tricks[0].cards == pile("9C TC JC QC")
    state = scopa.position(["5H", "KH"], table="5C")
    assert (state.captured, state.sweeps, state.last_taker) == ((Cards(),) * 2, (0, 0), None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "needs turned"),
        ({"turned": "AS"}, "AS is in two places"),
        ({"turned": "1X"}, "is not a card"),
        ({"turned": "2C", "bid": 1}, "State has no field 'bid'. It has trick, tricks"),
        ({"turned": "2C", "bids": [1, 2]}, "bids needs an entry for each of the 3 seats"),
        ({"turned": "2C", "bids": [1, "2", 0]}, "bids[1] must be a whole number, not '2'"),
        ({"turned": "2C", "bids": "120"}, "bids must be a list"),
        ({"turned": "2C", "phase": "bidding"}, "The phase must be one of bid, play"),
        ({"turned": "2C", "tricks": [{"cards": "3C"}]}, "Not a Trick"),
    ],
)
def test_a_wrong_position_is_refused_with_the_cause(fields, message):
    raises(InvalidSetup, "bad-position", message, oh_hell.position, ["AS", "KS", "QS"], **fields)


def test_unknown_cards_fit_what_play_has_shown():
    trick = {"leader": 0, "cards": "AC 2D 3C 4C", "winner": 0}
    for seed in range(9):
        state = hearts.position(["5C", 12, 12, 12], phase="play", tricks=[trick], seed=seed)
        assert not state.hands[1].of_suit("C")
    assert scopa.position(["5C", 1]).seed != scopa.position(["5C", 1]).seed


def test_a_card_that_all_have_seen_is_not_placed_by_chance():
    mine = DECK_52.of_suit("C")
    message = "Everybody knows who holds AS"
    raises(InvalidSetup, "bad-position", message, whist.position, [mine, 13, 13, 13], turned="AS")
    assert "AS" in whist.position([mine, 13, 13, 13], turned="AS", known={3: "AS"}).hands[3]
    state = schnapsen.position(["AC KC QC JC TC", 5], stock=10, turned="AS")
    assert state.stock[-1] == Card("AS")


@pytest.mark.parametrize("game", [scopa, oh_hell, hearts, whist, golf], ids=lambda game: game.NAME)
def test_what_the_mover_sees_is_enough_to_set_a_position_up(game):
    for state, _, _ in random_play(game, game.new_game(4, seed=2), most=60):
        if state.round or not state.in_round or state.match.sealed_choices:
            continue
        seat, fields = state.to_move, field_values(state)
        hands = [hand if s == seat else len(hand) for s, hand in enumerate(fields.pop("hands"))]
        fields |= {"stock": len(state.stock)} if "stock" in fields else {}
        fields |= {"grids": [4] * 4} if game is golf else {}
        fields |= {"chosen": [""] * 4} if game is hearts else {}
        known = game.view(state, seat).cards_shown_in_hands or None
        del fields["match"]
        again = game.position(hands, known=known, **fields)
        assert game.legal_moves(again) == game.legal_moves(state)


def test_a_pile_may_be_known_in_part():
    state = golf.position(
        ["", ""], grids=[[1, "AS", 2], 4], turned=[{1}, ()], stock=9, discards="2C"
    )
    assert (state.grids[0][1], len(state.grids[0]), len(state.stock)) == (Card("AS"), 4, 9)
    raises(
        InvalidSetup, "bad-position", "ask for 68", golf.position, [0, 0], grids=[4, 4], stock=60
    )


def test_a_finished_round_is_scored_under_a_variant_too():
    taken = {"captured": ["7D 2C", "3C"], "sweeps": [0, 2]}
    assert scopa.position(["", ""], **taken).scores == (3, 2)
    assert variant(scopa, "x", bonus=lambda state: [5, 0]).position(["", ""], **taken).scores == (
        8,
        2,
    )
    raises(InvalidSetup, "bad-position", "name the cards", scopa.position, ["", 2], phase="deal")


@frozen
class Ask(BaseMove):
    form = "ask {card}"
    cards_are_spoken = True
    card: Card


@dataclass(frozen=True)
class Asked:
    times: int = 0


class Laid(NamedTuple):
    card: Card
    seat: int


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(1, 4)


@frozen
class Asking(GameState[Rules]):
    honours_sit_out = True

    laid: tuple[Laid, ...]
    stock: tuple[Card, ...]

    @classmethod
    def dealt(cls, match, cards):
        hands, rest = match.deal(cards, 2)
        return cls(match, "play", match.first, hands, (Laid(rest[0], 0),), rest[1:])

    def moves(self):
        return [Ask(card) for card in Cards("AS KS") - self.hands[self.to_move]]

    def refusal(self, move):
        return IllegalMove("bad-ask", "Ask for an ace or a king of spades that you lack.")

    def play(self, move):
        points = [Item("asked", self.to_move, move.card.rank.number)]
        return self.remember(Asked(self.recall(Asked).times + 1)).end_round(points)

    def zones(self):
        laid = face_down("laid", [card for card, _ in self.laid], "Laid")
        return [*hand_zones(self), face_down("stock", self.stock, "Stock"), laid]


@frozen
class AskingView(MatchView[Rules]):
    laid: tuple[Laid, ...]


asking = make_game("asking", Asking, AskingView, Ask, presets(Rules()), memo=Asked())


def test_the_games_own_refusal_comes_first():
    state = asking.position(["2C", "3C"])
    assert refusal(asking, state, "ask 2S").code == "bad-ask"
    assert refusal(scopa, scopa.position(["2C", "3C"]), "trail 2S").code == "not-in-hand"


def test_a_card_that_is_asked_for_is_heard_by_all():
    record = Record(asking, asking.position(["2C", "3C", "AS"])).play("ask AS")
    assert {record.replay(seat)[-1].move for seat in (0, 1, 2, None)} == {Ask(Card("AS"))}
    state = record.start
    assert GameState.refusal(state, Ask(Card("2S"))).code == "not-allowed"


@pytest.mark.parametrize("entry", [Laid("AS", 1), ("AS", 1), {"card": "AS", "seat": 1}])
def test_a_position_reads_the_fields_of_an_inner_value(entry):
    assert asking.position(["2C", "3C"], laid=[entry]).laid == (Laid(Card("AS"), 1),)


def test_a_step_calls_a_games_own_zone_by_its_label():
    step = Record.new(golf, top="AS").play("draw stock").play("swap 0").replay(1)[-1]
    assert "AS from Place 0 (Asta) to the discard" in frontend.say(step, names=["Asta", "Bo"])


def test_a_games_memo_outlasts_the_round_and_is_saved():
    @frozen
    class Other:
        pass

    for game in (pickle.loads(pickle.dumps(asking)), variant(asking, "x", memo=Other())):
        state = after(game, game.new_game(2, seed=1, rules=Rules(rounds=3)), "ask AS", "deal")
        guess = game.sample(game.view(state, 0), 1)
        loaded = frontend.loads(frontend.dumps(Record(game, state)), game).state
        assert loaded == state
        assert state.recall(Asked) == guess.recall(Asked) == Asked(1)
        guess.check()
    parts = "x", Asking, AskingView, Ask, presets(Rules())
    raises(InvalidSetup, "bad-game", "memo must be an instance", make_game, *parts, memo=Asked)


def test_a_game_for_one_can_be_lost():
    game = variant(asking, "x", moves=[Resign])
    start = game.position(["2C"], rules=Rules(rounds=1, target=13))
    for move, winners in [("resign", ()), ("ask AS", ()), ("ask KS", (0,))]:
        end = game.apply(start, move)
        assert (end.is_over, end.winners) == (True, winners)
        assert frontend.loads(frontend.dumps(Record(game, end)), game).state == end
        assert game.sample(game.view(end, 0), 0).is_over
    assert Record.new(asking, 1).sit_out(0).state.winners == ()


def test_a_subclass_with_moves_of_its_own_is_not_checked_by_its_base():
    @frozen
    class Lowest(TrickState[MatchRules]):
        @classmethod
        def dealt(cls, match, cards):
            return cls(match, "play", match.first, match.deal_all(cards))

        def moves(self):
            return [Play(min(self.hands[self.to_move]))]

    game = make_game("x", Lowest, TrickView, Play, presets(MatchRules()))
    assert refusal(game, game.position(["2C 3C", "4C 5C"]), "play 3C").code == "not-allowed"


def test_a_states_validators_run_in_every_move():
    @frozen
    class Watched(TrickState[MatchRules]):
        cards_held: int = field(init=False)

        @cards_held.default
        def _count(self):
            return len(gather(self.hands))

        @classmethod
        def dealt(cls, match, cards):
            return cls(match, "play", match.first, match.deal_all(cards))

    game = make_game("x", Watched, TrickView, Play, presets(MatchRules()))
    assert game.apply(game.position(["2C 3C", "4C 5C"]), "play 3C").cards_held == 3


def test_the_whole_pack_is_dealt_round():
    match = casino.new_game(4, dealer=1).sit_out(3).match
    assert [len(hand) for hand in match.deal_all(tuple(DECK_52))] == [17, 17, 18, 0]


def test_the_next_seat_with_cards():
    state = casino.position(["2C", "", "3C", "4C"]).sit_out(3)
    assert [state.next_with_cards(seat) for seat in range(4)] == [2, 2, 0, 0]
    assert evolve(state, hands=(Cards(),) * 4).next_with_cards(0) is None


def test_drawing_up_starts_with_the_mover_and_stops_with_the_stock():
    state = casino.position(["2C", "3C 4C 5C", "6C"], to_move=1)
    hands, stock = state.draw_up(pile("AS 2S 3S"), 3)
    assert (hands, stock) == (tuple(map(Cards, ["2C 3S", "3C 4C 5C", "6C AS 2S"])), ())
    assert state.draw_up(pile("AS 2S"), 2, seats=[0])[1] == pile("2S")


def test_hearts_says_where_the_cards_will_go():
    assert "Hand, passing to the left" in Record.new(hearts).text(0)


def test_euchre_keeps_a_card_that_is_turned_down_apart_from_the_trumps():
    state = euchre.position(["JH JD AH 9H AD", 5, 5, 5], turned="9S")
    text = frontend.text(euchre, after(euchre, state, *["pass"] * 4, "make H"), 0)
    assert "  Trumps: hearts\n" in text
    assert "Turned down: 9♠" in text
    assert "A♦ 9♥ A♥ J♦ J♥" in text


@pytest.mark.parametrize(("make", "points"), [("make H", 2), ("make H alone", 4)])
def test_a_march_in_euchre_pays_4_only_if_the_maker_went_alone(make, points):
    hands = ["JH JD AH KH QH", "9C TC JC QC KC", "9D TD QD KD AD", "TS JS QS KS AS"]
    state = after(euchre, euchre.position(hands, turned="9S"), *["pass"] * 4, make).sit_out(2)
    *_, (_, _, end) = random_play(euchre, state, most=15)
    assert end.scores == (points, 0, points, 0)
