"""Five rounds, with hands of 1, 2, 3, 2 and 1 cards."""

from attrs import frozen

from cardrules import ruder7, variant


@frozen(kw_only=True)
class UpAndDown(ruder7.Rules):
    def tricks_in(self, round: int) -> int:
        return (1, 2, 3, 2, 1)[round % 5]


up_and_down = variant(ruder7, "up-and-down", rules=UpAndDown(rounds=5))
