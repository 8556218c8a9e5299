"""The laws of secrecy: nothing that a seat is given depends on what it hasn't seen."""

from collections.abc import Iterator
from typing import Any

from cardrules.core.cards import NO_CARDS, gather
from cardrules.core.description import describe, plain_game
from cardrules.core.errors import IllegalMove
from cardrules.core.fields import field_values
from cardrules.core.move_lists import shortlist
from cardrules.frontend.seen.events import cards_seen
from cardrules.testing.laws.probes import probes
from cardrules.testing.laws.sights import (
    announcement_differences,
    named_in,
    refusal_in_full,
    table_differences,
    table_of,
    view_differences,
    whose,
    zone_name,
)
from cardrules.testing.laws.twins import (
    new_twin,
    reseeded,
    step_with,
    twin,
    twin_memos,
    twin_step,
)
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Position, cards_of, memo_fields, visible_in

_SECRETS = "the seed, or on cards that they haven't seen"
_TWINS_FOR_A_TURN = 2
_OPEN_FIELDS = ("rules", "players", "dealer", "round", "phase", "to_move", "scores", "results")
_COPIED_FROM_ZONES = (
    "view:variant_shown",
    "view:cards_shown_in_hands",
    "view:cards_shown_in_zones",
    "view:hidden_places",
)


def views_are_own(at: Position) -> None:
    """A view agrees with the state on what is open, and has its seat's hand if that is open."""
    state = at.state
    for seat in at.seats:
        view = at.game.view(state, seat)
        expected = {name: getattr(state, name) for name in (*_OPEN_FIELDS, "winners")}
        expected |= {"seat": seat, "hand_sizes": tuple(map(len, state.hands))}
        for name, value in expected.items():
            ensure(getattr(view, name) == value, f"{whose(seat)} view has the wrong {name}.")
        hand = NO_CARDS if seat is None else state.hands[seat]
        hidden = cards_of([zone for zone in at.zones if seat not in zone.open_to])
        is_right = hand - hidden <= view.hand <= hand
        ensure(is_right, f"{whose(seat)} view has the wrong hand.")


def views_hide_secrets(at: Position) -> Iterator[Broken]:
    """Views, memos and zones tell a seat nothing of the seed, or of cards that it hasn't seen."""
    game = at.game
    yield from _cards_wrongly_shown(at)
    for seat in at.seats:
        view, other = game.view(at.state, seat), twin(at, seat).state
        yield from _hidden_cards_in(view, at)
        tables = [table_of(zones, seat, at) for zones in (at.zones, game.zones(other))]
        in_zones = list(table_differences(*tables))
        for name in view_differences(view, game.view(other, seat)):
            if not (in_zones and name in _COPIED_FROM_ZONES):  # That would say it twice.
                yield Broken(f"{whose(seat)} view depends on {_SECRETS}.", name=name)
        for name in in_zones:
            yield Broken(f"{whose(seat)} table depends on {_SECRETS}.", name=name)
    if at.state.match.variant_memos:
        yield from _secrets_in_memos(at)


def _hidden_cards_in(view: Any, at: Position) -> Iterator[Broken]:
    """A view may remember a card that its seat has seen, but not one that a house rule covers."""
    fields = field_values(view)
    # The rules may name any card, and so may what is kept from earlier rounds.
    fields |= {"rules": None, "variant_memos": None, "results": view.results[view.round :]}
    unseen, covered = at.cards - at.seen_by(view.seat), NO_CARDS
    if any("zones" in layer.hooks for layer in describe(at.game).variants):
        usual = plain_game(at.game).zones(at.state)
        covered = visible_in(usual, view.seat, at) - visible_in(at.zones, view.seat, at)
    if named_in(fields, at).isdisjoint(unseen | covered):
        return
    for field, value in fields.items():
        named, name = named_in(value, at), f"cards-in-view:{field}"
        if named & covered:
            message = (
                f"A zones hook hides {named & covered}, but {whose(view.seat).lower()} view has "
                f"it in the field {field}. Zones can't hide what a View names."
            )
            yield Broken(message, name=name)
        elif named & unseen:
            message = (
                f"{whose(view.seat)} view holds {named & unseen}, which no zone has shown them."
            )
            yield Broken(message, name=name)


def _cards_wrongly_shown(at: Position) -> Iterator[Broken]:
    """A deal may show any card, and a mover their own. Any other must have been seen by all."""
    for zone in at.zones:
        if strays := gather(zone.shown) - gather(zone.cards):
            raise Broken(f"The zone {zone.id!r} shows {strays}, which is not in it.")
    if not (at.before and at.step and any(zone.shown for zone in at.zones)):
        return
    opened = cards_of([zone for zone in at.zones if len(zone.open_to) == at.state.players])
    opened |= visible_in(at.zones_in_stages, None, at)
    said = [*at.game.announcements(*at.step, at.state), *at.state.match.variant_memos]
    told = at.before.seen_by(None) | opened | at.played_cards | named_in(said, at)
    before, move = at.step
    if not describe(at.game).is_secret(before, move):
        told |= before.hands[before.to_move]
    for zone in at.zones:
        if unseen := gather(zone.shown) - told:
            message = f"A hidden zone shows {unseen}, which not everybody has seen."
            yield Broken(message, name=f"{zone_name(zone.id)}.shown")


def _secrets_in_memos(at: Position) -> Iterator[Broken]:
    earlier = list(describe(at.game).memos)
    if at.first.parent:
        earlier += at.first.parent.state.match.variant_memos
    known = named_in(earlier, at) | at.seen_by(None)
    fields, in_twin = memo_fields(at.state.match.variant_memos), memo_fields(twin_memos(at))
    for field, value in fields.items():
        if unseen := named_in(value, at) - known:
            message = f"The memo {field} holds {unseen}, which no zone has shown to all."
            yield Broken(message, name=f"cards-in-memo:{field}")
        elif in_twin[field] != value:
            message = f"The memo {field} depends on the seed, or on cards that not all have seen."
            yield Broken(message, name=f"memo:{field}")


def announcements_hide_secrets(at: Position) -> Iterator[Broken]:
    """What is said aloud, and its details, tell nothing of the seed or of hidden cards."""
    announce = at.game.announcements
    if not (at.step and (said := announce(*at.step, at.state))):
        return
    before, move = at.step
    for each in said:
        if unseen := named_in(each, at) - at.seen_by(None) - at.played_cards:
            message = f"An announcement names {unseen}, which no zone has shown to all."
            yield Broken(message, name=f"cards-in-announcement:{each.code}")
    if announcement_differences(said, announce(reseeded(before), move, reseeded(at.state))):
        raise Broken("An announcement depends on the seed.")
    if step := twin_step(at, None):
        for name in announcement_differences(said, announce(step[0], move, step[1])):
            yield Broken("An announcement depends on cards that not everybody has seen.", name=name)


def turns_hide_secrets(at: Position) -> None:
    """Whose turn it is tells nothing of hidden cards, beyond what is shown or announced."""
    if not (at.before and at.step) or at.game.announcements(*at.step, at.state):
        return
    if len(at.listed) == 1 and at.listed[0].cards:  # As when the two of clubs has to lead.
        return
    rng, state = at.rng(), at.state
    for _ in range(_TWINS_FOR_A_TURN):
        if step := step_with(at, new_twin(at, None, rng).swap):
            before, other = step
            is_same = (other.to_move, other.phase) == (state.to_move, state.phase)
            is_explained = _cards_on_show(at, other) != _cards_on_show(at, state)
            if not (is_same or is_explained or at.game.announcements(before, at.move, other)):
                raise Doubt(
                    f"After '{at.move}', the turn depends on cards that not everybody has seen, so "
                    f"it gives them away. With others, seat {other.to_move} would move, in the "
                    f"phase {other.phase!r}. Ask every seat, and let it pass.",
                    name=f"turn-after:{type(at.move).__name__}",
                )


def _cards_on_show(at: Position, state: Any) -> list[object]:
    return [cards_seen(zone) for zone in table_of(at.game.zones(state), None, at)]


def moves_ignore_secrets(at: Position) -> Iterator[Broken]:
    """The legal moves, and the reasons for refusals, don't depend on what the mover can't see."""
    game, state, seat = at.game, at.state, at.state.to_move
    others = [twin(at, seat).state, game.sample(game.view(state, seat), at.length)]
    tried = probes(at)
    tried = tried[: len(at.borrowed)] + at.rng().sample(tried, min(len(tried), 8))
    refusals = {move: _refusal(at, state, move) for move in tried}
    for other in others:
        same = list(shortlist(game.legal_moves(other))) == list(at.listed)
        ensure(same, "The legal moves depend on cards that the mover can't see.")
        for move, refusal in refusals.items():
            if refusal and _refusal(at, other, move) != refusal:
                message = f"The refusal of '{move}' depends on cards that the mover can't see."
                yield Broken(message, move, name=f"refusal:{type(move).__name__}")


def _refusal(at: Position, state: Any, move: object) -> object:
    try:
        at.game.apply(state, move)
    except IllegalMove as error:
        return refusal_in_full(error)
    return None
