"""The table as a picture."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend.drawing import shapes
from cardrules.frontend.drawing.scene import Player, Scene, is_only_a_sign, scene, trump_suit
from cardrules.frontend.drawing.shapes import Shape, box, caption, column, rows
from cardrules.frontend.seen.table import Seat, SeenZone
from cardrules.frontend.words.language import Language

_MARGIN, _PADDING = 20, 10
_WHITE, _PALE, _GOLD = "#fff", "#d5eadc", "#ffd666"
_TOP_OF_PILE = 5


class _Picture(str):
    """Text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    game: Game[S, M, V, R],
    state: S | V,
    seat: Seat = ...,
    *,
    names: Sequence[str] | None = None,
    language: str = "en",
    face_up: bool = False,
) -> str:
    """The table as a seat sees it, as an SVG document, which a notebook draws.

    The seat sits at the bottom. A pile shows its top five cards, and the description
    for screen readers names them all. Each card has a ``data-card`` attribute.

    :param game: A game or a variant.
    :param state: A state, or a view.
    :param seat: Who is looking at a state. ``None`` is a spectator. A view needs no seat.
    :param names: What to call each seat.
    :param language: One of :func:`languages`.
    :param face_up: Show every card, for a review or a broadcast. It needs a state, but no seat.
    """
    words = Language.of(language)
    shown = scene(game, state, seat, names, words, face_up)
    width = 620 if len(shown.players) == 2 else 800
    near, room = shown.viewer or 0, width - 2 * _MARGIN
    others = shown.players[near + 1 :] + shown.players[:near]
    draw = partial(_zone, words=words, whole_piles=face_up)
    parts = [
        caption(shown.headline, 17, _WHITE, bold=True, most=room, centered=True),
        rows([_player(other, room, draw) for other in others], 10, room, centered=True),
        rows([draw(zone, room) for zone in shown.middle], 24, room, centered=True),
        _player(shown.players[near], room, draw),
    ]
    body = column(parts, 18, centered=True)
    height = body.height + 2 * _MARGIN
    title = escape(f"{shown.game}. {shown.headline}")
    return _Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        f'role="img" aria-label="{title}">'
        f"<title>{title}</title><desc>{escape(_in_words(shown, words))}</desc>"
        + box(width, height, 'fill="#17623f"', radius=18)
        + body.at((width - body.width) // 2, _MARGIN)
        + "</svg>\n"
    )


def _player(player: Player, room: int, draw: Callable[[SeenZone, int], Shape]) -> Shape:
    room -= 2 * _PADDING
    name = caption(player.name, 15, _GOLD if player.marked else _WHITE, bold=True)
    heading = column([name, caption(player.standing, 13, _PALE, most=room)], 0)
    zones = rows([draw(zone, room) for zone in player.zones], 16, room)
    inside = column([heading, zones], 6)
    width, height = inside.width + 2 * _PADDING, inside.height + 2 * _PADDING
    style = 'fill="#0f4a2f"' + f' stroke="{_GOLD}" stroke-width="2.5"' * player.marked
    panel = box(width, height, style, radius=10)
    markup = panel + inside.at(_PADDING, _PADDING)
    return Shape(width, height, f'<g opacity=".7">{markup}</g>' if player.is_out else markup)


def _zone(zone: SeenZone, room: int, words: Language, whole_piles: bool) -> Shape:
    """Loose cards and small hands lie apart. Others are fanned just enough to be read."""
    label = zone.label
    if zone.kind in ("stock", "pile") and zone.count:
        label += f" ({zone.count})"
    if zone.cards:
        top = zone.cards[-_TOP_OF_PILE:] if zone.kind == "pile" and not whole_piles else zone.cards
        cards = [shapes.card_face(card, words.card(card)) for card in top]
        apart = zone.kind == "table" or (zone.kind == "hand" and zone.count <= 4)
        step = shapes.CARD_WIDTH + 5 if apart else 23
    elif zone.shown:
        known = [shapes.card_face(card, words.card(card)) for card in zone.shown]
        backs = zone.count - len(known)
        cards = [shapes.card_back()] * (backs if zone.kind == "hand" else min(backs, 1)) + known
        step = 23
    else:
        count, step = (zone.count, 14) if zone.kind == "hand" else (min(zone.count, 4), 3)
        cards = [shapes.card_back()] * count or [shapes.card_outline(trump_suit(zone))]
    fan = rows(cards, step - shapes.CARD_WIDTH, room)
    width, height, markup = column([fan, caption(label, 13, _PALE, most=room)], 2)
    described = escape(_zone_in_words(zone, words))
    return Shape(width, height, f'<g aria-label="{described}">{markup}</g>')


def _in_words(shown: Scene, words: Language) -> str:
    sentences = [_zone_in_words(zone, words) for zone in shown.middle]
    for player in shown.players:
        sentences.append(f"{player.name}, {player.standing}.")
        sentences += [_zone_in_words(zone, words) for zone in player.zones]
    return " ".join(sentences)


def _zone_in_words(zone: SeenZone, words: Language) -> str:
    if is_only_a_sign(zone):
        return f"{zone.label}."
    said = [words.card(card) for card in zone.cards or zone.shown]
    if hidden := zone.count - len(said):
        said.append(
            words.counted_phrase("{count} card face down", "{count} cards face down", count=hidden)
        )
    return f"{zone.label}: {', '.join(said) or words.phrase('no cards')}."
