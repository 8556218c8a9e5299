import re
from pathlib import Path

import pytest

ENGLISH = re.compile(
    r"\b(the|and|with|you|your|to be|of|is|seat|round|scores?|cards?|moves?|wins?|easy|random)\b",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    "game", ["casino --rule partners=true", "rummy --rule turn_limit=20", "ruder7", "500"]
)
def test_nothing_that_a_player_sees_is_english(run, game):
    flags = "--language da --seed 1 --rule rounds=1 --save game.json"
    asked = ["hjælp", "regler", "fortryd", "xyzzy", "giv kort", "99", "flere"]
    printed = run(f"play {game} {flags}", *asked, *["1"] * 400)
    printed += run("replay game.json --language da")
    assert printed.count("Slutstilling: ") == 2
    printed += re.sub(r"\w+=\S+|\S+=", "", run(f"rules {game.split()[0]} --language da"))
    printed += run(f"play {game} {flags}", status=1)
    assert ENGLISH.findall(printed) == []


def test_people_are_prompted_in_danish(run):
    printed = run("play ruder7 --humans 2 --language da_DK", "", "meld 1", "", "", "undo", "afslut")
    assert "Plads 0: Overtag tastaturet" in printed
    assert "Plads 0: meld 1" in printed
    assert "Du kan ikke fortryde" in printed
    assert ENGLISH.findall(printed) == []


def test_a_move_typed_in_danish_is_refused_with_its_reason(run):
    printed = run("play casino --seed 3 --language da", "læg spar 2 ud", "xyzzy")
    assert "Du har ikke 2♠ på hånden." in printed
    assert "'xyzzy' er ikke et træk. Skriv 'læg ... ud' eller" in printed


def test_an_unknown_language_is_refused_before_anything_is_saved(run):
    error = run("play casino --language tlh --save game.json", status=1)
    assert "There is no language 'tlh'. The languages are en, da" in error
    assert not Path("game.json").exists()
