"""What the rules, states and views of Rummy and 500 both have, under the same names.

The protocols are frozen dataclasses only to tell a type checker that they are read, never set.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol

from cardrules.core.cards import Card, Cards
from cardrules.core.match import MatchRules


@dataclass(frozen=True)
class Rules(Protocol):
    layoffs: Literal["own", "opened", "any"]
    must_discard_last: bool
    may_return_discard: bool
    empty_stock: Literal["turn", "shuffle", "block"]
    turn_limit: int | None


@dataclass(frozen=True)
class Match(Protocol):
    rules: Rules
    players: int
    seed: str
    round: int
    deck: Cards
    seats_out_of_round: tuple[int, ...]


@dataclass(frozen=True)
class Meld(Protocol):
    cards: Collection[Card]
    owner: int


@dataclass(frozen=True)
class Turn(Protocol):
    played: int
    taken: Card | None


@dataclass(frozen=True)
class Table(Protocol):
    """What is open to all, and so is in both a state and a view."""

    phase: str
    to_move: int
    discards: tuple[Card, ...]
    melds: tuple[Meld, ...]
    turn: Turn
    reshuffled: Cards


@dataclass(frozen=True)
class State(Table, Protocol):
    match: Match
    in_round: bool
    hands: tuple[Cards, ...]
    stock: tuple[Card, ...]
    shown: Cards


@dataclass(frozen=True)
class View(Table, Protocol):
    rules: MatchRules
    players: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    known_hands: tuple[Cards, ...]
    known_stock: tuple[Card, ...]
    reshuffled_held: tuple[int, ...]

    def guess_hands(
        self, unplayed: Cards, seed: int | str, *, known: list[Cards], clues: list[list[Cards]]
    ) -> tuple[Cards, ...]: ...
