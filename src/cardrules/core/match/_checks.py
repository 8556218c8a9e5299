"""What must hold for a match of any game."""

from collections.abc import Iterable
from typing import Any

from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.errors import InvalidSetup
from cardrules.core.errors._arguments import LARGEST, blaming_setup, check_int, check_list
from cardrules.core.match._rules import MatchRules, check_sides
from cardrules.core.positions import check_by_seat, check_number, check_seat, require
from cardrules.core.scoring import Result


def check_distinct(*places: Iterable[Card], deck: Cards | None = None) -> Cards:
    """Refuse a position with a card in two places, or not of the `deck`. Returns all the cards."""
    seen = NO_CARDS
    with blaming_setup("bad-position"):
        sets = [Cards(place) for place in places]
    for cards in sets:
        for card in cards & seen:
            raise InvalidSetup("bad-position", f"{card} is in two places.", card=card)
        seen |= cards
    if deck is not None and (strangers := seen - deck):
        raise InvalidSetup("bad-position", f"This game's deck has no {strangers}.", cards=strangers)
    return seen


def check_players(players: object, rules: MatchRules) -> int:
    counts = rules.player_counts
    players = check_int(players, "The number of players", counts[0], counts[-1], "bad-players")
    if players not in counts:
        raise InvalidSetup("bad-players", f"The number of players must be one of {list(counts)}.")
    check_sides(rules, players)
    return players


def check_scores(scores: Iterable[Any], players: int, rules: MatchRules) -> tuple[int, ...]:
    scores = check_list(scores, "scores")
    check_by_seat(players, scores=scores)
    totals = tuple(check_number(n, "A score", -(LARGEST**2), LARGEST**2) for n in scores)
    for side in rules.sides_of(players):
        is_shared = len({totals[seat] for seat in side}) == 1
        require(is_shared, f"The seats {list(side)} are partners, so their scores must be equal.")
    return totals


def check_seats_out(match: Any) -> None:
    """Refuse a match or a view whose lists of seats that are out aren't in order, or have all."""
    for out in (match.seats_out_of_round, match.seats_out_for_good):
        seats = sorted({check_seat(seat, match.players, "A seat that sits out") for seat in out})
        require(seats == list(out), "The seats that sit out must be in order, and named once.")
        is_alone = len(match.rules.sides_of(match.players)) == 1
        require(is_alone or len(out) < match.players, "All the seats sit out.")


def check_results(results: Iterable[Result], players: int, rules: MatchRules) -> None:
    for result in results:
        for item in result.items:
            check_seat(item.seat, players, "The seat of a scored item")
        added_up = Result.of(result.items, players, sides=rules.sides_of(players))
        require(result == added_up, "A result doesn't add up.")
