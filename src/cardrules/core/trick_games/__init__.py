"""What all trick games share: following suit, collecting tricks, their zones, and voids."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve, field, frozen
from typing_extensions import Self

from cardrules.core._fast import evolver_of
from cardrules.core.builder import GameState
from cardrules.core.cards import NO_CARDS, Card, Cards, Suit, gather, per_card
from cardrules.core.errors import IllegalMove, InvalidSetup
from cardrules.core.match import MatchState, added_field
from cardrules.core.match._match import is_forfeited
from cardrules.core.match._rules import R
from cardrules.core.moves import BaseMove, as_card, as_cards, not_in_hand
from cardrules.core.positions import check_seat, require
from cardrules.core.scoring import Item
from cardrules.core.trick_games._evaluation import evaluate
from cardrules.core.tricks import Ranking, Trick
from cardrules.core.views import MatchView
from cardrules.core.words import phrase
from cardrules.core.zones import (
    Announcement,
    Known,
    Zone,
    by_seat,
    face_down,
    face_up,
    hand_zones,
    trick_won,
    trick_zones,
    trumps_zone,
)

__all__ = ["Play", "TrickState", "TrickView"]

S = TypeVar("S", bound=MatchState[Any])
T = TypeVar("T", bound="TrickState[Any]")


@frozen
class Play(BaseMove):
    """``play AH``: play a card to the trick."""

    form = "play {card}"
    target_zone = "trick"
    card: Card = field(converter=as_card)


_plays = per_card(Play)


@lru_cache(maxsize=64)
def _ranking_with(trumps: Suit | None) -> Ranking:
    return Ranking(trumps=trumps)


@frozen(kw_only=True)
class TrickState(GameState[R]):
    """The state of a trick game, which plays the phase ``play`` by itself.

    A game writes ``dealt`` and :meth:`score`. If it has other phases, it extends ``moves`` and
    ``play``. A seat that sits out, or has no cards, is passed over.
    """

    trick: tuple[Card | None, ...] = ()
    """The open trick, from the leader's card. ``None`` is a seat that was passed over."""
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    voids_since: int = added_field(0)
    """How many of the tricks no longer tell what a seat lacks, since cards were drawn after."""

    @property
    def trumps(self) -> Suit | None:
        """The suit of trumps. By default there is none. A field may take this one's place."""
        return None

    @property
    def ranking(self) -> Ranking:
        """Which card beats which. By default, aces are high."""
        return _ranking_with(self.trumps)

    @property
    def hand_order(self) -> Callable[[Card], Any]:
        """Suit by suit with the trumps last, as the `ranking` has them."""
        return self.ranking.sort_key

    def playable(self, hand: Cards) -> Cards:
        """The cards of a hand that the mover may play. By default, it must follow suit if it can.

        Read `hand` and not ``self.hands``, as samples ask about other hands and earlier tricks.
        """
        return self.ranking.following(hand, self.trick)

    def after_trick(self) -> Self:
        """What follows when a trick is collected. The round is scored if the hands are empty."""
        return self if self.hands[self.to_move] else self.end_round(self.score())

    def settled(self) -> Self:
        """The state once the bidding has ended, if it is due to. It is asked when a seat leaves."""
        return self

    def score(self) -> Iterable[Item]:
        """The round's items, if it ended here. By default, each trick gives a point."""
        seats = [side[0] for side in self.match.sides_playing]
        return [Item("tricks", seat, len(won)) for seat in seats if (won := self.tricks_of(seat))]

    def tricks_of(self, seat: int) -> list[Trick]:
        """The tricks that a seat and its partners have won."""
        seat = check_seat(seat, self.players)
        side = next(side for side in self.rules.sides_of(self.players) if seat in side)
        return [trick for trick in self.tricks if trick.winner in side]

    def cards_of(self, seat: int) -> Cards:
        """The cards in those tricks."""
        return gather([card for trick in self.tricks_of(seat) for card in trick.cards if card])

    def moves(self) -> Iterable[Any]:
        """A :class:`Play` for each card that is playable."""
        return _plays(as_cards(self.playable(self.hands[self.to_move])))

    def check_move(self, move: Any) -> None:
        """Check a card by `playable`, and look for any other move among the `moves`.

        If a game extends `moves`, this is used only if it extends this method too.
        """
        if type(move) is not Play or self.phase != "play":
            super().check_move(move)
        elif move.card not in self.playable(self.hands[self.to_move]):
            raise self.refusal(move)

    def play(self, move: Any) -> Self:
        """Play a card, and collect the trick if it is complete."""
        return _with_play(self, move.card, self.hands_without(move.card))

    def refusal(self, move: Any) -> IllegalMove:
        """That the card isn't held, or the duty to follow suit, if the move breaks that."""
        hand = self.hands[self.to_move]
        is_a_play = self.phase == "play" and not move.cards_are_spoken
        if is_a_play and not move.cards <= hand:
            return not_in_hand(move.cards - hand)
        if is_a_play and not move.cards <= self.ranking.following(hand, self.trick):
            return IllegalMove.because("must-follow/if-able", "You must follow suit if you can.")
        return super().refusal(move)

    def zones(self) -> Sequence[Zone]:
        """The hands, the trumps, the tricks, and any other cards as put away."""
        return self.zones_with()

    def zones_with(self, *own: Zone) -> list[Zone]:
        """The usual zones, and your `own`. Each of those replaces any that has the same id."""
        usual = hand_zones(self)
        if trumps := self.trumps or self.ranking.trumps:
            usual.append(trumps_zone(self, trumps))
        if self.in_round:  # The place to drop a card on. Each play then has a zone of its own.
            usual.append(face_up(self, "trick", "table", (), phrase("Trick")))
        turns = [turn for turn, card in enumerate(self.trick) if card]
        seats = [(_leader(self) + turn) % self.players for turn in turns] if self.in_round else None
        usual += trick_zones(self, [*filter(None, self.trick)], self.tricks, seats=seats)
        zones = list({zone.id: zone for zone in (*usual, *own)}.values())
        if rest := self.match.deck - gather([c for zone in zones for c in zone.cards]):
            zones.append(face_down("aside", rest, phrase("Put away")))
        return zones

    def stages(self, move: Any) -> Sequence[Self]:
        """The whole trick before it is collected, if the move completes one."""
        if self.phase != "play" or len(self.play(move).tricks) == len(self.tricks):
            return ()
        hands, trick = self.hands_without(move.cards), (*self.trick, *move.cards)
        return (evolve(self, hands=hands, trick=trick, to_move=(self.to_move + 1) % self.players),)

    def announcements(self, move: Any, after: Self) -> Sequence[Announcement]:
        """``trick-won``, with the trick's ``number``."""
        return trick_won(self.tricks, after.tricks)

    def evaluate(self, seat: int) -> float:
        """How the round stands, by the :meth:`score` of some likely endings, from -1 to 1."""
        return evaluate(self, seat)

    def play_on_without(self, seat: int) -> Self:
        """The seat passes in the open trick. In another phase, :meth:`settled` is asked."""
        if self.trick and self.to_move == seat and not is_forfeited(self.match):
            return _with_play(self, None, self.hands)
        after = super().play_on_without(seat)
        return after.settled() if after.in_round and after.phase != "play" else after

    def _voids(self, seen: Cards) -> list[Cards]:
        """For each seat, the cards that would have barred one of its plays if it had held them."""
        history = [(trick.leader, trick.cards) for trick in self.tricks]
        history.append((_leader(self), self.trick))
        played = gather([card for _, cards in history for card in cards if card])
        unseen = self.match.deck - seen - played
        voids, copy = [NO_CARDS] * self.players, evolver_of(self)
        for number, (leader, cards) in enumerate(history if self.in_round else ()):
            for turn, card in enumerate(cards if number >= self.voids_since else ()):
                seat = (leader + turn) % self.players
                if card is None or (self.hands[seat] and self.hands[seat] <= seen):
                    continue
                then = copy(self, to_move=seat, trick=cards[:turn], tricks=self.tricks[:number])
                possible = unseen - voids[seat]
                if card not in then.playable(possible | card):
                    pairs = [Cards(other) | card for other in possible]
                    voids[seat] |= gather([p for p in pairs if card not in then.playable(p)]) - card
        return voids

    def check(self) -> None:
        """Also refuse tricks that don't fit the table."""
        for trick in self.tricks:
            require(len(trick.cards) == self.players, "A trick needs a play from each seat.")
            check_seat(trick.leader, self.players, "The leader of a trick")
            check_seat(trick.winner, self.players, "The winner of a trick")
        is_open = len(self.trick) < self.players and self.trick[:1] != (None,)
        require(is_open, "The open trick must start with a card, and lack a play.")
        super().check()
        require(self.phase != "play" or bool(self.hands[self.to_move]), "The mover has no cards.")


def _leader(state: TrickState[Any]) -> int:
    return (state.to_move - len(state.trick)) % state.players


def _with_play(state: T, card: Card | None, hands: tuple[Cards, ...]) -> T:
    """The state after the mover's play, with the turn at the next seat that can play."""
    players, out, copy = state.match.players, state.match.seats_out_of_round, evolver_of(state)
    trick, seat = (*state.trick, card), (state.to_move + 1) % players
    while len(trick) < players:
        if hands[seat] and seat not in out:
            return copy(state, hands=hands, trick=trick, to_move=seat)
        trick, seat = (*trick, None), (seat + 1) % players
    won = state.ranking.finish(trick, seat)
    leader = state.match.left_of(won.winner) if won.winner in out else won.winner
    state = copy(state, hands=hands, trick=(), tricks=(*state.tricks, won), to_move=leader)
    state = state.after_trick()
    return (
        state
        if state.hands is hands or state.hands == hands
        else evolve(state, voids_since=len(state.tricks))
    )


@frozen(kw_only=True)
class TrickView(MatchView[R]):
    """The view of a trick game, whose samples give no seat a card that it has shown to lack."""

    trick: tuple[Card | None, ...]
    tricks: tuple[Trick, ...]
    voids_since: int = added_field(0)

    def guess_state(
        self,
        cls: type[S],
        deck: Cards,
        seed: int | str,
        *,
        known: Known = None,
        lacks: Known = None,
        **guessed: Any,
    ) -> S:
        """As that of any view, whose arguments it has, with the voids added to `lacks`."""
        state = super().guess_state(cls, deck, seed, known=known, lacks=lacks, **guessed)
        if isinstance(state, TrickState) and any(voids := state._voids(self.hand)):
            given, _ = by_seat(lacks, [deck] * self.players)
            lacks = dict(enumerate(map(Cards.union, given, voids)))
            with suppress(InvalidSetup):  # A house rule may have moved cards, or let a seat revoke.
                return super().guess_state(cls, deck, seed, known=known, lacks=lacks, **guessed)
        return state
