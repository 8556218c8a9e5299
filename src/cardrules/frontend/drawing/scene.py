"""What the text and the picture both show: a headline, the middle of the table, and the seats."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from cardrules.core.cards import Suit
from cardrules.core.description._sealing import seats_to_choose
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.frontend.card_text import printable
from cardrules.frontend.seen.table import Seat, SeenZone, state_and_seat, table
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.say import Names, headline, points, seat_name

_IN_THE_MIDDLE = ("table", "build")


@frozen
class Player:
    name: str
    standing: str
    """Its score and its partners, and whether it dealt, took last or is out."""
    marked: bool
    """Whether it is to move, or has won."""
    is_out: bool
    zones: tuple[SeenZone, ...]


@frozen
class Scene:
    game: str
    headline: str
    middle: tuple[SeenZone, ...]
    players: tuple[Player, ...]
    viewer: int | None


def scene(
    game: Game, state: Any, seat: Seat, names: Names, words: Language, face_up: bool
) -> Scene:
    state, seat = state_and_seat(game, state, seat, face_up)
    zones = [_as_drawn(zone, words) for zone in table(game, state, seat, face_up=face_up)]
    if any(zone.id.startswith("played-") for zone in zones):
        # The trick lies in those zones, and its own is only a place to drop a card on.
        zones = [zone for zone in zones if zone.id != "trick" or zone.count]
    names = _seat_names(names, state.players, words)
    middle = [
        zone if zone.owner is None else evolve(zone, label=f"{zone.label} ({names[zone.owner]})")
        for zone in zones
        if zone.owner is None or zone.kind in _IN_THE_MIDDLE
    ]
    choosing = seats_to_choose(game, state)
    marked = state.winners if state.is_over else choosing or [state.to_move]
    players = [
        Player(
            name=name,
            standing=_standing(state, number, zones, names, words),
            marked=number in marked,
            is_out=number in state.match.seats_sitting_out,
            zones=tuple(z for z in zones if z.owner == number and z.kind not in _IN_THE_MIDDLE),
        )
        for number, name in enumerate(names)
    ]
    title = headline(words, state, names, choosing)
    return Scene(printable(game.NAME), title, tuple(middle), tuple(players), seat)


def trump_suit(zone: SeenZone) -> Suit | None:
    """The suit that a place for trumps stands for."""
    named = zone.facts.get("suit") if "trumps" in zone.facts else None
    return next((suit for suit in Suit if suit.value == named), None)


def is_only_a_sign(zone: SeenZone) -> bool:
    """Whether it is a place for trumps with no card in it, so that its label says it all."""
    return "trumps" in zone.facts and not zone.count


def _as_drawn(zone: SeenZone, words: Language) -> SeenZone:
    """A stock that was turned over in full view is left to memory."""
    label = printable(words.retold(zone.label, zone.facts))
    if suit := trump_suit(zone):
        label = label.replace(suit.symbol, words.member(suit))
    is_remembered = zone.kind != "hand" and len(zone.shown) == zone.count > 1
    return evolve(zone, label=label, shown=() if zone.cards or is_remembered else zone.shown)


def _standing(
    state: Any, seat: int, zones: list[SeenZone], names: Sequence[str], words: Language
) -> str:
    said = [points(words, state.scores[seat])]
    [side] = [side for side in state.rules.sides_of(state.players) if seat in side]
    if partners := [names[other] for other in side if other != seat]:
        said.append(words.phrase("with {partners}", partners=words.listed(partners)))
    if seat == state.dealer:
        said.append(words.phrase("dealer"))
    if any(zone.owner == seat and zone.facts.get("took_last") for zone in zones):
        said.append(words.phrase("took last"))
    if seat in state.match.seats_out_for_good:
        said.append(words.phrase("out of the match"))
    elif seat in state.match.seats_out_of_round:
        said.append(words.phrase("out of the round"))
    return ", ".join(said)


def _seat_names(names: Names, players: int, words: Language) -> list[str]:
    if names is not None and (
        isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players
    ):
        message = f"names must be a list with one for each of {players} seats, not {quote(names)}."
        raise InvalidSetup("bad-seat", message)
    return [seat_name(words, names, seat) for seat in range(players)]
