"""What the moves of all games share: their text, and the checks that come before any rule."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from attrs import frozen

from cardrules.core.cards import LONGEST_TEXT, Card, Cards, CardsLike, as_cards
from cardrules.core.cards._card import as_card
from cardrules.core.cards._reading import look_alike_in
from cardrules.core.errors import IllegalMove, ParseError, class_name, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.moves._notation import field_names, read_fields, readings, usage, written
from cardrules.core.words import phrase

__all__ = ["BaseMove", "Deal", "Notation", "as_card", "as_cards", "as_number", "check_held"]


class BaseMove:
    """The base of a frozen attrs class for one kind of move.

    Its `form` names each of its fields. They are of the types ``Card``, ``Cards``, ``Suit``,
    ``Rank`` and ``int``, or a ``Literal`` of some words, or a union of those. One that may be
    ``None`` is then left out of the text, with any words that share square brackets with it.

    >>> from cardrules import Suit
    >>> @frozen
    ... class Bid(BaseMove):
    ...     form = "bid {tricks} [in {trumps}]"
    ...     tricks: int
    ...     trumps: Suit | None = None
    >>> Notation(Bid).parse("Bid 3 in ♥"), str(Bid(2))
    (Bid(tricks=3, trumps=<Suit.HEARTS: 'H'>), 'bid 2')
    """

    __slots__ = ()

    form: ClassVar[str]
    """The move's text in lower case, with its fields in braces."""
    phase: ClassVar[str | tuple[str, ...]] = "play"
    """The phase in which it can be made, or a tuple of several."""
    target_zone: ClassVar[str | None] = None
    """The id of the zone that a player clicks for it, besides its cards. Like `form`, it may
    have fields in braces, as in ``meld-{meld}``."""
    waives_right: ClassVar[bool] = False
    """Whether it only lets a chance go by, so that it may be made for a player who is silent."""
    cards_are_spoken: ClassVar[bool] = False
    """Whether its cards are only named aloud, as in asking for one, and not played. Everybody then
    hears the move. Otherwise a seat's replay leaves out a move whose cards it didn't see."""
    if_skipped: ClassVar[str] = ""
    """The refusal of other phases' moves in its phase, such as "Draw a card first."."""
    if_untimely: ClassVar[str] = ""
    """The refusal of this move in a phase with no `if_skipped`: "You have already drawn."."""

    @staticmethod
    def numbers_to_try(rules: Any) -> Iterable[int]:
        """What ``why_not`` tries in its ``int`` fields, which a player who picks cards leaves open.

        :param rules: The rules of the match.
        """
        return range(37)  # As many melds as two packs make.

    @property
    def cards(self) -> Cards:
        """All the cards that the move's text names."""
        cards = Cards()
        for name in field_names(self.form):
            if isinstance(value := getattr(self, name), (Card, Cards)):
                cards |= value
        return cards

    def __str__(self) -> str:
        return written(type(self), {name: getattr(self, name) for name in field_names(self.form)})


@frozen
class Deal(BaseMove):
    """``deal``: become the dealer, and start the next round."""

    form = "deal"
    phase = "deal"
    if_skipped = phrase("The round is over, so deal the next one.")
    if_untimely = phrase("The round isn't over yet.")


def phases_of(kind: type[BaseMove]) -> tuple[str, ...]:
    return (kind.phase,) if isinstance(kind.phase, str) else tuple(kind.phase)


M_co = TypeVar("M_co", bound=BaseMove, covariant=True)


class _HasPhase(Protocol):
    @property
    def phase(self) -> str: ...


class Notation(Generic[M_co]):
    """The kinds of move that a game has, :class:`Deal` among them."""

    def __init__(self, *kinds: type[M_co]) -> None:
        self._phases: dict[type, tuple[str, ...]] = {kind: phases_of(kind) for kind in kinds}
        self._kinds = kinds

    def parse(self, text: str) -> M_co:
        """The move with this text. Case, spacing, a full stop and the cards' order don't matter."""
        if not isinstance(text, str):
            raise ParseError("bad-move", f"Expected the text of a move, not {quote(text)}.")
        if len(text) > LONGEST_TEXT:
            raise ParseError.because(
                "too-long/move",
                "Expected a move of at most {limit} characters.",
                limit=LONGEST_TEXT,
            )
        words = " ".join(text.split())
        # A reading that fails on a card may be another kind's, so the error has to wait.
        failure = None
        for attempt in dict.fromkeys([words, words.rstrip(".!; ")]):
            for kind in self._kinds:
                for texts in readings(kind, attempt):
                    try:
                        return kind(**read_fields(kind, texts))
                    except ParseError as error:
                        failure = failure or error
        raise failure or self._not_a_move(words)

    def admit(self, state: _HasPhase, move: object) -> M_co:
        """Read the move if it is text, and refuse it unless the phase allows its kind."""
        if state.phase in self._phases.get(type(move), ()):
            return move  # type: ignore[return-value]
        if isinstance(move, str):
            return self.admit(state, self.parse(move))
        raise self._wrong_phase(state.phase, move)

    def _wrong_phase(self, phase: str, move: Any) -> IllegalMove:
        if phase == "over":
            return IllegalMove.because("game-over", "The match is over.")
        due = [kind for kind in self._kinds if phase in self._phases[kind]]
        if type(move) not in self._phases:
            message = f"A {class_name(type(move))} is not a move of this game."
        elif not due:
            message = f"'{move}' isn't allowed now. No kind of move has the phase {phase!r}."
        else:
            details = {"phase": phase, "move": move, "expected": tuple(map(usage, due))}
            skipped = [kind.if_skipped for kind in due if kind.if_skipped]
            if own_words := skipped[0] if skipped else move.if_untimely:
                return IllegalMove.because("wrong-phase/not-now", own_words, **details)
            return IllegalMove.because(
                "wrong-phase/not-now",
                "'{move}' isn't allowed now. Expected {expected:or}.",
                **details,
            )
        return IllegalMove("wrong-phase", message, phase=phase)

    def _not_a_move(self, words: str) -> ParseError:
        for word in words.split():
            is_partly_ascii = any(letter.isascii() and letter.isalnum() for letter in word)
            if is_partly_ascii and (error := look_alike_in(word, "bad-move")):
                return error
        verb = words.lower().partition(" ")[0]
        meant = [kind for kind in self._kinds if kind.form.partition(" ")[0] == verb]
        return ParseError.because(
            "bad-move/unknown",
            "{text} is not a move. Expected {expected:or}.",
            text=quote(words),
            expected=tuple(map(usage, meant or self._kinds)),
        )


def check_held(hand: Cards, cards: CardsLike) -> None:
    """Refuse to play cards that aren't in the hand, without a hint of where they are."""
    if type(cards) is Card and cards in hand:
        return
    if missing := Cards(cards) - hand:
        raise not_in_hand(missing)


def not_in_hand(cards: Cards) -> IllegalMove:
    return IllegalMove.because(
        "not-in-hand", "You don't hold {cards}.", card=min(cards), cards=cards
    )


def as_number(number: int) -> int:
    """A converter for the numbers in moves, which must survive being written and read."""
    whole = int_or_none(number)
    if whole is None or whole.bit_length() > 96:
        raise ParseError("bad-move", f"Expected a whole number, not {quote(number)}.")
    return whole
