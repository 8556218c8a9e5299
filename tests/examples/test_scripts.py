import pytest
from five_of_spades import holders_lead
from helpers import ROOT, after, need, python, refusal
from house_rules import plain_five, run_first

from cardrules import casino, frontend, list_games

EXPECTED = {
    "three_games.py": [f"{name}: won by seat" for name in list_games()],
    "tavern.py": ["The innkeeper frowns.", "you leave with 35 gold"],
    "house_rules.py": [
        "forced-casino keeps the laws.",
        "plain-five keeps the laws.",
        "run-first keeps the laws.",
        "no-diamond-lead breaks the law never-stuck.",
        "from house_rules import stuck_ruder7 as game",
    ],
    "chat_host.py": [],
    "golf.py": [],
    "five_of_spades.py": [],
    "scopa.py": [],
    "whist.py": [],
    "hearts.py": [],
    "oh_hell.py": [],
    "euchre.py": [],
    "train_ruder7.py": ["Before training, it won", "After 20 rounds, it won"],
}


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_each_script_runs(path):
    arguments = []
    if path.name == "train_ruder7.py":
        need("pettingzoo")
        arguments = ["--rounds=20", "--matches=10"]
    done = python(path, *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert [line for line in EXPECTED[path.name] if line not in done.stdout] == []


def test_the_house_rules_do_what_they_say():
    for card, table, lost in [("5S", "KH", 1), ("5H", "5C", 0)]:
        plain, ruled = (
            game.apply(game.position([card, ""], table=table), f"take {table} with {card}")
            for game in (casino, plain_five)
        )
        assert ruled.scores == (plain.scores[0] - lost, 0)
    state = run_first.position(["7C 7D 7H 2S 3S 4S KH", "AC"], phase="play", stock="9C")
    assert refusal(run_first, state, "meld 7C 7D 7H").code == "house-rule"
    assert len(after(run_first, state, "meld 2S 3S 4S", "meld 7C 7D 7H").melds) == 2


@pytest.mark.parametrize(
    ("hands", "lead"),
    [
        (["5S", "9H"], 5),
        (["9H", "5S"], 5),
        (["9H", "3D"], 0),
    ],
)
def test_the_lead_of_whoever_held_the_five_of_spades(hands, lead):
    """Its holder sweeps, and so has the most cards and spades, and the last take."""
    record = frontend.Record(casino, casino.position(hands, table="KH"))
    while record.state.in_round:
        record = record.play(casino.legal_moves(record.state)[0])
    assert holders_lead(record) == lead
