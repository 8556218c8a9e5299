"""Playing alone, where many moves only prepare for a later one, and the player may have to give up.

A bot remembers nothing, so it can't notice that it has been through the stock before. It looks
ahead instead: it gains if it can, else takes the shortest way to a gain, and else stops. Getting a
covered card turned up counts as a gain on the way, but merely turning over the stock doesn't.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import inf
from typing import Any

from cardrules.core.cards import Card
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game
from cardrules.core.move_lists import shortlist
from cardrules.sim.bots.clock import Clock
from cardrules.sim.bots.endings import TooFar
from cardrules.sim.bots.futile_moves import leads_nowhere
from cardrules.sim.bots.house_scoring import Evaluate

FEW_GUESSES = 5
"""On so many guesses, every move is tried."""
MOST_POSITIONS = 300
"""So many positions are searched for a way to gain."""
MOST_CUT_SHORT = 3
"""A bot gives up when the search has been in vain, and too long, on so many guesses."""


class Patience:
    """One decision of a side that plays alone.

    :param guesses: States that could lie behind the view. All are used only before giving up.
    """

    def __init__(
        self, game: Game, worth: Evaluate, guesses: Iterator[Any], moves: Sequence[Any]
    ) -> None:
        self._game, self._worth_to, self._moves = game, worth, moves
        self._guesses, self._more_guesses = list(islice(guesses, FEW_GUESSES)), guesses
        self._start = self._guesses[0]
        self._afters = [{m: game.apply(guess, m) for m in moves} for guess in self._guesses]
        self._endings = [move for move in moves if not self._afters[0][move].in_round]
        self._stops = [move for move in self._endings if self._moves_no_card(move)]
        """The moves that end the round as it stands, such as giving up."""

    def sensible_moves(self, clock: Clock, *, is_impatient: bool) -> Sequence[Any]:
        """The moves to choose among. Where the luck of the cards must be weighed, that is all.

        An impatient bot stops unless its first guess shows a way on, so that no game is endless.
        """
        going_on = [move for move in self._moves if move not in self._endings]
        if not any(map(self._keeps_hand, going_on)) or self._is_a_gamble():
            return self._moves
        if gaining := self._gaining(1 if is_impatient else FEW_GUESSES):
            return gaining
        lasting = [] if is_impatient else list(filter(self._is_lasting, going_on))
        guesses = [self._start] if is_impatient else chain(self._guesses, self._more_guesses)
        searches_cut_short = 0
        for guess in guesses:
            try:
                if way := self._way_to_a_gain(guess, clock, may_lose_first=not is_impatient):
                    # What the stock will bring is only a guess, so first use the cards in sight.
                    return lasting if lasting and not self._shifts(way[0]) else way[:1]
            except TooFar:
                if lasting or clock.is_up:
                    return lasting or going_on
                if (searches_cut_short := searches_cut_short + 1) == MOST_CUT_SHORT:
                    break
        return self._endings or going_on

    def _worth(self, state: Any) -> float:
        return self._worth_to(state, self._start.to_move)

    def _moves_no_card(self, move: Any) -> bool:
        before, after = self._game.zones(self._start), self._game.zones(self._afters[0][move])
        return [zone.cards for zone in before] == [zone.cards for zone in after]

    def _keeps_hand(self, move: Any) -> bool:
        seat = self._start.to_move
        return len(self._afters[0][move].hands[seat]) == len(self._start.hands[seat])

    def _in_sight(self, state: Any) -> dict[Card, str]:
        """The id of the zone of each card that the seat sees."""
        seat = self._start.to_move
        places: dict[Card, str] = {}
        for zone in self._game.zones(state):
            places |= dict.fromkeys(zone.cards if seat in zone.open_to else zone.shown, zone.id)
        return places

    def _shifts(self, move: Any) -> bool:
        return _has_shifted(self._in_sight(self._start), self._in_sight(self._afters[0][move]))

    def _is_lasting(self, move: Any) -> bool:
        """Whether the move shifts a card that is in sight, and can't be taken back."""
        after = self._afters[0][move]
        return self._shifts(move) and not leads_nowhere(self._game, self._start, after)

    def _is_a_gamble(self) -> bool:
        """Whether the hidden cards decide if a move ends the round, or leaves less to stop on."""
        outcomes = set()
        for guess, afters in zip(self._guesses, self._afters, strict=True):
            now = self._worth_on_stopping(guess)
            for move, after in afters.items():
                outcomes.add((move, after.in_round, -inf < self._worth_on_stopping(after) < now))
        return len(outcomes) > len(self._moves)

    def _worth_on_stopping(self, state: Any) -> float:
        """What the round is worth if it ends here, or minus infinity if it can't."""
        if not state.in_round:
            return self._worth(state)
        worths = [-inf]
        for move in self._stops:
            with suppress(IllegalMove):
                worths.append(self._worth(self._game.apply(state, move)))
        return max(worths)

    def _to_beat(self, state: Any) -> dict[bool, float]:
        """What a later position must be worth to be a gain, by whether its round goes on."""
        now = self._worth(state)
        return {True: now, False: self._worth_on_stopping(state) if self._stops else now}

    def _gaining(self, guesses: int) -> list[Any]:
        """The moves that gain at once, on any of the first so many guesses."""
        found = []
        for guess, afters in zip(self._guesses[:guesses], self._afters, strict=False):
            to_beat = self._to_beat(guess)
            found += [
                m for m, after in afters.items() if self._worth(after) > to_beat[after.in_round]
            ]
        return list(dict.fromkeys(found))

    def _way_to_a_gain(self, start: Any, clock: Clock, *, may_lose_first: bool) -> list[Any]:
        """The fewest moves that lead to a gain, or none if there is no way.

        A loss on the way must be for good. Otherwise the next decision would undo it as a gain.
        """
        to_beat, seen = self._to_beat(start), {start}
        waiting = deque[tuple[Any, list[Any]]]([(start, [])])
        while waiting:
            state, way = waiting.popleft()
            before, in_sight = self._worth(state), self._in_sight(state)
            for move in shortlist(self._game.legal_moves(state)) if way else self._moves:
                if len(seen) > MOST_POSITIONS or clock.is_up:
                    raise TooFar
                if (after := self._game.apply(state, move)) in seen:
                    continue
                if (worth := self._worth(after)) > to_beat[after.in_round]:
                    return [*way, move]
                if not after.in_round:
                    continue
                if worth < before and (
                    not may_lose_first or leads_nowhere(self._game, state, after)
                ):
                    continue
                now_in_sight = self._in_sight(after)
                if len(now_in_sight) > len(in_sight) and _has_shifted(in_sight, now_in_sight):
                    return [*way, move]
                seen.add(after)
                waiting.append((after, [*way, move]))
        return []


def _has_shifted(before: dict[Card, str], after: dict[Card, str]) -> bool:
    """Whether a card that stays in sight has gone to another zone."""
    return any(after.get(card, zone) != zone for card, zone in before.items())
