"""A position in Ruder 7."""

from collections.abc import Iterator
from typing import TypeAlias

from attrs import frozen

from cardrules.core._arguments import check_int
from cardrules.core.cards import NO_CARDS, Card, Cards
from cardrules.core.deck import DECK_36
from cardrules.core.match import MatchState, check_distinct, with_seat
from cardrules.core.positions import check_by_seat, require
from cardrules.core.tricks import Trick
from cardrules.ruder7.rules import RANKING, SUIT_OF, TRICKS, TRUMP, Rules, higher_than

Played: TypeAlias = tuple[Card | None, ...]
"""The cards of a trick so far, from the leader's. ``None`` is a pass."""


@frozen
class State(MatchState[Rules]):
    """A position in Ruder 7. It holds every secret: show players a :func:`view` of it."""

    phases = ("bid", "play")

    bids: tuple[int | None, ...]
    """By seat. ``None`` until the seat has bid."""
    trick: tuple[Card | None, ...]
    """What has been played to the open trick, from the leader's card. ``None`` is a pass."""
    tricks: tuple[Trick, ...]
    """The finished ones."""

    @property
    def declarer(self) -> int | None:
        """The highest bidder. ``None`` until all have bid."""
        return None if self.phase == "bid" else highest_bidder(self.bids, self.dealer)

    def check(self) -> None:
        """Raise :class:`~cardrules.InvalidSetup` unless play can go on from this state."""
        super().check()
        _check_bids(self)
        _check_tricks(self)
        played = self.trick + tuple(card for trick in self.tricks for card in trick.cards)
        strangers = check_distinct(*self.hands, filter(None, played)) - DECK_36
        require(not strangers, f"The deck goes from six to ace, and has no {strangers}.")
        hands = self.hands
        # Take the plays back, last first, to see that each was legal and the deal was right.
        for seat, before, card in reversed(
            list(plays(self.tricks, self.trick, self.to_move, self.players))
        ):
            hands = with_seat(hands, seat, hands[seat] | (card or NO_CARDS))
            legal = not hands[seat] & ruled_out(self.rules, before, card)
            require(legal, f"Seat {seat} has broken the rules of following.")
        require(all(len(hand) == TRICKS for hand in hands), f"Each hand is dealt {TRICKS} cards.")


def highest_bidder(bids: tuple[int | None, ...], dealer: int) -> int:
    """Among equal bids, the last one made. The dealer bids last."""
    last_first = bids[dealer::-1] + bids[:dealer:-1]
    return (dealer - last_first.index(max([0, *filter(None, bids)]))) % len(bids)


def plays(
    tricks: tuple[Trick, ...], trick: Played, to_move: int, players: int
) -> Iterator[tuple[int, Played, Card | None]]:
    """Each play of the round: its seat, the trick before it, and its card."""
    for leader, cards in [*[(t.leader, t.cards) for t in tricks], (to_move - len(trick), trick)]:
        for place, card in enumerate(cards):
            yield (leader + place) % players, cards[:place], card


def ruled_out(rules: Rules, before: Played, card: Card | None) -> Cards:
    """The cards that a player can't have held, for this to be a legal play to the trick."""
    led = before[0] if before else None
    if led is None:
        return NO_CARDS if card else DECK_36
    if card is TRUMP and (rules.trump_is_free or led.suit == TRUMP.suit):
        return NO_CARDS
    if card is None or card.suit is not led.suit:
        allowed_if_void = card is TRUMP or (card is None) == (rules.when_void == "pass")
        return SUIT_OF[led] if allowed_if_void else DECK_36
    higher = higher_than(before)
    return higher if rules.must_beat and card not in higher else NO_CARDS


def _check_bids(state: State) -> None:
    check_by_seat(state.players, bids=state.bids)
    first = state.match.first
    made = (state.to_move - first) % state.players if state.phase == "bid" else state.players
    for place, bid in enumerate(state.bids[first:] + state.bids[:first]):
        require((bid is not None) == (place < made), "The bids don't fit the turn.")
        check_int(bid or 0, "A bid", 0, TRICKS, "bad-position")


def _check_tricks(state: State) -> None:
    leader = state.declarer
    for trick in state.tricks:
        whole_trick = len(trick.cards) == state.players and trick.cards[0]
        fits = leader is not None and whole_trick and trick == RANKING.finish(trick.cards, leader)
        require(fits, "A finished trick has the wrong leader, cards or winner.")
        leader = trick.winner
    if leader is None or not state.in_round:
        finished = 0 if leader is None else TRICKS
        fits = len(state.tricks) == finished and not state.trick
    else:
        turn = (state.to_move - leader) % state.players
        fits = (
            len(state.tricks) < TRICKS and len(state.trick) == turn and state.trick[:1] != (None,)
        )
    require(fits, "The tricks don't fit the phase and the turn.")
