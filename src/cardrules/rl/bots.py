"""A trained policy as a bot."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, SupportsIndex, TypeAlias

from cardrules import frontend
from cardrules.core.description import plain_game
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.frontend.picking.like_cards import with_known_cards
from cardrules.rl.encoding import Encoding, Observation
from cardrules.rl.environment import Env
from cardrules.rl.picking import Picking
from cardrules.rl.solo import SoloEnv
from cardrules.sim import Bot

Policy: TypeAlias = Callable[[Observation, Random], SupportsIndex]
"""What chooses an action, given an observation and a generator."""


def bot(policy: Policy, env: Env | SoloEnv) -> Bot:
    """A bot that asks a policy for actions until they make a move.

    It can be pickled if the policy can, and reports call it by the policy's name.

    :param policy: Called as ``policy(observation, rng)``, with what ``env.observe`` would give
        and a ``random.Random``. It returns an action that the mask allows.
    :param env: The environment that the policy was trained in, wrapped or not. The bot keeps its
        actions and features, even where it plays by other rules.
    """
    if not callable(policy):
        raise InvalidSetup("bad-bot", f"Expected a policy to call, not {quote(policy)}.")
    unwrapped = getattr(env, "unwrapped", env)
    table = unwrapped.table if isinstance(unwrapped, SoloEnv) else unwrapped
    if not isinstance(table, Env):
        raise InvalidSetup("bad-bot", f"Expected what rl.env returns, not {quote(env)}.")
    return _PolicyBot(policy, table._encoding, table.game)


class _PolicyBot:
    def __init__(self, policy: Policy, encoding: Encoding, game: Game) -> None:
        self._policy, self._encoding = policy, encoding
        self._game_name = plain_game(game).NAME
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        encoding = self._encoding
        if view.players != encoding.players or self._game_name != plain_game(game).NAME:
            message = (
                f"This bot plays {self._game_name} for {encoding.players} players, "
                f"not {game.NAME} for {view.players}."
            )
            raise InvalidSetup("bad-bot", message)
        zones = frontend.table(game, view)
        encoded, picking = encoding.encode(view, zones), Picking(encoding.actions, moves)
        if not picking.allowed:
            raise InvalidSetup("bad-bot", "A bot needs at least one move to choose from.")
        move = None
        while move is None:
            move = picking.take(self._policy(encoding.observation(encoded, picking), rng))
        return with_known_cards(move, zones, moves)
