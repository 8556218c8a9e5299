"""A card table in each channel of a chat: python examples/chat_host.py tables.db

The keyboard stands in for the chat. Each line is a channel, a person and what they say:

    #den Asta !new rummy Asta Bo easy
    #den Asta draw stock
    #den Bo RUMMY!
    #den Bo !leave

The matches are kept in SQLite, so they go on where they were when the host is started again.
"""

import asyncio
import sqlite3
import sys
from collections.abc import Callable

from cardrules import CardRulesError, Record, frontend, sim


class Host:
    """`send(channel, person, text)` tells one person something that the others mustn't see."""

    def __init__(
        self,
        path: str,
        send: Callable[[str, str, str], None],
        turn_seconds: float = 60,
        race_seconds: float = 5,
    ) -> None:
        self.send, self.turn_seconds, self.race_seconds = send, turn_seconds, race_seconds
        self.records: dict[str, Record] = {}
        self.clocks: dict[str, asyncio.Task[None]] = {}
        self.database = sqlite3.connect(path)
        self.database.execute("CREATE TABLE IF NOT EXISTS matches (channel TEXT PRIMARY KEY, save)")
        for channel, save in self.database.execute("SELECT * FROM matches").fetchall():
            self.resume(channel, frontend.loads(save))

    def close(self) -> None:
        for clock in self.clocks.values():
            clock.cancel()
        self.database.close()

    def hear(self, channel: str, person: str, text: str) -> None:
        """Act on a message. Nothing is awaited here, so no two moves start from one record."""
        record = self.records.get(channel)
        seat = people_at(record).get(person) if record else None
        try:
            match text.split():
                case ["!new", *_] if record and not is_finished(record):
                    self.send(channel, person, "This table is in use.")
                case ["!new", _, *names] if any(names.count(n) > 1 for n in names if is_person(n)):
                    self.send(channel, person, "Each person can have only one seat.")
                case ["!new", game, *names]:
                    new = Record.new(game, len(names)).with_headers({"names": names})
                    self.go_on(channel, new, since=0)
                case _ if record is None or seat is None:
                    pass  # Onlookers may chat.
                case ["!leave"]:
                    self.go_on(channel, record.sit_out(seat, for_good=True))
                case _:
                    self.go_on(channel, record.claim(seat, record.read_move(seat, text)))
        except CardRulesError as refusal:
            self.send(channel, person, frontend.say(refusal, signs=True))

    def go_on(self, channel: str, record: Record, since: int | None = None) -> None:
        """Save a table's new record, and tell each person what they have seen happen."""
        with self.database:
            row = channel, frontend.dumps(record)
            self.database.execute("REPLACE INTO matches VALUES (?, ?)", row)
        if since is None:
            since = len(self.records[channel].moves) + 1
        names = record.headers["names"]
        for person, seat in people_at(record).items():
            for step in record.replay(seat, since=since):
                self.send(channel, person, frontend.say(step, names=names, signs=True))
        self.resume(channel, record)

    def resume(self, channel: str, record: Record) -> None:
        """Show the table to those who may move, and start its clock anew."""
        self.records[channel] = record
        for person, seat in people_at(record).items():
            if record.legal_moves(seat) or record.state.is_over:
                self.send(channel, person, record.text(seat, names=record.headers["names"]))
        if clock := self.clocks.pop(channel, None):
            clock.cancel()
        if not is_finished(record):
            self.clocks[channel] = asyncio.create_task(self.keep_time(channel, record))

    async def keep_time(self, channel: str, record: Record) -> None:
        """Let the bots play, and then act for people who are silent. Any move cancels this."""
        bots = [None if is_person(name) else name for name in record.headers["names"]]
        later = await asyncio.to_thread(sim.play_bots, record, bots, race=True)
        if later == record and record.in_race:
            await asyncio.sleep(self.race_seconds)
            later = await asyncio.to_thread(sim.play_bots, record, bots, limit=1)
            later = record.waive() if later == record else later
        elif later == record:
            await asyncio.sleep(self.turn_seconds)
            stand_in = {record.state.to_move: "easy"}
            later = await asyncio.to_thread(sim.play_bots, record, stand_in, limit=1)
        self.go_on(channel, later)


def is_person(name: str) -> bool:
    """A seat that has the name of a level, such as easy, is a bot's."""
    return name not in sim.LEVELS


def people_at(record: Record) -> dict[str, int]:
    """The seat of each person."""
    names = record.headers["names"]
    return {name: seat for seat, name in enumerate(names) if is_person(name)}


def is_finished(record: Record) -> bool:
    """Whether the match is over, or only bots are left to play it."""
    state = record.state
    return state.is_over or set(people_at(record).values()) <= set(state.match.seats_out_for_good)


async def main(path: str) -> None:
    host = Host(path, lambda channel, person, text: print(f"{channel} to {person}: {text}"))
    while line := await asyncio.to_thread(sys.stdin.readline):
        if len(words := line.split(maxsplit=2)) == 3:
            host.hear(*words)
    host.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else ":memory:"))
