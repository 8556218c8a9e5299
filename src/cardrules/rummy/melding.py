"""What makes a meld in this round, and which cards the melds on the table have room for."""

from typing import TYPE_CHECKING

from attrs import field, frozen

from cardrules.core.cards import Card, Cards, gather
from cardrules.core.deck import packs
from cardrules.core.match._rules import wrong_answer
from cardrules.core.match._state import as_in_the_round
from cardrules.core.melds import USUAL, Melding
from cardrules.core.moves import as_cards
from cardrules.core.positions import as_int
from cardrules.rummy.rules import Rules
from cardrules.rummy_family.state import BaseMeld

if TYPE_CHECKING:
    from cardrules.rummy.state import State

ANY_CARD = packs(2, jokers=6)


@frozen
class Meld(BaseMeld):
    """A set or a run on the table. Its number is its place in ``State.melds``.

    :param cards: The cards in it.
    :param owner: The seat that laid it down.
    """

    cards: Cards = field(converter=as_cards)
    owner: int = field(converter=as_int)


def melding_in(state: "State") -> Melding:
    """What ``melding_of`` gives. Nothing else asks it."""
    rules = state.match.rules
    if not isinstance(melding := rules.melding_of(as_in_the_round(state)), Melding):
        raise wrong_answer(rules, "melding_of", "a Melding", melding)
    return melding


class Room:
    """The cards that the melds on a table have room for."""

    __slots__ = ("anywhere", "by_meld", "melding", "melds")

    def __init__(self, melds: tuple[Meld, ...], melding: Melding) -> None:
        self.melds, self.melding = melds, melding
        self.by_meld = [melding.extensions(meld.cards, among=ANY_CARD) for meld in melds]
        self.anywhere = gather(self.by_meld)

    def fits(self, cards: Card | Cards) -> list[tuple[int, Cards]]:
        """The number of each meld that some of the cards fit, and those cards."""
        numbered = enumerate(self.by_meld)
        return [(number, ends & cards) for number, ends in numbered if not ends.isdisjoint(cards)]


_last = Room((), USUAL["low"])


def room_in(state: "State") -> Room:
    """Melds seldom change, so the last answer is kept for the very same tuple of them."""
    global _last
    room = _last  # Read and replaced whole, so that threads can't mix two.
    melds, rules = state.melds, state.match.rules
    melding = USUAL[rules.aces] if type(rules) is Rules else melding_in(state)
    if room.melds is not melds or (room.melding is not melding and room.melding != melding):
        room = _last = Room(melds, melding)
    return room
