"""Words for the library's values."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardrules.core.cards import NO_CARDS, Card, Cards, Rank, Suit, by_face
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.match import MatchState
from cardrules.core.moves import BaseMove
from cardrules.core.options._info import Option, plain_label
from cardrules.core.scoring import Item, Result
from cardrules.core.views import MatchView
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend.card_text import printable
from cardrules.frontend.records.entries import SitOut
from cardrules.frontend.seen.events import DECK, Moved, leaving
from cardrules.frontend.seen.steps import Step
from cardrules.frontend.seen.table import SeenZone
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.options import option_label

Names = Sequence[str] | None


def say(thing: object, *, language: str = "en", names: Names = None, signs: bool = False) -> str:
    """Words for a player, as plain text. They never tell which pack a card is from.

    >>> from cardrules import Card, casino
    >>> say(Card("TD")), say(Card("TD"), language="da")
    ('ten of diamonds', 'ruder 10')
    >>> say(casino.Take("TC", "4C 6H"), language="da", signs=True)
    'tag 4♣ 6♥ med 10♣'

    :param thing: A card, some cards, a suit, a rank, a move, an error or an event. A step of a
        replay gives a line for its move, and one for each event that tells more. A zone, a scoring
        item or an option gives its label, a view its headline, and a game its title.
        A text, such as a preset's name, is translated if a catalogue has it.
    :param language: One of :func:`languages`. What it has no words for is said in English.
    :param names: What to call each seat. An announcement then starts with whom it is about.
    :param signs: Write cards as ``10♦``, and not as ``TD`` or ``ten of diamonds``.
    """
    words = Language.of(language, signs=signs)
    match thing:
        case Card():
            return _cards(words, [thing])
        case Cards():
            return _cards(words, by_face(thing))
        case tuple() | list() if all(isinstance(card, Card) for card in thing):
            return _cards(words, thing)
        case Suit() | Rank():
            return words.member(thing)
        case SitOut():
            return _announcement(words, leaving(thing), seat_name(words, names, thing.seat))
        case BaseMove():
            return words.move(thing)
        case CardRulesError():
            return _error(words, thing)
        case Zone() | SeenZone():
            return words.retold(thing.label, thing.facts)
        case Announcement():
            if names is None or thing.seat is None:
                return words.retold(thing.text, thing.details)
            return _announcement(words, thing, seat_name(words, names, thing.seat))
        case Step():
            return "\n".join(_lines(words, thing, names))
        case Moved():
            return _moved(words, thing, names)
        case Result():
            return _result(words, thing, names)
        case Item():
            return words.term("item", thing.code, plain_label(thing.code))
        case Option():
            return option_label(words, thing.name)
        case MatchView() | MatchState():
            return headline(words, thing, names)
        case str():
            return words.plain(thing)
    if isinstance(title := getattr(thing, "NAME", None), str):
        return words.term("game", title, title)
    expected = "a card, a move, an error, a zone, an event, an item, an option, a view or a game"
    raise InvalidSetup("bad-option", f"Expected {expected}, not {quote(thing)}.")


def headline(
    words: Language,
    view: MatchView[Any] | MatchState[Any],
    names: Names,
    choosing: Sequence[int] = (),
) -> str:
    """The round, and whose turn it is or who has won. A game for one may also be lost.

    `choosing` has the seats that are to choose in a sealed phase. A view tells them only once
    one has chosen.
    """
    held = view.sealed_choices if isinstance(view, MatchView) else view.match.sealed_choices
    to_move = choosing or [choice.seat for choice in held if not choice.is_made] or [view.to_move]
    if view.winners:
        winners = words.listed([seat_name(words, names, seat) for seat in view.winners])
        status = words.phrase("match won by {names}", names=winners)
    elif view.is_over:
        status = words.phrase("match lost")
    else:
        name = words.listed([seat_name(words, names, seat) for seat in to_move])
        status = words.term("turn", view.phase, f"{name} to {printable(view.phase)}", name=name)
    return words.phrase("Round {number}: {status}", number=view.round + 1, status=status)


def seat_name(words: Language, names: Names, seat: int) -> str:
    if names is None:
        return words.phrase("Seat {number}", number=seat)
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) <= seat:
        message = f"names must be a list with one for each seat, not {quote(names)}."
        raise InvalidSetup("bad-seat", message)
    return printable(str(names[seat]))


def points(words: Language, count: int) -> str:
    return words.counted_phrase("{count} point", "{count} points", count=count)


def some_cards(words: Language, count: int) -> str:
    return words.counted_phrase("{count} card", "{count} cards", count=count)


def _cards(words: Language, cards: Sequence[Card]) -> str:
    return words.cards(cards) if words.signs else ", ".join(map(words.card, cards))


def _announcement(words: Language, announcement: Announcement, name: str) -> str:
    return f"{name}: {words.retold(announcement.text, announcement.details)}"


def _result(words: Language, result: Result, names: Names) -> str:
    by_seat = enumerate(result.points)
    return ", ".join(f"{seat_name(words, names, s)}: {points(words, n)}" for s, n in by_seat)


def _lines(words: Language, step: Step[Any, Any], names: Names) -> Iterator[str]:
    """A line for the move, and one for each event that tells more than the move does."""
    if step.mover is None:
        yield headline(words, step.view, names)
    elif not isinstance(step.move, SitOut):  # That has an announcement.
        move = words.phrase("a hidden move") if step.move is None else words.move(step.move)
        yield f"{seat_name(words, names, step.mover)}: {move}"
    named = NO_CARDS if step.move is None or step.move.cards_are_spoken else step.move.cards
    for event in step.events:
        match event:
            case Moved() if _is_news(event, named):
                yield _moved(words, event, names, step.table)
            case Announcement(seat=int(seat)):
                yield _announcement(words, event, seat_name(words, names, seat))
            case Announcement():
                yield words.retold(event.text, event.details)
            case Result():
                yield _result(words, event, names)


def _is_news(moved: Moved, named: Cards) -> bool:
    """It isn't if the move names its cards, or if it only clears a trick or the table away."""
    is_cleared = moved.target == DECK or moved.source.startswith("played-")
    return not is_cleared and not (moved.cards and named >= moved.cards)


def _error(words: Language, error: CardRulesError) -> str:
    if error.template is None:
        message = error.args[1]
        return words.retold(message if isinstance(message, str) else str(error), error.details)
    return words.phrase(error.template, **error.details) or str(error)


def _moved(words: Language, moved: Moved, names: Names, table: Sequence[SeenZone] = ()) -> str:
    cards = words.cards(moved.cards) or some_cards(words, moved.count)
    if moved.source == moved.target:
        place = _place(words, moved.target, names, table)
        return words.phrase("{cards} in {place}", cards=cards, place=place)
    return words.phrase(
        "{cards} from {source} to {target}",
        cards=cards,
        source=_place(words, moved.source, names, table),
        target=_place(words, moved.target, names, table),
    )


def _place(words: Language, zone_id: str, names: Names, table: Sequence[SeenZone]) -> str:
    """An id such as ``hand-1`` is looked up by its first part. The rest may be a seat.

    A zone that no catalogue has words for goes by its label, if it is on the `table`.
    """
    stem, _, rest = zone_id.partition("-")
    values = {"number": rest}
    if rest.isdecimal() and (names is None or int(rest) < len(names)):
        values["name"] = seat_name(words, names, int(rest))
    labels = [_label(words, zone, names) for zone in table if zone.id == zone_id and zone.label]
    return words.term("place", stem, labels[0] if labels else words.with_faces(zone_id), **values)


def _label(words: Language, zone: SeenZone, names: Names) -> str:
    label = printable(words.retold(zone.label, zone.facts))
    return label if zone.owner is None else f"{label} ({seat_name(words, names, zone.owner)})"
