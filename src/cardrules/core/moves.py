"""What the moves of all games share: their text, and the checks that come before any rule."""

import re
from functools import cache
from typing import ClassVar, Generic, Protocol, TypeVar

from attrs import frozen

from cardrules.core._arguments import type_hints
from cardrules.core.cards import LONGEST_TEXT, Card, Cards, CardsLike, Rank, Suit, gather
from cardrules.core.errors import IllegalMove, InvalidSetup, ParseError, quote

__all__ = ["BaseMove", "Deal", "Notation", "check_held"]

_BLANK = re.compile(r"\{(\w+)\}")
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_WORDS = {Card: "CARD", Cards: "CARDS", Suit: "SUIT", Rank: "RANK", int: "NUMBER"}


class BaseMove:
    """The base of a frozen attrs class for one kind of move.

    Its fields are of the types ``Card``, ``Cards``, ``Suit``, ``Rank`` and ``int``, and
    its `form` names each.

    >>> @frozen
    ... class Swap(BaseMove):
    ...     form = "swap {mine} for {theirs}"
    ...     mine: Card
    ...     theirs: Card
    >>> move = Notation(Swap).parse("Swap ks for 2♥")
    >>> str(move), move.cards
    ('swap KS for 2H', Cards('2H KS'))
    """

    __slots__ = ()

    form: ClassVar[str]
    """The move's text in lower case, with its fields in braces."""
    phase: ClassVar[str] = "play"
    """The phase in which it can be made."""

    @property
    def cards(self) -> Cards:
        """All the cards that the move's text names."""
        named = [getattr(self, name) for name in _blanks(self.form)]
        return gather([value for value in named if isinstance(value, (Card, Cards))])

    def __str__(self) -> str:
        return self.form.format_map({name: getattr(self, name) for name in _blanks(self.form)})


@frozen
class Deal(BaseMove):
    """``deal``: become the dealer, and start the next round."""

    form = "deal"
    phase = "deal"


M_co = TypeVar("M_co", bound=BaseMove, covariant=True)


class _HasPhase(Protocol):
    @property
    def phase(self) -> str: ...


class Notation(Generic[M_co]):
    """The kinds of move that a game has, :class:`Deal` among them."""

    def __init__(self, *kinds: type[M_co]) -> None:
        self._phases: dict[type, str] = {kind: kind.phase for kind in kinds}
        self._kinds = kinds

    def parse(self, text: str) -> M_co:
        """The move with this text. Case, spacing and the order of cards don't matter."""
        if not isinstance(text, str):
            raise ParseError("bad-move", f"Expected the text of a move, not {quote(text)}.")
        if len(text) > LONGEST_TEXT:
            raise ParseError("too-long", f"Expected a move of at most {LONGEST_TEXT} characters.")
        words = " ".join(text.split())
        # A reading that fails on a card may be another kind's, so the error has to wait.
        failure = None
        for kind in self._kinds:
            if found := _pattern(kind.form).fullmatch(words):
                try:
                    return kind(**_read(kind, found.groupdict()))
                except ParseError as error:
                    failure = failure or error
        raise failure or self._not_a_move(words)

    def admit(self, state: _HasPhase, move: object) -> M_co:
        """Read the move if it is text, and refuse it unless the phase allows its kind."""
        if self._phases.get(type(move)) == state.phase:
            return move  # type: ignore[return-value]
        if isinstance(move, str):
            return self.admit(state, self.parse(move))
        if state.phase == "over":
            raise IllegalMove("game-over", "The match is over.")
        if type(move) in self._phases:
            now = _either([kind for kind in self._kinds if kind.phase == state.phase])
            advice = f"Expected {now}" if now else f"No kind of move has the phase {state.phase!r}"
            message = f"You can't play '{move}' now. {advice}."
        else:
            kind = type(move)
            message = f"A {kind.__module__}.{kind.__name__} is not a move of this game."
        raise IllegalMove("wrong-phase", message, phase=state.phase)

    def _not_a_move(self, words: str) -> ParseError:
        verb = words.lower().partition(" ")[0]
        meant = [kind for kind in self._kinds if kind.form.partition(" ")[0] == verb]
        expected = _either(meant or list(self._kinds))
        return ParseError("bad-move", f"{quote(words)} is not a move. Expected {expected}.")


def check_held(hand: Cards, cards: CardsLike) -> None:
    """Refuse to play cards that aren't in the hand, without a hint of where they are."""
    if type(cards) is Card and cards._bits & hand._bits:
        return
    if missing := Cards(cards) - hand:
        message = f"You don't hold {missing}."
        raise IllegalMove("not-in-hand", message, card=next(iter(missing)), cards=missing)


def as_number(number: int) -> int:
    """A converter for the numbers in moves, which must survive being written and read."""
    if type(number) is not int or number.bit_length() > 96:
        raise ParseError("bad-move", f"Expected a whole number, not {quote(number)}.")
    return number


@cache
def _blanks(form: str) -> list[str]:
    """The fields that a form names."""
    return _BLANK.findall(form)


@cache
def _pattern(form: str) -> re.Pattern[str]:
    parts = _BLANK.split(form)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [f"(?P<{name}>.+?)" for name in parts[1::2]]
    return re.compile("".join(parts), re.IGNORECASE)


def _read(kind: type[BaseMove], texts: dict[str, str]) -> dict[str, object]:
    fields = {}
    for name, text in texts.items():
        cls = type_hints(kind)[name]
        if cls not in _WORDS:
            message = f"{kind.__name__}.{name} must be a Card, Cards, Suit, Rank or int."
            raise InvalidSetup("bad-game", message)
        if (cls is int and not _NUMBER.fullmatch(text)) or not text.strip(", "):
            raise ParseError("bad-move", f"{quote(text)} doesn't fit in '{_usage(kind)}'.")
        fields[name] = cls(text)
    return fields


def _usage(kind: type[BaseMove]) -> str:
    return kind.form.format_map({n: _WORDS.get(t, n.upper()) for n, t in type_hints(kind).items()})


def _either(kinds: list[type[M_co]]) -> str:
    return " or ".join(f"'{_usage(kind)}'" for kind in kinds)
