"""Cards that the plain game hides, but that a variant keeps in a memo and shows to all."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from cardrules.core.cards import Card, gather
from cardrules.core.cards._nested import cards_in, renamed
from cardrules.core.deck import shuffled
from cardrules.core.errors import InvalidSetup
from cardrules.core.game import Game
from cardrules.core.zones import Zone


def turned_cards(variant: Game, base: Game, state: Any) -> tuple[tuple[str, str], ...]:
    """Each such card's text, and the id of the plain game's zone in which it lies."""
    if not (remembered := cards_in(state.match.variant_memos)):
        return ()
    turned = {
        card: zone.id
        for zone in base.zones(state)
        for card in (remembered & zone.cards) - _seen_by_all(zone, state.players)
    }
    if not turned:
        return ()
    shown = {card for zone in variant.zones(state) for card in _seen_by_all(zone, state.players)}
    return tuple((str(card), turned[card]) for card in sorted(turned) if card in shown)


def put_back(variant: Game, base: Game, guess: Any, view: Any) -> Any:
    """A guess that the plain game has made, with the view's turned cards where they lie."""
    seen, was_plausible = base.view(guess, view.seat), _is_plausible(guess)
    for place in view.variant_shown:
        for other in _with_card_in_place(base, guess, view, *place):
            if place in turned_cards(variant, base, other) and base.view(other, view.seat) == seen:
                guess = other
                if not was_plausible or _is_plausible(guess):
                    break
    return guess


def _with_card_in_place(base: Game, guess: Any, view: Any, text: str, id: str) -> Iterator[Any]:
    """The guess, and then the guess with the card in exchange for each other one of its zone."""
    yield guess
    card, turned = Card(text), gather([Card(text) for text, _ in view.variant_shown])
    there = [card for zone in base.zones(guess) if zone.id == id for card in zone.cards]
    for other in shuffled(gather(there) - turned, guess.seed, text):
        yield renamed(guess, {card: other, other: card})


def _is_plausible(state: Any) -> bool:
    """Whether the hands fit the play so far, as when a seat has shown that it lacks a suit."""
    try:
        evolve(state, match=evolve(state.match, house_ruled=False)).check()
    except InvalidSetup:
        return False
    return True


def _seen_by_all(zone: Zone, players: int) -> tuple[Card, ...]:
    return zone.cards if len(zone.open_to) == players else zone.shown
