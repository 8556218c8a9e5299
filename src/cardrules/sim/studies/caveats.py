"""The notes under a report, which say what its figures may not show."""

from collections.abc import Iterator, Mapping, Sequence

from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.sim.bots.house_scoring import unknown_changes, unknown_to_evaluate
from cardrules.sim.bots.levels import Bot, level_of
from cardrules.sim.studies.estimates import Estimate

SIDES_DIFFER = (
    "The two games have different sides, and partners each count all their side's wins and "
    "points. So wins, scores, ties, margins and leads can't be compared between them."
)


def blind_spots(game: Game, bots: Sequence[Bot]) -> Iterator[str]:
    """The rules that the built-in bots can't follow in full."""
    if not (levels := [level for level in ("easy", "hard") if level in map(level_of, bots)]):
        return
    both = f"the bot{'s' * (len(levels) > 1)} {' and '.join(levels)}"
    advice = "An evaluate of its own would help."
    if not hasattr(game, "evaluate"):
        yield (
            f"{game.NAME} has no evaluate, so {both} can only count the cards won and melded "
            "until the end of a round is in sight."
        )
    changes = unknown_changes(game)
    if "easy" in levels and changes & {"score", "bonus"}:
        yield (
            f"{game.NAME} changes the score. The bot easy sees what it would give if the round "
            f"ended at once, but is blind to points that depend on later play. {advice}"
        )
    if "easy" in levels and changes & {"winners_of", "low_wins"}:
        yield (
            f"{game.NAME} changes who wins. The bot easy plays for the best total, and is blind "
            f"to anything else until the move that ends the match. {advice}"
        )
    if "after" in changes:
        yield (
            f"{game.NAME} has an after hook, which its evaluate knows nothing of. So {both} may "
            f"be blind to what the hook will do after later moves. {advice}"
        )
    if any(variant.moves for variant in unknown_to_evaluate(game)):
        yield (
            f"{game.NAME} has new moves. If one keeps the turn or leaves the hand as it is, "
            f"{both} will be blind to any use that doesn't show at once. {advice}"
        )


def one_sided_choices(game: Game, choices: Mapping[str, Estimate]) -> Iterator[str]:
    """The new moves that were no real choice for the bots."""
    for name in [kind.__name__ for kind in describe(game).new_moves]:
        if name not in choices:
            yield f"In {game.NAME}, {name} was never on offer beside another kind of move."
        elif choices[name].mean in (0, 1):
            yield (
                f"In {game.NAME}, the bots {'always' if choices[name].mean else 'never'} chose "
                f"{name} when they could. Either it is no real choice, or they misjudge it."
            )
