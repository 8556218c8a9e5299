"""A match as a PettingZoo environment."""

import sys
from collections.abc import Iterable, Mapping
from random import Random
from statistics import fmean
from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from cardrules import frontend
from cardrules.catalog import get_game
from cardrules.core.cards import gather
from cardrules.core.deck import as_seed
from cardrules.core.errors import CardRulesError, IllegalMove, InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game, fewest_players, for_pickle
from cardrules.core.moves import BaseMove
from cardrules.core.positions import check_type
from cardrules.frontend.picking.like_cards import known_first
from cardrules.rl.encoding import Observation, encoding_of
from cardrules.rl.picking import Picking
from cardrules.sim.matches import check_max_moves

MAX_MOVES = 20_000
RENDER_MODES = ("ansi", "human")


def env(
    game: Game | str,
    *,
    players: int | None = None,
    rules: Any = None,
    render_mode: Literal["ansi", "human"] | None = None,
    max_moves: int = MAX_MOVES,
) -> "Env":
    """A PettingZoo AEC environment for any game or variant. An episode is a match.

    :param game: The game to play, or its name.
    :param players: How many play. By default, the fewest that the rules allow.
    :param rules: The game's ``Rules``, or the name of a preset.
    :param render_mode: With ``"human"``, the table is printed after each move. Otherwise
        ``render()`` returns it as text.
    :param max_moves: A match is truncated after this many moves. Picks don't count.

    >>> from cardrules import ruder7
    >>> env(ruder7, players=3).possible_agents
    ['player_0', 'player_1', 'player_2']
    """
    game = get_game(game) if isinstance(game, str) else game
    check_game(game)
    rules = game.PRESETS["default"] if rules is None else rules
    players = fewest_players(game, rules) if players is None else players
    check_render_mode(render_mode)
    return Env(game, game.new_game(players, rules=rules), render_mode, check_max_moves(max_moves))


def check_render_mode(render_mode: object) -> None:
    if render_mode not in (None, *RENDER_MODES):
        message = f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}."
        raise InvalidSetup("bad-option", message)


class Env(AECEnv):  # type: ignore[misc]
    """What :func:`env` returns. It has PettingZoo's methods, and these names besides."""

    game: Game
    game_state: Any
    """The state of the match, hidden cards and all. Keep it from the agents."""
    action_names: tuple[str, ...]
    """What each action does, such as ``pick 7D`` or ``bid 2``."""
    feature_names: tuple[str, ...]
    """What each number of an observation stands for, such as ``hand +0 7D``."""

    _picking: Picking | None
    _moves_left: int
    _cumulative_rewards: dict[str, float]

    def __init__(self, game: Game, start: Any, render_mode: str | None, max_moves: int) -> None:
        super().__init__()
        self.game, self.render_mode, self._max_moves = game, render_mode, max_moves
        self.metadata = {
            "name": game.NAME,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._rules, self._seeds = start.rules, Random(as_seed(None))
        self._encoding = encoding = encoding_of(game, start.players, start.rules)
        self.action_names, self.feature_names = encoding.actions.names, encoding.feature_names
        self.possible_agents = agents = [f"player_{seat}" for seat in range(start.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in agents}
        self._begin(start)

    def reset(
        self, seed: int | str | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        """Start a match.

        :param seed: It deals as ``new_game`` does, and decides the later resets that have none.
        :param options: ``{"state": state}`` plays on from that state, instead of dealing.
        """
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds = Random(as_seed(seed))
        if (state := (options or {}).get("state")) is None:
            state = self.game.new_game(self._encoding.players, seed=seed, rules=self._rules)
        else:
            self._check_fit(state)
        self._begin(state)
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Take an action. One that is masked raises ``IllegalMove``, and changes nothing."""
        if not self.agents:
            raise IllegalMove("game-over", "The episode has ended. Call reset() for another.")
        if self._picking is None:
            self._was_dead_step(action)
            return
        move = self._picking.take(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        if move is None:
            self._clear_rewards()
        else:
            self._play(move)

    def observe(self, agent: str) -> Observation:
        """The agent's ``observation``, and its ``action_mask``, which is empty out of turn."""
        if agent not in self._encoded:
            view = self.game.view(self.game_state, self._seat_of(agent))
            self._encoded[agent] = self._encoding.encode(view, frontend.table(self.game, view))
        picking = self._picking if agent == self.agent_selection else None
        return self._encoding.observation(self._encoded[agent], picking)

    def actions_of(self, move: BaseMove | str) -> tuple[int, ...]:
        """The actions that make a legal move, from its first pick. `move` may be text."""
        move = self.game.parse_move(move) if isinstance(move, str) else move
        self.game.apply(self.game_state, move)  # It refuses an illegal move, and says why.
        return self._new_picking().spell(move)

    def move_of(self, actions: Iterable[SupportsIndex]) -> Any:
        """The legal move that these actions make, from its first pick. It is not played."""
        picking, left = self._new_picking(), list(actions)
        while left:
            if (move := picking.take(left.pop(0))) is not None and not left:
                return move
            if move is not None:
                raise IllegalMove("bad-action", f"The actions go on after the move '{move}'.")
        raise IllegalMove("bad-action", "The actions stop before they commit to a move.")

    def render(self) -> str | None:
        """The table as the selected agent sees it, and the cards that it has picked."""
        return self._render_for(self.agent_selection, self.render_mode)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"game": for_pickle(self.game)}

    def _render_for(self, agent: str, render_mode: str | None) -> str | None:
        encoding = (render_mode == "human" and getattr(sys.stdout, "encoding", None)) or "utf-8"
        has_signs = bool("♦".encode(encoding, "ignore"))
        text = frontend.text(self.game, self.game_state, self._seat_of(agent), signs=has_signs)
        if agent == self.agent_selection and self._picking is not None and self._picking.picked:
            text += f"\nPicked: {self._picking.picked}"
        if render_mode != "human":
            return text
        print(text.encode(encoding, "replace").decode(encoding), end="\n\n")
        return None

    def _check_fit(self, state: Any) -> None:
        check_type(state, self.game.State)
        if state.players != (players := self._encoding.players):
            message = f"The environment has {players} players, and the state {state.players}."
            raise InvalidSetup("bad-players", message)
        cards = gather(card for zone in self.game.zones(state) for card in zone.cards)
        if strange := cards - self._encoding.actions.deck:
            message = f"The environment's deck has no {min(strange)}. Give it the state's rules."
            raise InvalidSetup("bad-position", message, cards=strange)

    def _begin(self, state: Any) -> None:
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._moves_left = self._max_moves
        self._arrive_at(state)

    def _play(self, move: BaseMove | str) -> None:
        before = self.game_state
        move = self.game.parse_move(move) if isinstance(move, str) else move
        after = self.game.apply(before, known_first(self.game, before, move))
        self.rewards = dict(zip(self.possible_agents, _rewards(before, after), strict=True))
        self._accumulate_rewards()
        self._moves_left -= 1
        self._arrive_at(after)
        if self.render_mode == "human":
            self.render()

    def _arrive_at(self, state: Any) -> None:
        self.game_state, self.agent_selection = state, self.possible_agents[state.to_move]
        is_cut_short = not state.is_over and self._moves_left == 0
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_short)
        self._encoded: dict[str, NDArray[np.float32]] = {}
        self._picking = None if state.is_over or is_cut_short else self._new_picking()
        if self._picking is not None and not self._picking.allowed:
            message = f"Seat {state.to_move} has no legal move, though the match isn't over."
            raise CardRulesError("stuck", message, state=state)

    def _new_picking(self) -> Picking:
        return Picking(self._encoding.actions, self.game.legal_moves(self.game_state))

    def _new_observation_space(self) -> spaces.Dict:
        low, high = np.array(self._encoding.bounds, np.float32).T
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            message = f"Expected one of {', '.join(self.possible_agents)}, not {quote(agent)}."
            raise InvalidSetup("bad-seat", message)
        return self.possible_agents.index(agent)


def _rewards(before: Any, after: Any) -> list[float]:
    """By seat, its side's gain less the mean of the other sides', among those in the match."""
    rewards = [0.0] * after.players
    if after.scores == before.scores:
        return rewards
    sign = -1 if after.rules.low_wins else 1
    gains = [sign * (new - old) for old, new in zip(before.scores, after.scores, strict=True)]
    gone = set(before.match.seats_out_for_good)
    sides = [side for side in after.rules.sides_of(after.players) if set(side) - gone]
    for seat in set(range(after.players)) - gone:
        others = [gains[side[0]] for side in sides if seat not in side]
        rewards[seat] = gains[seat] - fmean(others or [0])
    return rewards
