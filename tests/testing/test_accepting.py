"""Accepting one finding or warning as meant, while the rest of its law is still checked."""

import re

import pytest
from attrs import evolve, frozen
from helpers import raises

from cardrules import Announcement, InvalidSetup, ruder7, variant
from cardrules.testing import CoverageWarning, LawBroken, check_laws

pytestmark = pytest.mark.filterwarnings("error")


@frozen
class Told:
    spades: tuple[int, ...] = ()
    hearts: tuple[int, ...] = ()


def counts(state, suit):
    return tuple(len(hand.of_suit(suit)) for hand in state.hands)


def tell_spades(state):
    return state.remember(Told(counts(state, "S")))


def tell_both(state):
    return state.remember(Told(counts(state, "S"), counts(state, "H")))


def say_spades(before, move, after):
    seat = before.to_move
    if type(move) is ruder7.Bid:
        yield Announcement("spades", seat, f"I hold {counts(before, 'S')[seat]} spades.")


def write_spades(state, zones):
    spades = counts(state, "S")
    return [evolve(z, label=f"{spades[z.owner]} spades") if z.kind == "hand" else z for z in zones]


def failure(game, **keywords):
    with pytest.raises(LawBroken) as caught:
        check_laws(game, positions=10, players=3, **keywords)
    return caught.value


@pytest.mark.parametrize(
    ("hooks", "name"),
    [
        ({"memo": Told(), "deal": tell_spades}, "memo:Told.spades"),
        ({"announce": say_spades}, "announcement:spades"),
        ({"zones": write_spades}, "zone:hand.label"),
    ],
    ids=["memo", "announce", "zones"],
)
def test_one_name_accepts_that_each_player_tells_their_spades(hooks, name):
    game = variant(ruder7, "telling", **hooks)
    assert f"pass accept=['{name}'] to check_laws, or --accept {name} to" in str(failure(game))
    assert check_laws(game, positions=10, players=3, accept=name).positions == 10


def test_the_rest_of_the_law_is_kept():
    game = variant(ruder7, "telling", memo=Told(), deal=tell_both)
    error = failure(game, accept=["memo:Told.spades"])
    assert (error.law, "Told.hearts depends on" in str(error)) == ("views-hide-secrets", True)
    with pytest.raises(LawBroken, match=r"Told\.hearts depends on"):
        exec(error.reproduction, {"game": game})


def test_a_warning_is_accepted_by_the_name_that_it_gives():
    game = variant(ruder7, "fixed", deal=lambda state: ruder7.new_game(2, seed=1))
    short_run = {"positions": 1, "players": 2, "rules": "default", "laws": "deals-differ"}
    with pytest.warns(CoverageWarning) as caught:
        check_laws(game, **short_run)
    names = [re.search(r"--accept (\S+)", str(warning.message))[1] for warning in caught]
    assert names == ["fixed-deal"]
    check_laws(game, accept=names, **short_run)


@pytest.mark.parametrize("accept", [["views-hide-secrets"], [5], None])
def test_accept_takes_only_the_names_of_findings(accept):
    raises(InvalidSetup, "bad-option", "accept takes the names", check_laws, ruder7, accept=accept)
