"""A trained policy as a bot."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, SupportsIndex, TypeAlias

from attrs import fields_dict

from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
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
        # A variant has its game's views. Their class won't do, as a file may be loaded twice.
        self._game_name, self._view_fields = game.NAME, set(fields_dict(game.View))
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, game: Game, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        encoding = self._encoding
        # A bot that was pickled by an earlier release knows nothing of the fields added since.
        fields = fields_dict(game.View)
        added = {name for name in fields if fields[name].metadata.get("added")}
        if view.players != encoding.players or set(fields) - added != self._view_fields - added:
            message = (
                f"This bot plays {self._game_name} for {encoding.players} players, "
                f"not {game.NAME} for {view.players}."
            )
            raise InvalidSetup("bad-bot", message)
        encoded, picking = encoding.encode(game, view), Picking(encoding.actions, moves)
        if not picking.allowed:
            raise InvalidSetup("bad-bot", "A bot needs at least one move to choose from.")
        move = None
        while move is None:
            move = picking.take(self._policy(encoding.observation(encoded, picking), rng))
        return move
