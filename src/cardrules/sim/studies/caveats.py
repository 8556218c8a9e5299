"""The notes under a report, which say what its figures may not show."""

from collections.abc import Iterator, Mapping, Sequence

from cardrules.core.game import Game
from cardrules.core.match import MatchRules
from cardrules.sim.bots.house_scoring import (
    CHANGES_OF_SCORE,
    CHANGES_OF_WINNER,
    has_evaluate,
    in_force,
    unknown_changes,
    unknown_to_evaluate,
)
from cardrules.sim.bots.levels import Bot, level_using_the_games_evaluate
from cardrules.sim.studies.counts import has_open_ended_rounds
from cardrules.sim.studies.estimates import Estimate, Tally
from cardrules.sim.studies.reports import Report

SIDES_DIFFER = (
    "The two games have different sides, and partners each count all their side's wins and "
    "points. So wins, scores, ties, margins and leads can't be compared between them."
)
ALL_ROUNDS_PLAYED = (
    "Every match of {game} had all its {rounds} rounds, so rounds has no interval. That may not "
    "hold, if a rare match reaches the target sooner."
)

_MANY_DEALS = 1000
"""So many deals show any kind of round that comes up often enough to move a mean by much."""


def doubts(report: Report, tally: Tally) -> Iterator[str]:
    """The intervals that may not hold, as far as the matches that were played give a reason."""
    if 1 < tally.deals < _MANY_DEALS and not report.blocked.mean and has_open_ended_rounds(tally):
        yield (
            f"The rounds of {report.game} have no fixed length, and {tally.deals} deals may miss a "
            "rare round that is far longer, such as a blocked one. So the interval for moves may "
            "not hold."
        )
    yield from unvaried_measures(report)


def unvaried_measures(report: Report) -> Iterator[str]:
    for name, figure in report.measures:
        if figure.low == figure.high:
            yield (
                f"In {report.game}, the measure {name!r} never varied, so it has no interval. "
                "That may not hold, if a rare match gives another value."
            )


def blind_spots(game: Game, rules: MatchRules, bots: Sequence[Bot]) -> Iterator[str]:
    """The rules in force that the built-in bots can't follow in full."""
    playing = [level_using_the_games_evaluate(bot) for bot in bots]
    if not (levels := [level for level in ("easy", "hard") if level in playing]):
        return
    both = f"the bot{'s' * (len(levels) > 1)} {' and '.join(levels)}"
    advice = "An evaluate of its own would help."
    if not has_evaluate(game, rules):
        yield (
            f"{game.NAME} has no evaluate, so {both} can only go by the score so far and the "
            "cards won and melded, until the end of a round is in sight."
        )
    changes = unknown_changes(game, rules)
    if "easy" in levels and changes & CHANGES_OF_SCORE:
        yield (
            f"{game.NAME} changes the score. The bot easy sees what it would give if the round "
            f"ended at once, but is blind to points that depend on later play. {advice}"
        )
    if "easy" in levels and changes & CHANGES_OF_WINNER:
        yield (
            f"{game.NAME} changes who wins. The bot easy plays for the best total, and is blind "
            f"to anything else until the move that ends the match. {advice}"
        )
    if "after" in changes:
        yield (
            f"{game.NAME} has an after hook, which its evaluate knows nothing of. So {both} may "
            f"be blind to what the hook will do after later moves. {advice}"
        )
    if any(variant.moves for variant in unknown_to_evaluate(game, rules)):
        yield (
            f"{game.NAME} has new moves. If one keeps the turn or leaves the hand as it is, "
            f"{both} will be blind to any use that doesn't show at once. {advice}"
        )


def one_sided_choices(
    game: Game, rules: MatchRules, choices: Mapping[str, Estimate]
) -> Iterator[str]:
    """The new moves that were no real choice for the bots."""
    for name in [kind.__name__ for rule in in_force(game, rules) for kind in rule.moves]:
        if name not in choices:
            yield f"In {game.NAME}, {name} was never on offer beside another kind of move."
        elif choices[name].mean in (0, 1):
            yield (
                f"In {game.NAME}, the bots {'always' if choices[name].mean else 'never'} chose "
                f"{name} when they could. Either it is no real choice, or they misjudge it."
            )
