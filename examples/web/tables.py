"""A card table with people and bots at it. Nothing here knows one game from another."""

import asyncio
import random
import secrets

from attrs import define, field

from cardrules import Game, IllegalMove, InvalidSetup, frontend, sim

LOG_LENGTH = 12


@define
class Seat:
    name: str | None = None
    bot: sim.Bot | None = None
    token: str | None = None


@define
class Table:
    record: frontend.Record
    seats: list[Seat]
    rng: random.Random = field(factory=random.Random)

    @classmethod
    def open(cls, game: Game, rules: object, players: list[str]) -> "Table":
        """`players` has "person", or a bot's level, for each seat."""
        if "person" not in players:
            raise InvalidSetup("bad-players", "At least one seat must be a person's.")
        state = game.new_game(len(players), rules=frontend.from_data(rules, game.Rules))
        seats = [
            Seat() if who == "person" else Seat(f"Bot {number} ({who})", sim.bot(who))
            for number, who in enumerate(players)
        ]
        return cls(frontend.Record(game, state), seats)

    @property
    def free(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.name is None]

    def sit_down(self, name: str) -> str:
        """Take the first free seat, and get its secret token."""
        if not self.free:
            raise InvalidSetup("table-full", "All the seats are taken.")
        seat = self.free[0]
        seat.name = name.strip()[:24] or f"Player {self.seats.index(seat)}"
        seat.token = secrets.token_urlsafe(16)
        return seat.token

    def seat_of(self, token: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.token and secrets.compare_digest(seat.token.encode(), token.encode()):
                return number
        return None

    def play(self, seat: int, move: str) -> None:
        if self.free:
            raise IllegalMove("not-started", "The match starts when all the seats are taken.")
        self.record = self.record.play_as(seat, move)

    async def let_bots_play(self, pause: float) -> None:
        game = self.record.game
        while not (state := self.record.state).is_over and not self.free:
            if (bot := self.seats[state.to_move].bot) is None:
                return
            await asyncio.sleep(pause)
            view, moves = game.view(state, state.to_move), game.legal_moves(state)
            self.record = self.record.play(
                await asyncio.to_thread(bot, game, view, moves, self.rng)
            )

    def choices(self, seat: int, picked: str) -> frontend.Choices:
        state = self.record.state
        waiting = self.free or state.to_move != seat
        return frontend.choices(() if waiting else self.record.game.legal_moves(state), picked)

    @property
    def version(self) -> str:
        """It changes whenever there is something new to see."""
        return f"{len(self.record.moves)}-{len(self.free)}"

    def seen_from(self, seat: int) -> dict[str, object]:
        """All that a seat is sent. A replay is safe to share, and the record never is."""
        moves = self.record.moves
        first = max(len(moves) - LOG_LENGTH, 0)
        recent = frontend.Record(self.record.game, self.record.state_at(first))
        for move in moves[first:]:
            recent = recent.play(move)
        steps = recent.replay(seat)
        return {
            "version": self.version,
            "game": self.record.game.NAME,
            "names": [seat.name for seat in self.seats],
            "view": steps[-1].view,
            "zones": steps[-1].table,
            "log": [{"mover": s.mover, "move": s.move, "events": s.events} for s in steps[1:]],
            "choices": self.choices(seat, ""),
        }
