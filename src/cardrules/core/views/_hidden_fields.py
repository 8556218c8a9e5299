"""The fields of a state in which cards lie face down, and what a view keeps of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, get_args, get_origin

import attrs
from attrs import frozen

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.deck import shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.fields import type_hints
from cardrules.core.views._hands import no_deal_fits


def hidden_field(*, default: Any = attrs.NOTHING) -> Any:
    """A field of a state in which cards lie that a seat may not see, such as a kitty.

    Its type is ``Cards``, a pile such as ``tuple[Card, ...]``, or tuples of those. Leave it out of
    the ``View``. A view then gets its shape, and those of its cards that the zones show that seat,
    and a sample deals the rest.

    :param default: Its value unless another is given.
    """
    return attrs.field(default=default, metadata={"hidden": True})


@frozen
class HiddenPlace:
    """What a seat knows of a :func:`hidden_field`, or of one entry in it."""

    name: str
    """The field's name, and where in it the place is, such as ``kitty`` or ``grids[1]``."""
    size: int
    """How many cards it has. For a tuple of places, how many of those."""
    seen: Cards
    """Those of its cards that the zones show the seat."""


def _hidden_fields(state: type, view: type) -> dict[str, Any]:
    """The type of each, by its name. A ``stock`` that the view leaves out needs no mark."""
    hints, found = type_hints(state), {}
    for field in attrs.fields(state):
        hint, is_open = hints.get(field.name), hasattr(view, field.name)
        if field.metadata.get("hidden"):
            if is_open:
                raise _misfit(state, field.name, f"so {view.__name__} must leave it out")
            if not _is_place(hint):
                raise _misfit(state, field.name, "so it must be Cards, a pile or tuples of those")
            found[field.name] = hint
        elif field.name == "stock" and not is_open and (_is_place(hint) or hint is tuple):
            found[field.name] = hint
    return found


hidden_fields: Callable[[type, type], dict[str, Any]] = cache(_hidden_fields)


def _is_place(hint: Any) -> bool:
    entries = set(get_args(hint)) - {...} if get_origin(hint) is tuple else set()
    return hint is Cards or entries == {Card} or (len(entries) == 1 and _is_place(*entries))


def holds_places(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[0] is not Card


def _misfit(state: type, name: str, rule: str) -> InvalidSetup:
    return InvalidSetup("bad-game", f"{state.__name__}.{name} is a hidden_field, {rule}.")


def places_in(name: str, hint: Any, value: Any) -> Iterator[HiddenPlace]:
    """The places of a field, with all their cards seen."""
    if holds_places(hint):
        yield HiddenPlace(name, len(value), NO_CARDS)
        for number, entry in enumerate(value):
            yield from places_in(f"{name}[{number}]", get_args(hint)[0], entry)
    else:
        yield HiddenPlace(name, len(value), gather(value))


def dealt_to(
    name: str,
    hint: Any,
    places: Sequence[HiddenPlace],
    spare: list[Card],
    seed: int | str,
    last: Cards = NO_CARDS,
) -> Any:
    """A guess at a field: the cards that are seen there, and others that are taken out of `spare`.

    Those of the seen cards that are among the `last` come at the end of a pile.
    """
    place = next((place for place in places if place.name == name), None)
    if place is None:
        raise no_deal_fits()
    if holds_places(hint):
        names = [f"{name}[{number}]" for number in range(place.size)]
        return tuple(dealt_to(entry, get_args(hint)[0], places, spare, seed) for entry in names)
    if not 0 <= (missing := place.size - len(place.seen)) <= len(spare):
        raise no_deal_fits()
    cards, last = place.seen | gather([spare.pop() for _ in range(missing)]), place.seen & last
    return cards if hint is Cards else (*shuffled(cards - last, seed, f"in {name}"), *last)


def with_stock_cut(guess: Any, view: Any) -> Any:
    """A guess whose stock has all the spare cards, with just as many as the view says."""
    for place in view.hidden_places:
        if place.name == "stock" and len(stock := guess.stock) > place.size:
            unseen = [card for card in shuffled(stock, guess.seed, "cut") if card not in place.seen]
            out_of_play = gather(unseen[: len(stock) - place.size])
            kept = type(stock)([card for card in stock if card not in out_of_play])
            return attrs.evolve(guess, stock=kept)
    return guess
