"""A match at one terminal, with people in the first seats and bots in the rest."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cardrules import sim
from cardrules.cli import console, rules, undo
from cardrules.cli.narration import narrate
from cardrules.cli.save_file import SaveFile
from cardrules.cli.scores import outcome
from cardrules.cli.screen import Screen, seat_names
from cardrules.cli.words import Words
from cardrules.core.errors import CardRulesError
from cardrules.frontend import Record

MOST_LISTED = 60


class Session:
    """Only one person's hand is ever on the screen."""

    def __init__(
        self, record: Record, humans: int, level: str, file: SaveFile | None, words: Words
    ) -> None:
        self.record, self.game, self.file, self.words = record, record.game, file, words
        self.humans, self.bot = humans, sim.bot(level)
        names = seat_names(words, record.state.players)
        names[humans:] = [f"{name} [{level}]" for name in names[humans:]]
        self.screen = Screen(self.game, words, names)
        self.looking = 0 if humans == 1 else None
        """The seat whose cards may be shown."""
        self.missed: dict[int, list[Record]] = {seat: [] for seat in range(humans)}
        """By seat, the records after each move made since it last had the screen."""
        self.saved: Record | None = None
        """What the file holds."""

    def play(self) -> None:
        """Play until the match is over, or the people leave."""
        self._save()
        rules.show_summary(self.screen, self.record.state)
        with suppress(EOFError, KeyboardInterrupt):
            while not self.record.state.is_over:
                self._take_turn()
        self._save()
        if self.record.state.is_over:
            self.screen.say(outcome(self.screen, self.record.state))
        elif self.file:
            self.screen.say()
            print(f"The match is saved in {self.file.path}.")
        else:
            self.screen.say()

    def _take_turn(self) -> None:
        state = self.record.state
        if not (moves := self.game.legal_moves(state)):
            raise CardRulesError("stuck", f"Seat {state.to_move} has no legal move.")
        if state.to_move < self.humans:
            self._hand_over(state.to_move)
            self._ask(moves)
        else:
            view = self.game.view(state, state.to_move)
            self._move(self.bot(self.game, view, moves, self._rng()))

    def _rng(self) -> Random:
        """The same for the same position, so that a resumed match goes on as it would have."""
        return Random(f"cli:{self.record.start.seed}:{len(self.record.moves)}")

    def _go_to(self, record: Record) -> None:
        self.record = record
        try:
            self._save()
        except OSError as error:
            print(error, "Play on: it will be tried again after each move.")

    def _save(self) -> None:
        if self.file is None or self.saved is self.record:
            return
        path = self.file.path
        self.file.save(self.record)
        self.saved = self.record
        if self.file.path != path:
            print(f"Another program has changed {path}, so this match goes to {self.file.path}.")

    def _move(self, move: object) -> None:
        self._go_to(self.record.play(move))
        self._tell(self.record)
        for seat, records in self.missed.items():
            if seat != self.looking:
                records.append(self.record)

    def _tell(self, record: Record) -> None:
        before = record.undo().state
        _, step = Record(self.game, before).play(record.moves[-1]).replay(self.looking)
        narrate(self.screen, step)

    def _hand_over(self, seat: int) -> None:
        """Wipe the last player's cards off the screen before the next one looks."""
        if seat == self.looking:
            return
        if self.looking is not None:
            input("Press Enter to hide your cards. ")
            console.wipe()
        input(f"Seat {seat}: take the keyboard, and press Enter. ")
        self.looking = seat
        for record in self.missed[seat]:
            self._tell(record)
        self.missed[seat].clear()

    def _ask(self, moves: Sequence[Any]) -> None:
        state, listed = self.record.state, moves[: MOST_LISTED + 1]
        if state.in_round:
            self.screen.table(state, state.to_move)
        self.screen.say()
        self.screen.columns([f"{n:3}. {move}" for n, move in enumerate(listed[:MOST_LISTED], 1)])
        if len(listed) > MOST_LISTED:
            print("There are more: type any move out.")
        while self.record.state is state:
            try:
                self._obey(input("> ").strip(), listed[:MOST_LISTED])
            except CardRulesError as error:
                self.screen.say(error)

    def _obey(self, answer: str, listed: Sequence[Any]) -> None:
        numbered = {str(number): move for number, move in enumerate(listed, 1)}
        match answer.lower():
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?" | "":
                self._help(listed[0])
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "rules":
                rules.show_in_force(self.screen, self.record.state)
            case number if number.isdigit() and number not in numbered:
                self.screen.say(f"Choose a number from 1 to {len(listed)}, or type help.")
            case _:
                self._move(numbered.get(answer, answer))

    def _help(self, example: object) -> None:
        print(f"Type a move's number, or the move itself, such as: {example}")
        print("Cards are written like QH, 10d or 7s.")
        print("  hint   ask which moves look best")
        print("  undo   take back your last move")
        print("  rules  show the rules in force")
        print("  help   show this")
        print("  quit   leave the match")

    def _hint(self) -> None:
        state = self.record.state
        view = self.game.view(state, state.to_move)
        for hint in sim.hint(self.game, view, seed=self._rng().getrandbits(64))[:3]:
            self.screen.say(f"  {hint.worth:+.2f}  {hint.move}")

    def _undo(self) -> None:
        earlier, alone = undo.last_decision(self.record, self.humans), self.humans == 1
        if earlier is None and alone:
            self.screen.say("You have no move to take back.")
        elif earlier is None:
            self.screen.say("You have no move to take back since another person moved.")
        elif not alone and undo.showed_a_card(self.record, since=earlier):
            self.screen.say("You can't take that back, since you have seen a new card.")
        else:
            undone = len(self.record.moves) - len(earlier.moves)
            for records in self.missed.values():
                del records[-undone:]
            self._go_to(earlier)
