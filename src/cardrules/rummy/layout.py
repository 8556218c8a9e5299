"""Rummy as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.core.melds import in_run_order
from cardrules.core.positions import check_type
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones
from cardrules.rummy.moves import CallRummy, Move
from cardrules.rummy.state import State


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, which are shown once the round has ended, the two piles and each meld."""
    check_type(state, State)
    return (
        *hand_zones(state, shown=not state.in_round),
        face_down("stock", state.stock, "Stock"),
        face_up(state, "discards", "pile", state.discards, "Discards"),
        *[
            face_up(state, f"meld-{n}", "meld", in_run_order(meld.cards), f"Meld {n}", meld.owner)
            for n, meld in enumerate(state.melds)
        ],
    )


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``rummy`` and ``blocked``."""
    said = []
    if isinstance(move, CallRummy):
        said.append(Announcement("rummy", before.to_move, "RUMMY!"))
    if not after.in_round and all(after.hands):
        said.append(Announcement("blocked", None, "The round is blocked."))
    return tuple(said)
