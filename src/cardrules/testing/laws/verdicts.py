"""What a law finds: that it is broken, or that something looks wrong but may be meant."""

import shlex


class Broken(Exception):
    """A law doesn't hold.

    A law raises it if there is nothing more to look for. It yields those that have a `name`, and
    goes on, since the caller may have accepted them.

    :param move: The move that shows it, if any does.
    :param name: What a user passes in ``accept`` to say that just this is meant.
    """

    def __init__(self, message: str, move: object = None, *, name: str = "") -> None:
        super().__init__(message)
        self.move, self.name = move, name


class Doubt(Broken):
    """It is most often a mistake, but a rule could mean it. So it is only warned of."""


def ensure(condition: object, message: str) -> None:
    """Like ``assert``, but also under ``python -O``."""
    if not condition:
        raise Broken(message)


def how_to_accept(name: str) -> str:
    return (
        f"If this is meant, pass accept={[name]} to check_laws, or --accept {shlex.quote(name)} "
        "to cardrules check. All else is still checked."
    )
