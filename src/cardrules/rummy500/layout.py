"""500 as a front-end shows it: where the cards lie, and what is said aloud."""

from cardrules.core.cards import by_face
from cardrules.core.positions import check_type
from cardrules.core.words import phrase
from cardrules.core.zones import Announcement, Zone, face_down, face_up, hand_zones
from cardrules.rummy500.laying import may_meld
from cardrules.rummy500.moves import Move
from cardrules.rummy500.rounds import points_laid
from cardrules.rummy500.state import State
from cardrules.rummy_family import knowledge, piles


def zones(state: State) -> tuple[Zone, ...]:
    """The hands, which are shown once the round has ended, the two piles and each meld.

    A hand has the facts ``points_laid``, ``pile_penalty``, ``owes_meld`` and ``may_meld``. One
    that owes a meld has the ``points`` at stake. A meld has ``number``, and a run has ``start``
    too. Cards that went to a hand openly are ``shown``.
    """
    check_type(state, State)
    seats = range(state.players)
    facts = [_hand_facts(state, seat) for seat in seats]
    labels = [_hand_label(facts[seat]["points_laid"], state.pile_penalties[seat]) for seat in seats]
    if state.in_round and (remark := _remark(state)):
        label = labels[state.to_move]
        labels[state.to_move] = phrase("{label} ({remark})", label=label, remark=remark)
    return (
        *hand_zones(state, labels, shown=not state.in_round, known=state.shown, facts=facts),
        face_down("stock", state.stock, phrase("Stock"), known=knowledge.known_stock(state)),
        face_up(state, "discards", "pile", state.discards, phrase("Discards")),
        *[_meld_zone(state, number) for number in range(len(state.melds))],
    )


def _hand_facts(state: State, seat: int) -> dict[str, int]:
    owes_meld = state.in_round and state.turn.owes_meld and seat == state.to_move
    facts = {
        "points_laid": points_laid(state, seat),
        "pile_penalty": state.pile_penalties[seat],
        "owes_meld": owes_meld,
        "may_meld": may_meld(state),
    }
    return facts | {"points": state.rules.pile_penalty} if owes_meld else facts


def _remark(state: State) -> str | None:
    """What the mover must lay down, or may not."""
    points = state.rules.pile_penalty
    if not state.turn.owes_meld:
        return None if may_meld(state) else phrase("no melds in the first turn")
    if may_meld(state):
        return phrase("must meld or pay {points}", points=points)
    return phrase("can't meld yet, so pays {points}", points=points)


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
    cards = meld.cards if meld.start else by_face(meld.cards)
    return face_up(state, f"meld-{number}", "meld", cards, label, meld.owner, facts=facts)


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
