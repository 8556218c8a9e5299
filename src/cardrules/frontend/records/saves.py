"""Saved games."""

import json
import os
import re
from collections import Counter
from typing import Any, TypeVar, get_origin, overload

from cardrules.catalog import get_game, list_games
from cardrules.core.description import describe
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.game import Game, M, S, V
from cardrules.core.game._any_game import check_game
from cardrules.core.positions import check_type
from cardrules.frontend.json_data.forms import expect, is_a
from cardrules.frontend.json_data.reader import check_keys, read
from cardrules.frontend.json_data.writer import SAVE_WRITER, WRITER, to_data
from cardrules.frontend.records.record import Record
from cardrules.frontend.records.start import check_comes_back, check_playable, format_for

T = TypeVar("T")

FORMAT = 3
"""The newest format. A save is written in the oldest one that can hold it."""
MOST_CHARACTERS = 10_000_000
MOST_MOVES = 100_000
MOST_NESTING = 32

_FILE_NAME = re.compile(r'(?=.*[./\\])[^{["<\n]{1,300}')
_KEYS = ["format", "game", "start", "moves"]
_GAMES_OF_FORMAT_1 = ("casino", "rummy", "ruder7")


@overload
def from_data(data: object, cls: type[T], *, game: Game | None = None) -> T: ...
@overload
def from_data(data: object, cls: object, *, game: Game | None = None) -> Any: ...
def from_data(data: object, cls: Any, *, game: Game | None = None) -> Any:
    """The `cls` that :func:`to_data` gave this data for, checked.

    Fields that have defaults may be left out, except in a record.

    :param data: What ``json.loads`` gave.
    :param cls: A class or a type, such as ``casino.View`` or ``list[casino.Move]``.
    :param game: A variant, whose own rules, memos and moves are then restored wherever they
        occur. A record of a variant or of your own game needs it too, as in :func:`loads`.

    >>> from cardrules import rummy
    >>> from_data({"aces": "wrap"}, rummy.Rules) == rummy.Rules(aces="wrap")
    True
    """
    _check_nesting(data)
    if game is not None:
        check_game(game)
    if (get_origin(cls) or cls) is Record:
        return _read_record(data, game)
    return read(data, cls, game=game)


def dumps(record: Record[S, M, V]) -> str:
    """A record as JSON text. It holds the seed, so keep it from the players.

    A record that wouldn't load just as it is raises :class:`~cardrules.InvalidSetup`.
    """
    check_type(record, Record)
    text = json.dumps(to_data(record), indent=1) + "\n"
    _check_size(len(text), MOST_CHARACTERS, "characters")
    return text


@overload
def loads(text: str | bytes, game: None = None) -> Record: ...
@overload
def loads(text: str | bytes, game: Game[S, M, V, Any]) -> Record[S, M, V]: ...
def loads(text: str | bytes, game: Game | None = None) -> Record:
    """The record that :func:`dumps` wrote. Its first state is checked, and its moves replayed.

    Nothing is imported by a name from the file: pass a variant, or your own game, as `game`.
    Whatever is wrong with the file raises :class:`~cardrules.InvalidSetup`.

    :param text: What :func:`dumps` wrote, as text or as the bytes of a file.
    """
    if isinstance(text, os.PathLike):
        raise _file_name(os.fspath(text))
    if not isinstance(text, str | bytes):
        raise InvalidSetup("bad-data", f"Expected the text of a saved game, not {quote(text)}.")
    _check_size(len(text), MOST_CHARACTERS, "characters")
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_number)
    except RecursionError:
        raise _too_deep() from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        if isinstance(text, str) and _FILE_NAME.fullmatch(text):
            raise _file_name(text) from None
        message = f"The saved game is cut short, damaged or not JSON. {error}."
        raise InvalidSetup("bad-data", message) from None
    record: Record = from_data(data, Record, game=game)
    return record


def _file_name(name: object) -> InvalidSetup:
    message = f"{quote(name)} looks like a file's name. Read the file, and pass its text."
    return InvalidSetup("bad-data", message)


def _write_record(record: Record) -> dict[str, Any]:
    game, moves = record.game, record.moves
    _check_size(len(moves), MOST_MOVES, "moves")
    if type(record.start.rules) is not type(game.PRESETS["default"]):
        message = (
            f"The match has a {type(record.start.rules).__name__} for rules, which {game.NAME} "
            "couldn't load. Make a variant with those rules, and record the match under that."
        )
        raise InvalidSetup("wrong-game", message, game=game.NAME)
    start, texts = SAVE_WRITER.unstructure(record.start), to_data(moves)
    check_comes_back(record, start, texts)
    custom = {} if _is_built_in(game) else {"custom": True}
    format = max(format_for(record.start), 1 if custom or game.NAME in _GAMES_OF_FORMAT_1 else 2)
    return {"format": format, "game": game.NAME, **custom, "start": start, "moves": texts}


WRITER.register_unstructure_hook_func(is_a(Record), _write_record)


def _read_record(data: object, game: Game | None) -> Record:
    if not isinstance(data, dict) or "format" not in data:
        raise InvalidSetup("bad-data", "This is not a saved game: it has no format number.")
    _check_format(read(data["format"], int, "format"))
    check_keys(data, _KEYS, [*_KEYS, "custom"])
    moves = data["moves"]
    if not isinstance(moves, list):
        raise InvalidSetup("bad-data", f"In moves: Expected a list, not {quote(moves)}.")
    _check_size(len(moves), MOST_MOVES, "moves")
    name = read(data["game"], str, "game")
    game = _game_for(name, read(data.get("custom", False), bool, "custom"), game)
    record = Record(game, read(data["start"], game.State, "start", game=game, complete=True))
    for number, move in enumerate(moves, 1):
        try:
            record = record.play(expect(move, str))
        except CardRulesError as error:
            message = f"Move {number}, {quote(move)}, can't be played. {error}"
            raise InvalidSetup("bad-saved-move", message, move=number, rule=error.code) from None
    check_playable(record)
    return record


def _check_format(number: int) -> None:
    if number > FORMAT:
        message = f"The game was saved in format {quote(number)}, which needs a newer cardrules."
        raise InvalidSetup("newer-format", message, value=number)
    if number < 1:
        raise InvalidSetup("bad-data", f"There is no format {quote(number)}.")


def _game_for(name: str, custom: bool, game: Game | None) -> Game:
    """The game to load with. A name alone won't do, as a variant can take any name."""
    if game is None:
        if custom or name not in list_games():
            message = f"This is a match of {quote(name)}, which is not built in. Supply that game."
            raise InvalidSetup("wrong-game", message, game=name)
        return get_game(name)
    if name != game.NAME or (_is_built_in(game) if custom else not _stands_for_built_in(game)):
        other = "another game of that name" if name == game.NAME else quote(game.NAME)
        message = f"This is a match of {quote(name)}, not of {other}."
        raise InvalidSetup("wrong-game", message, game=name)
    return game


def _is_built_in(game: Game) -> bool:
    return any(game is get_game(name) for name in list_games())


def _stands_for_built_in(game: Game) -> bool:
    """Whether it is a built-in game, or a wrapper round one."""
    return not describe(game).variants and game.State in [get_game(n).State for n in list_games()]


def _check_size(size: int, most: int, unit: str) -> None:
    if size > most:
        raise InvalidSetup("too-large", f"A saved game may have at most {most:,} {unit}.")


def _check_nesting(data: object) -> None:
    level = [data]
    for _ in range(MOST_NESTING + 1):
        nested = {id(entry): entry for entry in level if isinstance(entry, dict | list)}
        level = [v for e in nested.values() for v in (e.values() if isinstance(e, dict) else e)]
    if nested:
        raise _too_deep()


def _too_deep() -> InvalidSetup:
    return InvalidSetup("too-large", f"The data is nested more than {MOST_NESTING} deep.")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidSetup("bad-data", f"The key {quote(key)} is given twice.")
    return data


def _short_number(digits: str) -> int:
    _check_size(len(digits), 100, "digits in a number")
    return int(digits)
