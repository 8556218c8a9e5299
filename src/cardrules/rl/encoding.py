"""The fixed shape of a game's actions and observations, which is found by playing it at random."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules import frontend
from cardrules.core.cards import Cards, gather
from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.core.zones import Zone
from cardrules.frontend.seen.table import seen_zone
from cardrules.rl import features
from cardrules.rl.actions import Actions
from cardrules.rl.features import FLAG, TALLY, Bounds, Feature, family_of
from cardrules.rl.picking import Picking

Observation: TypeAlias = dict[str, NDArray[Any]]

Block: TypeAlias = tuple[str, bool, bool]
"""A feature's name, whether it is there for each seat, and whether for each card."""

_PICKED, _ORDER = ("move:picked", False, True), ("card:order", False, True)
_FREE, _SKIPPED = ("move:is_free", False, False), ("move:skipped", False, False)
_MATCHES, _MOVES_IN_A_MATCH, _POSITIONS, _MORE_DEALS = 40, 400, 1200, 100


class Encoding:
    """The actions, and the place and bounds of each feature. It can be pickled."""

    def __init__(self, game: Game, players: int, rules: Any) -> None:
        positions = list(islice(_random_play(game, players, rules), _POSITIONS))
        moves = {move for _, legal in positions for move in legal}
        zones = [zone for state, _ in positions for zone in game.zones(state)]
        deck = gather(chain(*[zone.cards for zone in zones], [move.cards for move in moves]))
        self.players, self.actions = players, Actions(game, deck, moves)
        self._numbered, self._mere_targets = _numbered_families(zones), _mere_targets(game, zones)

        blocks: dict[Block, Bounds] = {_PICKED: FLAG, _ORDER: FLAG, _FREE: FLAG, _SKIPPED: TALLY}
        blocks |= {(f"phase={n}", False, False): FLAG for n in (*game.State.phases, "deal", "over")}
        for view, table in _tables(game, [state for state, _ in positions], zones):
            for feature in self._features(view, table):
                limits = feature.bounds + blocks.get(_block_of(feature), ())
                blocks[_block_of(feature)] = min(limits), max(limits)
        self._starts: dict[Block, int] = {}
        named: dict[str, Bounds] = {}
        added = describe(game).added_facts
        for block in sorted(blocks, key=lambda block: (_fact_in(block) in added, block)):
            self._starts[block] = len(named)
            named |= dict.fromkeys(_names_in(block, players, deck), blocks[block])
        self.feature_names, self.bounds = tuple(named), tuple(named.values())

    def encode(self, view: Any, zones: Sequence[frontend.SeenZone]) -> NDArray[np.float32]:
        """The numbers for a view and its table, before any card is picked."""
        place_of = self.actions.picks
        values: defaultdict[int, float] = defaultdict(float)
        for feature in self._features(view, zones):
            if (start := self._starts.get(_block_of(feature))) is None:
                _warn_of(feature.name)
                continue
            _, value, seat, cards, _ = feature
            row = 0 if seat is None else (seat - view.seat) % self.players
            if cards is None:
                values[start + row] += value
                continue
            for card in cards:
                if card in place_of:
                    values[start + row * len(place_of) + place_of[card]] = value
                else:
                    _warn_of(str(card))
        start, order = self._starts[_ORDER], features.card_order(zones)
        values.update({start + place_of[card]: n for card, n in order if card in place_of})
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
        zones = [zone for zone in zones if zone.count or zone.id not in self._mere_targets]
        of_zones = features.zone_features(zones, self._numbered, len(self.actions.cards))
        return chain(features.match_features(view), of_zones)


_remembered: Callable[..., Encoding] = lru_cache(maxsize=16)(Encoding)


def encoding_of(game: Game, players: int, rules: Any) -> Encoding:
    """The encoding, which like environments share, since finding it takes a while."""
    make = _remembered if isinstance(game, Hashable) else Encoding
    return make(game, players, rules)


def _random_play(game: Game, players: int, rules: Any) -> Iterator[tuple[Any, Sequence[Any]]]:
    """States with their first few hundred moves. They are the same every time."""
    for seed in range(_MATCHES):
        state, rng = game.new_game(players, seed=f"survey-{seed}", rules=rules), Random(seed)
        for _ in range(_MOVES_IN_A_MATCH):
            moves = shortlist(game.legal_moves(state))
            yield state, moves
            if not moves:
                break
            # Choosing the kind first gives the rare kinds their turn.
            kind = rng.choice(list(dict.fromkeys(map(type, moves))))
            state = game.apply(state, rng.choice([move for move in moves if type(move) is kind]))


def _tables(
    game: Game, states: Sequence[Any], zones: Sequence[Zone]
) -> Iterator[tuple[Any, Sequence[frontend.SeenZone]]]:
    """Views with their tables: of the states, of more deals, and with the toolkit's rare zones."""
    first = states[0]
    seeds = [f"deal-{number}" for number in range(_MORE_DEALS)]
    deals = [game.new_game(first.players, seed=seed, rules=first.rules) for seed in seeds]
    for state in (*states, *deals):
        view = game.view(state, state.to_move)
        yield view, frontend.table(game, view)
    yield view, [seen_zone(zone, set()) for zone in features.possible_zones(first, zones)]


def _numbered_families(zones: Iterable[Any]) -> set[str]:
    """The families in which one owner has had zones with different ids."""
    ids = defaultdict(set)
    for zone in zones:
        ids[family_of(zone.id), zone.owner].add(zone.id)
    return {family for (family, _), found in ids.items() if len(found) > 1}


def _mere_targets(game: Game, zones: Iterable[Zone]) -> set[str | None]:
    """The ids of the zones that are only there to be clicked, and so tell an agent nothing."""
    telling = {zone.id for zone in zones if zone.cards or zone.facts}
    return {kind.target_zone for kind in describe(game).moves} - telling


def _block_of(feature: Feature) -> Block:
    return feature.name, feature.seat is not None, feature.cards is not None


def _fact_in(block: Block) -> str:
    """Its name, without what tells the numbers of one fact apart."""
    return re.split(r"[?=[]", block[0])[0]


def _names_in(block: Block, players: int, deck: Cards) -> tuple[str, ...]:
    name, by_seat, by_card = block
    seats = [f" +{seat}" for seat in range(players)] if by_seat else [""]
    cards = [f" {card}" for card in deck] if by_card else [""]
    return tuple(name + seat + card for seat, card in product(seats, cards))


def _warn_of(name: str) -> None:
    message = f"Observations leave out {name!r}, which didn't occur when their shape was fixed."
    warnings.warn(message, stacklevel=1)  # From one place, so that it is shown once for each name.
