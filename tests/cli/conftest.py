import io
import sys

import pytest

from cardrules.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder, and give what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def run(line, *typed, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{words}\n" for words in typed)))
        assert main(line.split() if isinstance(line, str) else line) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run
