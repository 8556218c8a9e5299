"""Pieces of SVG that know their size: cards, captions, and rows of them."""

import unicodedata
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from cardrules.core.cards import Card, Suit

CARD_WIDTH, CARD_HEIGHT = 52, 74
_BLACK, _RED, _PURPLE = "#16181d", "#c1121f", "#6a2c91"

# Drawn in a square of 20 around the origin. A font's own signs vary, and may turn into emoji.
_STEM = "M0 1Q0 7 -4 10H4Q0 7 0 1Z"
_PIPS = {
    Suit.CLUBS: "".join(
        f"M{x} {y}a4.7 4.7 0 1 0 .01 0Z" for x, y in [(0, -10), (-5, -2.6), (5, -2.6)]
    )
    + f"M0 -3L-3 2H3Z{_STEM}",
    Suit.DIAMONDS: "M0 -10Q3 -4 8 0Q3 4 0 10Q-3 4 -8 0Q-3 -4 0 -10Z",
    Suit.HEARTS: "M0 10C-3 5 -9.5 1 -9.5 -4C-9.5 -10 -1.5 -11 0 -4.5C1.5 -11 9.5 -10 9.5 -4"
    "C9.5 1 3 5 0 10Z",
    Suit.SPADES: "M0 -10C-3 -5 -9 -2 -9 2.5C-9 7.5 -2 8 0 3C2 8 9 7.5 9 2.5"
    f"C9 -2 3 -5 0 -10Z{_STEM}",
}
_CAP = "M-9 9Q-8 0 -13 -2Q-7 -7 -3 1Q-4 -8 0 -13Q4 -8 3 1Q7 -7 13 -2Q8 0 9 9Z"
_BELLS = "M-10 9H10V13H-10Z" + "".join(
    f"M{x} {y}a2.3 2.3 0 1 0 .01 0Z" for x, y in [(-13, -3), (0, -16), (13, -3)]
)


class Shape(NamedTuple):
    width: int
    height: int
    markup: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>'


def card_face(card: Card, name: str) -> Shape:
    ink = _PURPLE if card.is_joker else _RED if card.suit.is_red else _BLACK
    markup = (
        f'<g data-card="{card}" fill="{ink}"><title>{escape(name)}</title>'
        + box(CARD_WIDTH, CARD_HEIGHT, 'fill="#fffdf7" stroke="#59635e"', radius=5)
        + (_joker() if card.is_joker else _index_and_pips(card))
        + "</g>"
    )
    return Shape(CARD_WIDTH, CARD_HEIGHT, markup)


def _index_and_pips(card: Card) -> str:
    index = card.label.removesuffix(card.suit.symbol)
    squeeze = ' textLength="17" lengthAdjust="spacingAndGlyphs"' * (len(index) > 1)
    return (
        '<text x="11" y="18" font-size="16" font-weight="bold" text-anchor="middle"'
        f"{squeeze}>{index}</text>"
        + _pip(card.suit, "translate(11 29) scale(.62)")
        + _pip(card.suit, "translate(35 54) scale(1.25)")
    )


def _pip(suit: Suit, transform: str) -> str:
    return f'<path d="{_PIPS[suit]}" transform="{transform}"/>'


def _joker() -> str:
    """The word down the edge, where a fan leaves it in sight, and a jester's cap."""
    letters = "".join(
        f'<text x="10" y="{15 + 12 * place}">{letter}</text>'
        for place, letter in enumerate("JOKER")
    )
    return (
        f'<g font-size="12" font-weight="bold" text-anchor="middle">{letters}</g>'
        f'<g transform="translate(34 52)"><path d="{_CAP}"/><path d="{_BELLS}" fill="#e0a100"/></g>'
    )


def card_back() -> Shape:
    markup = (
        box(CARD_WIDTH, CARD_HEIGHT, 'fill="#fffdf7" stroke="#59635e"', radius=5)
        + '<rect x="3" y="3" width="46" height="68" rx="3" fill="#27508f"/>'
        '<path d="M26 14L42 37L26 60L10 37ZM26 26L34 37L26 48L18 37Z" fill="none" '
        'stroke="#b9cdee" stroke-width="1.5"/>'
    )
    return Shape(CARD_WIDTH, CARD_HEIGHT, markup)


def card_outline(suit: Suit | None) -> Shape:
    """An empty place, which may have the sign of a suit."""
    style = 'fill="none" stroke="#fff" stroke-opacity=".35" stroke-dasharray="4 4"'
    markup = box(CARD_WIDTH, CARD_HEIGHT, style, radius=5)
    if suit:
        markup += '<circle cx="26" cy="37" r="20" fill="#fffdf7"/>'
        sign = _pip(suit, "translate(26 37) scale(1.3)")
        markup += f'<g fill="{_RED if suit.is_red else _BLACK}">{sign}</g>'
    return Shape(CARD_WIDTH, CARD_HEIGHT, markup)


def box(width: int, height: int, style: str, radius: int) -> str:
    return f'<rect width="{width}" height="{height}" rx="{radius}" {style}/>'


def caption(
    words: str,
    size: int,
    color: str,
    *,
    bold: bool = False,
    most: int = 300,
    centered: bool = False,
) -> Shape:
    """One line of text, cut short at `most` pixels. Its width is a generous guess."""
    width = 0.0
    for length, letter in enumerate(words):
        wide = letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF"
        ems = 1.0 if wide else 0.35 if letter in " ,.()ijlt" else 0.72 if letter.isupper() else 0.6
        width += size * ems * (1.14 if bold else 1)
        if width > most - size:
            words, width = words[:length] + "…", most
            break
    style = f'font-size="{size}" fill="{color}"' + ' font-weight="bold"' * bold
    style += f' x="{round(width / 2)}" text-anchor="middle"' * centered
    return Shape(round(width), size + 5, f'<text y="{size}" {style}>{escape(words)}</text>')


def column(shapes: Sequence[Shape], gap: int, *, centered: bool = False) -> Shape:
    width = max((shape.width for shape in shapes), default=0)
    markup, y = "", 0
    for shape in shapes:
        markup += shape.at((width - shape.width) // 2 * centered, y)
        y += shape.height + gap
    return Shape(width, max(y - gap, 0), markup)


def row(shapes: Sequence[Shape], gap: int) -> Shape:
    """Side by side. With a negative gap they overlap, as cards in a fan do."""
    markup, x = "", 0
    for shape in shapes:
        markup += shape.at(x, 0)
        x += shape.width + gap
    return Shape(x - gap, max(shape.height for shape in shapes), markup)


def rows(shapes: Sequence[Shape], gap: int, width: int, *, centered: bool = False) -> Shape:
    """Side by side, going on to a new row when one is full."""
    lines: list[list[Shape]] = []
    for shape in shapes:
        if not lines or sum(s.width + gap for s in lines[-1]) + shape.width > width:
            lines.append([])
        lines[-1].append(shape)
    return column([row(line, gap) for line in lines], max(gap, 6), centered=centered)
