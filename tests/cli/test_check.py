import re
import sys
from pathlib import Path

import pytest
from helpers import need


@pytest.fixture(autouse=True)
def kit():
    need("hypothesis")


def house_rule(hook):
    Path("house.py").write_text(
        f"from cardrules import ruder7, variant\ngame = variant(ruder7, 'house', {hook})\n"
    )


def test_a_game_that_keeps_the_laws_gets_its_coverage(run):
    printed = run("check ruder7 --positions 10")
    assert printed.startswith("ruder7 keeps the laws. ")
    assert " 10 positions examined" in printed
    assert run.errors == ""


def test_a_warning_that_is_meant_can_be_accepted(run):
    house_rule("rules=type('Rules', (ruder7.Rules,), {'winers_of': lambda *_: ()})()")
    line = "check house.py --positions 10 --players 2"
    printed = run(line)
    assert re.search("\nWarning: .*winers_of", printed)
    flags = re.findall(r"--accept \S+", printed)
    assert "Warning" not in run(" ".join([line, *flags]))


def test_a_broken_law_is_an_error_and_a_crash_shows_its_line(run):
    house_rule("bonus=lambda state: 1 / 0")
    [error] = run("check house.py --positions 10", status=1).splitlines()
    assert error.startswith("cardrules: house breaks the law ")
    assert 'house.py", line 2, in <lambda>' in run.output
    assert "\nfrom house import game" in run.output


def test_a_terminal_shows_progress(run, monkeypatch):
    need("tqdm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run("check ruder7 --positions 10")
    assert "0/10" in run.errors
