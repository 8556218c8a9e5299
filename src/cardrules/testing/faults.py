"""Putting positions to the laws, and reporting a small case of the first that breaks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import define, field

from cardrules.frontend import Record
from cardrules.testing.laws import BY_NAME, IN_THE_SWEEP
from cardrules.testing.laws.verdicts import Broken, Doubt, how_to_accept
from cardrules.testing.reports import dealing, open_table, reproduction
from cardrules.testing.search.position import Position
from cardrules.testing.search.setups import Scope, Setup
from cardrules.testing.search.shrinking import Shrinker

_PURITY = "functions-are-pure"


class LawBroken(AssertionError):
    """A game breaks a law. The message says how, and shows the position."""

    law: str
    """The law's name."""
    record: Record
    """The match up to the position that breaks it. If the first deal crashes, there is none."""
    reproduction: str
    """Python that raises the error again. Empty if it came from :func:`check_position`."""


@define
class Judge:
    """Raises :class:`LawBroken`, and keeps what may be meant for a warning."""

    laws: list[str]
    """The laws that the caller chose."""
    accepted: frozenset[str] = frozenset()
    """The names of the findings that the caller says are meant."""
    scope: Scope | None = None
    """Where to look for a smaller case."""
    doubts: dict[str, str] = field(factory=dict)
    """The text of each warning so far, by its name."""

    def start(self, setup: Setup) -> Position:
        """The first position of a match. A deal that crashes is reported."""
        assert self.scope is not None
        [game] = self.scope.games
        try:
            return Position.start(game, setup)
        except Exception as error:
            for plainer in self.scope.plainer(setup):
                self.start(plainer)  # If that crashes too, it is the better report.
            problem = f"{game.NAME} breaks the law never-stuck. Dealing raises {error!r}."
            raise _law_broken("never-stuck", problem, dealing(game, setup)) from error

    def check(self, at: Position, laws: Iterable[str]) -> None:
        for law in laws:
            for finding in self._news(law, at):
                self._report(law, at, finding)

    def passes(self, at: Position, laws: Iterable[str]) -> bool:
        """Whether these laws have nothing new to say."""
        return not any(finding for law in laws for finding in self._news(law, at))

    def retrace(self, at: Position, moves: list[Any]) -> None:
        """Play the moves again after which something went wrong, and report it."""
        for move in moves:
            try:
                at = at.play(move)
            except Exception:
                if _PURITY in self.laws:
                    problem = f"The same deal and moves don't always allow '{move}'."
                    self._report(_PURITY, at, Broken(problem))
                return
        self.check(at, IN_THE_SWEEP)
        self.look_ahead(at)

    def look_ahead(self, at: Position) -> None:
        """Try every move of a position for a crash, or a dead end."""
        self.check(at, ["never-stuck"])
        moves: Sequence[Any] = ()
        with suppress(Exception):
            moves = at.listed
        for move in moves:
            try:
                after = at.play(move)
                at.game.announcements(at.state, move, after.state)
            except Exception:
                at.borrowed = [str(move)]
                self.check(at, ["listed-moves-apply"])
            else:
                self.check(after, ["never-stuck"])

    def _news(self, law: str, at: Position) -> Iterator[Broken]:
        """What a law finds, unless it is accepted or has been warned of."""
        if law in self.laws:
            for finding in _findings(law, at):
                is_warned_of = isinstance(finding, Doubt) and finding.name in self.doubts
                if finding.name not in self.accepted and not is_warned_of:
                    yield finding

    def _report(self, law: str, at: Position, finding: Broken) -> None:
        if isinstance(finding, Doubt):
            self.doubts[finding.name] = str(self._smallest(law, at, finding))
            return
        for impurity in self._news(_PURITY, at):  # That would explain any other fault.
            if not isinstance(impurity, _Crash):
                law, finding = _PURITY, impurity
        raise self._smallest(law, at, finding)

    def _smallest(self, law: str, at: Position, finding: Broken) -> LawBroken:
        cases, borrowed = {at: finding}, at.borrowed

        def shows(other: Position) -> bool:
            if other not in cases:
                other.borrowed = borrowed
                for found in _findings(law, other):
                    if found.name == finding.name:
                        cases[other] = found
                        break
            return other in cases

        if self.scope:
            at = Shrinker(at, self.scope, shows, 4000 if law in IN_THE_SWEEP else 600).shrink()
        return self._described(law, at, cases[at])

    def _described(self, law: str, at: Position, finding: Broken) -> LawBroken:
        verb = "may break" if isinstance(finding, Doubt) else "breaks"
        problem = f"{at.game.NAME} {verb} the law {law}. {finding}"
        if finding.name:
            problem += f"\n{how_to_accept(finding.name)}"
        arguments = f"record, laws={[law]}"
        if finding.move is not None:
            arguments += f", probes={[str(finding.move)]}"
        if self.accepted:
            arguments += f", accept={sorted(self.accepted)}"
        lines = reproduction(at, f"testing.check_position({arguments})")
        error = _law_broken(law, f"{problem}\n\n{open_table(at)}", lines)
        error.record, error.__cause__ = at.record(), finding.__cause__
        return error


class _Crash(Broken):
    """The game raised an error while a law was asking it something."""

    def __init__(self, error: Exception) -> None:
        super().__init__(f"The game raises {error!r}.")
        self.__cause__ = error


def _findings(law: str, at: Position) -> Iterator[Broken]:
    """All that a law yields or raises."""
    try:
        yield from BY_NAME[law](at) or ()
    except Broken as finding:
        yield finding
    except Exception as error:
        yield _Crash(error)


def _law_broken(law: str, problem: str, lines: str) -> LawBroken:
    error = LawBroken(f"{problem}\n\nTo reproduce it:\n\n{lines}" if lines else problem)
    error.law, error.reproduction = law, lines
    return error
