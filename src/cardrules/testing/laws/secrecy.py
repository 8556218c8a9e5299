"""The laws of secrecy: nothing that a seat is given depends on what it hasn't seen."""

from collections.abc import Iterable
from typing import Any

import attrs

from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import shortlist
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend import to_data
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.testing.position import Broken, Position, ensure
from cardrules.testing.probes import probes
from cardrules.testing.twins import reseeded, twin, twin_deal, twin_step
from cardrules.variants.variant import house_rules

_SECRETS = "the seed, or on cards that they haven't seen"
_OPEN_FIELDS = ("rules", "players", "dealer", "round", "phase", "to_move", "scores", "results")


def views_are_own(at: Position) -> None:
    """A view has its own seat's hand, and agrees with the state on what is open."""
    state = at.state
    for seat in at.seats:
        view = at.game.view(state, seat)
        expected = {name: getattr(state, name) for name in (*_OPEN_FIELDS, "winners")} | {
            "seat": seat,
            "hand": NO_CARDS if seat is None else state.hands[seat],
            "hand_sizes": tuple(map(len, state.hands)),
        }
        for name, value in expected.items():
            ensure(getattr(view, name) == value, f"{whose(seat)} view has the wrong {name}.")


def views_hide_secrets(at: Position) -> None:
    """Views, memos and zones tell a seat nothing of the seed, or of cards that it hasn't seen."""
    game, state = at.game, at.state
    _check_shown_cards(at)
    for seat in at.seats:
        view, other = game.view(state, seat), twin(at, seat).state
        # The rules may name any card, and so may what is kept from earlier rounds.
        fields = attrs.asdict(view, recurse=False) | {"rules": None, "variant_memos": None}
        fields["results"] = view.results[state.round :]
        if unseen := named_in(fields, at) - at.seen_by(seat):
            raise Broken(f"{whose(seat)} view holds {unseen}, which no zone has shown them.")
        ensure(game.view(other, seat) == view, f"{whose(seat)} view depends on {_SECRETS}.")
        same_table = _table(game.zones(other), seat, at) == _table(at.zones, seat, at)
        ensure(same_table, f"{whose(seat)} table depends on {_SECRETS}.")
    if state.match.variant_memos:
        _check_memos(at)


def _check_shown_cards(at: Position) -> None:
    """A deal may show any card. After that, all must have seen a card to know where it is."""
    for zone in at.zones:
        if strays := gather(zone.shown) - gather(zone.cards):
            raise Broken(f"The zone {zone.id!r} shows {strays}, which is not in it.")
    if at.before and at.step and (shown := gather([c for zone in at.zones for c in zone.shown])):
        opened = [c for z in at.zones if len(z.open_to) == at.state.players for c in z.cards]
        said = named_in(list(at.game.announcements(*at.step, at.state)), at)
        if unseen := shown - at.before.seen_by(None) - gather(opened) - at.step[1].cards - said:
            raise Broken(f"A hidden zone shows {unseen}, which not everybody has seen.")


def _check_memos(at: Position) -> None:
    memos, dealt_from = at.state.match.variant_memos, at.first.step
    earlier = [layer.memo for layer in house_rules(at.game)]
    earlier += dealt_from[0].match.variant_memos if dealt_from else ()
    if unseen := named_in(memos, at) - named_in(earlier, at) - at.seen_by(None):
        raise Broken(f"A memo holds {unseen}, which no zone has shown to all.")
    step = twin_step(at, None)
    other = step[1] if step else None if at.before else twin_deal(at)
    if other is not None and other.match.variant_memos != memos:
        raise Broken("A memo depends on the seed, or on cards that not everybody has seen.")


def announcements_hide_secrets(at: Position) -> None:
    """What is said aloud, and its details, tell nothing of the seed or of hidden cards."""
    announce = at.game.announcements
    if at.step and (said := _in_full(announce(*at.step, at.state))):
        before, move = at.step
        if unseen := named_in(said, at) - at.seen_by(None) - move.cards:
            raise Broken(f"An announcement names {unseen}, which no zone has shown to all.")
        same = _in_full(announce(reseeded(before), move, reseeded(at.state))) == said
        ensure(same, "An announcement depends on the seed.")
        if at.is_examined and (step := twin_step(at, None)):
            same = _in_full(announce(step[0], move, step[1])) == said
            ensure(same, "An announcement depends on cards that not everybody has seen.")


def samples_fit_the_view(at: Position) -> None:
    """``sample`` gives a valid state with the same view and open zones, and varies the rest."""
    game, state = at.game, at.state
    for seat in at.seats:
        view = game.view(state, seat)
        guess = game.sample(view, at.length)
        guess.check()
        ensure(game.view(guess, seat) == view, f"{whose(seat)} view is not its sample's.")
        same_table = _table(game.zones(guess), seat, at) == _table(at.zones, seat, at)
        ensure(same_table, f"{whose(seat)} open zones show something that their view doesn't.")
    if not at.length and at.state.hands[0] - at.seen_by(None):
        deals = (game.sample(game.view(state, None), seed).hands for seed in range(20))
        first = next(deals)
        ensure(any(hands != first for hands in deals), "sample deals the same whatever its seed.")


def moves_ignore_secrets(at: Position) -> None:
    """The legal moves, and the reasons for refusals, don't depend on what the mover can't see."""
    game, state, seat = at.game, at.state, at.state.to_move
    others = [twin(at, seat).state, game.sample(game.view(state, seat), at.length)]
    tried = probes(at)
    tried = tried[: len(at.borrowed)] + at.rng().sample(tried, min(len(tried), 16))
    refusals = {move: _refusal(at, state, move) for move in tried}
    for other in others:
        same = list(shortlist(game.legal_moves(other))) == list(at.listed)
        ensure(same, "The legal moves depend on cards that the mover can't see.")
        for move, refusal in refusals.items():
            if refusal and _refusal(at, other, move) != refusal:
                message = f"The refusal of '{move}' depends on cards that the mover can't see."
                raise Broken(message, move)


def named_in(value: object, at: Position) -> Cards:
    """The cards of the round that a value names, in a field or in a text."""
    return at.cards & set(WRITTEN_CARD.findall(str(to_data(value))))


def refusal_in_full(error: IllegalMove | None) -> object:
    return error and (error.code, error.reason, str(error), error.details)


def whose(seat: int | None) -> str:
    return "The spectator's" if seat is None else f"Seat {seat}'s"


def _table(zones: Iterable[Zone], seat: int | None, at: Position) -> list[object]:
    """All that a seat is told of the zones, with the facts that ``==`` leaves out."""
    eyes = set(range(at.state.players)) if seat is None else {seat}
    return [
        (z.id, z.kind, z.owner, z.label, dict(z.facts), z.shown, len(z.cards))
        + (z.cards if eyes.issubset(z.open_to) else ())
        for z in zones
    ]


def _in_full(said: Iterable[Announcement]) -> list[object]:
    return [(each.code, each.seat, each.text, dict(each.details)) for each in said]


def _refusal(at: Position, state: Any, move: object) -> object:
    try:
        at.game.apply(state, move)
    except IllegalMove as error:
        return refusal_in_full(error)
    return None
