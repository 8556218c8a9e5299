"""What a new table may be asked for with, and starting its match."""

from collections.abc import Mapping
from typing import Any

from words import Refusal, translate

from cardrules import CardRulesError, Game, frontend, sim


def describe_games(games: Mapping[str, Game], language: str) -> dict[str, object]:
    described = {
        name: {
            "title": frontend.say(game, language=language),
            "players": game.PLAYERS,
            "options": frontend.options(game, language=language),
            "presets": game.PRESETS,
            "preset_titles": {p: frontend.say(p, language=language) for p in game.PRESETS},
        }
        for name, game in games.items()
    }
    occupants = {"person": translate("A person", language)} | {
        level: translate("A bot ({level})", language, level=translate(level, language))
        for level in sim.LEVELS
    }
    return {"games": described, "levels": sim.LEVELS, "occupants": occupants}


def start_match(game: Game, players: int, answers: Any) -> frontend.Record:
    """Deal by the rules that a form gives, or refuse them and name the option at fault."""
    try:
        return _deal(game, players, answers)
    except CardRulesError:
        if players in game.PLAYERS and isinstance(answers, dict):
            _blame_an_option(game, players, answers)
        raise


def _deal(game: Game, players: int, answers: Any) -> frontend.Record:
    rules = frontend.from_data(answers, game.Rules)
    return frontend.Record(game, game.new_game(players, rules=rules))


def _blame_an_option(game: Game, players: int, answers: dict[str, Any]) -> None:
    """Go from the default rules to the answers one option at a time, until the deal fails."""
    so_far = frontend.to_data(game.PRESETS["default"])
    for option, answer in answers.items():
        so_far[option] = answer
        if not (fault := _fault(game, players, so_far)):
            continue
        if fitting := [str(n) for n in game.PLAYERS if not _fault(game, n, so_far)]:
            counts = ", ".join(fitting)
            raise Refusal(400, "This works only with {counts} players.", option, counts=counts)
        raise Refusal(400, "The game can't use this value. ({fault})", option, fault=fault)


def _fault(game: Game, players: int, answers: object) -> CardRulesError | None:
    try:
        _deal(game, players, answers)
    except CardRulesError as error:
        return error
    return None
