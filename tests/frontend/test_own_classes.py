"""Frozen dataclasses, named tuples and aliases work in a state, a view and a memo."""

import json
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pytest
from attrs import evolve, frozen
from helpers import raises, random_play
from jsonschema import Draft202012Validator
from typing_extensions import TypeAliasType

from cardrules import (
    BaseMove,
    BySeat,
    Card,
    Cards,
    GameState,
    InvalidSetup,
    Item,
    MatchRules,
    MatchView,
    Record,
    Seat,
    face_down,
    face_up,
    frontend,
    hand_zones,
    make_game,
    option,
    presets,
    testing,
    variant,
)

Side = TypeAliasType("Side", Literal["left", "right"])


class Laid(NamedTuple):
    seat: Seat
    card: Card
    side: Side


@dataclass(frozen=True)
class Kitty:
    cards: Cards
    weight: float = 1


@dataclass(frozen=True)
class Lefts:
    counts: BySeat[int] = (0, 0)


class Last(NamedTuple):
    seat: Seat | None = None


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(2, 3)
    best: Side = option("left", "The side that scores.")


@frozen
class Lay(BaseMove):
    form = "lay {card} {side}"
    card: Card
    side: Side


@frozen
class State(GameState[Rules]):
    kitty: Kitty
    stock: tuple[Card, ...]
    laid: tuple[Laid, ...] = ()

    @classmethod
    def dealt(cls, match, cards):
        hands, rest = match.deal(cards, 3)
        return cls(match, "play", match.first, hands, Kitty(Cards(rest[:9])), rest[9:])

    def moves(self):
        return [Lay(card, side) for card in self.hands[self.to_move] for side in ("left", "right")]

    def play(self, move):
        laid = (*self.laid, Laid(self.to_move, move.card, move.side))
        hands = self.hands_without(move.card)
        state = evolve(self, hands=hands, laid=laid, to_move=self.left_of(self.to_move))
        state = state.remember(Last(self.to_move))
        return state if any(hands) else state.end_round(state.score())

    def score(self):
        return [Item("laid", seat, 1) for seat, _, side in self.laid if side == self.rules.best]

    def zones(self):
        return [
            *hand_zones(self),
            face_down("stock", self.stock, "Stock"),
            face_up(self, "kitty", "table", self.kitty.cards, "Kitty"),
            face_up(self, "laid", "pile", [laid.card for laid in self.laid], "Laid"),
        ]


@frozen
class View(MatchView[Rules]):
    kitty: Kitty
    laid: tuple[Laid, ...]


def count_lefts(before, move, state):
    counts = [*state.recall(Lefts).counts]
    counts[before.to_move] += move.side == "left"
    return state.remember(Lefts(tuple(counts)))


plain = make_game("laying", State, View, Lay, presets(Rules()), memo=Last())
game = variant(plain, "counting", memo=Lefts(), after=count_lefts)
*_, (_, _, MIDWAY) = random_play(game, game.new_game(seed=1), most=3)


def test_no_card_is_dealt_twice_in_a_sample():
    for seed in range(5):
        sample = game.sample(game.view(MIDWAY, 0), seed)
        assert sorted(card for zone in game.zones(sample) for card in zone.cards) == [*State.deck]


def test_a_save_and_a_view_come_back_and_fit_the_schema():
    record, view = Record(game, MIDWAY), game.view(MIDWAY, 0)
    assert frontend.loads(frontend.dumps(record), game) == record
    data = json.loads(json.dumps(frontend.to_data(view)))
    assert frontend.from_data(data, View, game=game) == view
    defs = frontend.schema(game)["$defs"]
    Draft202012Validator({"$defs": defs, "$ref": "#/$defs/View"}).validate(data)
    assert defs["Laid"]["properties"]["side"] == {"enum": ["left", "right"]}
    assert defs["Kitty"]["required"] == ["cards", "weight"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda start: start["laid"][0].update(seat=2), "laid[0].seat must be a seat"),
        (lambda start: start["laid"][0].update(side="up"), "laid[0].side: Expected 'left' or"),
        (lambda start: start["kitty"].update(weight="1"), "kitty.weight: Expected a number"),
        (lambda start: start["variant_memos"][0].update(seat=7), "seat must be a seat"),
        (lambda start: start["variant_memos"][1].update(counts=[0]), "counts needs an entry"),
    ],
)
def test_an_edited_save_is_refused(edit, message):
    data = json.loads(frontend.dumps(Record(game, MIDWAY)))
    edit(data["start"])
    raises(InvalidSetup, "bad-data", message, frontend.loads, json.dumps(data), game)


def test_a_class_that_can_change_is_refused_when_the_game_is_made():
    @dataclass(unsafe_hash=True)
    class Loose:
        card: Card | None = None

    @frozen
    class Leaky(View):
        loose: Loose

    message = "Leaky.loose holds a Loose"
    raises(InvalidSetup, "bad-game", message, make_game, "x", State, Leaky, Lay, plain.PRESETS)
    raises(InvalidSetup, "bad-game", "Loose", variant, plain, "x", memo=Loose())


@pytest.mark.slow
def test_the_laws_hold():
    coverage = testing.check_laws(game, positions=30, accept=["growing:Lefts.counts"])
    assert coverage.positions >= 30
