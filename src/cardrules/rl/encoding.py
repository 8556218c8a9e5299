"""The fixed shape that a game's actions and observations have."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules import frontend
from cardrules.core.cards import Cards, gather
from cardrules.core.game import Game
from cardrules.rl.actions import Actions
from cardrules.rl.features import Feature, card_order, family_of, match_features, zone_features
from cardrules.rl.picking import Picking
from cardrules.rl.survey import survey

Observation: TypeAlias = dict[str, NDArray[Any]]

Block: TypeAlias = tuple[str, bool, bool]
"""A feature's name, whether it is there for each seat, and whether for each card."""

_PICKED, _ORDER = ("move:picked", False, True), ("card:order", False, True)
_FREE, _SKIPPED = ("move:is_free", False, False), ("move:skipped", False, False)


class Encoding:
    """The actions, and the place of each feature in an observation. It can be pickled."""

    def __init__(self, game: Game, players: int, rules: Any) -> None:
        positions = survey(game, players, rules)
        moves = {move for position in positions for move in position.moves}
        zones = [zone for position in positions for zone in game.zones(position.state)]
        deck = gather(chain(*[zone.cards for zone in zones], [move.cards for move in moves]))
        self.players, self.actions = players, Actions(game, deck, moves)
        self._numbered = _numbered_families(zones)

        blocks = {_PICKED, _ORDER, _FREE, _SKIPPED}
        blocks |= {(f"phase={name}", False, False) for name in (*game.State.phases, "deal", "over")}
        for state, _ in positions:
            view = game.view(state, state.to_move)
            blocks.update(map(_block_of, self._features(view, frontend.table(game, view))))
        self._starts: dict[Block, int] = {}
        self.feature_names: tuple[str, ...] = ()
        for block in sorted(blocks):
            self._starts[block] = len(self.feature_names)
            self.feature_names += _names_in(block, players, deck)

    def encode(self, game: Game, view: Any) -> NDArray[np.float32]:
        """The numbers for a view, before any card is picked."""
        zones, place_of = frontend.table(game, view), self.actions.picks
        values: defaultdict[int, float] = defaultdict(float)
        for feature in self._features(view, zones):
            if (start := self._starts.get(_block_of(feature))) is None:
                _warn_of(feature.name)
                continue
            _, value, seat, cards = feature
            row = 0 if seat is None else (seat - view.seat) % self.players
            if cards is None:
                values[start + row] += value
            else:
                start += row * len(place_of)
                values.update({start + place_of[c]: value for c in cards if c in place_of})
        start = self._starts[_ORDER]
        values.update({start + place_of[c]: n for c, n in card_order(zones) if c in place_of})
        numbers = np.zeros(len(self.feature_names), np.float32)
        numbers[list(values)] = list(values.values())
        return numbers

    def observation(self, encoded: NDArray[np.float32], picking: Picking | None) -> Observation:
        """What an agent is given. `picking` is its own move in the making, if it is to move."""
        numbers, mask = encoded.copy(), np.zeros(len(self.actions.names), np.int8)
        if picking is not None:
            for card in picking.picked:
                numbers[self._starts[_PICKED] + self.actions.picks[card]] = 1
            numbers[self._starts[_FREE]] = picking.is_free
            numbers[self._starts[_SKIPPED]] = picking.skipped
            mask[list(picking.allowed)] = 1
        return {"observation": numbers, "action_mask": mask}

    def _features(self, view: Any, zones: Sequence[frontend.SeenZone]) -> Iterable[Feature]:
        return chain(match_features(view), zone_features(zones, self._numbered))


_remembered: Callable[..., Encoding] = lru_cache(maxsize=16)(Encoding)


def encoding_of(game: Game, players: int, rules: Any) -> Encoding:
    """The encoding, which like environments share, since a survey takes a while."""
    make = _remembered if isinstance(game, Hashable) else Encoding
    return make(game, players, rules)


def _numbered_families(zones: Iterable[Any]) -> set[str]:
    """The families in which one owner has had zones with different ids."""
    ids = defaultdict(set)
    for zone in zones:
        ids[family_of(zone.id), zone.owner].add(zone.id)
    return {family for (family, _), found in ids.items() if len(found) > 1}


def _block_of(feature: Feature) -> Block:
    return feature.name, feature.seat is not None, feature.cards is not None


def _names_in(block: Block, players: int, deck: Cards) -> tuple[str, ...]:
    name, by_seat, by_card = block
    seats = [f" +{seat}" for seat in range(players)] if by_seat else [""]
    cards = [f" {card}" for card in deck] if by_card else [""]
    return tuple(name + seat + card for seat, card in product(seats, cards))


def _warn_of(name: str) -> None:
    message = f"Observations leave out {name!r}, which didn't occur when their shape was fixed."
    warnings.warn(message, stacklevel=1)  # From one place, so that it is shown once for each name.
