import pytest
import scopa
from helpers import ROOT, after, python, refusal, texts
from house_rules import plain_five, run_first

from cardrules import Cards, casino, testing
from cardrules.core.deck import DECK_40

EXPECTED = {
    "three_games.py": ["casino: won by seat", "rummy: won by seat", "ruder7: won by seat"],
    "tavern.py": ["The innkeeper frowns.", "you leave with 35 gold"],
    "house_rules.py": [
        "forced-casino keeps the laws.",
        "plain-five keeps the laws.",
        "run-first keeps the laws.",
        "no-diamond-lead breaks the law never-stuck.",
        "from house_rules import stuck_ruder7 as game",
    ],
    "scopa.py": [],
}


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_each_script_runs(path):
    done = python(path)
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


def test_scopa_keeps_the_laws():
    testing.check_laws(scopa)


def test_scopa_takes_an_equal_card_before_a_sum_and_only_one():
    top = ["5H", "KH", "2H", "AS", "2S", "3S", "5C", "AC", "4C", "6C"]
    state = scopa.new_game(deck=[*top, *DECK_40 - top])
    assert texts(scopa, state) == {
        "take 5C with 5H",
        "take 4C 6C with KH",
        "take AC 4C 5C with KH",
        "trail 2H",
    }
    assert str(refusal(scopa, state, "trail 5H")) == "You must take 5C with 5H."


def test_scopa_scores():
    assert scopa.primiera(Cards("7C 6C AD KH 2S")) == 21 + 16 + 10 + 12
    assert scopa.primiera(Cards("7C 7D 7H")) == 0
    piles = (Cards("7D 2C 2H"), Cards("AD KC QC JC 3C"))
    start = scopa.new_game(seed=1)
    state = scopa.State(
        start.match, "play", 0, (Cards("2S"), Cards()), Cards("2D"), piles, (0, 2), 1, ()
    )
    items = scopa.apply(state, "take 2D with 2S").results[0].items
    assert [(item.code, item.seat, item.points) for item in items] == [
        ("most_diamonds", 0, 1),
        ("seven_of_diamonds", 0, 1),
        ("primiera", 0, 1),
        ("sweep", 1, 2),
    ]
