"""What owning a build obliges a player to do."""

from collections.abc import Sequence
from typing import NamedTuple

from cardrules.casino.rules import Rules
from cardrules.casino.state import Build, State, holds
from cardrules.core.cards import Card, Cards


class Duties(NamedTuple):
    """The duties of a mover who owns builds."""

    rules: Rules
    hand: Cards
    builds: list[Build]
    must_take: bool
    may_trail: bool

    def may_build(self, using: Sequence[Build]) -> bool:
        """Whether the mover is free to make a build that includes these."""
        if self.rules.owner_builds == "own":
            return any(build in self.builds for build in using)
        return self.rules.owner_builds == "any"

    def values(self, using: Sequence[Build], *built: int) -> set[int]:
        """The values among the mover's builds, after a move that uses some and may make one."""
        return {build.value for build in self.builds if build not in using}.union(built)

    def keeps_values(self, card: Card, using: Sequence[Build] = (), *built: int) -> bool:
        """Whether the hand, without the card, still backs the mover's builds."""
        return holds(self.hand - card, self.values(using, *built), self.rules)


def duties_of(state: State) -> Duties | None:
    """The mover's duties, or ``None`` if they own no build."""
    own, fresh = [], False
    for build in state.builds:
        if build.owner == state.to_move:
            own.append(build)
            fresh = fresh or build.fresh
    if not own:
        return None
    rules = state.match.rules
    takes = rules.owner_must == "take"
    return Duties(rules, state.hands[state.to_move], own, takes and fresh, takes)
