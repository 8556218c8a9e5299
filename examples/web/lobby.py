"""What a new table may be asked for with, and starting its match."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from words import translate

from cardrules import CardRulesError, Game, Record, frontend, get_game, list_games, sim

Answers: TypeAlias = dict[str, Any]


class BadOption(Exception):
    """The game refuses a value in the form. `path` leads to it, as ``scoring.ace`` does."""

    def __init__(self, path: str, error: CardRulesError) -> None:
        super().__init__(path, error)
        self.path, self.error = path, error


def installed_games() -> dict[str, Game]:
    """The library's games and those of other packages. A broken one is logged and left out."""
    games = {}
    for name in list_games(installed=True):
        try:
            game = get_game(name)
            frontend.to_data(_describe_game(game, "en"))  # Its options must fit in a form.
        except Exception as error:  # Another package's code may raise anything.
            logging.warning("The lobby leaves out %s. %s", name, error)
        else:
            games[name] = game
    return games


def describe_games(games: Mapping[str, Game], language: str) -> dict[str, object]:
    described = {name: _describe_game(game, language) for name, game in games.items()}
    occupants = {"person": translate("A person", language)} | {
        level: translate("A bot ({level})", language, level=translate(level, language))
        for level in sim.LEVELS
    }
    return {"games": described, "levels": sim.LEVELS, "occupants": occupants}


def _describe_game(game: Game, language: str) -> dict[str, object]:
    return {
        "title": frontend.say(game, language=language),
        "players": game.PLAYERS,
        "options": frontend.options(game, language=language),
        "presets": game.PRESETS,
        "preset_titles": {name: frontend.say(name, language=language) for name in game.PRESETS},
    }


def start_match(game: Game, players: int, answers: Any) -> Record:
    """Deal by the rules that a form gives, or refuse them and name the option at fault."""
    try:
        return _deal(game, players, answers)
    except CardRulesError as error:
        if players in game.PLAYERS and isinstance(answers, dict):
            _blame_an_option(game, players, answers, error)
        raise


def _deal(game: Game, players: int, answers: Any) -> Record:
    rules = frontend.from_data(answers, game.Rules)
    return Record.new(game, players, rules=rules)


def _fault(game: Game, players: int, answers: object) -> str | None:
    try:
        _deal(game, players, answers)
    except CardRulesError as error:
        return str(error)
    return None


def _blame_an_option(game: Game, players: int, answers: Answers, error: CardRulesError) -> None:
    """Take back each answer that the error doesn't depend on. Those that are left are at fault."""
    usual, culprits = frontend.to_data(game.PRESETS["default"]), []
    needed = answers
    for path in _paths(answers, usual):
        without = _taken_back(path, needed, usual)
        if _fault(game, players, without) == str(error):
            needed = without
        else:
            culprits.append(".".join(path))
    if not culprits:
        return
    named = [path for path in culprits if path.split(".")[0] == error.details.get("option")]
    blamed = (named or culprits)[-1]
    raise BadOption(blamed, error)


def _paths(answers: Answers, usual: Answers) -> Iterator[tuple[str, ...]]:
    """The path to each answer, and then to each of its parts, such as a single card's value."""
    for name, answer in answers.items():
        yield (name,)
        if isinstance(answer, dict) and isinstance(usual.get(name), dict):
            yield from [(name, *path) for path in _paths(answer, usual[name])]


def _taken_back(path: Sequence[str], answers: Answers, usual: Answers) -> Answers:
    name, *rest = path
    if name not in usual:
        return {other: answer for other, answer in answers.items() if other != name}
    return answers | {name: _taken_back(rest, answers[name], usual[name]) if rest else usual[name]}
