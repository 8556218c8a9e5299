"""Reading and checking a position, for a game's ``position`` and its state's ``check``."""

from collections.abc import Iterable, Mapping, Sized
from typing import TypeVar

from cardrules.core.cards import Card, Cards, CardsLike, pile
from cardrules.core.errors import InvalidSetup, class_name, quote
from cardrules.core.errors._arguments import blaming_setup, check_int, check_list, int_or_none

__all__ = [
    "as_int",
    "check_by_seat",
    "check_number",
    "check_seat",
    "check_type",
    "read_by_seat",
    "read_objects",
    "read_pile",
    "require",
]

T = TypeVar("T")


def require(condition: object, message: str) -> None:
    """Refuse a position with this message, unless `condition` holds."""
    if not condition:
        raise InvalidSetup("bad-position", message)


def suspect(condition: object, message: str) -> None:
    """As :func:`require`, for bookkeeping that a house rule may mean to do in another way."""
    if not condition:
        raise InvalidSetup("bad-position", message, may_be_meant=True)


def check_seat(seat: object, players: int, name: str = "The seat") -> int:
    """Return `seat` as an ``int``, if it is one of the seats at the table.

    :param players: How many seats there are.
    :param name: What the error calls it.
    """
    return check_int(seat, name, 0, players - 1, "bad-seat")


def check_number(number: object, name: str, least: int, most: int) -> int:
    """Return `number` as an ``int``, if it is a whole number from `least` to `most`.

    :param name: What the error calls it, such as ``"A bid"``.
    """
    return check_int(number, name, least, most, "bad-position")


def as_int(number: int) -> int:
    """A converter that makes NumPy's integers plain. It leaves the rest for a check to refuse."""
    plain = int_or_none(number)
    return number if plain is None else plain


def check_by_seat(players: int, **fields: Sized) -> None:
    """Refuse a position unless each of the fields has one entry for each seat.

    :param players: How many seats there are.
    """
    for name, entries in fields.items():
        require(
            len(entries) == players,
            f"{name} needs an entry for each of the {players} seats, but has {len(entries)}.",
        )


def check_type(value: object, expected: type) -> None:
    """Refuse a state or a view of another game, or anything else of the wrong class.

    :param value: What the caller passed.
    :param expected: The class that it must have.
    """
    if not isinstance(value, expected):
        wanted, got = class_name(expected), class_name(type(value))
        raise InvalidSetup("wrong-game", f"Expected a {wanted}, not a {got}.")


def read_pile(cards: CardsLike) -> tuple[Card, ...]:
    """The cards that a position gives for one place, in their order."""
    with blaming_setup("bad-position"):
        return pile(cards)


def read_by_seat(cards: Iterable[CardsLike], name: str) -> tuple[Cards, ...]:
    """The cards that a position gives for each seat, under the argument `name`."""
    return tuple(Cards(read_pile(own)) for own in check_list(cards, name))


def read_objects(
    entries: Iterable[T | Mapping[str, object]], cls: type[T], name: str
) -> tuple[T, ...]:
    """A position's builds, melds or the like. Each is a `cls`, or a dict of its fields.

    :param entries: What the caller passed.
    :param name: The argument's name, for errors.
    """
    with blaming_setup("bad-position"):
        return tuple(_read_object(entry, cls) for entry in check_list(entries, name))


def _read_object(entry: T | Mapping[str, object], cls: type[T]) -> T:
    if isinstance(entry, cls):
        return entry
    require(isinstance(entry, Mapping), f"Expected a {cls.__name__}, not {quote(entry)}.")
    try:
        return cls(**entry)  # type: ignore[arg-type]
    except TypeError as error:
        raise InvalidSetup("bad-position", f"Not a {cls.__name__}: {error}.") from None
