"""Rummy as a front-end shows it: where the cards lie, and what is said aloud."""

from functools import partial

from cardrules.core.cards import Card
from cardrules.core.melds import Melding, laid_out
from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones
from cardrules.rummy.melding import melding_in
from cardrules.rummy.moves import CallRummy, Move
from cardrules.rummy.state import State
from cardrules.rummy_family import knowledge, piles


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, which are shown once the round has ended, the two piles and each meld.

    A meld has the fact ``number``. Cards that left the discards openly are ``shown``.
    """
    check_type(state, State)
    order = partial(_as_held, melding_in(state))
    return (
        *hand_zones(state, shown=not state.in_round, known=state.shown, order=order),
        face_down("stock", state.stock, phrase("Stock"), known=knowledge.known_stock(state)),
        face_up(state, "discards", "pile", state.discards, phrase("Discards")),
        *[_meld_zone(state, number) for number in range(len(state.melds))],
    )


def _as_held(melding: Melding, card: Card) -> tuple[int, str, int]:
    """A hand is held suit by suit in the order of runs, with the wild cards last."""
    if card.is_joker:
        return 2, "", 0
    return card.face in melding.wild, card.suit.value, melding.ranks.find(card.rank.value)


def _meld_zone(state: State, number: int) -> Zone:
    meld, facts = state.melds[number], {"number": number}
    cards, label = laid_out(melding_in(state), meld.cards), phrase("Meld {number}", **facts)
    return face_up(state, f"meld-{number}", "meld", cards, label, meld.owner, facts=facts)


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``rummy`` and ``blocked``."""
    check_type(before, State)
    check_type(after, State)
    said = []
    if isinstance(move, CallRummy):
        said.append(Announcement("rummy", before.to_move, phrase("RUMMY!")))
    turn_passed = after.turn.seat != before.turn.seat
    if turn_passed and piles.ended_blocked(after):
        said.append(Announcement("blocked", None, phrase("The round is blocked.")))
    return tuple(said)
