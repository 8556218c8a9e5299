"""Moves that may or may not be legal: near misses, and moves from other positions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.description import describe
from cardrules.core.errors import ParseError
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import phases_of
from cardrules.core.moves._notation import blanks, written
from cardrules.frontend.card_text import WRITTEN_CARD
from cardrules.testing.search.position import Position

_NUMBER = re.compile(r"-?[0-9]+")


def probes(position: Position) -> list[Any]:
    """The borrowed moves as they are, some altered ones, and some made up."""
    if probes not in position.notes:
        position.notes[probes] = _probes(position, 16)
    return list(position.notes[probes])


def _probes(position: Position, most: int) -> list[Any]:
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
        for card in hand + table[:8]:
            texts[re.sub(rf"\b{first}\b", f"{first} {card}", str(move))] = None
    for move in {type(move): move for move in position.listed if len(move.cards) == 1}.values():
        for card in hand:  # A check_move and a list of moves most often part over these.
            texts[WRITTEN_CARD.sub(card, str(move))] = None
    met_elsewhere = set(map(type, _parsed(position, dict.fromkeys(position.borrowed))))
    for kind in describe(position.game).moves:
        is_missing = state.phase in phases_of(kind) and kind not in map(type, position.listed)
        tries = 1
        if is_missing:
            tries = 6 if kind in met_elsewhere else 80
        texts |= {_made_up(kind, hand, table, rng): None for _ in range(tries)}
    return [*_parsed(position, texts), *_passed_by_lazy_list(position, rng, most)]


def _made_up(kind: Any, hand: list[str], table: list[str], rng: Random) -> str:
    """A likely move of a kind, in case the game never lists that kind at all."""

    def some(cards: list[str], count: int) -> list[str]:
        return [" ".join(rng.sample(cards, min(count, len(cards))))]

    numbers = [card.rank.number for card in map(Card, hand) if not card.is_joker]
    fields = {}
    for blank in blanks(kind):
        likely: dict[type, Sequence[object]] = {
            Card: some(hand, 1),
            Cards: some(rng.choice([hand, table, table]), rng.randint(1, 3)),
            int: [rng.choice([*numbers, rng.randrange(4)])],
        }
        values = blank.values(likely) or [""]
        fields[blank.name] = rng.choice([values[0], rng.choice(values)])
    return written(kind, fields)


def _passed_by_lazy_list(position: Position, rng: Random, tries: int) -> Iterator[Any]:
    """Small moves that a lazy list calls legal without a search. Its search should find them."""
    if isinstance(legal := position.legal, LazyMoves):
        hand, cards = list(position.state.hands[position.state.to_move]), list(legal.cards)
        for _ in range(tries if hand and cards else 0):
            others = rng.choices(cards, k=rng.randint(0, 2))
            yield from legal.naming(gather([rng.choice(hand), *others]))


def _some(moves: Sequence[Any], rng: Random) -> list[Any]:
    """A few moves of each kind."""
    by_kind: dict[type, list[Any]] = {}
    for move in moves:
        by_kind.setdefault(type(move), []).append(move)
    return [move for same in by_kind.values() for move in rng.sample(same, min(len(same), 2))]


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
        if _NUMBER.fullmatch(word):
            words[place] = str(int(word) + rng.choice([-1, 1]))
        else:
            ways = [any_card(), any_card(), f"{word} {any_card()}"]
            if any(map(WRITTEN_CARD.fullmatch, words[place + 1 : place + 2])):
                ways.append("")
            words[place] = rng.choice(ways)
    return " ".join(words)


def _parsed(position: Position, texts: dict[str, None]) -> Iterator[Any]:
    for text in texts:
        with suppress(ParseError):
            yield position.game.parse_move(text)
