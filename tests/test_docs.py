"""Every example runs, and the manual names all that it should."""

import doctest
import importlib.util
import io
import pkgutil
import re
import runpy
import shlex
import sys
from itertools import count

import pytest
from helpers import ROOT, each_game, need

import cardrules
from cardrules import frontend, testing
from cardrules.cli import main
from cardrules.core.options._info import by_path

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("games/*.md"))]
SLOW = {"README", "testing", "house-rules", "own-game", "studies"}
MODULES = [found.name for found in pkgutil.walk_packages(cardrules.__path__, "cardrules.")]
if importlib.util.find_spec("pettingzoo") is None:
    MODULES.remove("cardrules.rl")
RAISED = re.compile(
    r'(?:IllegalMove|InvalidSetup|ParseError|Error|Moves|because)\(\s*"([a-z-]+)["/]|"(bad-\w+)"'
)


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)
    return [(language, code) for language, code in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    cases = [pytest.param(page, marks=[pytest.mark.slow] * (page.stem in SLOW)) for page in pages]
    return pytest.mark.parametrize("page", cases, ids=lambda page: page.stem)


@pages_with("python", "pycon")
def test_the_python_on_a_page(page):
    if module := {"rl": "pettingzoo", "embedding": "fastapi"}.get(page.stem):
        need(module)
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, code in blocks(page, "python", "pycon"):
        if language == "python":
            exec(code, names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs


@pytest.mark.slow
def test_the_commands_in_the_manual(monkeypatch, tmp_path):
    need("matplotlib")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    lines = [
        line for page in PAGES for _, code in blocks(page, "console") for line in code.split("\n")
    ]
    commands = [shlex.split(line)[2:] for line in lines if line.startswith("$ cardrules ")]
    assert len(commands) > 10
    for words in commands:
        words = [f"{ROOT}/{word}" if word.startswith("examples/") else word for word in words]
        monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
        assert main(words + ["--matches=4"] * (words[0] in ("simulate", "compare"))) == 0


def test_the_readmes_host_plays_a_whole_match(capsys):
    [(_, code)] = blocks(ROOT / "README.md", "py")
    names = {"input": lambda: next(lines)}
    lines = (line for _ in count() for line in ("nonsense", str(names["record"].legal_moves()[0])))
    exec(code.replace('"hard"', '"easy"'), names)
    assert max(names["record"].state.scores) >= 11
    assert "'nonsense' is not a move" in capsys.readouterr().out


def test_the_examples_in_docstrings():
    flags = doctest.IGNORE_EXCEPTION_DETAIL
    results = [
        doctest.testmod(importlib.import_module(name), optionflags=flags) for name in MODULES
    ]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 40


def test_the_pictures_are_what_the_code_draws():
    for path, drawing in runpy.run_path(str(DOCS / "draw.py"))["pictures"]().items():
        assert read(path) == drawing, "Run docs/draw.py."


def test_the_tables_are_what_the_code_says():
    pages = runpy.run_path(str(DOCS / "tables.py"))["pages"]()
    assert len(pages) > 5
    for path, text in pages.items():
        assert read(path) == text, "Run docs/tables.py."


@each_game
def test_a_games_page_has_its_options_and_presets(game):
    page = read(DOCS / "games" / f"{game.NAME}.md")
    names = [*by_path(frontend.options(game)), *game.PRESETS]
    assert [name for name in names if f"`{name}`" not in page] == ["default"]


def test_every_code_and_law_is_in_the_manual():
    manual = "".join(map(read, PAGES))
    sources = [read(type(ROOT)(importlib.import_module(name).__file__)) for name in MODULES]
    codes = {"".join(found) for source in sources for found in RAISED.findall(source)}
    assert len(codes) > 40
    assert [name for name in [*codes, *testing.LAWS] if not re.search(f"`{name}[`/]", manual)] == []
