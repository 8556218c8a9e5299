"""A card table with people and bots at it. Nothing here knows one game from another."""

import asyncio
import random
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from attrs import define, field
from names import new_name
from words import Refusal

from cardrules import BaseMove, IllegalMove, frontend, sim

MOST_TABLES = 1000
AWAY, ABANDONED = 10 * 60, 24 * 60 * 60
"""The seconds without a visit after which a table may make room for another, and is ended."""
LONGEST_RACE = 50
"""The most moves that are looked through for a race."""
TOKEN = re.compile(r"[\w-]{22,64}", re.ASCII)


@define
class Seat:
    level: str | None = None
    """The level of the bot that sits here. ``None`` is a person's seat."""
    name: str = ""
    token: str | None = None

    @property
    def is_free(self) -> bool:
        return self.level is None and self.token is None


@define
class Table:
    record: frontend.Record
    seats: list[Seat]
    rng: random.Random = field(factory=random.Random)
    visited: float = field(factory=time.monotonic)
    earlier_steps: int = 0
    """How many steps the earlier matches at this table had, so that no version comes twice."""

    @classmethod
    def open(cls, record: frontend.Record, players: list[str]) -> "Table":
        """`players` has "person", or a bot's level, for each seat."""
        if "person" not in players:
            raise Refusal(400, "At least one seat must be a person's.")
        for level in set(players) - {"person"}:
            sim.bot(level)  # It refuses an unknown level.
        seats = [Seat(None if who == "person" else who) for who in players]
        return cls(record, seats)

    @property
    def free(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_free]

    @property
    def version(self) -> str:
        """It changes whenever there is something new to see."""
        return f"{self.earlier_steps + len(self.record.moves)}-{len(self.free)}"

    def first_step_after(self, version: str) -> int:
        """The first step of this match that is news to someone who has seen this version."""
        seen = version.partition("-")[0]
        if seen.isdecimal() and len(seen) < 10:
            return max(int(seen) + 1 - self.earlier_steps, 0)
        # Someone who has seen nothing is shown the opening deal, but no moves.
        return len(self.record.moves) + 1 if self.record.moves else 0

    def sit_down(self, name: str, token: str | None = None) -> int:
        """Take the first free seat. With a secret token of one's own, it is safe to ask again."""
        token = secrets.token_urlsafe(16) if token is None else token
        if not TOKEN.fullmatch(token):
            raise Refusal(400, "A token has 22 to 64 letters or digits.")
        if (number := self.seat_of(token)) is not None:
            return number
        if not self.free:
            raise Refusal(400, "All the seats are taken.")
        number = self.free[0]
        name = new_name(name, number, [s.name for s in self.seats], [s.level for s in self.seats])
        self.seats[number] = Seat(None, name, token)
        return number

    def seat_of(self, token: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.token and secrets.compare_digest(seat.token.encode(), token.encode()):
                return number
        return None

    def play(self, seat: int, move: str, at: int | None = None) -> None:
        """`at` is how many moves the player had seen. Only passes in a race may have come since."""
        if self.free:
            raise Refusal(400, "The match starts when all the seats are taken.")
        moves = self.record.moves
        if at is None or (0 <= at <= len(moves) and all(m.waives_right for m in moves[at:])):
            self.record = self.record.claim(seat, move)
        else:
            self.record = self.record.play_as(seat, move, at=at)

    def history(self) -> Iterator[tuple[Any, BaseMove]]:
        """Each move with the state before it, the latest first."""
        record = self.record
        for move in reversed(record.moves):
            record = record.undo()
            yield record.state, move

    def claims(self, seat: int) -> list[BaseMove]:
        """The moves that a seat may race for, while another is being asked whether to pass."""
        record, claims = self.record, []
        offered = list(islice(record.game.legal_moves(record.state), LONGEST_RACE))
        if seat != record.state.to_move and any(move.waives_right for move in offered):
            for move in [move for move in offered if not move.cards]:
                with suppress(IllegalMove):
                    record.claim(seat, move)
                    claims.append(move)
        return claims

    def play_again(self) -> None:
        """Start a new match, unless someone else has just done so."""
        game, start = self.record.game, self.record.start
        if self.record.state.is_over:
            dealer = (start.dealer + 1) % start.players
            state = game.new_game(start.players, rules=start.rules, dealer=dealer)
            self.earlier_steps += len(self.record.moves) + 1
            self.record = frontend.Record(game, state)

    async def let_bots_play(self, pause: float) -> None:
        while not self.free and not (record := self.record).state.is_over:
            game, state = record.game, record.state
            if (level := self.seats[state.to_move].level) is None:
                return
            people = [number for number, seat in enumerate(self.seats) if seat.token]
            head_start = any(self.claims(person) for person in people)
            await asyncio.sleep(pause * (4 if head_start else 1))
            view, moves = game.view(state, state.to_move), game.legal_moves(state)
            move = await asyncio.to_thread(sim.bot(level), game, view, moves, self.rng)
            if self.record is not record:
                return  # Someone was quicker, and the bots play on from that move.
            self.record = record.play(move)


def make_room(tables: dict[str, Table]) -> None:
    """End the abandoned tables and, if there are still too many, one that nobody needs."""
    now = time.monotonic()
    for key in [key for key, table in tables.items() if now - table.visited > ABANDONED]:
        del tables[key]
    if len(tables) >= MOST_TABLES:
        unused = [key for key, table in tables.items() if not _is_in_use(table, now)]
        if not unused:
            raise Refusal(503, "There is no room for another table.")
        del tables[min(unused, key=lambda key: tables[key].visited)]


def _is_in_use(table: Table, now: float) -> bool:
    seated = any(seat.token for seat in table.seats)
    return seated and not table.record.state.is_over and now - table.visited < AWAY
