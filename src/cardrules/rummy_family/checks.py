"""What both games ask of their options, their deck and their positions."""

from cardrules.core.cards import Cards, gather, like_cards
from cardrules.core.cards._card import JOKER
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import MatchRules, check_distinct
from cardrules.core.match._rules import unfit_deck
from cardrules.core.positions import check_number, check_seat, require
from cardrules.core.values import CardValues, ValueTable, as_values
from cardrules.rummy_family import piles
from cardrules.rummy_family.protocols import State

_BLOCKED = "There is nothing to draw, so the round would be blocked."
_NOT_KEPT = "The card just taken must be shown, and kept."


def read_values(table: ValueTable | CardValues, option: str) -> CardValues:
    try:
        return as_values(table)
    except InvalidSetup as error:
        error.details["option"] = option
        raise


def check_values(values: CardValues, option: str) -> None:
    """Each card needs one value, but the jokers may have none."""
    for card in (DECK_52 | JOKER) if values[JOKER] else DECK_52:
        if len(worth := values[card]) != 1 or worth[0] < 0:
            given = " and ".join(map(str, worth)) or "none"
            message = (
                f"{option} must give each card one value of 0 or more, "
                f"but the {card.name} has {given}."
            )
            raise InvalidSetup("bad-rules", message, option=option, card=card)


def check_deck_size(rules: MatchRules, deck: Cards, players: int, hand_size: int) -> None:
    if len(deck) < (needed := players * hand_size + 2):
        raise unfit_deck(
            rules,
            f"has {len(deck)} cards, but {players} hands of {hand_size}, "
            f"a discard and a stock need {needed}",
        )


def check_playable(state: State, deck: Cards) -> None:
    """What play needs in order to go on, whatever house rules have led here."""
    melded = [meld.cards for meld in state.melds]
    check_distinct(*state.hands, state.stock, state.discards, *melded, deck=deck)
    for meld in state.melds:
        check_seat(meld.owner, state.players, "The owner of a meld")
    check_number(state.turn.played, "The turns played", 0, 10**12)
    if state.phase == "draw":
        require(state.stock or state.discards, _BLOCKED)
    if state.phase == "play":
        require(state.hands[state.to_move], "A hand is empty, so the round would have closed.")


def check_as_played(state: State) -> None:
    """What the games' own moves always leave true."""
    stock = gather(state.stock)
    require(stock <= state.shown or not stock & state.shown, "Only part of the stock is shown.")
    if state.in_round:
        require(not piles.has_gone_out(state), "A hand is empty, so the round would have closed.")
    if state.phase == "draw":
        require(not piles.is_blocked(state), _BLOCKED)
    if taken := state.turn.taken:
        kept = state.hands[state.to_move] | piles.melded_cards(state.melds)
        is_kept = taken in kept or not state.in_round
        require(is_kept and like_cards(taken) & state.shown, _NOT_KEPT)
