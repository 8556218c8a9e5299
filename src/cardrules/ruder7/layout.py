"""Ruder 7 as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.core.cards import gather
from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.core.zones import (
    Announcement,
    Zone,
    face_down,
    face_up,
    hand_zones,
    played_zones,
    trick_won,
    trumps_zone,
)
from cardrules.ruder7.following import trumps_in
from cardrules.ruder7.moves import Move
from cardrules.ruder7.rules import USUAL_TRUMPS
from cardrules.ruder7.state import State, open_trick


def zones(state: State) -> tuple[Zone, ...]:
    """The hands with their bids, each play to the open trick, the tricks, and the rest.

    A hand has the facts ``bid`` and ``declarer``, a play ``led`` and ``passed``, and a trick
    its ``number``, from 1. The zone ``trick`` is the place to drop a card on. It stays empty,
    since each play has a zone of its own. Trumps other than the usual one have the zone ``trumps``.
    """
    check_type(state, State)
    seats, trumps, plays = range(state.players), trumps_in(state), open_trick(state)
    labels = [_hand_label(state, seat) for seat in seats]
    facts = [{"bid": state.bids[seat], "declarer": seat == state.declarer} for seat in seats]
    dealt = [
        *hand_zones(state, labels, facts=facts, order=trumps.ranking.sort_key),
        face_up(state, "trick", "table", (), phrase("Trick")),
        *played_zones(state, [card for *_, card in plays], [seat for seat, *_ in plays]),
        *[_trick_zone(state, place) for place in range(len(state.tricks))],
    ]
    rest = state.match.deck - gather(card for zone in dealt for card in zone.cards)
    signs = [] if trumps.faces == USUAL_TRUMPS else [trumps_zone(state, trumps.faces)]
    return (face_down("aside", rest, phrase("Put away")), *signs, *dealt)


def _hand_label(state: State, seat: int) -> str:
    if (bid := state.bids[seat]) is None:
        return phrase("Hand")
    if seat == state.declarer:
        return phrase("Declarer, bid {bid}", bid=bid)
    return phrase("Hand, bid {bid}", bid=bid)


def _trick_zone(state: State, place: int) -> Zone:
    trick, facts = state.tricks[place], {"number": place + 1}
    cards, label = filter(None, trick.cards), phrase("Trick {number}", **facts)
    return face_up(state, f"trick-{place}", "trick", cards, label, trick.winner, facts=facts)


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``declarer``, with the detail ``bid``, and ``trick-won``, with the trick's ``number``."""
    check_type(before, State)
    check_type(after, State)
    if before.declarer is None and after.declarer is not None:
        details = {"bid": after.bids[after.declarer]}
        text = phrase("Declarer, with a bid of {bid}.", **details)
        return (Announcement("declarer", after.declarer, text, details=details),)
    return trick_won(before.tricks, after.tricks)
