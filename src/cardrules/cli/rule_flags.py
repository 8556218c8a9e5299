"""Games and rules, as the command line names them."""

import json
import sys
from difflib import get_close_matches
from functools import reduce
from hashlib import sha256
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from cardrules.catalog import get_game
from cardrules.core._games import check_game
from cardrules.core._option_info import Option, by_path, changed, describe
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.options import pick_rules
from cardrules.core.values import CardValues
from cardrules.frontend import to_data

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def game_named(name: str) -> Game:
    """A built-in game, ``module:name`` or ``file.py:name``. With no name, the module itself."""
    if ":" not in name and not name.endswith(".py"):
        return get_game(name)
    module, _, attribute = (name + ":" * name.endswith(".py")).rpartition(":")
    try:
        holder = _from_file(Path(module)) if module.endswith(".py") else _from_name(module)
        game: Any = reduce(getattr, filter(None, attribute.split(".")), holder)
    except (OSError, ImportError, AttributeError, ValueError, TypeError) as error:
        raise InvalidSetup("bad-game", f"Can't load {quote(name)}: {error}.") from error
    check_game(game)
    loaded: Game = game
    return loaded


def _from_name(module: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return import_module(module)


def _from_file(path: Path) -> ModuleType:
    """Each file gets a module name of its own, since two may be called the same."""
    path = path.resolve(strict=True)
    name = f"game_{sha256(bytes(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        sys.path.append(str(path.parent))  # For what it imports from beside it.
        loader = SourceFileLoader(name, str(path))
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        loader.exec_module(module)
    return sys.modules[name]


def rules_named(game: Game, preset: str | None, settings: list[str]) -> Any:
    """A preset, with settings such as ``scoring.sweep=2`` on top."""
    rules = pick_rules(preset or "default", game.PRESETS)
    known, changes = by_path(describe(rules)), {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        name = name.replace("-", "_")
        if not equals:
            raise InvalidSetup("bad-rules", f"Expected NAME=VALUE, not {quote(setting)}.")
        if name not in known:
            close = get_close_matches(name, known, 1) or [
                n for n in known if n.endswith(f".{name}")
            ]
            advice = f"Did you mean {close[0]}?" if close else f"It has {', '.join(known)}."
            raise InvalidSetup("bad-rules", f"{game.NAME} has no option {quote(name)}. {advice}")
        changes[name] = _value(known[name], text)
    return changed(rules, changes)


def _value(option: Option, text: str) -> object:
    """What the text stands for. Text that stands for nothing is left for the rules to refuse."""
    word = text.lower()
    if option.optional and word in ("none", "null"):
        return None
    if option.type == "bool":
        return _WORDS.get(word, {"1": True, "0": False}.get(word, text))
    if option.type == "choice":
        return next((choice for choice in option.choices if str(choice).lower() == word), text)
    if option.type in ("text", "card"):
        return text
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = text
    if not isinstance(option.default, CardValues):
        return data
    if not isinstance(data, dict):
        message = f'{option.name} takes JSON such as {{"A": [1, 14]}}, not {quote(text)}.'
        raise InvalidSetup("bad-rules", message)
    return option.default.replace(data)


def written(value: object, default: object = None) -> str:
    """An option's value as ``--rule`` takes it. Card values list what differs from `default`."""
    if isinstance(value, CardValues):
        table = value.to_dict()
        if isinstance(default, CardValues):
            old = default.to_dict()
            ranks = {name: v for name, v in table.items() if len(name) == 1 and v != old[name]}
            near = default.replace(ranks)
            table = ranks | {str(c): value[c] for c in DECK_52 if value[c] != near[c]}
        return json.dumps({name: v[0] if len(v) == 1 else v for name, v in table.items()})
    data = to_data(value)
    return "none" if data is None else data if isinstance(data, str) else json.dumps(data)
