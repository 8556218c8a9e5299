"""The laws of secrecy: nothing that a seat is given depends on what it hasn't seen."""

from collections.abc import Iterable
from itertools import combinations, permutations
from typing import Any

import attrs

from cardrules.core.cards import NO_CARDS, Card, Cards, gather
from cardrules.core.cards._nested import renamed
from cardrules.core.description import describe
from cardrules.core.errors import IllegalMove
from cardrules.core.move_lists import shortlist
from cardrules.core.zones import Announcement, Zone
from cardrules.frontend import Record, table, to_data
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.frontend.seen.table import eyes_of, seen_zone
from cardrules.testing.laws.probes import probes
from cardrules.testing.laws.twins import (
    new_twin,
    reseeded,
    step_with,
    twin,
    twin_deal,
    twin_step,
)
from cardrules.testing.laws.verdicts import Broken, Doubt, ensure
from cardrules.testing.search.position import Position, cards_of

_SECRETS = "the seed, or on cards that they haven't seen"
_TWINS_FOR_A_TURN = 2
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
        opened = cards_of([zone for zone in at.zones if len(zone.open_to) == at.state.players])
        said = [*at.game.announcements(*at.step, at.state), *at.state.match.variant_memos]
        told = at.before.seen_by(None) | opened | at.move.cards | named_in(said, at)
        if unseen := shown - told:
            raise Broken(f"A hidden zone shows {unseen}, which not everybody has seen.")


def _check_memos(at: Position) -> None:
    memos, dealt_from = at.state.match.variant_memos, at.first.step
    earlier = list(describe(at.game).memos)
    earlier += dealt_from[0].match.variant_memos if dealt_from else ()
    if unseen := named_in(memos, at) - named_in(earlier, at) - at.seen_by(None):
        raise Broken(f"A memo holds {unseen}, which no zone has shown to all.")
    other = None
    if at.before is None:
        other = twin_deal(at)
    elif step := twin_step(at, None):
        other = step[1]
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
        if step := twin_step(at, None):
            same = _in_full(announce(step[0], move, step[1])) == said
            ensure(same, "An announcement depends on cards that not everybody has seen.")


def turns_hide_secrets(at: Position) -> None:
    """Whose turn it is tells nothing of hidden cards, unless something is announced."""
    if not (at.before and at.step) or at.game.announcements(*at.step, at.state):
        return
    if len(at.listed) == 1 and at.listed[0].cards:  # As when the two of clubs has to lead.
        return
    rng, state = at.rng(), at.state
    for _ in range(_TWINS_FOR_A_TURN):
        if step := step_with(at, new_twin(at, None, rng).swap):
            before, other = step
            is_same = (other.to_move, other.phase) == (state.to_move, state.phase)
            if not is_same and not at.game.announcements(before, at.move, other):
                raise Doubt(
                    f"After '{at.move}', the turn depends on cards that not everybody has seen, so "
                    f"it gives them away. With others, seat {other.to_move} would move, in the "
                    f"phase {other.phase!r}. Ask every seat, and let it pass."
                )


def secret_moves_look_alike(at: Position) -> None:
    """The others can't tell one secret move from another, and a move that they can't is secret."""
    game, state, is_secret = at.game, at.state, describe(at.game).is_secret
    moves, onlooker = at.some_moves(6), at.seats[1]
    told = {move: _told(at, move, onlooker) for move in moves}
    secrets = [move for move in moves if is_secret(state, move)]
    for move in secrets:
        if told[move] != told[secrets[0]]:
            message = f"tell the secret moves '{secrets[0]}' and '{move}' apart"
            raise Broken(f"{whose(onlooker)} view, table or announcements {message}.")
    for one, other in combinations([move for move in moves if move not in secrets], 2):
        if told[one] == told[other]:
            record = Record(game, state).play(one)
            if record.state != game.apply(state, other) and record.replay(onlooker)[-1].move:
                raise Doubt(
                    f"{whose(onlooker)} view and table don't tell '{one}' from '{other}', but "
                    "their replay does. If the move is secret, let the state's is_secret say so."
                )


def _told(at: Position, move: Any, seat: int | None) -> object:
    game, after = at.game, at.game.apply(at.state, move)
    said = _in_full(game.announcements(at.state, move, after))
    return game.view(after, seat), _table(game.zones(after), seat, at), said


def like_cards_look_alike(at: Position) -> None:
    """What the others see is the same, whichever of two cards with one face leaves a hand."""
    hand = at.state.hands[at.state.to_move]
    pairs = [(one, other) for one, other in permutations(hand, 2) if one.face is other.face]
    for one, other in pairs:
        moves = [move for move in at.listed if one in move.cards and other not in move.cards]
        for move in moves[-2:]:
            like = renamed(move, {one: other})
            if like in at.legal and _faces_shown(at, move) != _faces_shown(at, like):
                raise Broken(f"The others can tell '{move}' from '{like}' by the table.")


def _faces_shown(at: Position, move: Any) -> list[str]:
    """The spectator's table after a move, but for the ids, the order and the cards' packs."""
    lines = []
    for zone in table(at.game, at.game.apply(at.state, move), None):
        faces = [sorted(str(card.face) for card in cards) for cards in (zone.cards, zone.shown)]
        line = f"{zone.owner} {zone.label} {zone.count} {faces}"
        lines.append(WRITTEN_CARD.sub(lambda found: str(Card(found[0]).face), line))
    return sorted(lines)


def samples_fit_the_view(at: Position) -> None:
    """``sample`` gives a valid state with the same view and open zones, and varies the rest."""
    game, state = at.game, at.state
    for seat in at.seats:
        view = game.view(state, seat)
        guess = game.sample(view, at.length)
        _check_same_cards(at, cards_of(game.zones(guess)))
        guess.check()
        ensure(game.view(guess, seat) == view, f"{whose(seat)} view is not its sample's.")
        guessed, true = _table(game.zones(guess), seat, at), _table(at.zones, seat, at)
        if guessed != true:
            odd = next((zone for zone, facts in true if (zone, facts) not in guessed), None)
            where = f"zone {odd.id!r} shows" if odd else "zones show"
            raise Broken(f"{whose(seat)} {where} something that their view doesn't.")
    if not at.length:
        _check_samples_vary(at)


def _check_same_cards(at: Position, sampled: Cards) -> None:
    """A game may keep its undealt cards out of the zones, and a sample then has some of those."""
    if len(sampled) != len(at.cards) or at.cards == at.state.match.deck:
        ensure(not at.cards - sampled, f"sample loses {at.cards - sampled}.")
        ensure(not sampled - at.cards, f"sample brings {sampled - at.cards} from nowhere.")


def _check_samples_vary(at: Position) -> None:
    """A guess that is the same for every seed must be right, as where the rules fix the hands."""
    view = at.game.view(at.state, None)
    guesses = ({(z.id, z.cards) for z in at.game.zones(at.game.sample(view, n))} for n in range(50))
    wrong = next(guesses) - {(zone.id, zone.cards) for zone in at.zones}
    for guess in guesses:
        if not (wrong := wrong & guess):
            return
    raise Broken(f"sample guesses the same for the zone {min(wrong)[0]!r}, whatever its seed.")


def moves_ignore_secrets(at: Position) -> None:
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
                raise Broken(message, move)


def named_in(value: object, at: Position) -> Cards:
    """The cards of the round that a value names, in a field or in a text."""
    return at.cards & set(WRITTEN_CARD.findall(str(to_data(value))))


def refusal_in_full(error: IllegalMove | None) -> object:
    return error and (error.code, error.reason, str(error), error.details)


def whose(seat: int | None) -> str:
    return "The spectator's" if seat is None else f"Seat {seat}'s"


def _table(zones: Iterable[Zone], seat: int | None, at: Position) -> list[tuple[Any, object]]:
    """All that a seat is told of the zones, with the facts that ``==`` leaves out."""
    eyes = eyes_of(seat, at.state.players)
    return [(seen_zone(zone, eyes), dict(zone.facts)) for zone in zones]


def _in_full(said: Iterable[Announcement]) -> list[object]:
    return [(each.code, each.seat, each.text, dict(each.details)) for each in said]


def _refusal(at: Position, state: Any, move: object) -> object:
    try:
        at.game.apply(state, move)
    except IllegalMove as error:
        return refusal_in_full(error)
    return None
