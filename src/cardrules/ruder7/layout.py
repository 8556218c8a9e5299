"""Ruder 7 as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.core.cards import gather
from cardrules.core.deck import DECK_36
from cardrules.core.positions import check_type
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones
from cardrules.ruder7.moves import Move
from cardrules.ruder7.state import State, plays


def zones(state: State) -> tuple[Zone, ...]:
    """The hands with their bids, each play to the open trick, the tricks, and the rest."""
    check_type(state, State)
    dealt = [
        *hand_zones(state, [_hand_label(state, seat) for seat in range(state.players)]),
        *[
            face_up(state, f"played-{seat}", "table", card or (), _verb(before, card), seat)
            for seat, before, card in plays((), state.trick, state.to_move, state.players)
        ],
        *[
            face_up(state, f"trick-{n}", "trick", filter(None, t.cards), f"Trick {n + 1}", t.winner)
            for n, t in enumerate(state.tricks)
        ],
    ]
    rest = DECK_36 - gather(card for zone in dealt for card in zone.cards)
    return (face_down("aside", rest, "Put away"), *dealt)


def _hand_label(state: State, seat: int) -> str:
    if state.bids[seat] is None:
        return "Hand"
    return f"{'Declarer' if seat == state.declarer else 'Hand'}, bid {state.bids[seat]}"


def _verb(before: object, card: object) -> str:
    return "Passed" if card is None else "Played" if before else "Led"


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``declarer`` and ``trick-won``."""
    if before.declarer is None and after.declarer is not None:
        text = f"Declarer, with a bid of {after.bids[after.declarer]}."
        return (Announcement("declarer", after.declarer, text),)
    if len(after.tricks) > len(before.tricks):
        text = f"Trick {len(after.tricks)} won."
        return (Announcement("trick-won", after.tricks[-1].winner, text),)
    return ()
