"""Setting up a position of a game from ``make_game``, by the annotations of its state."""

from collections.abc import Callable
from typing import Any, get_args

import attrs

from cardrules.core.builder._reading import left_out, read_field
from cardrules.core.builder._state import method_of
from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import cards_in
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import blaming_setup, check_list
from cardrules.core.fields import type_hints
from cardrules.core.match import Match, MatchState
from cardrules.core.positions import check_seat, require
from cardrules.core.positions._setting_up import (
    Place,
    deal_unknown,
    named_in,
    read_place,
    require_named,
    scored,
)
from cardrules.core.views._hidden_fields import hidden_fields, holds_places
from cardrules.core.zones import Known, by_seat


def set_up(
    game: Any,
    match: Match[Any],
    hands: tuple[Place, ...],
    to_move: int,
    phase: str | None,
    given: dict[str, Any],
) -> Any:
    """The checked state, with unknown cards dealt for the counts, and scored if it is finished."""
    cls, hidden = game.State, hidden_fields(game.State, game.View)
    known = None if "known" in attrs.fields_dict(cls) else given.pop("known", None)
    piles: list[Place] = []
    values = _read_fields(cls, match.players, given, hidden, piles)
    is_closed = phase in ("deal", "over")
    if is_closed:
        phase = cls.phases[-1]
    elif phase is None:
        phase = cls.phases[0]
    require(phase in cls.phases, f"The phase must be one of {', '.join(cls.phases)}, or deal.")
    to_move = check_seat(to_move, match.players, "The seat to move")

    def state_with(held: Any, dealt: Any) -> Any:
        filled = {name: _filled(hidden[name], values[name], dealt) for name in hidden}
        return cls(match, phase, to_move, tuple(map(gather, held)), **values | filled)

    open_values = [value for name, value in values.items() if name not in hidden]
    state = state_with(*_dealt(state_with, hands, piles, open_values, known))
    if not is_closed and (any(state.hands) or any(True for _ in state.moves())):
        state.check()
        return state
    require_named(hands)
    if not (score := method_of(cls, "score")):
        message = f"The round is finished, but {cls.__name__} has no method score to score it by."
        raise InvalidSetup("bad-position", message)
    return scored(state, [*score(state)])


def _dealt(
    state_with: Callable[[Any, Any], Any],
    hands: tuple[Place, ...],
    piles: list[Place],
    open_values: list[Any],
    known: Known,
) -> tuple[Any, Any]:
    """The hands and the piles, with unknown cards that fit the rest of the position."""
    named_hands, named_piles = [*map(named_in, hands)], [*map(named_in, piles)]
    if not any(isinstance(place, int) for place in (*hands, *piles)):
        return named_hands, named_piles
    bare = state_with(named_hands, named_piles)
    held, homeless = by_seat(known, bare.hands)
    require(not homeless, f"Say who holds {homeless}, as in known={{1: '{homeless}'}}.")
    named = gather([*held, *[card for place in (*named_hands, *named_piles) for card in place]])
    placed = gather([card for zone in bare.zones() if zone.id != "aside" for card in zone.cards])
    lone = gather([value for value in open_values if type(value) is Card])
    loose = lone - placed - named
    at_bottom = _shown_at_the_bottom(state_with, named_hands, piles, loose)
    if seen := _shown_in_a_hand(bare, loose - gather(at_bottom.values())):
        message = f"Everybody knows who holds {seen}, so say it, as in known={{1: '{seen}'}}."
        raise InvalidSetup("bad-position", message)
    shorter: list[Any] = [*piles]
    for number, cards in at_bottom.items():
        shorter[number] -= len(cards)
    elsewhere = (cards_in(open_values) | placed) - named - loose | gather(at_bottom.values())
    dealt_hands, dealt = deal_unknown(
        bare.match, hands, shorter, elsewhere=[elsewhere], known=held, lacks=bare._voids(NO_CARDS)
    )
    return dealt_hands, [(*pile, *at_bottom.get(n, ())) for n, pile in enumerate(dealt)]


def _shown_at_the_bottom(
    state_with: Callable[[Any, Any], Any], hands: Any, piles: list[Place], loose: Cards
) -> dict[int, Any]:
    """The counted pile, if any, whose zone would show some `loose` cards, and those cards."""
    for number, pile in enumerate(piles if loose else ()):
        if isinstance(pile, int):
            trial = [tuple(loose) if n == number else named_in(p) for n, p in enumerate(piles)]
            zones = state_with(hands, trial).zones()
            if shown := loose & gather([card for zone in zones for card in zone.shown]):
                return {number: shown}
    return {}


def _shown_in_a_hand(state: Any, loose: Cards) -> Cards:
    zones = attrs.evolve(state, hands=state.hands_with(loose)).zones() if loose else ()
    return loose & gather([card for zone in zones for card in zone.shown])


def _read_fields(
    cls: type, players: int, given: dict[str, Any], hidden: dict[str, Any], piles: list[Place]
) -> dict[str, Any]:
    """The game's own fields. A hidden one holds, for each place, its number among the `piles`."""
    base, hints = attrs.fields_dict(MatchState), type_hints(cls)
    own = {
        field.name: field for field in attrs.fields(cls) if field.name not in base and field.init
    }
    for name in given.keys() - own.keys():
        message = f"{cls.__name__} has no field {quote(name)}. It has {', '.join(own) or 'none'}."
        raise InvalidSetup("bad-position", message)
    values = {}
    for name, field in own.items():
        if name in given:
            value = given[name]
        elif field.default is attrs.NOTHING:
            value = left_out(cls, name, players)
        elif name in hidden:
            value = field.default
        else:
            continue
        with blaming_setup("bad-position"):
            if name in hidden:
                values[name] = _read_places(name, hidden[name], value, piles)
            else:
                values[name] = read_field(name, hints.get(name), value)
    return values


def _read_places(name: str, hint: Any, value: Any, piles: list[Place]) -> Any:
    if holds_places(hint):
        entries = check_list(value, name)
        return tuple(_read_places(name, get_args(hint)[0], entry, piles) for entry in entries)
    piles.append(read_place(value, name))
    return len(piles) - 1


def _filled(hint: Any, numbers: Any, piles: list[tuple[Card, ...]]) -> Any:
    if holds_places(hint):
        return tuple(_filled(get_args(hint)[0], entry, piles) for entry in numbers)
    return gather(piles[numbers]) if hint is Cards else piles[numbers]
