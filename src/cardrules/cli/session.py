"""A match at one terminal, with people in the first seats and bots in the rest."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cardrules import sim
from cardrules.cli import console, rules, undo
from cardrules.cli.loading import bot_named
from cardrules.cli.menu import Menu, keyword_for, show_help
from cardrules.cli.narration import narrate, outcome
from cardrules.cli.save_file import SaveFile
from cardrules.cli.screen import Screen
from cardrules.core.errors import CardRulesError, InvalidSetup
from cardrules.frontend import Record, distinct
from cardrules.frontend.card_text import printable


class Session:
    """Only one person's hand is ever on the screen."""

    def __init__(
        self, record: Record, humans: int, bot: str, file: SaveFile | None, screen: Screen
    ) -> None:
        self.record, self.game, self.file = record, record.game, file
        self.humans, self.bot = humans, bot_named(bot)
        self.screen, self.words = screen, screen.words
        screen.mark_bots(range(humans, record.state.players), bot.rpartition(":")[2])
        self.looking = 0 if humans == 1 else None
        """The seat whose cards may be shown."""
        self.missed: dict[int, list[Record]] = {seat: [] for seat in range(humans)}
        """By seat, the records after each move made since it last had the screen."""
        self.saved: Record | None = None
        """What the file holds."""

    def play(self) -> None:
        """Play until the match is over, or the people leave."""
        self._save()
        rules.show_in_force(self.screen, self.record.state, changed_only=True)
        if self.humans:
            print(self.words.phrase("Type rules to see all the rules, or help for help."))
        with suppress(EOFError, KeyboardInterrupt):
            while not self.record.state.is_over:
                self._take_turn()
        self._save()
        if self.record.state.is_over:
            self.screen.line(outcome(self.screen, self.record.state))
            return
        print()
        if self.file:
            print(
                printable(self.words.phrase("The match is saved in {path}.", path=self.file.path))
            )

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
        except InvalidSetup as error:
            advice = self.words.phrase("Play on: it will be tried again after each move.")
            print(printable(self.screen.said(error)), advice)

    def _save(self) -> None:
        if self.file is None or self.saved is self.record:
            return
        path = self.file.path
        self.file.save(self.record, self.humans)
        self.saved = self.record
        if self.file.path != path:
            news = self.words.phrase(
                "Another program has changed {path}, so this match goes to {other}.",
                path=path,
                other=self.file.path,
            )
            print(printable(news))

    def _move(self, move: object) -> None:
        self._go_to(self.record.play(move))
        self._tell(self.record)
        for seat, records in self.missed.items():
            if seat != self.looking:
                records.append(self.record)

    def _tell(self, record: Record) -> None:
        before = record.undo().state
        narrate(self.screen, *Record(self.game, before).play(record.moves[-1]).replay(self.looking))

    def _hand_over(self, seat: int) -> None:
        """Wipe the last player's cards off the screen before the next one looks."""
        if seat == self.looking:
            return
        if self.looking is not None:
            input(self.words.phrase("Press Enter to hide your cards.") + " ")
            console.wipe()
        name = self.screen.names[seat]
        input(self.words.phrase("{name}: take the keyboard, and press Enter.", name=name) + " ")
        self.looking = seat
        for record in self.missed[seat]:
            self._tell(record)
        self.missed[seat].clear()

    def _ask(self, moves: Sequence[Any]) -> None:
        state = self.record.state
        menu = Menu(self.screen, state, moves)
        if state.in_round:
            self.screen.table(state, state.to_move)
        print()
        menu.show_more()
        while self.record.state is state:
            try:
                self._obey(input("> ").strip(), menu)
            except CardRulesError as error:
                self.screen.line(self.screen.said(error))

    def _obey(self, answer: str, menu: Menu) -> None:
        match keyword_for(self.words, answer):
            case "quit":
                raise EOFError
            case "help":
                show_help(self.screen, example=menu.entries[0][1])
            case "more":
                menu.show_more()
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case "rules":
                rules.show_in_force(self.screen, self.record.state)
            case _:
                self._move(menu.choose(answer))

    def _hint(self) -> None:
        state = self.record.state
        view = self.game.view(state, state.to_move)
        hints = sim.hint(self.game, view, seed=self._rng().getrandbits(64))
        worth = {hint.move: hint.worth for hint in hints}
        for move in distinct(worth)[:3]:
            self.screen.line(f"  {worth[move]:+.2f}  {self.screen.said(move)}")

    def _undo(self) -> None:
        earlier, alone = undo.last_decision(self.record, self.humans), self.humans == 1
        if earlier is None and alone:
            print(self.words.phrase("You have no move to take back."))
        elif earlier is None:
            print(self.words.phrase("You have no move to take back since another person moved."))
        elif not alone and undo.showed_a_card(self.record, since=earlier):
            print(self.words.phrase("You can't take that back, since you have seen a new card."))
        else:
            undone = len(self.record.moves) - len(earlier.moves)
            for records in self.missed.values():
                del records[-undone:]
            self._go_to(earlier)
