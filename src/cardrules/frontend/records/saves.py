"""Saved games."""

import json
import os
import re
from collections import Counter
from functools import cache, partial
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
from cardrules.frontend.records.entries import EarlyChoice, SitOut, read_entry
from cardrules.frontend.records.headers import NO_HEADERS, merged
from cardrules.frontend.records.record import Record
from cardrules.frontend.records.start import check_comes_back, check_playable, format_for

T = TypeVar("T")

FORMAT = 4
"""The newest format. A save is written in the oldest one that can hold it."""
MOST_CHARACTERS = 10_000_000
MOST_MOVES = 100_000
MOST_NESTING = 32

_FILE_NAME = re.compile(r'(?=.*[./\\])[^{["<\n]{1,300}')
_KEYS = ["format", "game", "start", "moves"]
_OPTIONAL_KEYS = ["custom", "headers", "scores", "winners"]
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
    game, moves = record.game, record._entries()
    _check_size(len(moves), MOST_MOVES, "moves")
    if type(record.start.rules) is not type(game.PRESETS["default"]):
        message = (
            f"The match has a {type(record.start.rules).__name__} for rules, which {game.NAME} "
            "couldn't load. Make a variant with those rules, and record the match under that."
        )
        raise InvalidSetup("wrong-game", message, game=game.NAME)
    start, texts = SAVE_WRITER.unstructure(record.start), [str(move) for move in moves]
    check_comes_back(record, start, texts)
    is_custom, headers = not _is_built_in(game), dict(record.headers)
    if is_custom or headers or any(type(move) in (SitOut, EarlyChoice) for move in moves):
        format = 4
    else:
        format = max(format_for(record.start), 1 if game.NAME in _GAMES_OF_FORMAT_1 else 2)
    data: dict[str, Any] = {"format": format, "game": game.NAME}
    if is_custom:
        data |= {"custom": True, **to_data(_outcome(record.state))}
    if headers:
        data["headers"] = headers
    return data | {"start": start, "moves": texts}


def _outcome(state: Any) -> dict[str, tuple[int, ...]]:
    """What a custom save holds of its last state, since its rules may be edited later."""
    return {"scores": state.scores, "winners": state.winners}


WRITER.register_unstructure_hook_func(is_a(Record), _write_record)


def _read_record(data: object, game: Game | None) -> Record:
    if not isinstance(data, dict) or "format" not in data:
        raise InvalidSetup("bad-data", "This is not a saved game: it has no format number.")
    format = read(data["format"], int, "format")
    _check_format(format)
    is_custom = read(data.get("custom", False), bool, "custom")
    needed = [*_KEYS, "scores"] if is_custom and format >= 4 else _KEYS
    check_keys(data, needed, [*_KEYS, *_OPTIONAL_KEYS])
    moves = data["moves"]
    if not isinstance(moves, list):
        raise InvalidSetup("bad-data", f"In moves: Expected a list, not {quote(moves)}.")
    _check_size(len(moves), MOST_MOVES, "moves")
    game = _game_for(read(data["game"], str, "game"), is_custom, game)
    record = Record(game, read(data["start"], game.State, "start", game=game, complete=True))
    record = record._with(headers=merged(NO_HEADERS, data.get("headers", {})), is_loaded=True)
    record = _played(record, moves)
    check_playable(record)
    _check_outcome(record, data)
    return record


def _played(record: Record, moves: list[object]) -> Record:
    entry_for = cache(partial(read_entry, record.game))
    for number, move in enumerate(moves, 1):
        try:
            record = record._then(entry_for(expect(move, str)))
        except CardRulesError as error:
            message = f"Move {number}, {quote(move)}, can't be played. {error}"
            raise InvalidSetup("bad-saved-move", message, move=number, rule=error.code) from None
    return record


def _check_outcome(record: Record, data: dict[str, object]) -> None:
    for key, now in _outcome(record.state).items():
        if key in data and (saved := read(data[key], tuple[int, ...], key)) != now:
            name = record.game.NAME
            message = (
                f"The match was saved with the {key} {list(saved)}, but its moves now give "
                f"{list(now)}. The rules of {quote(name)} have changed since, or the save has. "
                "Load it with the rules that it was played by."
            )
            raise InvalidSetup("wrong-game", message, game=name)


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
