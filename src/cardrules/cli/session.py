"""A match at one terminal, with people in the first seats and bots in the rest."""

from contextlib import suppress

from cardrules import sim
from cardrules.cli import console, rules, undo
from cardrules.cli.loading import bot_named
from cardrules.cli.menu import Menu, keyword_for, show_help
from cardrules.cli.narration import narrate, outcome
from cardrules.cli.save_file import SaveFile
from cardrules.cli.screen import Screen
from cardrules.core.errors import CardRulesError, InvalidSetup
from cardrules.frontend import Record, distinct

_HINT_SECONDS = 5


class Session:
    """The screen only ever holds what one person may know."""

    def __init__(
        self, record: Record, humans: int, bot: str, file: SaveFile | None, screen: Screen
    ) -> None:
        self.record, self.humans, self.file = record, humans, file
        self.screen, self.words = screen, screen.words
        self.bots = dict.fromkeys(range(humans, record.state.players), bot_named(bot))
        screen.mark_bots(self.bots, bot.rpartition(":")[2])
        self.looking = 0 if humans == 1 else None
        """The seat of the person at the screen, or ``None`` while anyone may be looking."""
        self.told = dict.fromkeys([None, *range(humans)], len(record.moves))
        """How many of the moves each of them has been told."""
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
            self.screen.note(
                self.words.phrase("The match is saved in {path}.", path=self.file.path)
            )

    def _take_turn(self) -> None:
        seat = self.record.state.to_move
        if seat in self.bots:
            self._go_to(sim.play_bots(self.record, self.bots, limit=1))
        elif self.record.legal_moves():
            self._hand_over(seat)
            self._ask(seat)
        else:
            raise CardRulesError("stuck", f"Seat {seat} has no legal move.")

    def _go_to(self, record: Record) -> None:
        """Go on to a longer record or back to a shorter one, save it, and tell what is new."""
        self.record = record
        self.told = {seat: min(count, len(record.moves)) for seat, count in self.told.items()}
        try:
            self._save()
        except InvalidSetup as error:
            advice = self.words.phrase("Play on: it will be tried again after each move.")
            self.screen.note(f"{self.screen.said(error)} {advice}")
        self._tell_news()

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
            self.screen.note(news)

    def _tell_news(self) -> None:
        narrate(self.screen, self.record.replay(self.looking, since=self.told[self.looking]))
        self.told[self.looking] = len(self.record.moves)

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
        self._tell_news()

    def _ask(self, seat: int) -> None:
        menu = Menu(self.screen, self.record)
        if self.record.state.in_round:
            self.screen.table(self.record.state, seat)
        print()
        menu.show_more()
        while self.record is menu.record:
            try:
                self._obey(seat, input("> ").strip(), menu)
            except CardRulesError as error:
                self.screen.line(self.screen.said(error))

    def _obey(self, seat: int, answer: str, menu: Menu) -> None:
        match keyword_for(self.words, answer):
            case "quit":
                raise EOFError
            case "help":
                show_help(self.screen, example=menu.entries[0][1])
            case "more":
                menu.show_more()
            case "hint":
                self._hint(seat)
            case "undo":
                self._go_to(undo.taken_back(self.record, self.humans))
            case "rules":
                rules.show_in_force(self.screen, self.record.state)
            case _:
                self._go_to(self.record.play_as(seat, menu.choose(answer)))

    def _hint(self, seat: int) -> None:
        hints = sim.hint(self.record.game, self.record.view(seat), seed=0, seconds=_HINT_SECONDS)
        worth = {hint.move: hint.worth for hint in hints}
        for move in distinct(worth)[:3]:
            self.screen.line(f"  {worth[move]:+.2f}  {self.screen.said(move)}")
