"""The web example's own words."""

import ast
import re

import pytest
from helpers import ROOT
from words import CATALOGUES

import cardrules
from cardrules import sim

WEB = ROOT / "examples" / "web"


def read(pattern):
    return [path.read_text(encoding="utf-8") for path in WEB.glob(pattern)]


def messages():
    for text in read("page/*.js"):
        yield from re.findall(r'\bt\(\s*"([^"]+)"', text)
    for text in read("page/*.html"):
        yield from re.findall(r"data-t>([^<]+)", text) + re.findall(r'data-t="([^"]+)"', text)
    for node in [node for text in read("*.py") for node in ast.walk(ast.parse(text))]:
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("translate", "Refusal"):
            constants = [arg.value for arg in node.args if isinstance(arg, ast.Constant)]
            yield from [value for value in constants if isinstance(value, str)]
    yield from sim.LEVELS


@pytest.mark.parametrize("language", sorted({"da", *CATALOGUES} - {"en"}))
def test_a_catalogue_has_every_message_and_placeholder(language):
    assert set(CATALOGUES[language]) == set(messages())
    for english, translated in CATALOGUES[language].items():
        assert translated
        assert set(re.findall(r"{\w+}", translated)) == set(re.findall(r"{\w+}", english))


def test_all_the_text_of_the_page_is_marked_for_translation():
    [html] = read("page/*.html")
    assert set(re.findall(r"(?<!data-t)>\s*([^<\s][^<]*)<", html)) == {"cardrules"}


def test_the_example_names_no_game():
    texts = [
        text.lower()
        for kind in ("py", "js", "html", "css", "json")
        for text in read(f"**/*.{kind}")
    ]
    assert len(texts) > 20
    for name in cardrules.list_games():
        assert not any(name.rstrip("0123456789") in text for text in texts)
