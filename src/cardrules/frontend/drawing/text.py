"""The table as text."""

from collections.abc import Iterator, Sequence

from cardrules.core.cards import Card
from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend.card_text import face
from cardrules.frontend.drawing.scene import is_only_a_sign, scene
from cardrules.frontend.seen.table import Seat, SeenZone
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.say import some_cards

_CARDS_IN_A_LINE = 14


def text(
    game: Game[S, M, V, R],
    state: S | V,
    seat: Seat = ...,
    *,
    names: Sequence[str] | None = None,
    signs: bool = True,
    color: bool = False,
    language: str = "en",
    face_up: bool = False,
) -> str:
    """The table as a seat sees it, in text.

    :param game: A game or a variant.
    :param state: A state, or a view.
    :param seat: Who is looking at a state. ``None`` is a spectator. A view needs no seat.
    :param names: What to call each seat.
    :param signs: ``False`` writes ``TD`` for ``10♦``.
    :param color: Show the red suits in red, with a terminal's escape codes.
    :param language: One of :func:`languages`.
    :param face_up: Show every card, for a review or a broadcast. It needs a state, but no seat.
    """
    words = Language.of(language)

    def written(card: Card) -> str:
        return words.card(card) if card.is_joker else face(card, signs=signs, color=color)

    def zone_lines(zone: SeenZone, indent: str) -> Iterator[str]:
        lead = indent + zone.label + (", " if ":" in zone.label else ": ")
        cards = zone.cards or zone.shown
        if is_only_a_sign(zone):
            yield indent + zone.label
        elif zone.shown:
            lead += words.phrase("{cards}, among them", cards=some_cards(words, zone.count)) + " "
        elif not cards:
            yield lead + (some_cards(words, zone.count) if zone.count else "-")
        for start in range(0, len(cards), _CARDS_IN_A_LINE):
            yield lead + " ".join(map(written, cards[start : start + _CARDS_IN_A_LINE]))
            lead = " " * len(lead)

    drawn = scene(game, state, seat, names, words, face_up)
    lines = [drawn.headline]
    for zone in drawn.middle:
        lines += zone_lines(zone, "  ")
    for player in drawn.players:
        lines.append(f"{'>' if player.marked else ' '} {player.name} ({player.standing})")
        for zone in player.zones:
            lines += zone_lines(zone, "    ")
    return "\n".join(lines)
