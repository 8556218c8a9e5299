"""What the owner of a build must do, and may not."""

from collections.abc import Sequence

from cardrules.casino.state import Build, State, holds_values
from cardrules.core.cards import Card
from cardrules.core.errors import IllegalMove


class Duties:
    """The duties of the seat to move, which has none while it owns no build."""

    __slots__ = ("builds", "hand", "may_trail", "must_take", "rules")

    def __init__(self, state: State) -> None:
        self.rules = state.match.rules
        self.hand = state.hands[state.to_move]
        self.builds: list[Build] = []
        self.must_take, self.may_trail = False, True
        for build in state.builds:
            if build.owner == state.to_move:
                self.builds.append(build)
                if self.rules.owner_must == "not_trail":
                    self.may_trail = False
                elif build.fresh:
                    self.must_take = True

    def may_build(self, using: Sequence[Build]) -> bool:
        """Whether the mover is free to make a build that includes these."""
        if not self.builds or self.rules.owner_builds == "any":
            return True
        return self.rules.owner_builds == "own" and any(build in self.builds for build in using)

    def keeps_values(self, card: Card, using: Sequence[Build] = (), *built: int) -> bool:
        """Whether the hand backs the mover's builds, after a move that uses some or makes one."""
        values = self._values_after(using, built)
        return not values or holds_values(self.hand - card, values, self.rules)

    def check_trail(self) -> None:
        self._check_need_not_take()
        if not self.may_trail:
            raise IllegalMove.because("may-not-trail", "You may not trail while you own a build.")

    def check_build(self, using: Sequence[Build]) -> None:
        self._check_need_not_take()
        if self.may_build(using):
            return
        if self.rules.owner_builds == "own":
            raise IllegalMove.because(
                "one-build/only-own", "While you own a build, you may build only on it."
            )
        raise IllegalMove.because("one-build", "While you own a build, you may build no more.")

    def check_keeps_values(self, card: Card, using: Sequence[Build] = (), *built: int) -> None:
        if (self.builds or built) and not self.keeps_values(card, using, *built):
            values, kept = tuple(sorted(self._values_after(using, built))), self.hand - card
            scarcest = min(values, key=lambda n: len(self.rules.hand_values.worth(n, among=kept)))
            raise IllegalMove.because(
                "must-hold-value",
                "You must keep a card worth {values:and another worth} in your hand, "
                "to take what you build.",
                value=scarcest,
                values=values,
            )

    def _check_need_not_take(self) -> None:
        if self.must_take:
            raise IllegalMove.because(
                "must-take",
                "You must take something this turn, because you built on your last one.",
            )

    def _values_after(self, using: Sequence[Build], built: tuple[int, ...]) -> set[int]:
        values = {*built}
        for build in self.builds:
            if build not in using:
                values.add(build.value)
        return values
