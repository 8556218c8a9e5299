"""``cardrules play``: a match at the terminal."""

import argparse
import os
import shutil
from random import Random
from typing import Any

from cardrules import sim
from cardrules.cli import files
from cardrules.cli.naming import game_named, rules_named
from cardrules.cli.screen import Screen, is_terminal
from cardrules.core._arguments import check_int
from cardrules.core.errors import CardRulesError, InvalidSetup
from cardrules.frontend import Record

MOST_LISTED = 60

HELP = """\
Type a move's number, or the move itself, such as: {example}
Cards are written like QH, 10d or 7s.
  hint   ask which moves look best
  undo   take back your last move
  help   show this
  quit   leave the match"""


def run(args: argparse.Namespace) -> None:
    record, path = _opening(args), args.save or args.resume
    if path != args.resume and os.path.exists(path) and os.stat(path).st_size:
        message = f"{args.save} exists. Go on with it by --resume, or save to another file."
        raise InvalidSetup("bad-option", message)
    humans = check_int(args.humans, "--humans", 0, record.state.players, "bad-players")
    sitting = _Sitting(record, humans, args.bot, path)
    try:
        sitting.play()
    except (EOFError, KeyboardInterrupt):
        print(f"\nThe match is saved in {path}." if path else "")


def _opening(args: argparse.Namespace) -> Record:
    game = game_named(args.game) if args.game else None
    if args.resume:
        if args.rule or any(flag is not None for flag in (args.players, args.preset, args.seed)):
            message = "A resumed match keeps its own players, seed and rules: leave those out."
            raise InvalidSetup("bad-option", message)
        return files.load(args.resume, game)
    if game is None:
        raise InvalidSetup("bad-game", "Name a game, as in 'cardrules play casino', or --resume.")
    players = game.PLAYERS[0] if args.players is None else args.players
    rules = rules_named(game, args.preset, args.rule)
    return Record(game, game.new_game(players, seed=args.seed, rules=rules))


class _Sitting:
    """People in the first seats and bots in the rest. Only one hand is ever on the screen."""

    def __init__(self, record: Record, humans: int, level: str, path: str | None) -> None:
        self.record, self.game, self.path = record, record.game, path
        self.humans, self.bot = humans, sim.bot(level)
        names = [
            f"Seat {seat}" if seat < humans else f"Seat {seat} [{level}]"
            for seat in range(record.state.players)
        ]
        self.screen = Screen.of(self.game, names)
        self.looking = 0 if humans == 1 else None
        """The seat whose cards may be shown."""
        self.missed: dict[int, list[Record]] = {seat: [] for seat in range(humans)}
        """By seat, the records after each move made since it last had the screen."""

    def play(self) -> None:
        self._keep(self.record)
        while not (state := self.record.state).is_over:
            if not (moves := self.game.legal_moves(state)):
                raise CardRulesError("stuck", f"Seat {state.to_move} has no legal move.")
            if state.to_move < self.humans:
                self._hand_over(state.to_move)
                self._ask(moves)
            else:
                view = self.game.view(state, state.to_move)
                self._move(self.bot(self.game, view, moves, self._luck()))
        self.screen.outcome(state)

    def _luck(self) -> Random:
        """The same for the same position, so that a resumed match goes on as it would have."""
        return Random(f"cli:{self.record.start.seed}:{len(self.record.moves)}")

    def _keep(self, record: Record) -> None:
        self.record = record
        if self.path:
            files.save(self.path, record)

    def _move(self, move: object) -> None:
        self._keep(self.record.play(move))
        self._tell(self.record)
        for seat, records in self.missed.items():
            if seat != self.looking:
                records.append(self.record)

    def _tell(self, record: Record) -> None:
        before = record.undo().state
        _, step = Record(self.game, before).play(record.moves[-1]).replay(self.looking)
        self.screen.step(before.to_move, step.move, step.events, record.state)

    def _hand_over(self, seat: int) -> None:
        """Wipe the last player's cards off the screen before the next one looks."""
        if seat == self.looking:
            return
        if self.looking is not None:
            input("Press Enter to hide your cards. ")
            print("\x1b[H\x1b[2J\x1b[3J" if is_terminal() else "\n" * 60, end="")
        input(f"Seat {seat}: take the keyboard, and press Enter. ")
        self.looking = seat
        for record in self.missed[seat]:
            self._tell(record)
        self.missed[seat].clear()

    def _ask(self, moves: Any) -> None:
        state, listed = self.record.state, moves[: MOST_LISTED + 1]
        if state.in_round:
            self.screen.table(state, state.to_move)
        self._list(listed)
        while True:
            answer = input("> ").strip()
            try:
                if self._obey(answer, listed[:MOST_LISTED]):
                    return
            except CardRulesError as error:
                self.screen.say(error)

    def _obey(self, answer: str, listed: Any) -> bool:
        """Do what was typed, and tell whether the position has changed."""
        numbered = {str(number): move for number, move in enumerate(listed, 1)}
        match answer.lower():
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?" | "":
                print(HELP.format(example=listed[0]))
            case "hint":
                self._hint()
            case "undo":
                return self._undo()
            case number if number.isdigit() and number not in numbered:
                self.screen.say(f"Choose a number from 1 to {len(listed)}, or type help.")
            case _:
                self._move(numbered.get(answer, answer))
                return True
        return False

    def _list(self, moves: Any) -> None:
        entries = [f"{n:3}. {move}" for n, move in enumerate(moves[:MOST_LISTED], 1)]
        width = max(map(len, entries)) + 4
        columns = max(shutil.get_terminal_size().columns // width, 1)
        rows = -(-len(entries) // columns)
        print()
        for row in range(rows):
            print("".join(self.screen.padded(e, width) for e in entries[row::rows]).rstrip())
        if len(moves) > MOST_LISTED:
            print("There are more: type any move out.")

    def _hint(self) -> None:
        state = self.record.state
        view = self.game.view(state, state.to_move)
        for hint in sim.hint(self.game, view, seed=self._luck().getrandbits(64))[:3]:
            self.screen.say(f"  {hint.worth:+.2f}  {hint.move}")

    def _undo(self) -> bool:
        """Go back to the mover's last decision, over the bots' moves but not another person's."""
        seat, record = self.record.state.to_move, self.record
        for _ in self.record.moves:
            record = record.undo()
            if record.state.to_move == seat:
                undone = len(self.record.moves) - len(record.moves)
                for records in self.missed.values():
                    del records[-undone:]
                self._keep(record)
                return True
            if record.state.to_move < self.humans:
                break
        self.screen.say(
            "You have no move to take back since another person moved."
            if self.humans > 1
            else "You have no move to take back."
        )
        return False
