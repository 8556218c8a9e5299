"""How often ``check_laws`` finds a planted fault, beside a plain loop of random rounds.

Name the faults to run, or none for all. The loop plays random presets and player counts, and
stops at a dead end, a crash, or a card that is missing at the end of a round. It runs until it
has met a fault 20 times, or for a million moves, which gives the fault's rarity. Its chance in
half of the time that ``check_laws`` takes follows from that rarity and from its speed.
"""

import math
import runpy
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Literal

from attrs import evolve, frozen

from cardrules import Cards, casino, option, ruder7, rummy, rummy500, testing, variant
from cardrules.core.move_lists import shortlist

RUNS = 5
MOST_HITS, MOST_MOVES = 20, 1_000_000
COOKBOOK_OF_0_2 = Path(__file__).parent.parent / "tests/promises/examples_0_2/cookbook"

FAULTS = {
    name: runpy.run_path(str(COOKBOOK_OF_0_2 / f"{name}.py"))[name]
    for name in ("five_must_clear", "stealing_bundles")
}


def dead_end(game):
    """Plant a house rule that forbids the moves for which a function is true."""

    def plant(is_forbidden):
        name = is_forbidden.__name__
        FAULTS[name] = variant(game, name, forbid=lambda *asked: is_forbidden(*asked) and "No.")

    return plant


def crash(game):
    """Plant a hook that raises an error after the moves for which a function is true."""

    def plant(happens):
        def after(before, move, state):
            if happens(before, move, state):
                raise IndexError(happens.__name__)
            return state

        FAULTS[happens.__name__] = variant(game, happens.__name__, after=after)

    return plant


def lost_card(game):
    """Plant a hook that drops the top of the stock after those moves."""

    def plant(happens):
        def after(before, move, state):
            return evolve(state, stock=state.stock[1:]) if happens(before, move, state) else state

        FAULTS[happens.__name__] = variant(game, happens.__name__, after=after)

    return plant


# The kit was tuned on these six, and on the two above.


@crash(casino)
def a_fifth_sweep(before, move, state):
    return any(len(sweeps) == 5 for sweeps in state.sweeps)


@lost_card(casino)
def a_take_of_four_aces(before, move, state):
    return isinstance(move, casino.Take) and len(move.cards.of_rank("A")) == 4


@dead_end(ruder7)
def the_declarer_may_not_open_with_an_ace(state, move):
    is_opening = state.phase == "play" and not state.trick and not state.tricks
    return is_opening and len(state.hands[state.to_move]) > 2 and move.cards.of_rank("A")


@crash(rummy)
def going_out_in_the_first_turn(before, move, state):
    return before.turn.played == 0 and not state.hands[before.to_move]


@lost_card(rummy)
def a_run_of_nine(before, move, state):
    return isinstance(move, rummy.LayOff) and len(state.melds[move.meld].cards) == 9


@crash(rummy500)
def a_third_penalty_with_a_joker_in_hand(before, move, state):
    seat, penalty = before.to_move, state.rules.pile_penalty
    is_third = before.pile_penalties[seat] < state.pile_penalties[seat] == 3 * penalty
    return is_third and sum(card.is_joker for card in state.hands[seat]) == 3


# These six played no part in tuning its search, and should play none.


@dead_end(casino)
def no_play_at_four_court_cards_in_hand_and_a_build(state, move):
    hand = state.hands[state.to_move]
    return state.builds and sum(card.rank.value in "JQK" for card in hand) == 4


@crash(casino)
def a_build_of_seven_cards(before, move, state):
    return any(len(build.cards) >= 7 for build in state.builds)


@crash(ruder7)
def the_trump_takes_three_aces(before, move, state):
    cards = Cards([card for card in state.tricks[-1].cards if card] if state.tricks else [])
    return "7D" in cards and len(cards.of_rank("A")) == 3


@lost_card(rummy)
def three_melds_in_one_turn(before, move, state):
    return isinstance(move, rummy.MakeMeld) and state.turn.new_melds == 3


@dead_end(rummy500)
def no_play_with_only_two_jokers(state, move):
    hand = state.hands[state.to_move]
    return state.phase == "play" and len(hand) == 2 and all(card.is_joker for card in hand)


@lost_card(rummy500)
def a_run_of_twelve(before, move, state):
    return isinstance(move, rummy500.LayOff) and len(state.melds[move.meld].cards) == 12


# These four need two options at once. The first three are for a club with five switches.


@frozen(kw_only=True)
class Club(casino.Rules):
    a: bool = option(False, "A house rule.")
    b: bool = option(False, "A house rule.")
    c: bool = option(False, "A house rule.")
    d: bool = option(False, "A house rule.")
    e: bool = option(False, "A house rule.")


@frozen(kw_only=True)
class Tournament(rummy.Rules):
    level: Literal["easy", "hard", "cruel"] = option("easy", "A house rule.")


club = variant(casino, "club", rules=Club())


@crash(club)
def two_switches_without_a_third(before, move, state):
    return state.rules.a and state.rules.d and not state.rules.b


@lost_card(club)
def a_switch_with_partners(before, move, state):
    return state.rules.c and state.rules.partners and isinstance(move, casino.Take)


@crash(club)
def a_third_sweep_under_two_switches(before, move, state):
    return state.rules.b and state.rules.e and any(len(sweeps) == 3 for sweeps in state.sweeps)


@dead_end(variant(rummy, "tournament", rules=Tournament()))
def a_level_with_forced_calls(state, move):
    return (state.rules.level, state.rules.rummy_call, state.phase) == ("cruel", "forced", "call")


def loop(game):
    """The times that the loop met the fault, its moves, and its seconds."""
    rng, hits, moves, start = Random(0), 0, 0, time.process_time()
    while hits < MOST_HITS and moves < MOST_MOVES:
        players, rules = rng.choice(game.PLAYERS), rng.choice(list(game.PRESETS))
        state = game.new_game(players, seed=rng.getrandbits(32), rules=rules)
        try:
            while state.in_round:
                state = game.apply(state, rng.choice(shortlist(game.legal_moves(state))))
                moves += 1
            hits += sum(len(zone.cards) for zone in game.zones(state)) != len(state.match.deck)
        except IndexError:
            hits += 1
    return hits, moves, time.process_time() - start


def finds(game, **keywords):
    with suppress(testing.LawBroken):
        testing.check_laws(game, **keywords)
        return False
    return True


def seconds_to_pass(game):
    """What 100 positions take for a sound variant of a game. A default run is seven times that."""
    sound = variant(game, "sound", bonus=lambda state: {0: 1})
    start = time.process_time()
    testing.check_laws(sound, positions=100)
    return time.process_time() - start


def main(names):
    warnings.simplefilter("ignore", testing.CoverageWarning)
    seconds = {game.State: seconds_to_pass(game) for game in (casino, rummy, rummy500, ruder7)}
    print("Seconds for 100 positions:", *[f"{each:.1f}" for each in seconds.values()])
    print(f"{'':42}{'moves a hit':>12}{'100: kit':>10}{'loop':>6}{'700: kit':>10}{'loop':>6}")
    for name in names:
        game = FAULTS[name]
        hits, moves, loop_seconds = loop(game)
        rate = max(hits, 1) / loop_seconds
        chances = [1 - math.exp(-rate * n * seconds[game.State] / 2) for n in (1, 7)]
        missed = [seed for seed in range(RUNS) if not finds(game, positions=100, seed=seed)]
        short = RUNS - len(missed)  # A default run begins as the short one does.
        default = short + sum(finds(game, seed=seed) for seed in missed)
        rarity = f"{moves // hits:,}" if hits else f">{moves:,}"
        print(
            f"{name:42}{rarity:>12}{short / RUNS:10.0%}{chances[0]:6.0%}"
            f"{default / RUNS:10.0%}{chances[1]:6.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or FAULTS)
