"""500 as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones
from cardrules.rummy500.moves import Move
from cardrules.rummy500.scoring import points_laid
from cardrules.rummy500.state import State
from cardrules.rummy_family import piles


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, which are shown once the round has ended, the two piles and each meld.

    A hand has the facts ``points_laid`` and ``pile_penalty``. A meld has ``number``, and a run
    has ``start`` too. Cards that went to a hand openly are ``shown``.
    """
    check_type(state, State)
    facts = [
        {"points_laid": points_laid(state, seat), "pile_penalty": penalty}
        for seat, penalty in enumerate(state.pile_penalties)
    ]
    labels = [_hand_label(**own) for own in facts]
    return (
        *hand_zones(state, labels, shown=not state.in_round, known=state.shown, facts=facts),
        face_down("stock", state.stock, phrase("Stock"), known=piles.known_stock(state)),
        face_up(state, "discards", "pile", state.discards, phrase("Discards")),
        *[_meld_zone(state, number) for number in range(len(state.melds))],
    )


def _hand_label(points_laid: int, pile_penalty: int) -> str:
    if pile_penalty:
        return phrase(
            "Hand, {points_laid} laid, penalty {pile_penalty}",
            points_laid=points_laid,
            pile_penalty=pile_penalty,
        )
    if points_laid:
        return phrase("Hand, {points_laid} laid", points_laid=points_laid)
    return phrase("Hand")


def _meld_zone(state: State, number: int) -> Zone:
    meld = state.melds[number]
    facts = {"number": number} | ({"start": meld.start.value} if meld.start else {})
    if meld.start and sum(not card.is_joker for card in meld.cards) == 1:  # It looks like a set.
        label = phrase("Meld {number}, a run", number=number)
    else:
        label = phrase("Meld {number}", number=number)
    return face_up(state, f"meld-{number}", "meld", meld.cards, label, meld.owner, facts=facts)


def announcements(before: State, move: Move, after: State) -> tuple[Announcement, ...]:
    """``pile-penalty``, with the detail ``points``, and ``blocked``."""
    check_type(before, State)
    check_type(after, State)
    said, seat = [], before.to_move
    if (points := after.pile_penalties[seat] - before.pile_penalties[seat]) > 0:
        text = phrase("Taking the pile with no new meld costs {points}.", points=points)
        said.append(Announcement("pile-penalty", seat, text, details={"points": points}))
    turn_ended = after.turn.played > before.turn.played
    if turn_ended and piles.ended_blocked(after):
        said.append(Announcement("blocked", None, phrase("The round is blocked.")))
    return tuple(said)
