"""A scripted hand of Casino inside another program, kept in that program's own save file."""

import json
import random
import tempfile
from pathlib import Path

from cardrules import IllegalMove, casino, frontend, sim

STAKE = 10


def meet_the_innkeeper() -> frontend.Record:
    """The hero is seat 0. Cards that aren't named stay out of play."""
    rules = casino.Rules(rounds=1)
    state = casino.position(["TD 3H", "KH 2C"], table="7C 4S 6H", rules=rules)
    return frontend.Record(casino, state)


def take_a_turn(record: frontend.Record, typed: str) -> frontend.Record:
    """The hero's move, and the innkeeper's answer."""
    try:
        record = record.play_as(0, typed)
    except IllegalMove as refusal:
        print(f'The innkeeper frowns. "{refusal}"')
        return record
    print(f"You {record.moves[-1]}.")
    while not (state := record.state).is_over and state.to_move == 1:
        view, moves = casino.view(state, 1), casino.legal_moves(state)
        record = record.play(sim.bot("easy")(casino, view, moves, random.Random(0)))
        print(f"The innkeeper answers: {record.moves[-1]}.")
    return record


def save(path: Path, gold: int, record: frontend.Record) -> None:
    path.write_text(json.dumps({"gold": gold, "cards": frontend.to_data(record)}))


def load(path: Path) -> tuple[int, frontend.Record]:
    saved = json.loads(path.read_text())
    return saved["gold"], frontend.from_data(saved["cards"], frontend.Record)


if __name__ == "__main__":
    record = take_a_turn(meet_the_innkeeper(), "take 7C with 3H")
    record = take_a_turn(record, "build 10 on 7C with 3H")
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder, "adventure.json"), 25, record)
        gold, record = load(Path(folder, "adventure.json"))
    record = take_a_turn(record, "take 7C 3H 4S 6H with TD")
    gold += STAKE if record.state.winners == (0,) else -STAKE
    print(f"The scores are {record.state.scores}, and you leave with {gold} gold.")
