"""A scripted hand of Casino inside another program, kept in that program's own save file."""

import json
import tempfile
from pathlib import Path

from cardrules import CardRulesError, Record, casino, frontend, sim

STAKE = 10
NAMES = ["Asta", "Bo"]


def meet_the_innkeeper() -> Record:
    """Asta is the hero, in seat 0. Cards that aren't named stay out of play."""
    rules = casino.Rules(rounds=1)
    state = casino.position(["TD 3H", "KH 2C"], table="7C 4S 6H", rules=rules, seed=0)
    return Record(casino, state)


def take_a_turn(record: Record, typed: str) -> Record:
    """The hero's move, and the innkeeper's answer."""
    told = len(record.moves) + 1
    try:
        record = record.play_as(0, record.read_move(0, typed))
    except CardRulesError as refusal:
        print(f'The innkeeper frowns. "{refusal}"')
        return record
    record = sim.play_bots(record, [None, "easy"])
    for step in record.replay(0, since=told):
        print(frontend.say(step, names=NAMES))
    return record


def save(path: Path, gold: int, record: Record) -> None:
    path.write_text(json.dumps({"gold": gold, "cards": frontend.to_data(record)}))


def load(path: Path) -> tuple[int, Record]:
    saved = json.loads(path.read_text())
    return saved["gold"], frontend.from_data(saved["cards"], Record)


if __name__ == "__main__":
    record = take_a_turn(meet_the_innkeeper(), "take 7C with 3H")
    record = take_a_turn(record, "build 10 on 7C with 3H")
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder, "adventure.json"), 25, record)
        gold, record = load(Path(folder, "adventure.json"))
    record = take_a_turn(record, "take 7C 3H 4S 6H with TD")
    gold += STAKE if record.state.winners == (0,) else -STAKE
    print(f"The scores are {record.state.scores}, and you leave with {gold} gold.")
