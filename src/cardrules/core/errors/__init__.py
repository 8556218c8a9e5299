"""The errors that the library raises."""

import reprlib

from typing_extensions import Self

from cardrules.core.words import phrase

__all__ = ["CardRulesError", "IllegalMove", "InvalidSetup", "ParseError", "TooManyMoves"]


class CardRulesError(ValueError):
    """The base of the errors. ``str(error)`` is a message that a player understands.

    >>> error = IllegalMove("bad-bid", "You must bid from 0 to 3 tricks.", value=4)
    >>> error.code, error.details
    ('bad-bid', {'value': 4})
    """

    code: str
    """A stable name for the cause, to branch on."""
    reason: str
    """A stable name for the message, which always has the same keys in its `details`.

    It is the code, and where a code has several messages, a slash and a name for this one.
    """
    details: dict[str, object]
    """The card, suit or value concerned, for those who write their own messages."""

    def __init__(self, code: str, message: str, /, **details: object) -> None:
        super().__init__(code, message)
        self.code = self.reason = code
        self.details = details
        self.template: str | None = None

    @classmethod
    def because(cls, reason: str, template: str, /, **details: object) -> Self:
        """An error whose message is a template filled with its details, and so can be translated.

        >>> error = IllegalMove.because("bad-bid/too-high", "{value} is too high.", value=4)
        >>> error.code, error.reason, str(error)
        ('bad-bid', 'bad-bid/too-high', '4 is too high.')
        """
        error = cls(reason.partition("/")[0], phrase(template, **details), **details)
        error.reason, error.template = reason, template
        return error

    def __str__(self) -> str:
        return str(self.args[1])


class IllegalMove(CardRulesError):
    """The rules refuse a move. It gives away no hidden card."""


class ParseError(CardRulesError):
    """Something is not a card or a move. The message says what was expected."""


class InvalidSetup(CardRulesError):
    """A player count, seat, option, deck, position or saved game is wrong."""


class TooManyMoves(CardRulesError):
    """A position has more legal moves than can be listed."""


def quote(value: object) -> str:
    """Bad input as a message shows it: short, and with no control characters."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return reprlib.repr(value)


def class_name(cls: type) -> str:
    """A class as a message names it: with its module, but without private ones or ``builtins``."""
    modules = [part for part in cls.__module__.split(".") if not part.startswith("_")]
    return cls.__name__ if modules == ["builtins"] else ".".join([*modules, cls.__name__])
