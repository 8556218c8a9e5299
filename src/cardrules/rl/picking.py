"""Making one move out of actions: some picks, and then a commit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from cardrules.core.cards import NO_CARDS, Cards, gather
from cardrules.core.errors import IllegalMove, TooManyMoves, quote
from cardrules.core.errors._arguments import int_or_none
from cardrules.core.move_lists import LazyMoves
from cardrules.core.moves import BaseMove
from cardrules.rl.actions import Actions, commit_name

MOST_LISTED = 5000


class Picking:
    """A move in the making. Some action is always allowed, and any policy comes to a legal move.

    Where the moves are too many to list, nobody can tell which picks lead to one. The agent may
    then pick freely, and may restart once, after which its picks are held to the listed moves.
    """

    allowed: dict[int, BaseMove | None]
    """Each action that may be taken, and the move that it completes, if any."""
    picked: Cards
    skipped: int
    """How many spare moves have been passed over."""

    def __init__(self, actions: Actions, moves: Sequence[BaseMove]) -> None:
        self._actions = actions
        listed, self._unlisted = _list(moves)
        self._listed = [(move.cards & actions.deck, move) for move in listed]
        self._start()

    @property
    def is_free(self) -> bool:
        """Whether a pick may lead to no move."""
        return self._unlisted is not None

    def take(self, action: Any) -> BaseMove | None:
        """Take an action, and return the move if that completes it."""
        if (number := int_or_none(action)) is None or number not in self.allowed:
            raise self._refusal(action)
        if (move := self.allowed[number]) is not None:
            return move
        if number == self._actions.restart:
            self._unlisted = None
            self._start()
        elif number == self._actions.skip:
            self.skipped += 1
            self.allowed = self._spare_actions()
        else:
            self._pick(self.picked | self._actions.cards[number])
        return None

    def spell(self, move: BaseMove) -> tuple[int, ...]:
        """The actions that make a legal move, from the start."""
        cards = move.cards & self._actions.deck
        _, spare = self._commits(self._naming(cards, self._listed))
        picks = [self._actions.picks[card] for card in cards]
        if move in spare:
            return (*picks, *[self._actions.skip] * spare.index(move), self._actions.other)
        return (*picks, self._actions.commits[commit_name(move)])

    def _start(self) -> None:
        self._fitting, self.skipped = self._listed, 0
        self._pick(NO_CARDS)

    def _pick(self, picked: Cards) -> None:
        self.picked, actions = picked, self._actions
        self._fitting = [entry for entry in self._fitting if picked <= entry[0]]
        commits, self._spare = self._commits(self._naming(picked, self._fitting))
        self.allowed = {**commits, **self._spare_actions()}
        pickable = gather([cards for cards, _ in self._fitting])
        if self._unlisted is not None:
            pickable |= self._unlisted.cards & actions.deck
            if picked:
                self.allowed[actions.restart] = None
        for card in pickable - picked:
            self.allowed[actions.picks[card]] = None

    def _naming(self, cards: Cards, among: list[tuple[Cards, BaseMove]]) -> Sequence[BaseMove]:
        if self._unlisted is not None:
            return self._unlisted.naming(cards)
        return [move for named, move in among if named == cards]

    def _commits(self, moves: Sequence[BaseMove]) -> tuple[dict[int, BaseMove], list[BaseMove]]:
        """Moves by their commit actions, and the spare ones, which have none to themselves."""
        commits, spare = {}, []
        for move in sorted(moves, key=str) if len(moves) > 1 else moves:
            number = self._actions.commits.get(commit_name(move))
            if number is None or number in commits:
                spare.append(move)
            else:
                commits[number] = move
        return commits, spare

    def _spare_actions(self) -> dict[int, BaseMove | None]:
        left = self._spare[self.skipped :]
        skip = {self._actions.skip: None} if len(left) > 1 else {}
        return {self._actions.other: left[0], **skip} if left else {}

    def _refusal(self, action: object) -> IllegalMove:
        names, number = self._actions.names, int_or_none(action)
        if number is None or not 0 <= number < len(names):
            message = (
                f"An action is a whole number from 0 to {len(names) - 1}, not {quote(action)}."
            )
        else:
            message = f"The mask doesn't allow the action {number}, '{names[number]}'."
        return IllegalMove("bad-action", message, allowed=tuple(sorted(self.allowed)))


def _list(moves: Sequence[BaseMove]) -> tuple[Iterable[BaseMove], LazyMoves[BaseMove] | None]:
    """All the moves and ``None``, or else the first of them and a way to find the rest."""
    if not isinstance(moves, LazyMoves):
        return moves, None
    with suppress(TooManyMoves):
        if len(first := list(islice(moves, MOST_LISTED))) < MOST_LISTED:
            return first, None
        return first, moves
    return moves[:MOST_LISTED], moves
