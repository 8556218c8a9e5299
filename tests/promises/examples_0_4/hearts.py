"""Hearts for four, to 100: cardrules play examples/hearts.py

Three cards are passed left, right, across and not at all, in turn. The two of clubs leads, no
points may fall on the first trick, and hearts may not be led until points have been played.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Any

from attrs import evolve, frozen

from cardrules import (
    DECK_52,
    BaseMove,
    BySeat,
    Card,
    Cards,
    IllegalMove,
    Item,
    Match,
    MatchRules,
    Play,
    Ranking,
    TrickState,
    TrickView,
    Zone,
    gather,
    hand_zones,
    make_game,
    presets,
    with_seat,
)
from cardrules.core.positions import require

FIRST_LEAD = Card("2C")
QUEEN = Card("QS")
HEARTS = DECK_52.of_suit("H")
POINTS = HEARTS | QUEEN
NOTHING_PASSED = (Cards(),) * 4
STEPS = (1, 3, 2, 0)  # How many seats to the left the cards go, by round.
DIRECTIONS = {1: "to the left", 3: "to the right", 2: "across"}


@frozen(kw_only=True)
class Rules(MatchRules):
    player_counts = range(4, 5)
    low_wins = True


@frozen
class Pass(BaseMove):
    form = "pass {cards}"
    phase = "pass"
    cards: Cards


@cache  # A hand has 286 ways to pass, so it pays to make each move only once.
def pass_of(three: tuple[Card, ...]) -> Pass:
    return Pass(gather(three))


@frozen
class State(TrickState[Rules]):
    phases = ("pass", "play")
    sealed_phases = ("pass",)
    honours_sit_out = True
    ranking = Ranking()

    chosen: BySeat[Cards] = NOTHING_PASSED

    @classmethod
    def dealt(cls, match: Match[Rules], cards: tuple[Card, ...]) -> "State":
        hands, _ = match.deal(cards, len(cards) // 4)
        return cls(match, "pass", match.first, hands).settled()

    def moves(self) -> Iterable[Pass | Play]:
        if self.phase == "pass":
            return map(pass_of, combinations(self.hands[self.to_move], 3))
        return super().moves()

    def check_move(self, move: Pass | Play) -> None:
        if isinstance(move, Play):
            super().check_move(move)
        elif len(move.cards) != 3 or not move.cards <= self.hands[self.to_move]:
            raise IllegalMove("not-allowed", "You must pass three cards from your hand.")

    def play(self, move: Pass | Play) -> "State":
        if isinstance(move, Play):
            return super().play(move)
        chosen = with_seat(self.chosen, self.to_move, move.cards)
        return evolve(self, chosen=chosen, to_move=self.left_of(self.to_move)).settled()

    def settled(self) -> "State":
        """The cards stay in the hands until the last seat has chosen. Then all move at once."""
        steps = STEPS[self.round % 4]
        if not steps or self.match.seats_sitting_out:
            return evolve(self, chosen=NOTHING_PASSED).at_first_lead()
        if not all(self.chosen):
            return self
        kept = [hand - passed for hand, passed in zip(self.hands, self.chosen, strict=True)]
        hands = tuple(kept[seat] | self.chosen[seat - steps] for seat in range(4))
        return evolve(self, hands=hands).at_first_lead()

    def at_first_lead(self) -> "State":
        holders = [seat for seat, *_ in self.match.sides_playing if FIRST_LEAD in self.hands[seat]]
        return evolve(self, phase="play", to_move=holders[0] if holders else self.to_move)

    def playable(self, hand: Cards) -> Cards:
        cards = super().playable(hand)
        if not self.tricks:
            allowed = cards - POINTS if self.trick else cards & FIRST_LEAD
            return allowed or cards
        if self.trick or self.points_have_fallen():
            return cards
        return cards - HEARTS or cards

    def points_have_fallen(self) -> bool:
        return any(card in POINTS for trick in self.tricks for card in trick.cards)

    def refusal(self, move: Pass | Play) -> IllegalMove:
        if not move.cards <= super().playable(self.hands[self.to_move]):
            return super().refusal(move)
        if self.tricks:
            return IllegalMove("not-broken", "You can't lead hearts until points have been played.")
        return IllegalMove("first-trick", "The two of clubs leads, and no points may fall on it.")

    def score(self) -> list[Item]:
        """A seat that takes all the points shoots the moon, and the others get them."""
        won = {seat: self.cards_of(seat) for seat, *_ in self.match.sides_playing}
        if any(cards >= POINTS for cards in won.values()):
            return [Item("moon", seat, 26) for seat in won if QUEEN not in won[seat]]
        hearts = [Item("hearts", seat, len(cards & HEARTS)) for seat, cards in won.items()]
        queen = [Item("queen", seat, 13) for seat in won if QUEEN in won[seat]]
        return [item for item in hearts + queen if item.points]

    def check(self) -> None:
        super().check()
        if self.match.house_ruled:
            return  # A variant may have dealt or moved cards in other ways.
        played = gather(filter(None, self.trick)).union(*map(self.cards_of, range(4)))
        if self.phase == "pass":
            require(not played and not any(self.chosen), "The cards have been passed already.")
            require(min(map(len, self.hands)) >= 3, "Each seat needs three cards to pass.")
        for seat, passed in enumerate(self.chosen):
            receiver = (seat + STEPS[self.round % 4]) % 4
            require(passed <= self.hands[receiver] | played, "A card that was passed is missing.")

    def zones(self) -> list[Zone]:
        if self.phase != "pass":
            return self.zones_with()
        steps = STEPS[self.round % 4]
        label = f"Hand, passing {DIRECTIONS[steps]}"
        return self.zones_with(*hand_zones(self, label, facts=[{"steps": steps}] * 4))


@frozen
class View(TrickView[Rules]):
    passed: Cards  # The seat's own three cards, which no zone shows once they have gone.

    @classmethod
    def of(cls, state: Any, seat: int | None, **fields: Any) -> "View":
        return super().of(state, seat, passed=Cards() if seat is None else state.chosen[seat])


def sample(view: View, seed: int | str) -> State:
    """A seat knows who got its three cards."""
    seat = view.seat or 0
    played = [*view.trick, *[card for trick in view.tricks for card in trick.cards]]
    receiver = (seat + STEPS[view.round % 4]) % 4
    known = {receiver: view.passed - filter(None, played)}
    chosen = with_seat(NOTHING_PASSED, seat, view.passed)
    return view.guess_state(State, view.rules.deck_of(4), seed, known=known, chosen=chosen)


game = make_game("hearts", State, View, Pass | Play, presets(Rules(target=100)), sample=sample)
