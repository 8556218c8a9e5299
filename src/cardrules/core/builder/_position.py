"""Setting up a position of a game from ``make_game``, by the annotations of its state."""

from collections.abc import Callable
from itertools import islice
from typing import Any, get_args

import attrs

from cardrules.core.builder._reading import left_out, read_field
from cardrules.core.builder._state import method_of
from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import cards_in
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.errors._arguments import blaming_setup, check_list
from cardrules.core.fields import type_hints
from cardrules.core.match import Match, MatchState, with_seat
from cardrules.core.match._setting_up import (
    Place,
    deal_unknown,
    named_in,
    read_places,
    require_named,
    scored,
)
from cardrules.core.positions import check_seat, require
from cardrules.core.views._hidden_fields import hidden_fields, holds_places
from cardrules.core.zones import Known, by_seat


def set_up(
    game: Any,
    match: Match[Any],
    given_hands: dict[str, Any],
    to_move: int,
    phase: str | None,
    given: dict[str, Any],
) -> Any:
    """The checked state, with unknown cards dealt for the counts, and scored if it is finished."""
    cls, hidden = game.State, hidden_fields(game.State, game.View)
    known = None if "known" in attrs.fields_dict(cls) else given.pop("known", None)
    given_piles: dict[str, Any] = {}
    values = _read_fields(cls, match.players, given, hidden, given_piles)
    places = read_places(given_hands | given_piles)
    hands, piles = tuple(places[: match.players]), places[match.players :]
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
    state = state_with(*_dealt(state_with, match, hands, piles, open_values, known))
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
    match: Match[Any],
    hands: tuple[Place, ...],
    piles: list[Place],
    open_values: list[Any],
    known: Known,
) -> tuple[Any, Any]:
    """The hands and the piles, with unknown cards that fit the rest of the position.

    A field of the type ``Card`` may only name its card. A draft of the state tells which do.
    """
    named_hands, named_piles = [*map(named_in, hands)], [*map(named_in, piles)]
    if not any(isinstance(place, int) for place in (*hands, *piles)):
        return named_hands, named_piles
    held, homeless = by_seat(known, [*map(gather, named_hands)])
    require(not homeless, f"Say who holds {homeless}, as in known={{1: '{homeless}'}}.")
    named = cards_in([held, named_hands, named_piles])
    lone = gather([value for value in open_values if type(value) is Card]) - named
    in_the_open = cards_in(open_values) - named

    spare = [*match.deck - in_the_open - named, *lone]
    counted = sum(pile for pile in piles if isinstance(pile, int))
    message = f"The counts ask for {counted} cards in piles, but only {len(spare)} aren't named."
    require(counted <= len(spare), message)
    stand_ins = iter(spare)
    drafts = [tuple(islice(stand_ins, p)) if isinstance(p, int) else p for p in piles]
    draft = state_with(named_hands, drafts)
    placed = [card for zone in draft.zones() if zone.id != "aside" for card in zone.cards]
    loose = lone - (gather(placed) - cards_in(drafts))
    counts, at_bottom = [*piles], {}
    for number, pile in enumerate(piles):
        if isinstance(pile, int) and loose:
            ending = (*[card for card in drafts[number] if card not in loose], *loose)[-pile:]
            trial = state_with(named_hands, with_seat(tuple(drafts), number, ending))
            at_bottom[number] = loose & _shown(trial)
            counts[number] = max(pile - len(at_bottom[number]), 0)
            loose -= at_bottom[number]
    if loose and (seen := loose & _shown(attrs.evolve(draft, hands=draft.hands_with(loose)))):
        message = f"Everybody knows who holds {seen}, so say it, as in known={{1: '{seen}'}}."
        raise InvalidSetup("bad-position", message)

    lacks = draft._voids(NO_CARDS)
    dealt_hands, dealt = deal_unknown(
        match, hands, counts, elsewhere=[in_the_open - loose], known=held, lacks=lacks
    )
    return dealt_hands, [(*pile, *at_bottom.get(n, ())) for n, pile in enumerate(dealt)]


def _shown(state: Any) -> Cards:
    return gather([card for zone in state.zones() for card in zone.shown])


def _read_fields(
    cls: type, players: int, given: dict[str, Any], hidden: dict[str, Any], piles: dict[str, Any]
) -> dict[str, Any]:
    """The game's own fields. A hidden one holds, for each place, its numbers among the `piles`."""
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
                values[name] = _numbered(name, hidden[name], value, piles)
            else:
                values[name] = read_field(name, hints.get(name), value)
    return values


def _numbered(name: str, hint: Any, value: Any, piles: dict[str, Any]) -> Any:
    if holds_places(hint):
        entries, inner = enumerate(check_list(value, name)), get_args(hint)[0]
        return tuple(_numbered(f"{name}[{n}]", inner, entry, piles) for n, entry in entries)
    is_mixed = isinstance(value, list | tuple) and any(isinstance(part, int) for part in value)
    parts = {f"{name}[{n}]": part for n, part in enumerate(value)} if is_mixed else {name: value}
    piles |= parts
    return range(len(piles) - len(parts), len(piles))


def _filled(hint: Any, numbers: Any, piles: list[tuple[Card, ...]]) -> Any:
    if holds_places(hint):
        return tuple(_filled(get_args(hint)[0], entry, piles) for entry in numbers)
    cards = tuple(card for number in numbers for card in piles[number])
    return gather(cards) if hint is Cards else cards
