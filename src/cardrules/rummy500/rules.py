"""The options and presets of 500."""

from functools import cache
from typing import Any, Literal

from attrs import field, frozen

from cardrules.core.cards import Cards
from cardrules.core.deck import packs
from cardrules.core.match import Match
from cardrules.core.match._rules import totals_in_play
from cardrules.core.options import option, option_metadata, presets
from cardrules.core.values import FACE_VALUES, CardValues, ValueTable
from cardrules.rummy_family.rules import BaseRules, check_deck_size, check_values, read_values

_NUMBER_VALUES = FACE_VALUES.replace({"A": 15, "J": 10, "Q": 10, "K": 10})
_HOPELESS_AFTER = 100


@cache
def _deck(count: int, jokers_in_each: int) -> Cards:
    return packs(count, jokers=count * jokers_in_each)


def _as_values(table: ValueTable | CardValues) -> CardValues:
    return read_values(table, "values")


@frozen(kw_only=True)
class Rules(BaseRules):
    """The options of 500. The highest total is best."""

    player_counts = range(2, 9)

    target: int | None = option(500, "End the match when a total reaches this.", least=1)
    packs: Literal[1, 2] | None = option(
        None, "Play with so many packs. Otherwise five or more players use two."
    )
    jokers: Literal[0, 1, 2, 3] = option(3, "The jokers in each pack.")
    hand_size: int = option(7, "The cards that each player is dealt.", least=1)
    hand_size_for_two: int | None = option(
        None, "Deal so many cards each instead when two play.", least=1
    )
    pile: Literal["whole", "deep"] = option(
        "whole",
        "Whether you take the whole discard pile, or draw down to a card that you lay down at "
        "once.",
    )
    pile_penalty: int = option(50, "The cost of taking the whole pile and making no new meld.")
    first_turn_melds: bool = option(False, "You may meld before everybody has had a turn.")
    layoffs: Literal["own", "opened", "any"] = option(
        "opened",
        "Whose melds you may add cards to.",
    )
    joker_swap: bool = option(True, "A joker in a meld may be swapped for the card it stands for.")
    values: CardValues = field(
        default=_NUMBER_VALUES.replace(dict.fromkeys("23456789", 5)),
        converter=_as_values,
        metadata=option_metadata("What each card scores on the table, and costs in the hand."),
    )
    low_ace: int = option(5, "What an ace scores in a run that has the two.")
    joker_value: int = option(25, "What a joker scores on the table, and costs in the hand.")
    must_discard_last: bool = option(True, "The only way to go out is by a discard.")
    may_return_discard: bool = option(
        True, "A discard that you take may go straight back, even if it isn't your last card."
    )
    empty_stock: Literal["turn", "shuffle", "block"] = option(
        "shuffle",
        "Whether the discards make a new stock when it is empty, or the round is blocked.",
    )
    turn_limit: int | None = option(500, "Block the round after this many turns.", least=1)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_values(self.values, "values")

    def deck_of(self, players: int) -> Cards:
        """The cards that each round is dealt from. By default, `packs` and `jokers` say which."""
        return _deck(self.packs or (1 if players < 5 else 2), self.jokers)

    def idle_options(self, players: int) -> dict[str, str]:
        """The options that have no effect, each with the option that is the cause."""
        idle = super().idle_options(players)
        if players == 2 and self.hand_size_for_two:
            idle["hand_size"] = "hand_size_for_two"
        if self.pile == "deep":
            idle["pile_penalty"] = "pile"
        if not any(card.is_joker for card in self.deck_of(players)):
            idle |= dict.fromkeys(["joker_swap", "joker_value"], "jokers")
        return idle

    def winners_of(self, state: Any) -> tuple[int, ...]:
        """Without `rounds`, the best total also wins once 100 rounds have left all below zero."""
        totals = totals_in_play(state.match)
        is_hopeless = len(state.results) >= _HOPELESS_AFTER and max(totals.values()) < 0
        if is_hopeless and self.rounds is None:
            return self._best_of(totals)
        return super().winners_of(state)


def hand_size_of(match: Match[Rules]) -> tuple[int, str]:
    """The size of a hand, and the option that gives it."""
    if match.players == 2 and match.rules.hand_size_for_two:
        return match.rules.hand_size_for_two, "hand_size_for_two"
    return match.rules.hand_size, "hand_size"


def deck_to_deal(match: Match[Rules]) -> Cards:
    """What ``deck_of`` gives, if it can be dealt."""
    if (deck := match.deck) != Rules.deck_of(match.rules, match.players):
        check_deck_size(match.rules, deck, match.players, hand_size_of(match)[0])
    return deck


PRESETS = presets(
    default=Rules(),
    # 500 Rummy, after the description at pagat.com.
    american=Rules(
        jokers=2,
        hand_size_for_two=13,
        pile="deep",
        first_turn_melds=True,
        layoffs="any",
        joker_swap=False,
        values=_NUMBER_VALUES,
        low_ace=1,
        joker_value=15,
        must_discard_last=False,
        may_return_discard=False,
        empty_stock="block",
    ),
)
