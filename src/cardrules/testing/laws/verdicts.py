"""What a law raises: that it is broken, or that something looks wrong but may be meant."""


class Broken(Exception):
    """A law doesn't hold. `move` is the one that shows it, if any does."""

    def __init__(self, message: str, move: object = None) -> None:
        super().__init__(message)
        self.move = move


class Doubt(Broken):
    """It is most often a mistake, but a rule could mean it. So it is only warned of."""


def ensure(condition: object, message: str) -> None:
    """Like ``assert``, but also under ``python -O``."""
    if not condition:
        raise Broken(message)
