import io
import sys
from pathlib import Path

import pytest

from cardrules import frontend
from cardrules.cli import main


class Keyboard(io.StringIO):
    """Lines to type. A function among them is called when its turn comes."""

    def __init__(self, typed):
        super().__init__()
        self.typed = iter(typed)

    def readline(self):
        for entry in self.typed:
            if not callable(entry):
                return f"{entry}\n"
            entry()
        return ""


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder, and give what it printed, or else its error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, *typed, status=0):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Keyboard(typed))
            assert main(line.split() if isinstance(line, str) else line) == status
        printed = capsys.readouterr()
        run.output, run.errors = printed
        return printed.err if status else printed.out

    return run


@pytest.fixture
def saved():
    return lambda name="game.json", game=None: frontend.loads(Path(name).read_bytes(), game)


@pytest.fixture
def resume(run):
    """Play on from a position, saving to game.json."""

    def resume(game, state, *typed, flags=""):
        Path("game.json").write_text(frontend.dumps(frontend.Record(game, state)))
        return run(f"play --resume game.json {flags}", *typed)

    return resume
