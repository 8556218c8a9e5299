"""Every language that ships has every message, and users can add their own."""

import os
import sys
import warnings
import zipfile
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import write_po
from helpers import python, raises, random_play

import cardrules
from cardrules import Card, InvalidSetup, casino, frontend, variant
from cardrules.core.scoring import Item
from cardrules.frontend import say
from cardrules.frontend.words import catalogues
from cardrules.frontend.words.compiling import compile_po
from cardrules.frontend.words.language import Language
from cardrules.frontend.words.say import some_cards
from cardrules.frontend.words.template import Message, library_messages, template

MESSAGES = library_messages()
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


def placeholders(template):
    """Each name, and whether it is joined with words of its own."""
    return {(name, bool(spec)) for _, name, spec, _ in Formatter().parse(template) if name}


def translations(language, message):
    for catalogue in catalogues.catalogues_of(language):
        if message.context:
            yield catalogue.pgettext(message.context, message.id)
        elif isinstance(message.id, str):
            yield catalogue.gettext(message.id)
        else:
            yield from [catalogue.ngettext(*message.id, number) for number in (1, 2)]


@pytest.mark.parametrize("language", frontend.languages()[1:])
def test_a_language_has_every_message_and_placeholder(language):
    assert len(MESSAGES) > 250
    found = {message: [*filter(None, translations(language, message))] for message in MESSAGES}
    assert [message for message, texts in found.items() if not texts] == []
    for message, texts in found.items():
        assert all(placeholders(text) == placeholders(message.english) for text in texts), message


def test_english_has_plain_words_for_every_name():
    named = [m for m in MESSAGES if m.context in ("game", "turn", "option", "choice")]
    assert [message for message in named if message.english == message.id] == []


@pytest.mark.parametrize("game", [*map(cardrules.get_game, cardrules.list_games())])
def test_all_that_play_brings_up_is_translated(game):
    danish, things = Language.of("da"), []
    for seed in range(3):
        rules = game.Rules(rounds=1)
        for before, move, after in random_play(game, game.new_game(3, seed=seed, rules=rules)):
            things += [*frontend.events(game, before, move, 0, staged=True), *game.zones(after)]
            things += [item for result in after.results for item in result.items]
            if len(things) > 2000 * (seed + 1):
                break
    for thing in things:
        if isinstance(thing, frontend.Moved):
            for place in (thing.source, thing.target):
                assert danish.term("place", place.partition("-")[0], name="", number="")
        elif isinstance(thing, Item):
            assert danish.term("item", thing.code)
        else:
            assert say(thing, language="da") != say(thing)


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(language, messages):
        path = tmp_path / language / "LC_MESSAGES" / "mine.po"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HEADER + messages, encoding="utf-8")
        return path

    monkeypatch.setattr(catalogues, "_added", [])
    return write


def test_a_new_language_falls_back_to_english(write, tmp_path):
    write("sv", 'msgid "Build of {value}"\nmsgstr "Bygge på {value}"\n')
    write("sv_FI", 'msgid "Table"\nmsgstr "Bordet"\n')
    frontend.add_translations(tmp_path)
    assert frontend.languages() == ("en", "da", "sv", "sv_FI")
    state = casino.position(["TC", "9S"], table="2C", builds=[casino.Build(9, "4D 5D", 1)])
    drawn = frontend.text(casino, state, 0, language="sv-fi")
    assert "Stock: -\n  Bordet: 2♣\n  Bygge på 9 (Seat 1)" in drawn


def test_words_for_a_variant_go_before_the_librarys(write, tmp_path):
    write("da", 'msgid "Not {that}."\nmsgstr "Ikke {det}."\n\nmsgid "Hand"\nmsgstr "Kort"\n')
    frontend.add_translations(str(tmp_path))
    game = variant(casino, "mine", forbid=lambda *_: "Not {that}.")
    view = game.view(game.position(["TC", "9S"]), 0)
    assert say(frontend.why_not(game, view, "TC"), language="da") == "Ikke {det}."
    assert [say(zone, language="da") for zone in frontend.table(game, view)[1:3]] == [
        "Kort",
        "Talon",
    ]


def test_a_translators_slip_costs_one_message(write, tmp_path):
    write("sv", 'msgid "{rank} of {suit}"\nmsgstr "{färg} {rank}"\n')
    frontend.add_translations(tmp_path)
    assert say(Card("TD"), language="sv") == "ten of diamonds"


def test_a_source_is_read_with_babel_and_its_compiled_file_without(write, monkeypatch):
    source = write("sv", 'msgid "joker"\nmsgstr "gammal"\n')
    source.with_suffix(".mo").write_bytes(compile_po(source.read_bytes()))
    write("sv", 'msgid "joker"\nmsgstr "ny"\n')
    folder = source.parents[2]
    for age in (0, 2**31):  # A clone gives its files any times.
        os.utime(source.with_suffix(".mo"), (age, age))
        frontend.add_translations(folder)
        assert say(Card("JK1"), language="sv") == "ny"

    monkeypatch.setitem(sys.modules, "babel", None)
    monkeypatch.setitem(sys.modules, compile_po.__module__, None)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        frontend.add_translations(folder)
    assert say(Card("JK1"), language="sv") == "gammal"
    source.with_suffix(".mo").unlink()
    raises(InvalidSetup, "bad-option", "Install Babel", frontend.add_translations, folder)


@pytest.mark.parametrize("compiled_by_pybabel", [False, True])
def test_a_catalogue_that_pybabel_has_just_started_changes_nothing(
    write, tmp_path, compiled_by_pybabel
):
    with (tmp_path / "words.pot").open("wb") as file:
        write_po(file, template(MESSAGES))
    pybabel, place = CommandLineInterface().run, ["-d", str(tmp_path), "-l", "da"]
    pybabel(["pybabel", "-q", "init", "-i", str(tmp_path / "words.pot"), *place])
    if compiled_by_pybabel:
        pybabel(["pybabel", "-q", "compile", "-f", *place])
        (tmp_path / "da/LC_MESSAGES/messages.po").unlink()
    frontend.add_translations(tmp_path)
    assert [some_cards(Language.of("da"), count) for count in (1, 3)] == ["1 kort", "3 kort"]


def test_an_empty_plural_is_english_in_a_language_with_one_form(write, tmp_path):
    source = write("ja", 'msgid "{count} card"\nmsgid_plural "{count} cards"\nmsgstr[0] ""\n')
    source.write_text(source.read_text().replace("Content", "Language: ja\\nContent"))
    frontend.add_translations(tmp_path)
    assert some_cards(Language.of("ja"), 3) == "3 cards"


@pytest.mark.parametrize(("language", "count"), [("ja", 5), ("fr", 0), ("ru", 21), ("ru", 5)])
def test_a_plural_that_pybabel_filled_in_is_right_in_english(write, tmp_path, language, count):
    with (tmp_path / "words.pot").open("wb") as file:
        write_po(file, template([Message(None, ("{count} card", "{count} cards"))]))
    pybabel, place = CommandLineInterface().run, ["-d", str(tmp_path), "-l", language]
    pybabel(["pybabel", "-q", "init", "-i", str(tmp_path / "words.pot"), *place])
    pybabel(["pybabel", "-q", "compile", "-f", *place])
    (tmp_path / language / "LC_MESSAGES/messages.po").unlink()
    frontend.add_translations(tmp_path)
    assert some_cards(Language.of(language), count) == f"{count} cards"


def test_a_plural_may_be_translated_as_the_english_singular(write, tmp_path):
    english = 'msgid "{count} card"\nmsgid_plural "{count} cards"\n'
    write("sv", english + 'msgstr[0] "{count} card"\nmsgstr[1] "{count} card"\n')
    frontend.add_translations(tmp_path)
    assert some_cards(Language.of("sv"), 5) == "5 card"


def test_a_source_may_have_a_byte_order_mark(write, tmp_path):
    source = write("sv", 'msgid "joker"\nmsgstr "jökern"\n')
    source.write_text(source.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    frontend.add_translations(tmp_path)
    assert say(Card("JK1"), language="sv") == "jökern"


def test_a_source_in_another_encoding_than_it_declares_is_refused(write, tmp_path):
    source = write("sv", 'msgid "joker"\nmsgstr "jökern"\n')
    source.write_text(source.read_text("utf-8"), "utf-16")
    message = "mine can't be read: 'utf-8' codec"
    raises(InvalidSetup, "bad-option", message, frontend.add_translations, tmp_path)


def test_a_compiled_catalogue_has_no_time_of_the_build():
    assert b"POT-Creation-Date: 1970-01-01 00:00+0000" in compile_po(HEADER.encode())


def test_the_library_and_a_game_find_their_catalogues_in_a_zip(tmp_path):
    package = Path(cardrules.__file__).parent
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for file in package.rglob("*.p[yo]"):
            archive.write(file, file.relative_to(package.parent))
        archive.writestr("mine/__init__.py", "")
        archive.writestr("mine/locale/sv/LC_MESSAGES/mine.po", 'msgid "joker"\nmsgstr "narr"\n')
    program = """
import sys; sys.path.insert(0, "all.zip")
from importlib.resources import files
from cardrules import frontend
frontend.add_translations(files("mine") / "locale")
print("all.zip" in frontend.__file__, frontend.say("Stock", language="da"))
print(frontend.say("joker", language="sv"))
"""
    assert python("-c", program, cwd=tmp_path).stdout == "True Talon\nnarr\n"


def test_what_msgmerge_keeps_of_old_messages_is_passed_over(write, tmp_path):
    old = '#, fuzzy\n#~| msgid "jester"\n#~ msgid "fool"\n#~ msgstr "narr"\n\n'
    unsure = '#, fuzzy\n#| msgid "Tables"\nmsgid "Table"\nmsgstr "Borden"\n\n'
    write("sv", unsure + old + 'msgid "joker"\nmsgstr "jokern"\n\n' + old)
    frontend.add_translations(tmp_path)
    assert [say(text, language="sv") for text in ("joker", "Table")] == ["jokern", "Table"]


def test_a_code_falls_back_to_its_script_or_its_region(write, tmp_path):
    for code in ("zh", "zh_Hans", "zh_TW"):
        write(code, f'msgid "joker"\nmsgstr "{code}"\n')
    frontend.add_translations(tmp_path)
    codes = ("zh-Hans-CN", "zh-hans", "zh-Hant-TW", "zh-HK")
    assert [say("joker", language=c) for c in codes] == ["zh_Hans", "zh_Hans", "zh_TW", "zh"]


def test_a_move_is_typed_in_a_language_without_spaces(write, tmp_path):
    form = 'msgctxt "move"\nmsgid "trail {card}"\nmsgstr "打出{card}"\n\n'
    write("zh", form + 'msgctxt "suit"\nmsgid "hearts"\nmsgstr "红心"\n')
    frontend.add_translations(tmp_path)
    view = casino.view(casino.position(["7H", "9S"], table="7C"), 0)
    assert frontend.read_move(casino, view, "打出红心7", language="zh") == casino.Trail("7H")


def test_english_needs_no_babel_even_if_nothing_was_built():
    done = python(
        "-c",
        "import sys; sys.modules['babel'] = None; from cardrules import casino, frontend;"
        "print(frontend.text(casino, casino.new_game(), 0))",
    )
    assert done.stdout.startswith("Round 1: Seat 0 to play")


def test_what_is_no_folder_of_catalogues_is_refused(write, tmp_path):
    for folder in (tmp_path, tmp_path / "absent", 3):
        raises(InvalidSetup, "bad-option", "Expected a folder", frontend.add_translations, folder)
    source = write("sv", "")
    source.with_suffix(".mo").write_bytes(b"damaged")
    source.unlink()
    raises(InvalidSetup, "bad-option", "mine can't be read", frontend.add_translations, tmp_path)
    assert "sv" not in frontend.languages()


def test_the_template_for_a_game_has_only_its_own_words(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from cardrules import casino, variant\n"
        "from cardrules.core.words import phrase\n"
        "game = variant(casino, 'mine', forbid=lambda *_: phrase('Not today.'))\n"
    )
    written = python("-m", "cardrules.frontend.words.template", "mine", cwd=tmp_path).stdout
    assert [line for line in written.splitlines() if line.startswith("msgid")] == [
        'msgid ""',
        'msgid "Not today."',
        'msgid "mine"',
    ]
