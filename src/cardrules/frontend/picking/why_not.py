"""Why the cards that a player has picked make no move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cardrules.core.cards import Card, Cards, CardsLike, gather
from cardrules.core.errors import IllegalMove
from cardrules.core.game import Game, M, R, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.move_lists import shortlist
from cardrules.core.moves._notation import blanks, fillings
from cardrules.core.positions import check_type
from cardrules.frontend.picking.choices import read_clicks, with_stand_ins
from cardrules.frontend.picking.legal import is_time_for, kinds_of_move, naming, target_zone
from cardrules.frontend.picking.turns import own_turn, refusal_of
from cardrules.frontend.seen.table import table

_MOST_TRIES = 1000
"""For one kind of move."""


class _Doubts(NamedTuple):
    """What speaks against a refusal as the explanation, the weightiest first."""

    is_beside_the_point: bool
    is_no_house_rule: bool
    """A house rule refuses only what was otherwise legal."""
    has_one_card_for_several: bool
    leads_to_no_move: bool
    """Picking more cards, with nothing to guess, gives no legal move of its kind."""
    fits_no_guess: bool
    """No one value, such as the sum of a build, gets further than the others."""
    fields_guessed: int

    @property
    def is_far_fetched(self) -> bool:
        is_wild_guess = self.fields_guessed > 0 and self.fits_no_guess
        return self.is_beside_the_point or self.has_one_card_for_several or is_wild_guess


class _Attempt(NamedTuple):
    """A kind of move that the clicks may mean, and why it is refused."""

    kind: type
    refusal: IllegalMove
    doubts: _Doubts


def why_not(
    game: Game[S, M, V, R], view: V, picked: CardsLike, *, zone: str | None = None
) -> IllegalMove | None:
    """The refusal that best explains why no move names just these cards, or ``None`` if one does.

    It tries the moves that the player might mean, and returns the error of the likeliest.

    >>> from cardrules import rummy
    >>> view = rummy.view(rummy.position(["7C 7D 9S", "KH"], stock="2C", phase="play"), 0)
    >>> why_not(rummy, view, "7C 7D").code, why_not(rummy, view, "7C")
    ('not-a-meld', None)

    :param game: A game or a variant.
    :param view: The view of the player who picks.
    :param picked: The cards. ``7H`` or ``joker`` means whichever one the player holds.
    :param zone: The id of a zone that was clicked too, as in :func:`choices`.
    """
    return next(iter(refusals(game, view, picked, zone=zone)), None)


def refusals(
    game: Game[S, M, V, R], view: V, picked: CardsLike, *, zone: str | None = None
) -> tuple[IllegalMove, ...]:
    """What :func:`why_not` gives, and then a refusal for each other move that may well be meant.

    >>> from cardrules import casino
    >>> view = casino.view(casino.position(["5D KC", "3D"], table="6H"), 0)
    >>> for refusal in refusals(casino, view, "5D 6H"):
    ...     print(refusal)
    You must keep a card worth 11 in your hand, to take what you build.
    5D takes cards, sums and builds that are all worth 5.

    :param game: A game or a variant.
    :param view: The view of the player who picks.
    :param picked: The cards. If they make a move, there are no refusals.
    :param zone: The id of a zone that was clicked too, as in :func:`choices`.
    """
    check_game(game)
    check_type(view, game.View)
    zones = table(game, view)
    cards, zone = read_clicks(picked, zone, [place for place in zones if place.id == zone])
    guess = game.sample(view, 0)
    if (state := own_turn(game, guess, view.seat)) is None:
        return (refusal_of(game, guess, view.seat),)
    legal = game.legal_moves(state)
    some = shortlist(legal)
    meant_as_given = gather(card for place in zones for card in place.cards)
    if isinstance(picked, str):  # Text names a face, wherever a like card may lie.
        meant_as_given = gather(move.cards for move in some)
    cards = with_stand_ins(cards, view.hand, meant_as_given)
    if any(zone in (None, target_zone(move)) for move in naming(legal, cards)):
        return ()
    return _explanations(game, state, some, cards, zone) or (_no_such_move(cards, zone),)


def _explanations(
    game: Game, state: Any, legal: Sequence[Any], cards: Cards, zone: str | None
) -> tuple[IllegalMove, ...]:
    hand = state.hands[state.to_move]
    is_time_for_hand = is_time_for(hand, legal)
    if cards and cards <= hand and not is_time_for_hand:
        for tried in (cards, Cards(min(cards))):
            for attempt in _attempts(game, state, legal, tried, zone):
                if attempt.refusal.reason == "wrong-phase/not-now":
                    return (attempt.refusal,)
    attempts = _attempts(game, state, legal, cards, zone)
    errors = [attempt.refusal for attempt in attempts]
    if zone is not None or not is_time_for_hand:
        return tuple(errors[:1])
    if errors and not _is_beside_the_point(errors[0]):
        return _one_for_each_kind(attempts)
    if hand.isdisjoint(cards):
        return (IllegalMove.because("not-in-hand/none-picked", "Pick a card from your hand."),)
    return tuple([error for error in errors if error.code == "not-in-hand"][:1])


def _one_for_each_kind(attempts: Sequence[_Attempt]) -> tuple[IllegalMove, ...]:
    """The likeliest refusal, and the likeliest of each other kind that has something new to say."""
    first, *others = attempts
    by_kind = {first.kind: first.refusal}
    for kind, refusal, doubts in others:
        is_new = all(refusal.reason != said.reason for said in by_kind.values())
        if is_new and not doubts.is_far_fetched:
            by_kind.setdefault(kind, refusal)
    return tuple(by_kind.values())


def _no_such_move(cards: Cards, zone: str | None) -> IllegalMove:
    if cards and zone is None:
        return IllegalMove.because("no-such-move", "No move uses just {cards}.", cards=cards)
    return IllegalMove.because("no-such-move/here", "You can't play there now.", zone=zone)


def _attempts(
    game: Game, state: Any, legal: Sequence[Any], cards: Cards, zone: str | None
) -> list[_Attempt]:
    """All the moves that the clicks may mean, the likeliest first."""
    attempts = []
    for kind in kinds_of_move(game, legal):
        errors = []
        for move in _guesses(kind, state, cards):
            try:
                if zone in (None, target_zone(move)):
                    game.apply(state, move)
            except IllegalMove as error:
                errors.append(error.with_traceback(None))
        times = Counter(error.reason for error in errors)
        guessed = [blank for blank in blanks(kind) if not (blank.holds_cards or blank.optional)]
        takes_several = any(Cards in blank.types for blank in blanks(kind))
        leads_to_move = any(type(move) is kind and cards <= move.cards for move in legal)
        fits_a_guess = bool(guessed) and len(times) > 1 and kind.target_zone is None
        # Within a kind, the rarest reason is that of the guess which passed the most checks.
        for refusal in sorted(errors, key=lambda error: times[error.reason]):
            doubts = _Doubts(
                is_beside_the_point=_is_beside_the_point(refusal),
                is_no_house_rule=refusal.code != "house-rule",
                has_one_card_for_several=takes_several and len(cards) == 1,
                leads_to_no_move=bool(guessed) or not leads_to_move,
                fits_no_guess=not (fits_a_guess and times[refusal.reason] == 1),
                fields_guessed=len(guessed),
            )
            attempts.append(_Attempt(kind, refusal, doubts))
    return sorted(attempts, key=lambda attempt: attempt.doubts)


def _is_beside_the_point(error: IllegalMove) -> bool:
    return error.code in ("wrong-phase", "not-in-hand") or error.reason == "house-rule/not-offered"


def _guesses(kind: Any, state: Any, cards: Cards) -> Iterator[Any]:
    """The moves of a kind that name exactly these cards."""
    hand = state.hands[state.to_move]
    has_parts = sum(blank.holds_cards for blank in blanks(kind)) > 1
    parts = [part for part in ([cards - hand, cards & hand] if has_parts else [cards]) if part]
    values: Any = {int: list(kind.numbers_to_try(state.rules)), Card: cards, Cards: parts}
    for fields in islice(fillings(kind, values), _MOST_TRIES):
        named = [card for v in fields.values() if isinstance(v, Card | Cards) for card in Cards(v)]
        if sorted(named) == list(cards):
            with suppress(ValueError, TypeError):  # A class may refuse some values as it is made.
                yield kind(**fields)
