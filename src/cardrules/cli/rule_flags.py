"""Rules as ``--preset`` and ``--rule`` give them."""

import json
from collections.abc import Iterable
from typing import Any

from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.core.options import pick_rules
from cardrules.core.options._info import Option, by_path, changed, describe_options
from cardrules.core.values import CardValues
from cardrules.frontend import to_data
from cardrules.frontend.records.new_match import check_option

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def rules_named(game: Game, preset: str | None, settings: Iterable[str]) -> Any:
    """A preset, with settings such as ``scoring.sweep=2`` on top. A bare name turns a rule on."""
    rules = pick_rules(preset or "default", game.PRESETS)
    known, changes = by_path(describe_options(rules)), {}
    for setting in settings:
        name, text = option_name(setting), setting.partition("=")[2].strip()
        check_option(game, name, known)
        if "=" in setting:
            changes[name] = _value(known[name], text)
        elif known[name].type == "bool":
            changes[name] = True
        else:
            raise InvalidSetup("bad-rules", f"Expected NAME=VALUE, not {quote(setting)}.")
    return changed(rules, changes)


def option_name(setting: str) -> str:
    return setting.partition("=")[0].strip().replace("-", "_")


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


def changed_settings(rules: Any, default: Any) -> list[str]:
    """What ``--rule`` has to be given to turn the default rules into these."""
    usual = {name: option.default for name, option in by_path(describe_options(default)).items()}
    return [
        f"{name}={written(option.default, usual.get(name))}"
        for name, option in by_path(describe_options(rules)).items()
        if name not in usual or option.default != usual[name]
    ]


def written(value: object, default: object = None) -> str:
    """An option's value as ``--rule`` takes it. Card values list what differs from `default`."""
    if isinstance(value, CardValues):
        table = value.to_dict()
        if isinstance(default, CardValues):
            old = default.to_dict()
            ranks = {name: v for name, v in table.items() if len(name) == 1 and v != old[name]}
            near = default.replace(ranks)
            table = ranks | {str(c): value[c] for c in DECK_52 if value[c] != near[c]}
            table |= {"joker": value["JK1"]} if value["JK1"] != default["JK1"] else {}
        return json.dumps({name: v[0] if len(v) == 1 else v for name, v in table.items()})
    data = to_data(value)
    return "none" if data is None else data if isinstance(data, str) else json.dumps(data)
