"""The table as a picture."""

from collections.abc import Sequence
from html import escape

from cardrules.core.game import Game, M, R, S, V
from cardrules.frontend import shapes
from cardrules.frontend.scene import Scene, Seat, counted, scene
from cardrules.frontend.shapes import Shape, box, caption, column, rows
from cardrules.frontend.table import SeenZone

_MARGIN, _PADDING = 20, 10
_WHITE, _PALE, _GOLD = "#fff", "#d5eadc", "#ffd666"
_TOP_OF_PILE = 5


def svg(
    game: Game[S, M, V, R], state: S, seat: int | None, *, names: Sequence[str] | None = None
) -> str:
    """The table as a seat sees it, as an SVG document. ``None`` is a spectator.

    The seat sits at the bottom. A pile shows its top five cards, and the description
    for screen readers names them all. Each card has a ``data-card`` attribute.

    :param names: What to call each seat.
    """
    shown = scene(game, state, seat, names)
    width = 620 if state.players == 2 else 800
    near, room = seat or 0, width - 2 * _MARGIN
    others = shown.seats[near + 1 :] + shown.seats[:near]
    parts = [
        caption(shown.headline, 17, _WHITE, bold=True, most=room, centered=True),
        rows([_seat(other, room) for other in others], 10, room, centered=True),
        rows([_zone(zone, room) for zone in shown.middle], 24, room, centered=True),
        _seat(shown.seats[near], room),
    ]
    body = column(parts, 18, centered=True)
    height = body.height + 2 * _MARGIN
    title = escape(f"{shown.game}. {shown.headline}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        f'role="img" aria-label="{title}">'
        f"<title>{title}</title><desc>{escape(_in_words(shown))}</desc>"
        + box(width, height, 'fill="#17623f"', radius=18)
        + body.at((width - body.width) // 2, _MARGIN)
        + "</svg>\n"
    )


def _seat(seat: Seat, room: int) -> Shape:
    room -= 2 * _PADDING
    name = caption(seat.name, 15, _GOLD if seat.marked else _WHITE, bold=True)
    heading = column([name, caption(seat.standing, 13, _PALE)], 0)
    inside = column([heading, rows([_zone(zone, room) for zone in seat.zones], 16, room)], 6)
    width, height = inside.width + 2 * _PADDING, inside.height + 2 * _PADDING
    style = 'fill="#0f4a2f"' + f' stroke="{_GOLD}" stroke-width="2.5"' * seat.marked
    panel = box(width, height, style, radius=10)
    return Shape(width, height, panel + inside.at(_PADDING, _PADDING))


def _zone(zone: SeenZone, room: int) -> Shape:
    """Loose cards and small hands lie apart. Others are fanned just enough to be read."""
    label = zone.label
    if zone.kind in ("stock", "pile") and zone.count:
        label += f" ({zone.count})"
    if zone.cards:
        top = zone.cards[-_TOP_OF_PILE:] if zone.kind == "pile" else zone.cards
        cards = [shapes.card_face(card) for card in top]
        apart = zone.kind == "table" or (zone.kind == "hand" and zone.count <= 4)
        step = shapes.CARD_WIDTH + 5 if apart else 23
    else:
        count, step = (zone.count, 14) if zone.kind == "hand" else (min(zone.count, 4), 3)
        cards = [shapes.card_back()] * count or [shapes.card_outline()]
    fan = rows(cards, step - shapes.CARD_WIDTH, room)
    width, height, markup = column([fan, caption(label, 13, _PALE)], 2)
    return Shape(width, height, f'<g aria-label="{escape(_zone_in_words(zone))}">{markup}</g>')


def _in_words(shown: Scene) -> str:
    sentences = [_zone_in_words(zone) for zone in shown.middle]
    for seat in shown.seats:
        sentences += [f"{seat.name}, {seat.standing}.", *map(_zone_in_words, seat.zones)]
    return " ".join(sentences)


def _zone_in_words(zone: SeenZone) -> str:
    hidden = f"{counted(zone.count, 'card')} face down" if zone.count else "no cards"
    return f"{zone.label}: {', '.join(card.name for card in zone.cards) or hidden}."
