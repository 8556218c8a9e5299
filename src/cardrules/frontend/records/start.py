"""A save's first state: the format that it needs, and whether it comes back fit for play."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_52
from cardrules.core.description import describe, plain_game
from cardrules.core.errors import CardRulesError, InvalidSetup, quote
from cardrules.core.fields import field_values, has_fields
from cardrules.core.game import Game
from cardrules.core.match._state import without_choices
from cardrules.core.move_lists import shortlist
from cardrules.core.positions import require
from cardrules.core.values import CardValues
from cardrules.frontend.json_data.forms import entries
from cardrules.frontend.json_data.reader import read
from cardrules.frontend.records.entries import read_entry
from cardrules.frontend.records.record import Record

_TRIALS, _MOVES_IN_A_TRIAL = 5, 100


def format_for(value: Any) -> int:
    """The oldest format that can hold a value."""
    match value:
        case Card() | Cards():
            return 1 if Cards(value) <= DECK_52 else 2
        case CardValues():
            return 3 if "joker" in value.to_dict() else 1
        case dict():
            return format_for([*value.values()])
        case _ if has_fields(type(value)):
            written = entries(value, for_saves=True)
            return max((max(key.format, format_for(held)) for key, held in written), default=1)
        case tuple() | list() | frozenset():
            return max(map(format_for, value), default=1)
    return 1


def check_playable(record: Record) -> None:
    """Try out a round that house rules have touched, since the game's ``check`` lets much pass.

    A variant's hooks aren't tried, and its dead ends are let through. Such a fault lies in the
    variant and not in the save, which is just what someone needs in order to report it.
    """
    if not record.start.match.house_ruled:
        return
    start, game = without_choices(record.start), plain_game(record.game)
    try:
        game.zones(start)
        game.view(start, start.to_move)
        if describe(record.game).variants:
            shortlist(game.legal_moves(start))
            return
        _some_moves(game, start)
        for seed in range(_TRIALS if record.state.round == start.round else 0):
            _play_on(game, record.state, Random(seed))
    except Exception as error:
        cause = str(error) if isinstance(error, CardRulesError) else f"It raises {error!r}."
        message = f"In start: Play can't go on from this position. {cause}"
        raise InvalidSetup("bad-data", message, path="start") from error


def _play_on(game: Game, state: Any, rng: Random) -> None:
    for _ in range(_MOVES_IN_A_TRIAL):
        if state.in_round:
            state = game.apply(state, rng.choice(_some_moves(game, state)))


def _some_moves(game: Game, state: Any) -> Sequence[Any]:
    legal = shortlist(game.legal_moves(state))
    require(state.is_over or bool(legal), "A seat is left with no legal move.")
    return legal


def check_comes_back(record: Record, start: object, moves: list[str]) -> None:
    """Refuse to save a record unless its start and its moves, as written, load as they are."""
    game = record.game
    try:
        loaded = record.start
        if not record._is_loaded:
            loaded = read(start, game.State, "start", game=game, complete=True)
        check_playable(record)
        parsed = {text: read_entry(game, text) for text in dict.fromkeys(moves)}
        faults = [
            *_changes(record.start, loaded, "start"),
            *_changes(record._entries(), tuple(parsed[text] for text in moves), "moves"),
        ]
    except CardRulesError as error:
        faults = [str(error)]
    if faults:
        raise InvalidSetup("bad-data", f"The match wouldn't load, so it isn't saved. {faults[0]}")


def _changes(value: Any, loaded: Any, path: str) -> Iterator[str]:
    if value == loaded:
        return
    if has_fields(type(value)) and type(value) is type(loaded):
        for name, held in field_values(value).items():
            inside = path if name == "match" else f"{path}.{name}"
            yield from _changes(held, getattr(loaded, name), inside)
    elif type(value) is type(loaded) is tuple and len(value) == len(loaded):
        for place, entry in enumerate(value):
            yield from _changes(entry, loaded[place], f"{path}[{place}]")
    else:
        yield (
            f"In {path}: {quote(value)} would come back as {quote(loaded)}. Give each field its "
            "whole type, such as tuple[Card, ...], and put all of a move in its text."
        )
