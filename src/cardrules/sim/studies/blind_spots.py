"""The notes in a report that say which rules the built-in bots can't follow in full."""

from collections.abc import Iterator, Sequence

from cardrules.core.game import Game
from cardrules.sim.bots.house_scoring import (
    changes_the_score,
    changes_who_wins,
    unknown_to_evaluate,
)
from cardrules.sim.bots.levels import Bot, level_of


def blind_spots(game: Game, bots: Sequence[Bot]) -> Iterator[str]:
    levels = [level for level in ("easy", "hard") if level in map(level_of, bots)]
    both = f"the bot{'s' * (len(levels) > 1)} {' and '.join(levels)}"
    advice = "An evaluate of its own would help."
    if levels and not hasattr(game, "evaluate"):
        yield (
            f"{game.NAME} has no evaluate, so {both} can only count the cards won and melded "
            "until the end of a round is in sight."
        )
    if "easy" in levels and changes_the_score(game):
        yield (
            f"{game.NAME} changes the score. The bot easy sees what it would give if the round "
            f"ended at once, but is blind to points that depend on later play. {advice}"
        )
    if "easy" in levels and changes_who_wins(game):
        yield (
            f"{game.NAME} changes who wins. The bot easy plays for the best total, and is blind "
            f"to anything else until the move that ends the match. {advice}"
        )
    if levels and any(layer.moves for layer in unknown_to_evaluate(game)):
        yield (
            f"{game.NAME} has new moves. If one keeps the turn or leaves the hand as it is, "
            f"{both} will be blind to any use that doesn't show at once. {advice}"
        )
