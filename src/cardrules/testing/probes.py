"""Moves that may or may not be legal: near misses, and moves from other positions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, get_args

from cardrules.core._arguments import type_hints
from cardrules.core.cards import Card, Cards, Rank, Suit
from cardrules.core.errors import ParseError
from cardrules.core.moves import BaseMove
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.testing.position import Position

_NUMBER = re.compile(r"-?[0-9]+")


def probes(position: Position, most: int) -> list[Any]:
    """The borrowed moves as they are, up to `most` altered ones, and some made up."""
    rng, state = position.rng(), position.state
    hand = [str(card) for card in state.hands[state.to_move]]
    in_play = [z for z in position.zones if z.kind not in ("hand", "stock", "pile", "trick")]
    table = [str(card) for zone in in_play for card in zone.cards]
    supplies = [cards for cards in (hand, hand, table, [*map(str, position.cards)]) if cards]
    recent = [position, position.before, position.before and position.before.before]
    models = [str(move) for past in recent if past for move in _some(past.listed, rng)]
    models += position.borrowed
    texts = dict.fromkeys([*position.borrowed, *models])
    for _ in range(most if models and supplies else 0):
        texts[_altered(rng.choice(models), supplies, rng)] = None
    for move in {type(move): move for move in position.listed if len(move.cards) > 2}.values():
        first = str(min(move.cards))  # A longer meld or take is the likeliest to be left out.
        texts |= {str(move).replace(first, f"{first} {card}"): None for card in hand + table[:8]}
    for kind in get_args(getattr(position.game, "Move", None)):
        if issubclass(kind, BaseMove):
            texts |= {_made_up(kind, hand, table, rng): None for _ in range(most // 8)}
    return list(_parsed(position, texts))


def _made_up(kind: type[BaseMove], hand: list[str], table: list[str], rng: Random) -> str:
    """A likely move of a kind, in case the game never lists that kind at all."""

    def some(cards: list[str], count: int) -> str:
        return " ".join(rng.sample(cards, min(count, len(cards))))

    blanks = {
        Card: some(hand, 1),
        Cards: some(rng.choice([hand, table, table]), rng.randint(1, 3)),
        Suit: rng.choice(list(Suit)),
        Rank: rng.choice(list(Rank)),
        int: rng.choice([Card(card).rank.number for card in hand] + [rng.randrange(4)]),
    }
    return kind.form.format_map({name: blanks.get(cls) for name, cls in type_hints(kind).items()})


def _some(moves: Sequence[Any], rng: Random) -> list[Any]:
    """A few moves of each kind."""
    by_kind: dict[type, list[Any]] = {}
    for move in moves:
        by_kind.setdefault(type(move), []).append(move)
    return [move for same in by_kind.values() for move in rng.sample(same, min(len(same), 3))]


def _altered(text: str, supplies: list[list[str]], rng: Random) -> str:
    """The text with a number one up or down, or with cards changed, added or dropped."""

    def any_card(_: object = None) -> str:
        return rng.choice(rng.choice(supplies))

    if rng.random() < 0.2:
        return WRITTEN_CARD.sub(any_card, text)
    words = text.split()
    places = [
        n for n, word in enumerate(words) if WRITTEN_CARD.fullmatch(word) or _NUMBER.fullmatch(word)
    ]
    if places:
        word = words[place := rng.choice(places)]
        if word[-1].isdigit():
            words[place] = str(int(word) + rng.choice([-1, 1]))
        else:
            beside = (
                sum(bool(WRITTEN_CARD.fullmatch(w)) for w in words[max(place - 1, 0) : place + 2])
                > 1
            )
            ways = [any_card(), any_card(), f"{word} {any_card()}", *[""] * beside]
            words[place] = rng.choice(ways)
    return " ".join(words)


def _parsed(position: Position, texts: dict[str, None]) -> Iterator[Any]:
    for text in texts:
        with suppress(ParseError):
            yield position.game.parse_move(text)
