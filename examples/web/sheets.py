"""The score sheets and the rules in force, in words."""

from typing import Any

from names import name_of
from tables import Table
from words import listed, translate

from cardrules import Game, Item, frontend


def score_sheets(table: Table, seat: int, language: str) -> list[object]:
    """A sheet for each round that has been scored, with a row for each side."""
    sheets: list[object] = []
    game, view = table.record.game, table.record.view(seat)
    sides = view.rules.sides_of(view.players)
    names = [name_of(seat, table.record.headers, language) for seat in range(view.players)]
    states = [table.record.state, *[state for state, _ in table.history()]]
    closing = {len(state.results): state.match for state in states if not state.in_round}
    for number, result in enumerate(view.results, start=1):
        later = view.results[number:]
        match = closing.get(number)
        out, gone = (match.seats_out_of_round, match.seats_out_for_good) if match else ((), ())
        playing = [seat for side in sides if not set(side) <= set(out) for seat in side]
        points = {seat: result.points[seat] for seat in sorted(playing)}
        is_last = view.is_over and not later
        winners = view.winners if is_last else ()
        rows = [
            {
                "name": listed([names[seat] for seat in side], language),
                "own": view.seat in side,
                "won": side[0] in winners,
                "out": set(side) <= set(gone),
                "items": _lines([item for item in result.items if item.seat in side], language),
                "points": result.points[side[0]],
                "total": view.scores[side[0]] - sum(other.points[side[0]] for other in later),
            }
            for side in sides
        ]
        sheets.append(
            {
                "round": _round_verdict(number, points, game.LOW_WINS, names, language),
                "match": _match_verdict(winners, names, language) if is_last else None,
                "low_wins": game.LOW_WINS,
                "sides": rows,
            }
        )
    return sheets


def _round_verdict(
    number: int, points: dict[int, int], low_wins: bool, names: list[str], language: str
) -> str:
    """`points` are by seat, for the sides that played the round to its end."""
    if len(names) == 1 or not points:
        return translate("Round {number} is over", language, number=number)
    most = min(points.values()) if low_wins else max(points.values())
    best = [seat for seat in points if points[seat] == most]
    if len(best) == len(names):
        return translate("Round {number} was a tie", language, number=number)
    who = listed([names[seat] for seat in best], language)
    return translate("{names} won round {number}", language, names=who, number=number)


def _match_verdict(winners: tuple[int, ...], names: list[str], language: str) -> str:
    if not winners:
        return translate("The match was lost", language)
    who = listed([names[seat] for seat in winners], language)
    return translate("{names} won the match", language, names=who)


def _lines(items: list[Item], language: str) -> list[object]:
    """A line for each kind of item, since partners may both have scored for the same thing."""
    lines: list[object] = []
    for code in dict.fromkeys(item.code for item in items):
        alike = [item for item in items if item.code == code]
        faces = sorted(card.face for item in alike for card in item.cards)
        lines.append(
            {
                "words": frontend.say(alike[0], language=language),
                "points": sum(item.points for item in alike),
                "cards": frontend.say(faces, language=language, signs=True),
            }
        )
    return lines


def rules_sheet(game: Game, rules: Any, players: int, language: str) -> dict[str, object]:
    """The preset, if the rules are one, and a line for each rule, with the unusual ones first."""
    presets = [name for name, preset in game.PRESETS.items() if preset == rules]
    unusual = frontend.rules_in_force(
        game, rules, players=players, language=language, changed_only=True
    )
    every = frontend.rules_in_force(game, rules, players=players, language=language)
    return {
        "preset": frontend.say(presets[0], language=language) if presets else None,
        "unusual": unusual,
        "usual": [line for line in every if line not in unusual],
    }
