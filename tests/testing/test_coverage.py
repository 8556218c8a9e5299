import runpy
import warnings

import pytest
from attrs import evolve, frozen
from helpers import ROOT, raises, wrapped

from cardrules import (
    Announcement,
    Cards,
    InvalidSetup,
    Item,
    casino,
    ruder7,
    rummy,
    rummy500,
    variant,
)
from cardrules.core.moves import BaseMove
from cardrules.core.options import option
from cardrules.testing import CoverageWarning, check_laws, inspection


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr(inspection, "_EXPLORING_FOR_IDLE_HOOKS", 2000)
    monkeypatch.setattr(inspection, "_EXPLORING_FOR_REFUSED_MOVES", 20_000)


def covered(game, **keywords):
    """The coverage of a run that gives no warning."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", CoverageWarning)
        return check_laws(game, **{"positions": 30} | keywords)


@frozen
class Resign(BaseMove):
    form = "resign"

    @classmethod
    def offered(cls, state):
        return [cls()]

    def play(self, state):
        return state.end_round([])


@frozen
class NeverOffered(Resign):
    @classmethod
    def offered(cls, state):
        return []


@frozen
class Led:
    cards: Cards = Cards()  # noqa: RUF009


IDLE_HOOKS = {
    "forbid": {"forbid": lambda state, move: getattr(move, "card", None) == "7D" and "No."},
    "bonus": {"bonus": lambda state: [0] * state.players},
    "deal": {"deal": evolve},
    "after": {"after": lambda before, move, state: evolve(state)},
    "score": {"score": lambda state: reversed(ruder7.score(state))},
    "memo": {"memo": Led()},
    "zones": {"zones": lambda state, zones: map(evolve, zones)},
    "evaluate": {"evaluate": ruder7.evaluate},
    "after_round": {"after_round": evolve},
    "announce": {"announce": lambda before, move, after: iter(())},
    "moves[NeverOffered]": {"moves": [NeverOffered]},
}


@pytest.mark.parametrize("hook", IDLE_HOOKS)
@pytest.mark.usefixtures("short_search")
def test_a_hook_that_never_changes_anything_is_named(hook):
    with pytest.warns(CoverageWarning) as caught:
        coverage = check_laws(variant(ruder7, "idle", **IDLE_HOOKS[hook]), positions=5)
    [warning] = caught
    assert str(warning.message).startswith(f"In the variant 'idle', {hook} ")
    assert warning.filename == __file__
    assert coverage.hooks == {f"idle.{hook}": 0}


@frozen(kw_only=True)
class Stakes(ruder7.Rules):
    stake: int = option(1, "The bonus for dealing.", least=1)


def test_hooks_that_change_something_are_counted():
    inner = variant(
        ruder7,
        "inner",
        rules=Stakes(),
        forbid=lambda state, move: move == ruder7.Bid(3),
        bonus=lambda state: {state.dealer: state.rules.stake},
        deal=lambda state: state.remember(Led(Cards("7D"))),
        after=lambda before, move, state: state.remember(Led(move.cards)),
        score=lambda state: [],
        memo=Led(Cards("7D 8D")),
        zones=lambda state, zones: [evolve(zone, facts={"new": 1}) for zone in zones],
        evaluate=lambda state, seat: 0.125,
        after_round=lambda state: state.add_points([Item("bonus", 0, 1)]),
        announce=lambda before, move, after: [Announcement("knock", None, "Knock, knock.")],
    )
    coverage = covered(variant(inner, "outer", moves=[Resign]), positions=20)
    assert len(coverage.hooks) == 11
    assert coverage.hooks["inner.bonus"] == coverage.phases["deal"] + coverage.phases["over"]
    assert coverage.hooks["outer.moves[Resign]"] == coverage.phases["bid"] + coverage.phases["play"]
    assert "house-rule" in coverage.refusals
    assert list(coverage.items) == ["bonus"]


def test_a_memo_may_keep_a_card_from_an_earlier_round():
    def keep_the_last(before, move, state):
        return (
            state
            if state.in_round
            else state.remember(Led(Cards(filter(None, state.tricks[-1].cards))))
        )

    game = variant(ruder7, "keeping", memo=Led(), after=keep_the_last)
    assert covered(game, rules=ruder7.Rules(rounds=3)).moves["Deal"] > 0


def test_a_test_may_define_its_own_classes():
    @frozen
    class Deals:
        count: int = 0

    def count(state):
        return state.remember(Deals(state.round + 1))

    assert covered(variant(ruder7, "local", memo=Deals(), deal=count), positions=3).positions >= 3


def test_a_hook_that_waits_for_the_end_of_a_long_match_is_reached():
    game = variant(casino, "late", bonus=lambda state: {0: 1} if state.round == 4 else None)
    assert covered(game, positions=1, players=4).hooks["late.bonus"] > 0


@pytest.mark.slow
def test_resigning_does_not_swamp_the_matches():
    game = runpy.run_path(str(ROOT / "examples" / "cookbook" / "resigning.py"))["resigning"]
    coverage = covered(game, laws="never-stuck", positions=90, rules="default")
    assert coverage.items["last_take"] > coverage.moves["Resign"] > 0


def test_the_coverage_of_a_plain_game():
    coverage = covered(ruder7, rules="default", players=3)
    assert coverage.positions >= 30
    assert (coverage.phases["deal"], coverage.moves["Deal"], coverage.hooks) == (0, 0, {})
    assert coverage.swept > coverage.moves["Play"] > coverage.phases["over"] > 0
    assert {"bad-bid", "game-over", "wrong-phase"} <= set(coverage.refusals)
    assert "bid_missed" in coverage.items
    assert coverage.secrecy["swapped"] > 30
    assert f"moves: Bid={coverage.moves['Bid']}, " in str(coverage)


def test_secrecy_that_could_not_be_tested_is_warned_of(monkeypatch):
    def check(state):
        if state.seed.startswith("not"):
            raise InvalidSetup("bad-position", "The cards don't follow from the seed.")

    monkeypatch.setattr(ruder7.State, "check", check)
    with pytest.warns(CoverageWarning, match="refused every swap"):
        check_laws(wrapped(ruder7), laws="views-hide-secrets", positions=3)


@pytest.mark.parametrize(
    ("game", "method", "message"),
    [
        (rummy, "melding_for", r"rummy never asks .* Own.melding_for. Did you mean melding_of\?"),
        (rummy500, "melding_of", r"rummy500 never asks its rules for Own.melding_of.\n"),
    ],
)
def test_a_method_that_the_game_never_asks_for_is_warned_of(game, method, message):
    own = frozen(type("Own", (game.Rules,), {method: lambda self, state: None}))
    with pytest.warns(CoverageWarning, match=message):
        check_laws(variant(game, "own", rules=own()), positions=1, laws=["never-stuck"])


def test_a_helper_method_is_not_warned_of():
    own = frozen(type("Own", (rummy.Rules,), {"is_generous": lambda self: True}))
    assert covered(variant(rummy, "own", rules=own()), positions=1, laws=["never-stuck"]).swept


def test_progress_adds_up_to_the_positions():
    steps = []
    covered(ruder7, positions=25, laws="never-stuck", progress=steps.append)
    assert steps == [10, 10, 5]
    raises(InvalidSetup, "bad-option", "progress must be", check_laws, ruder7, progress=5)


def no_short_melds(state, move):
    return type(move) is rummy.MakeMeld and len(move.cards) <= 13 and "Too short."


@frozen(kw_only=True)
class Strict(rummy.Rules):
    strict: bool = option(False, "Whether short melds are forbidden.")


@pytest.mark.parametrize(
    ("keywords", "when"),
    [
        ({"forbid": no_short_melds}, ""),
        ({"forbid": no_short_melds, "switch": "No short melds."}, ""),
        (
            {
                "forbid": lambda s, move: s.rules.strict and no_short_melds(s, move),
                "rules": Strict(),
            },
            " with strict=True",
        ),
    ],
    ids=["always", "switch", "option"],
)
@pytest.mark.slow
@pytest.mark.usefixtures("short_search")
def test_a_kind_of_move_that_is_always_refused_is_warned_of(keywords, when):
    game = variant(rummy, "long", **keywords)
    message = f"'long', forbid refused every MakeMeld that the game offered{when}, so"
    with pytest.warns(CoverageWarning, match=message):
        check_laws(game, positions=10, players=2, laws="never-stuck")


@frozen
class Counts:
    by_seat: tuple[int, ...] = (0, 0)


def keep_cards(before, move, state):
    return state.remember(Led(state.recall(Led).cards | move.cards))


def count_moves(before, move, state):
    first, second = state.recall(Counts).by_seat
    return state.remember(Counts((first + 1, second)))


def count_rounds(before, move, state):
    return state if state.in_round else count_moves(before, move, state)


@pytest.mark.parametrize(
    ("memo", "after", "field"),
    [(Led(), keep_cards, "Led.cards"), (Counts(), count_moves, "Counts.by_seat")],
)
def test_a_memo_that_is_never_cleared_is_warned_of(memo, after, field):
    short_run = {"positions": 1, "laws": "never-stuck"}
    game = variant(ruder7, "hoarding", memo=memo, after=after)
    with pytest.warns(CoverageWarning, match=f"The memo {field} only ever grew"):
        check_laws(game, **short_run)
    covered(game, accept=f"growing:{field}", **short_run)
    covered(variant(game, "cleared", deal=lambda state: state.remember(memo)), **short_run)


def test_a_tally_of_rounds_is_not_warned_of():
    game = variant(ruder7, "tally", memo=Counts(), after=count_rounds)
    assert covered(game, positions=1, laws="never-stuck").moves["Deal"] > 3
