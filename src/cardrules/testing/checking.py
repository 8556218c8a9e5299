"""Putting a game to the laws."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from random import Random
from types import MappingProxyType
from typing import Any

from attrs import frozen

from cardrules.core._arguments import LARGEST, check_int
from cardrules.core.errors import InvalidSetup, quote
from cardrules.core.game import Game
from cardrules.frontend import Record
from cardrules.testing import hiding, laws
from cardrules.testing.position import Broken, Position
from cardrules.testing.reproduce import reproduction
from cardrules.testing.search import MOST_ROUNDS, Search
from cardrules.testing.setups import Setup
from cardrules.testing.walks import luck, pick

_QUICK = [
    laws.cards_are_conserved,
    laws.never_stuck,
    laws.over_means_over,
    laws.rounds_end,
    hiding.announcements_hide_secrets,
]
_THOROUGH = [
    laws.states_are_valid,
    laws.moves_are_listed_once,
    laws.listed_moves_apply,
    laws.functions_are_pure,
    laws.text_round_trips,
    laws.other_moves_are_refused,
    laws.values_hash_and_pickle,
    hiding.views_are_own,
    hiding.views_hide_secrets,
    hiding.samples_fit_the_view,
    hiding.moves_ignore_secrets,
    laws.json_round_trips,
]
_BY_NAME: dict[str, Callable[[Position], None]] = {
    law.__name__.replace("_", "-"): law for law in _QUICK + _THOROUGH
}

LAWS: Mapping[str, str] = MappingProxyType({n: law.__doc__ or "" for n, law in _BY_NAME.items()})
"""What each law says, by its name."""


class LawBroken(AssertionError):
    """A game breaks a law. The message says how."""

    law: str
    """The law's name."""
    record: Record
    """The match up to the position that breaks it."""
    reproduction: str
    """Python that raises the error again. Empty if it came from :func:`check_position`."""


def check_laws(
    game: Game,
    *,
    laws: Iterable[str] | None = None,
    players: int | None = None,
    rules: Any = None,
    positions: int = 700,
    seed: int = 0,
) -> None:
    """Play random matches, and raise :class:`LawBroken` with a small case if a law fails.

    :param laws: The names of those to check, from :data:`LAWS`. By default, all.
    :param players: By default, every count is tried.
    :param rules: Rules or a preset's name. By default the presets and options are varied.
    :param positions: How many positions are put to all the laws. Each kind of position
        in a match is among them. The quick laws are checked after every move.
    :param seed: The same seed plays the same matches.
    """
    check_int(positions, "positions", 1, LARGEST**2, "bad-option")
    search, inspector = Search([game], players, rules, seed), _Inspector(game, _named(laws))
    for setup in search.setups():
        if fault := inspector.follow(setup, LARGEST):
            inspector.names, inspector.eagerness = [fault.law], 12
            setup, fault = search.shrink(setup, fault, inspector.follow)
            raise fault.error(setup) from fault.cause
        if inspector.examined >= positions:
            return


def check_position(
    record: Record, *, laws: Iterable[str] | None = None, probes: Iterable[object] = ()
) -> None:
    """Put the last position of a record to the laws, and raise :class:`LawBroken` if one fails.

    :param laws: The names of those to check. By default, all.
    :param probes: Moves to try there, legal or not, besides near misses of the legal ones.
    """
    position = Position(Record(record.game, record.start))
    for move in record.moves:
        position = position.play(move)
    position.borrowed = [str(move) for move in probes]
    if fault := _first_fault(position, _named(laws)):
        raise fault.error(None) from fault.cause


@frozen
class _Fault:
    law: str
    position: Position
    raised: Exception

    @property
    def length(self) -> int:
        return self.position.length

    @property
    def cause(self) -> BaseException | None:
        return self.raised.__cause__ if isinstance(self.raised, Broken) else self.raised

    def error(self, setup: Setup | None) -> LawBroken:
        record, raised = self.position.record, self.raised
        what = str(raised) if isinstance(raised, Broken) else f"The game raises {raised!r}."
        move = raised.move if isinstance(raised, Broken) else None
        probe = "" if move is None else f", probes={[str(move)]}"
        check = f"testing.check_position(record, laws={[self.law]}{probe})"
        lines = "" if setup is None else reproduction(setup, record, check)
        error = LawBroken(
            f"{record.game.NAME} breaks the law {self.law}. {what}"
            + (lines and f"\n\nTo reproduce it:\n\n{lines}")
        )
        error.law, error.record, error.reproduction = self.law, record, lines
        return error


class _Inspector:
    """Follows matches, and remembers their moves to try in other positions."""

    def __init__(self, game: Game, names: list[str]) -> None:
        self.game, self.names, self.examined = game, names, 0
        self.eagerness = 1
        """So many positions of a match are examined for sure, and ever fewer after those."""
        self._played: dict[type, list[str]] = {}

    def follow(self, setup: Setup, most_moves: int) -> _Fault | None:
        at = Position(Record(self.game, setup.start(self.game)))
        rng, chance, met = luck(at.state), Random(setup.seed), set[object]()
        quick = [name for name in self.names if _BY_NAME[name] in _QUICK]
        while True:
            if fault := _first_fault(at, quick):
                return fault
            traits, move, after = set[object](), None, None
            with suppress(Exception):  # The laws say what is wrong, with the move that shows it.
                traits = _traits(at)
                move = pick(at.legal, rng) if at.legal else None
                after = None if move is None else at.play(move)
            if after is None or traits - met or chance.random() < self.eagerness / (at.length + 1):
                met |= traits
                self.examined += 1
                at.borrowed = [chance.choice(texts) for texts in self._played.values()]
                at.borrowed += [] if move is None else [str(move)]
                if fault := _first_fault(at, self.names):
                    return fault
            ended = at.length >= most_moves or at.in_round >= laws.LONGEST_ROUND
            if after is None or ended or after.state.round >= MOST_ROUNDS:
                return None
            self._played.setdefault(type(move), []).append(str(move))
            at = after


def _traits(at: Position) -> set[object]:
    """What makes a position one of a kind: its phase, sorts of move and empty common zones."""
    empty = [zone.id for zone in at.zones if not zone.cards and zone.owner is None]
    kinds = [(kind, count > 1) for kind, count in Counter(map(type, at.listed)).items()]
    return {(at.state.phase, trait) for trait in (*kinds, *empty, None)}


def _first_fault(at: Position, names: list[str]) -> _Fault | None:
    for name in names:
        try:
            _BY_NAME[name](at)
        except Exception as error:
            return _Fault(name, at, error)
    return None


def _named(names: Iterable[str] | None) -> list[str]:
    chosen = list(LAWS if names is None else [names] if isinstance(names, str) else names)
    for name in chosen or [""]:
        if name not in LAWS:
            message = f"There is no law called {quote(name)}. The laws are {', '.join(LAWS)}."
            raise InvalidSetup("bad-option", message)
    return chosen
