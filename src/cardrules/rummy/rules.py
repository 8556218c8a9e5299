"""Rummy's options and presets."""

from typing import Any, Literal

from attrs import field, frozen

from cardrules.core.cards import Cards
from cardrules.core.deck import DECK_52
from cardrules.core.match import Match
from cardrules.core.match._rules import unfit_deck
from cardrules.core.melds import USUAL, Aces, Melding
from cardrules.core.options import option, option_metadata, presets
from cardrules.core.values import FACE_VALUES, CardValues, ValueTable
from cardrules.rummy_family.rules import BaseRules, check_deck_size, check_values, read_values


def _as_penalties(table: ValueTable | CardValues) -> CardValues:
    return read_values(table, "penalties")


@frozen(kw_only=True)
class Rules(BaseRules):
    """The options of Rummy. Points are penalties, so the lowest total is best."""

    player_counts = range(2, 7)
    low_wins = True

    penalties: CardValues = field(
        default=FACE_VALUES.replace({"J": 10, "Q": 10, "K": 10}),
        converter=_as_penalties,
        metadata=option_metadata("The cost of each card still held at the end."),
    )
    layoffs: Literal["own", "opened", "any"] = option(
        "own",
        "Whose melds you may add cards to.",
    )
    rummy_call: Literal["optional", "forced", "off"] = option(
        "optional",
        "When a discard fits a meld, whether the others may call RUMMY, or the first one asked "
        "must.",
    )
    aces: Aces = option(
        "low",
        "Where the ace goes in a run. High makes Q K A a run, and round the corner makes K A 2 "
        "one.",
    )
    must_discard_last: bool = option(True, "The only way to go out is by a discard.")
    may_return_discard: bool = option(
        True, "A discard that you take may go straight back, even if it isn't your last card."
    )
    melds_per_turn: int | None = option(
        None, "A limit on the melds laid down in one turn.", least=1
    )
    empty_stock: Literal["turn", "shuffle", "block"] = option(
        "turn",
        "Whether the discards make a new stock when it is empty, or the round is blocked.",
    )
    turn_limit: int | None = option(500, "Block the round after this many turns.", least=1)
    hand_size: int | None = option(
        None, "Deal so many cards each, whatever the number of players.", least=1, added=True
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_values(self.penalties, "penalties")

    def melding_of(self, state: Any) -> Melding:
        """What makes a meld in a round. By default, ``Melding(aces=self.aces)``.

        It is first asked after the ``deal`` hooks have run, and the answer must hold for the
        whole round. `state` may be a view, so read only what both have, such as ``round``,
        ``scores`` and ``recall``.
        """
        return USUAL[self.aces]


def hand_size_of(match: Match[Rules]) -> int:
    players = match.players
    return match.rules.hand_size or (10 if players <= 2 else 7 if players <= 4 else 6)


def deck_to_deal(match: Match[Rules]) -> Cards:
    """What ``deck_of`` gives, if it can be dealt and scored."""
    rules, deck = match.rules, match.deck
    if deck != DECK_52:
        check_deck_size(rules, deck, match.players, hand_size_of(match))
        if any(card.is_joker and not rules.penalties[card] for card in deck):
            mend = 'Add one with penalties.replace({"joker": 25})'
            raise unfit_deck(rules, f"has jokers, but penalties gives them no value. {mend}")
    return deck


PRESETS = presets(
    default=Rules(),
    # The game as the English-speaking world plays it.
    basic=Rules(layoffs="any", rummy_call="off", must_discard_last=False, may_return_discard=False),
)
