"""A match against bots as a Gymnasium environment."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal, SupportsIndex

import gymnasium
from numpy.typing import NDArray

from cardrules.core.errors import IllegalMove, InvalidSetup
from cardrules.core.game import Game
from cardrules.rl.environment import RENDER_MODES, Env, check_render_mode, env
from cardrules.sim import Bot
from cardrules.sim.matches import as_bots

_MOST_DEALS = 100


def solo_env(
    game: Game | str,
    *,
    opponents: Iterable[Bot | str],
    rules: Any = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "SoloEnv":
    """A Gymnasium environment for one learner, whose seat changes with the episode.

    It may be given to ``gymnasium.register``, as the entry point ``"cardrules.rl:solo_env"``.

    :param game: Any game or variant, or its name.
    :param opponents: A bot, or the name of a level, for each other seat, from the learner's left.
    :param rules: The game's ``Rules``, or the name of a preset.
    :param render_mode: With ``"human"``, the learner's table is printed whenever the bots have
        answered. Otherwise ``render()`` returns it as text.
    """
    bots = as_bots(opponents)
    check_render_mode(render_mode)
    return SoloEnv(env(game, players=len(bots) + 1, rules=rules), bots, render_mode=render_mode)


class SoloEnv(gymnasium.Env[NDArray[Any], SupportsIndex]):
    """What :func:`solo_env` returns. It has Gymnasium's methods, and these names besides."""

    table: Env
    """The environment of all the seats, with ``game_state`` and the names of the numbers."""
    seat: int
    """The learner's seat in this episode."""

    def __init__(
        self, table: Env, opponents: tuple[Bot, ...], *, render_mode: str | None = None
    ) -> None:
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.render_mode = render_mode
        self.table, self.seat, self._opponents = table, 0, opponents
        self._rng, self._earned = Random(), 0.0
        self.action_space = table.action_space("player_0")
        self.observation_space = table.observation_space("player_0")["observation"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Start a match, one seat further left. A seed decides the seat, the deal and the bots.

        With ``options={"state": state}``, the learner plays on for the seat that is to move.
        """
        super().reset(seed=seed)
        if seed is not None:
            self._rng.seed(seed)
        seat = self.seat + 1 if seed is None else seed
        for _ in range(_MOST_DEALS):  # The bots may end a match before the learner's first turn.
            self.table.reset(seed, options)
            seat = self.table.game_state.to_move if options and options.get("state") else seat
            self.seat, self._earned, seed = seat % self.table.max_num_agents, 0.0, None
            self._let_opponents_play()
            if not self._has_ended():
                self._show()
                return self.table.observe(self._agent)["observation"], {}
        raise InvalidSetup("bad-position", f"The match ends before seat {self.seat} has a turn.")

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Take an action, and let the bots answer. A masked action raises ``IllegalMove``."""
        if self._has_ended():
            raise IllegalMove("game-over", "The episode has ended. Call reset() for another.")
        before = self.table.game_state
        self.table.step(action)
        self._earned += self.table.rewards[self._agent]
        self._let_opponents_play()
        if self.table.game_state is not before:
            self._show()
        reward, self._earned = self._earned, 0.0
        truncated = self.table.truncations[self._agent]
        terminated = self._has_ended() and not truncated
        return self.table.observe(self._agent)["observation"], reward, terminated, truncated, {}

    def action_masks(self) -> NDArray[Any]:
        """1 for each action that the learner may take, and 0 for the others."""
        return self.table.observe(self._agent)["action_mask"]

    def render(self) -> Any:
        """The table as the learner sees it, and the cards that it has picked."""
        return self.table._render_for(self._agent, self.render_mode)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    @property
    def _agent(self) -> str:
        return self.table.possible_agents[self.seat]

    def _has_ended(self) -> bool:
        is_out = self.seat in self.table.game_state.match.seats_out_for_good
        return is_out or self.table._picking is None

    def _let_opponents_play(self) -> None:
        game = self.table.game
        while not self._has_ended() and (state := self.table.game_state).to_move != self.seat:
            bot = self._opponents[(state.to_move - self.seat) % state.players - 1]
            view, moves = game.view(state, state.to_move), game.legal_moves(state)
            self.table._play(bot(game, view, moves, self._rng))
            self._earned += self.table.rewards[self._agent]
