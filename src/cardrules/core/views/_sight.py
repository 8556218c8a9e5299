"""Views that carry what the zones show, and samples that agree with them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from attrs import evolve, fields_dict

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import cards_in, renamed
from cardrules.core.errors import InvalidSetup
from cardrules.core.views import ShownCards, own_values
from cardrules.core.views._hidden_fields import HiddenPlace, hidden_fields, places_in
from cardrules.core.zones import Zone

_MOST_EXCHANGES = 500


def in_sight(zone: Zone, view: Any) -> tuple[Card, ...]:
    """The cards of a zone that the view's seat sees."""
    return zone.cards if _is_open(zone, view) else zone.shown


def _is_open(zone: Zone, view: Any) -> bool:
    if view.seat is None:
        return set(zone.open_to).issuperset(range(view.players))
    return view.seat in zone.open_to


def _all_in_sight(zones: Iterable[Zone], view: Any) -> Cards:
    return gather([card for zone in zones for card in in_sight(zone, view)])


def _places(state: Any, view: Any) -> list[HiddenPlace]:
    return [
        place
        for name, hint in hidden_fields(type(state), type(view)).items()
        for place in places_in(name, hint, getattr(state, name))
    ]


def seen_in_game(view: Any, state: Any, zones: Sequence[Zone]) -> Any:
    """A view as its class makes it, with all else that the zones show its seat."""
    places = _places(state, view)
    held = gather([*state.hands, *[place.seen for place in places]])
    values, seen = own_values(view), _all_in_sight(zones, view)
    named, lone = cards_in(values), gather([value for value in values if type(value) is Card])
    known_zones = [z for z in zones if lone and z.id != "aside" and gather(z.cards) <= named]
    placed = (seen | gather([card for zone in known_zones for card in zone.cards])) - held
    view = evolve(view, hidden_places=tuple(places), cards_only_named=lone - placed)
    return _with_sight(view, state, zones, seen, hidden=held | (seen - named))


def seen_in_variant(view: Any, state: Any, zones: Sequence[Zone], usual: Sequence[Zone]) -> Any:
    """A view of the plain game, whose zones are the `usual` ones, as other zones have it."""
    seen, usually_seen = _all_in_sight(zones, view), _all_in_sight(usual, view)
    revealed = seen - usually_seen
    homes = sorted((card, zone.id) for zone in usual for card in zone.cards if card in revealed)
    places = _places(state, view) if view.hidden_places else []
    hidden = revealed | view._cards_shown() | view.hand
    shown = tuple((str(card), id) for card, id in homes)
    view = evolve(view, hidden_places=tuple(places), variant_shown=shown)
    return _with_sight(view, state, zones, seen, hidden)


def _with_sight(view: Any, state: Any, zones: Sequence[Zone], seen: Cards, hidden: Cards) -> Any:
    """The view with those of the `hidden` cards that are `seen`, and where they lie."""
    hand = NO_CARDS if view.seat is None else state.hands[view.seat]
    if not hand <= seen:
        hand &= gather([card for zone in zones if _is_open(zone, view) for card in zone.cards])
    shown = (seen & hidden) - hand
    in_hands = tuple([cards & shown for cards in state.hands])
    in_zones = [
        ShownCards(zone.id, cards)
        for zone in (zones if shown else ())
        if (cards := tuple([card for card in in_sight(zone, view) if card in shown]))
    ]
    return evolve(
        view,
        hand=hand,
        cards_shown_in_hands=in_hands if any(in_hands) else (),
        cards_shown_in_zones=tuple(in_zones),
        hidden_places=tuple([evolve(p, seen=p.seen & seen) for p in view.hidden_places]),
    )


def agreeing(game: Any, guess: Any, view: Any) -> Any:
    """A guess, with hidden cards exchanged until the zones show the seat just what it sees.

    A guess has each seen card in its hand or field already. What is left to find is its place
    there, as with a turned card at the bottom of a stock. If that fails, the laws report it.
    """
    seen, wanted = game.view(guess, view.seat), _sightings(view)
    if not (wrong := _sightings(seen) ^ wanted):
        return guess
    best, fields, rng = guess, _fields_of(seen), Random(guess.seed)
    other = _lined_up(guess, game.zones(guess), view)
    patience = _MOST_EXCHANGES // 2 if _fits_the_play(guess) else 0
    for tries in range(_MOST_EXCHANGES):
        seen = game.view(other, view.seat)
        still_wrong = _sightings(seen) ^ wanted
        is_no_worse = len(still_wrong) <= len(wrong) and _fields_of(seen) == fields
        if is_no_worse and (tries >= patience or _fits_the_play(other)):
            best, wrong = other, still_wrong
        if not wrong:
            return best
        other = _with_one_exchange(best, game.zones(best), view, wrong, rng)
    return guess


def _fits_the_play(state: Any) -> bool:
    """Whether the plain game could have led here, as it couldn't if a build had lost its card."""
    try:
        evolve(state, match=evolve(state.match, house_ruled=False)).check()
    except InvalidSetup:
        return False
    return True


def _sightings(view: Any) -> set[tuple[Card, object]]:
    """Each hidden card that is seen, with each thing that the view says of where it is."""
    found: set[tuple[Card, object]] = {(Card(text), id) for text, id in view.variant_shown}
    for seat, cards in enumerate(view.cards_shown_in_hands):
        found |= {(card, seat) for card in cards}
    for place in view.hidden_places:
        found |= {(card, place.name) for card in place.seen}
    for shown in view.cards_shown_in_zones:
        found |= {(card, (shown.zone, number)) for number, card in enumerate(shown.cards)}
    return found


def _fields_of(view: Any) -> tuple[object, ...]:
    """What an exchange mustn't disturb."""
    return view.hand, *own_values(view)


def _lined_up(guess: Any, zones: Sequence[Zone], view: Any) -> Any:
    """The guess with the seen cards in place of those that it has in their zones."""
    by_id, movable = {zone.id: zone for zone in zones}, _movable(guess, zones, view)
    swap = {card: card for card in movable}
    for shown in view.cards_shown_in_zones:
        zone = by_id.get(shown.zone)
        there = [c for c in (in_sight(zone, view) or zone.cards if zone else ()) if c in movable]
        if len(there) == len(shown.cards):
            for card, wanted in zip(there, shown.cards, strict=True):
                holder = next((old for old, new in swap.items() if new is wanted), card)
                swap[card], swap[holder] = swap[holder], swap[card]
    return _exchanged(guess, view, swap)


def _with_one_exchange(
    guess: Any, zones: Sequence[Zone], view: Any, wrong: set[tuple[Card, object]], rng: Random
) -> Any:
    """The guess with a card that is wrongly seen or unseen in exchange for any other."""
    in_place = gather(map(Cards.__and__, guess.hands, view.cards_shown_in_hands))
    movable = _movable(guess, zones, view) - in_place
    suspects = gather([card for card, _ in wrong]) & movable or movable
    if not suspects:
        return guess
    card, other = rng.choice([*suspects]), rng.choice([*movable])
    return _exchanged(guess, view, {card: other, other: card})


def _movable(guess: Any, zones: Sequence[Zone], view: Any) -> Cards:
    """The cards that the view's own fields leave room to move."""
    on_table = gather([card for zone in zones for card in zone.cards])
    seen: Cards = view._cards_shown()
    held = cards_in([getattr(guess, name) for name in _unseen_fields(guess, view)])
    hand: Cards = view.hand
    return (held | seen | (on_table - cards_in(own_values(view)))) - hand


def _exchanged(guess: Any, view: Any, swap: dict[Card, Card]) -> Any:
    names = _unseen_fields(guess, view)
    return evolve(guess, **{name: renamed(getattr(guess, name), swap) for name in names})


def _unseen_fields(state: Any, view: Any) -> list[str]:
    fields = fields_dict(type(state))
    return [n for n, f in fields.items() if f.init and n != "match" and not hasattr(view, n)]
