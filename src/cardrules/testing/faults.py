"""Putting positions to the laws, and reporting a small case of the first that breaks."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from attrs import define, field

from cardrules.frontend import Record
from cardrules.testing.laws import BY_NAME, IN_THE_SWEEP
from cardrules.testing.laws.verdicts import Broken, Doubt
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

    names: list[str]
    """The laws that the caller chose."""
    scope: Scope | None = None
    """Where to look for a smaller case."""
    doubts: dict[str, str] = field(factory=dict)
    """The first warning on each topic."""

    def start(self, setup: Setup) -> Position:
        assert self.scope is not None
        [game] = self.scope.games
        try:
            return Position.start(game, setup)
        except Exception as error:
            problem = f"{game.NAME} breaks the law never-stuck. Dealing raises {error!r}."
            raise _law_broken("never-stuck", problem, dealing(game, setup)) from error

    def check(self, at: Position, names: Iterable[str]) -> None:
        for law in names:
            if law in self.names and (raised := _verdict(law, at)):
                self._pass_sentence(law, at, raised)

    def accepts(self, at: Position, names: Iterable[str]) -> bool:
        """Whether these laws have nothing new to say."""
        for law in names:
            raised = _verdict(law, at) if law in self.names else None
            if raised and not (isinstance(raised, Doubt) and law in self.doubts):
                return False
        return True

    def retrace(self, at: Position, moves: list[Any]) -> None:
        """Play the moves again after which something went wrong, and report it."""
        for move in moves:
            try:
                at = at.play(move)
            except Exception:
                if _PURITY in self.names:
                    problem = f"The same deal and moves don't always allow '{move}'."
                    self._pass_sentence(_PURITY, at, Broken(problem))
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

    def _pass_sentence(self, law: str, at: Position, raised: Exception) -> None:
        if not isinstance(raised, Doubt):
            if _PURITY in self.names and isinstance(impurity := _verdict(_PURITY, at), Broken):
                law, raised = _PURITY, impurity  # That would explain any other fault.
            raise self._smallest(law, at, raised)
        if law not in self.doubts:
            self.doubts[law] = str(self._smallest(law, at, raised))

    def _smallest(self, law: str, at: Position, raised: Exception) -> LawBroken:
        verdicts, borrowed = {at: raised}, at.borrowed

        def shows(other: Position) -> bool:
            if other not in verdicts:
                other.borrowed = borrowed
                verdict = _verdict(law, other)
                if verdict and isinstance(verdict, Doubt) == isinstance(raised, Doubt):
                    verdicts[other] = verdict
            return other in verdicts

        if self.scope:
            at = Shrinker(at, self.scope, shows, 4000 if law in IN_THE_SWEEP else 600).shrink()
        return _report(law, at, verdicts[at])


def _verdict(law: str, at: Position) -> Exception | None:
    try:
        BY_NAME[law](at)
    except Exception as error:
        return error
    return None


def _report(law: str, at: Position, raised: Exception) -> LawBroken:
    what, probe = f"The game raises {raised!r}.", ""
    cause: BaseException | None = raised
    if isinstance(raised, Broken):
        what, cause = str(raised), raised.__cause__
        probe = "" if raised.move is None else f", probes={[str(raised.move)]}"
    verb = "may break" if isinstance(raised, Doubt) else "breaks"
    problem = f"{at.game.NAME} {verb} the law {law}. {what}\n\n{open_table(at)}"
    lines = reproduction(at, f"testing.check_position(record, laws={[law]}{probe})")
    error = _law_broken(law, problem, lines)
    error.record, error.__cause__ = at.record(), cause
    return error


def _law_broken(law: str, problem: str, lines: str) -> LawBroken:
    error = LawBroken(f"{problem}\n\nTo reproduce it:\n\n{lines}" if lines else problem)
    error.law, error.reproduction = law, lines
    return error
