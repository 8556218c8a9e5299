"""A card table with people and bots at it. Nothing here knows one game from another."""

import asyncio
import re
import secrets
import time
from collections.abc import Iterator
from typing import Any

from attrs import define, evolve, field
from names import new_name
from words import Refusal

from cardrules import BaseMove, Record, sim, with_seat

MOST_TABLES = 1000
AWAY, ABANDONED = 10 * 60, 24 * 60 * 60
"""The seconds without a visit after which a table may make room for another, and is ended."""
HEAD_START = 4
"""A bot waits so many times as long as usual while a person may beat it to a call."""
TOKEN = re.compile(r"[\w-]{22,64}", re.ASCII)


@define
class Table:
    record: Record
    """Its headers list the seats' `names`, and the levels of their `bots`, with None for people."""
    tokens: dict[int, str] = field(factory=dict)
    """The secret by which each person who has sat down is known."""
    visited: float = field(factory=time.monotonic)
    earlier_steps: int = 0
    """How many steps the earlier matches at this table had, so that no version comes twice."""
    last_match: "Table | None" = None
    """The table as the match before this one left it."""

    @classmethod
    def open(cls, record: Record, players: list[str]) -> "Table":
        """`players` has "person", or a bot's level, for each seat."""
        if "person" not in players:
            raise Refusal(400, "At least one seat must be a person's.")
        for level in set(players) - {"person"}:
            sim.bot(level)  # It refuses an unknown level.
        bots = [None if who == "person" else who for who in players]
        return cls(record.with_headers({"names": [""] * len(bots), "bots": bots}))

    @property
    def free(self) -> list[int]:
        bots = self.record.headers["bots"]
        return [seat for seat, bot in enumerate(bots) if bot is None and seat not in self.tokens]

    @property
    def version(self) -> str:
        """It changes whenever there is something new to see."""
        return f"{self.earlier_steps + len(self.record.moves)}-{len(self.free)}"

    def first_step_after(self, version: str) -> int:
        """The first step of this match that is news to someone who has seen this version."""
        if (seen := _steps_in(version)) is not None:
            return max(seen + 1 - self.earlier_steps, 0)
        # Someone who has seen nothing is shown the opening deal, but no moves.
        return len(self.record.moves) + 1 if self.record.moves else 0

    def match_of(self, version: str) -> "Table":
        """The table with the match that a version is of, since others may have begun a new one."""
        seen = _steps_in(version)
        if self.last_match and seen in range(self.last_match.earlier_steps, self.earlier_steps):
            return self.last_match
        return self

    def sit_down(self, name: str, token: str | None = None) -> int:
        """Take the first free seat. With a secret token of one's own, it is safe to ask again."""
        token = secrets.token_urlsafe(16) if token is None else token
        if not TOKEN.fullmatch(token):
            raise Refusal(400, "A token has 22 to 64 letters or digits.")
        if (seat := self.seat_of(token)) is not None:
            return seat
        if not self.free:
            raise Refusal(400, "All the seats are taken.")
        seat, headers = self.free[0], self.record.headers
        names = with_seat(headers["names"], seat, new_name(name, seat, headers))
        self.record = self.record.with_headers({"names": names})
        self.tokens[seat] = token
        return seat

    def seat_of(self, token: str) -> int | None:
        for seat, secret in self.tokens.items():
            if secrets.compare_digest(secret.encode(), token.encode()):
                return seat
        return None

    def play(self, seat: int, move: str, at: int | None = None) -> None:
        """`at` is how many moves the player had seen."""
        if self.free:
            raise Refusal(400, "The match starts when all the seats are taken.")
        self.record = self.record.claim(seat, move, at=at)

    def history(self) -> Iterator[tuple[Any, BaseMove]]:
        """Each move with the state before it, the latest first."""
        record = self.record
        for move in reversed(record.moves):
            record = record.undo()
            yield record.state, move

    def play_again(self) -> None:
        """Start a new match, unless someone else has just done so."""
        last, start = self.record, self.record.start
        if last.state.is_over:
            dealer = (start.dealer + 1) % start.players
            record = Record.new(last.game, start.players, rules=start.rules, dealer=dealer)
            self.last_match = evolve(self, last_match=None)
            self.record = record.with_headers(last.headers)
            self.earlier_steps += len(last.moves) + 1

    async def let_bots_play(self, pause: float) -> None:
        """Make the bots' moves one at a time, with a pause before each."""
        while not self.free:
            record = self.record
            later = await asyncio.to_thread(sim.play_bots, record, record.headers["bots"], limit=1)
            if later is record:
                return
            is_race = record.in_race and any(map(record.legal_moves, self.tokens))
            await asyncio.sleep(pause * HEAD_START if is_race else pause)
            if self.record is not record:
                return  # Someone was quicker, and the bots play on from that move.
            self.record = later


def _steps_in(version: str) -> int | None:
    steps = version.partition("-")[0]
    return int(steps) if steps.isdecimal() and len(steps) < 10 else None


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
    return bool(table.tokens) and not table.record.state.is_over and now - table.visited < AWAY
