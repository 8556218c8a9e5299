"""What a default run of the Hypothesis strategies reaches, and how short its failures get.

Name the parts to run (reach, piling_up, shrinking), or none for all.
"""

import sys
import time
from collections import Counter
from contextlib import suppress
from typing import get_args

from hypothesis import given, seed, settings

from cardrules import casino, ruder7, rummy, rummy500, testing

RUNS = 10
GAMES = [casino, rummy, ruder7, rummy500]

BLOCKED = ["blocked by the turn limit", "blocked by an empty stock"]
ROUTES = {
    "casino": ["last card trailed", "last card takes"],
    "rummy": ["out by discard", "out by meld", "out by lay-off", *BLOCKED],
    "rummy500": ["out by discard", "out by meld", "out by lay-off", *BLOCKED],
    "ruder7": ["bid made", "bid missed"],
}
"""The ways in which a round ends."""

NEEDS_AN_OPTION = {
    "casino": [],
    "rummy": ["second round", "phase deal", "Deal", "out by meld", "out by lay-off", *BLOCKED],
    "rummy500": ["DrawDownTo", "out by meld", "out by lay-off", *BLOCKED],
    "ruder7": ["second round", "phase deal", "Deal"],
}
"""What the default rules rule out, or put beyond 300 moves, as they do the turn limit."""


def route(game, state, move):
    """How the round ended."""
    verb = str(move).split()[0]
    if game is casino:
        return "last card takes" if verb == "take" else "last card trailed"
    if game is ruder7:
        return state.results[-1].items[0].code.replace("_", " ")
    if not all(state.hands):
        return f"out by {verb.replace('layoff', 'lay-off')}"
    return BLOCKED[0] if state.turn.played == state.rules.turn_limit else BLOCKED[1]


def landmarks(game, record):
    """What an example's last position is. What it passed on the way doesn't count."""
    state = record.state
    found = {f"phase {state.phase}"}
    found |= {f"{type(move).__name__} on offer" for move in game.legal_moves(state)[:500]}
    if record.moves:
        found.add(f"{type(record.moves[-1]).__name__} made")
    if state.round > 0:
        found.add("second round")
    if not state.in_round:
        found.add(route(game, state, record.moves[-1]))
    return found


def wanted(game, rules):
    kinds = [kind.__name__ for kind in get_args(game.Move)]
    names = [f"phase {phase}" for phase in (*game.State.phases, "deal", "over")]
    names += [f"{kind} {how}" for kind in kinds for how in ("on offer", "made")]
    names += [*ROUTES[game.NAME], "second round"]
    left_out = tuple(NEEDS_AN_OPTION[game.NAME]) if rules == "default" else ()
    return [name for name in names if not name.startswith(left_out)]


def one_run(game, number, **keywords):
    """In how many of a default run's 100 examples each landmark is the last position."""
    counts = Counter()

    @seed(number)
    @settings(database=None)
    @given(testing.records(game, **keywords))
    def run(record):
        counts.update(landmarks(game, record))
        counts["no moves"] += not record.moves

    run()
    return counts


def reach():
    """For each landmark, the runs that reach it, and the mean number of examples in a run."""
    cases = [
        (game, {"rules": rules}, wanted(game, rules))
        for game in GAMES
        for rules in (None, "default")
    ]
    cases.append((rummy, {"rules": "default", "max_moves": 1100}, BLOCKED[:1]))
    cases.append((rummy500, {"rules": "default", "max_moves": 1000}, ["phase over"]))
    for game, keywords, names in cases:
        start = time.process_time()
        runs = [one_run(game, number, **keywords) for number in range(RUNS)]
        print(f"{game.NAME}, {keywords}: {(time.process_time() - start) / RUNS:.1f} s a run")
        for name in [*names, "no moves"]:
            reached, mean = (
                sum(run[name] > 0 for run in runs),
                sum(run[name] for run in runs) / RUNS,
            )
            print(f"  {name:28}{reached:3} of {RUNS} runs{mean:6.1f} examples", flush=True)


def makes_a_bid_of_three(state):
    items = [item for result in state.results for item in result.items]
    return any((item.code, item.points) == ("bid_made", 3) for item in items)


PILING_UP = [
    (casino, "nobody sweeps four times", lambda s: all(len(own) < 4 for own in s.sweeps)),
    (
        ruder7,
        "no bid of 3 is made among four",
        lambda s: s.players < 4 or not makes_a_bid_of_three(s),
    ),
    (casino, "no three builds at once", lambda s: len(s.builds) < 3),
    (rummy, "no meld has seven cards", lambda s: all(len(meld.cards) < 7 for meld in s.melds)),
    (rummy500, "nobody loses 150 by the pile", lambda s: max(s.pile_penalties) < 150),
    (rummy500, "no hand has 30 cards", lambda s: all(len(hand) < 30 for hand in s.hands)),
]
"""False claims that need something to pile up."""


def piling_up():
    """In how many default runs each claim fails, and the mean number of examples that refute it."""
    for game in GAMES:
        claims = {name: holds for own, name, holds in PILING_UP if own is game}
        start, runs = time.process_time(), [Counter() for _ in range(RUNS)]
        for number, refuted in enumerate(runs):

            @seed(number)
            @settings(database=None)
            @given(testing.states(game))
            def run(state):
                refuted.update(name for name, holds in claims.items() if not holds(state))

            run()
        print(f"{game.NAME}: {(time.process_time() - start) / RUNS:.1f} s a run")
        for name in claims:
            counts = [refuted[name] for refuted in runs]
            failed, mean = sum(map(bool, counts)), sum(counts) / RUNS
            print(f"  {name:32}{failed:3} of {RUNS} runs{mean:6.1f} examples", flush=True)


FALSE_PROPERTIES = [
    (casino, "nobody sweeps twice", 3, lambda s: all(len(sweeps) < 2 for sweeps in s.sweeps)),
    (casino, "never two builds", 2, lambda s: len(s.builds) < 2),
    (casino, "no multiple build", 1, lambda s: not any(build.multiple for build in s.builds)),
    (rummy, "nobody melds", 2, lambda s: not s.melds),
    (rummy, "nobody calls", 4, lambda s: s.phase != "call"),
    (ruder7, "no match ends", 8, lambda s: not s.is_over),
]
"""Each with the fewest moves that refute it under the default rules."""


def counterexample(game, holds, number):
    failures = []

    @seed(number)
    @settings(database=None, max_examples=1000, deadline=None)
    @given(testing.records(game))
    def run(record):
        if not holds(record.state):
            failures.append(record)
            raise AssertionError

    with suppress(AssertionError):
        run()
    return failures[-1]


def shrinking():
    """The length of the case that Hypothesis reports, and whether its setup is the plainest."""
    for game, name, shortest, holds in FALSE_PROPERTIES:
        start = time.process_time()
        cases = [counterexample(game, holds, number) for number in range(RUNS)]
        lengths = sorted(len(case.moves) for case in cases)
        plain = sum((case.state.players, case.state.rules) == (2, game.Rules()) for case in cases)
        print(
            f"{game.NAME}, {name}: {lengths} moves where {shortest} will do, {plain} of {RUNS} "
            f"with the plainest setup, {(time.process_time() - start) / RUNS:.1f} s each",
            flush=True,
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["reach", "piling_up", "shrinking"]:
        globals()[part]()
