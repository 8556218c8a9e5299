"""Draw the manual's pictures of the table: python docs/draw.py"""

import doctest
import re
from pathlib import Path

import cardrules
from cardrules import casino, frontend, ruder7, rummy, rummy500, sim

FOLDER = Path(__file__).parent / "pictures"
NAMES = ["Asta", "Bo", "Carl", "Ditte"]
SCENES = [
    (
        casino,
        2,
        lambda s: (
            s.stock and s.builds and all(s.captured) and len(s.table) > 2 and len(s.hands[0]) > 2
        ),
    ),
    (rummy, 3, lambda s: s.phase == "play" and len({meld.owner for meld in s.melds}) > 1),
    (ruder7, 4, lambda s: s.tricks and len(s.trick) == 3 and all(s.trick[:2])),
    (
        rummy500,
        3,
        lambda s: s.phase == "play" and all(s.laid) and any("JK1" in laid for laid in s.laid),
    ),
]


def picture(game, players, telling):
    """The first telling position with seat 0 to move, in matches between bots."""
    for seed in range(100):
        record = sim.play(game, ["easy"] * players, seed=seed)
        for state in map(record.state_at, range(len(record.moves))):
            if state.to_move == 0 and telling(state):
                return frontend.svg(game, state, 0, names=NAMES[:players])
    raise LookupError(f"No match of {game.NAME} has such a position.")


def worked_examples():
    """A game's page may show an example's picture above its code. The code sets the scene."""
    for name in cardrules.list_games():
        page = (FOLDER.parent / "games" / f"{name}.md").read_text(encoding="utf-8")
        for file, code in re.findall(r"/(\w+-example-[\w.-]+)\)\n\n```pycon\n(.*?)```", page, re.S):
            game = cardrules.get_game(name)
            yield FOLDER / file, example_picture(game, code)


def example_picture(game, code):
    """The first state of the example in which cards are to be played."""
    names = {game.NAME: game}
    for line in doctest.DocTestParser().get_examples(code):
        exec(line.source, names)
        if (state := names.get("state")) and state.phase != "bid":
            break
    return frontend.svg(game, state, state.to_move)


def pictures():
    scenes = {FOLDER / f"{scene[0].NAME}.svg": picture(*scene) for scene in SCENES}
    return scenes | dict(worked_examples())


if __name__ == "__main__":
    for path, drawing in pictures().items():
        path.write_text(drawing, encoding="utf-8")
