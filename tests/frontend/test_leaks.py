"""Nothing that a seat is shown changes when the cards that it can't know are swapped."""

import json
import pickle
import pickletools
import re
from contextlib import suppress

import pytest
from attrs import evolve, frozen
from helpers import each_game, random_play

from cardrules import (
    Cards,
    IllegalMove,
    casino,
    frontend,
    ruder7,
    rummy,
    rummy500,
    testing,
    variant,
)
from cardrules.core.deck import packs
from cardrules.frontend import Moved, Record
from cardrules.frontend.card_text import WRITTEN_CARD

SEED = "a-very-secret-seed"
CASES = [
    (casino, casino.Rules(rounds=2)),
    (rummy, rummy.Rules(rounds=2, turn_limit=70, layoffs="any")),
    (rummy, rummy.Rules(rounds=2, turn_limit=70, empty_stock="shuffle")),
    (ruder7, ruder7.Rules(rounds=2)),
]


def seen(game, state, seat):
    return Cards(card for zone in frontend.table(game, state, seat) for card in zone.cards)


def shown(game, state, seat):
    drawn = [show(game, state, seat) for show in (frontend.table, frontend.text, frontend.svg)]
    return game.view(state, seat), *drawn


def refusal(game, state, move):
    try:
        game.apply(state, move)
    except IllegalMove as error:
        return error.code, str(error), error.details
    return None


def without_news(events, known):
    """The events, but for the cards that the move shows, and a score that shown hands decide."""
    return [
        evolve(event, cards=[c for c in event.cards if c in known])
        if type(event) is Moved
        else event
        for event in events
        if not hasattr(event, "points")
    ]


@pytest.mark.parametrize(("game", "rules"), CASES, ids=["casino", "rummy", "shuffle", "ruder7"])
def test_in_every_phase_and_for_every_seat(game, rules):
    record = testing.random_record(game, game.new_game(3, seed=SEED, rules=rules), 1000)
    moves, phases, varied = record.moves, set(), 0
    for n in range(len(moves) + 1):
        state = record.state_at(n)
        if state.phase in phases and state.in_round and n % 5 and getattr(state, "stock", True):
            continue
        phases.add(state.phase)
        for seat in (0, 1, 2, None):
            other = game.sample(game.view(state, seat), n)
            varied += other.hands != state.hands
            assert shown(game, other, seat) == shown(game, state, seat)
            assert Record(game, other).replay(seat) == Record(game, state).replay(seat)
            if seat == state.to_move:
                assert all(refusal(game, other, m) == refusal(game, state, m) for m in set(moves))
            with suppress(IllegalMove, IndexError):  # The other mover may lack the card.
                here, there = (frontend.events(game, s, moves[n], seat) for s in (state, other))
                known = seen(game, state, seat) if state.in_round and state.phase != "draw" else ()
                assert without_news(here, known) == without_news(there, known)
    assert phases == {*game.State.phases, "deal", "over"}
    assert varied > 20


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules"), CASES, ids=["casino", "rummy", "shuffle", "ruder7"])
@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_neither_json_nor_pickle_holds_the_seed_or_an_unseen_card(game, rules, seat):
    record = testing.random_record(game, game.new_game(3, seed=SEED, rules=rules), 1000)
    known = Cards()
    for n, step in enumerate(record.replay(seat, staged=seat != 2)):
        assert SEED.encode() not in pickle.dumps(step)
        if str(step.move) == "deal":  # It first gathers the cards that lay on the table.
            known = seen(game, record.state_at(n - 1), seat)
        known |= seen(game, record.state_at(n), seat)
        view = evolve(step.view, rules=None, results=step.view.results[step.view.round :])
        step = evolve(step, view=view)
        strings = [arg for _, arg, _ in pickletools.genops(pickle.dumps(step)) if type(arg) is str]
        written = json.dumps(frontend.to_data(step)) + " ".join(strings)
        assert SEED not in written
        assert Cards(set(WRITTEN_CARD.findall(written))) <= known
        if str(step.move) == "deal":
            known = seen(game, record.state_at(n), seat)
            dealt = json.dumps(frontend.to_data(step.view))
            assert Cards(set(WRITTEN_CARD.findall(dealt))) <= known


@each_game
def test_a_whole_replay_is_the_same_under_another_deal(game):
    state = game.new_game(3, seed=SEED)
    record = testing.random_record(game, state, 1)
    other = game.sample(game.view(state, 0), 1)
    if game in (rummy, rummy500):
        record = Record(game, state).play("draw discard")
    assert Record(game, other).play(record.moves[0]).replay(0) == record.replay(0)


def with_two_packs(game):
    @frozen(kw_only=True)
    class TwoPacks(game.Rules):
        def deck_of(self, players):
            return packs(2)

    return variant(game, "two-packs", rules=TwoPacks())


def by_faces(text):
    """The text without the packs in the cards' ids, nor the card in a build's."""
    return re.sub(r"(?<=build-)\w+|(?<=[CDHS])2\b|(?<=JK)\d", "", text)


def all_that_is_shown(game, state, move, seat):
    after = game.apply(state, move)
    told = [frontend.events(game, state, move, seat, staged=staged) for staged in (False, True)]
    data = json.dumps(frontend.to_data([told, frontend.table(game, after, seat)]))
    drawn = frontend.text(game, after, seat), by_faces(frontend.svg(game, after, seat))
    return by_faces(data), *drawn, [frontend.say(event) for event in (*told[0], *told[1])]


@pytest.mark.parametrize(
    "game",
    [
        variant(rummy500, "two", rules=rummy500.Rules(packs=2)),
        *map(with_two_packs, [rummy, casino]),
    ],
    ids=["rummy500", "rummy", "casino"],
)
def test_nothing_tells_which_like_card_left_the_hand(game):
    compared = 0
    for seed in range(6):
        for state, _, _ in random_play(game, game.new_game(3, seed=seed), seed, most=60):
            hand, first = state.hands[state.to_move], {}
            for move in game.legal_moves(state)[:60]:
                look = tuple(sorted(by_faces(str(move)).split())), move.cards - hand
                if (like := first.setdefault(look, move)) != move and compared < 25 * (seed + 1):
                    compared += 1
                    shown = [all_that_is_shown(game, state, m, None) for m in (move, like)]
                    assert shown[0] == shown[1], (move, like)
    assert compared > 20
