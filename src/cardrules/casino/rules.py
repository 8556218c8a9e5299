"""Casino's options and presets."""

from typing import Literal

from attrs import evolve, field, frozen

from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_52
from cardrules.core.errors import InvalidSetup
from cardrules.core.match import Match, MatchRules
from cardrules.core.match._rules import deck_without_jokers, unfit_deck
from cardrules.core.options import (
    Options,
    as_optional_card,
    as_values,
    option,
    option_metadata,
    presets,
)
from cardrules.core.values import FACE_VALUES, CardValues
from cardrules.core.words import phrase

HAND_SIZE = 4
TABLE_SIZE = 4

_DOUBLE_VALUES = FACE_VALUES.replace({"A": (1, 14), "2S": (2, 15), "TD": (10, 16)})


@frozen(kw_only=True)
class Scoring(Options):
    """The points for each item of a round's score."""

    most_spades: int = option(2, "For the most spades; nobody's on a tie.")
    most_cards: int = option(1, "For the most cards; nobody's on a tie.")
    big_casino: int = option(2, "For the ten of diamonds.")
    little_casino: int = option(1, "For the two of spades.")
    ace: int = option(1, "For each ace.")
    last_take: int = option(1, "For making the round's last take.")
    sweep: int = option(1, "For each sweep.")


@frozen(kw_only=True)
class Rules(MatchRules):
    """The options of Casino. The highest total is best."""

    player_counts = range(2, 5)

    target: int | None = option(21, "End the match when a total reaches this.", least=1)
    scoring: Scoring = option(Scoring(), "The points for each item.")
    sweeps_cancel: bool = option(
        False, "Everybody loses as many sweeps as the player with the fewest has."
    )
    sweeps_in_last_deal: bool = option(True, "Sweeps still count once the stock is empty.")
    sweeps_until: int | None = option(
        None, "Sweeps stop counting in the rounds after someone has reached this total."
    )
    ties_carry: bool = option(False, "The points of a tied majority go on to the next round's.")
    hand_values: CardValues = field(
        default=_DOUBLE_VALUES,
        converter=as_values,
        metadata=option_metadata(
            "Values for taking, and for backing a build. A card with none takes by rank."
        ),
    )
    table_values: CardValues = field(
        default=_DOUBLE_VALUES,
        converter=as_values,
        metadata=option_metadata(
            "Values of loose cards, and in builds. A card with none joins no sum or build."
        ),
    )
    clearing_card: Card | None = field(
        default=Card("5S"),
        converter=as_optional_card,
        metadata=option_metadata("The card that can take everything at once."),
    )
    building: Literal["simple", "none", "compound"] = option(
        "simple",
        "Whether a build is one action, isn't allowed, or may gather several groups in one move.",
    )
    table_builds: bool = option(True, "Two loose cards may be built while a card is trailed.")
    owner_must: Literal["take", "not_trail"] = option(
        "take",
        "Whether you must take something on the turn after building, or only may not trail.",
    )
    owner_builds: Literal["none", "own", "any"] = option(
        "none",
        "Whether the owner of a build may build nothing, only on that build, or freely.",
    )
    partners: bool = option(
        False, "Four play as two sides: seats 0 and 2 against 1 and 3.", added=True
    )

    def sides_of(self, players: int) -> tuple[tuple[int, ...], ...]:
        """Each seat alone or, with `partners`, the seats that face each other."""
        if not self.partners:
            return super().sides_of(players)
        if players != 4:
            raise InvalidSetup.because(
                "bad-players/partners",
                "With partners there must be 4 players, not {players}.",
                option="partners",
                players=players,
            )
        return (0, 2), (1, 3)

    def idle_options(self, players: int) -> dict[str, str]:
        """Without `building`, the options about builds have no effect."""
        idle = super().idle_options(players)
        if self.building == "none":
            idle |= dict.fromkeys(["table_builds", "owner_must", "owner_builds"], "building")
        return idle

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _check_values(self.hand_values, "hand_values", phrase("The hand values"))
        _check_values(self.table_values, "table_values", phrase("The table values"))
        if self.clearing_card is not None and self.clearing_card not in DECK_52:
            raise InvalidSetup.because(
                "bad-rules/clearing-card",
                "The clearing card must be one of the 52 cards, not {card}.",
                option="clearing_card",
                card=self.clearing_card,
            )


def _check_values(values: CardValues, option: str, label: str) -> None:
    """Larger values, or more of them, would make a take too slow to check."""
    for card in DECK_52:
        worth = values[card]
        if len(worth) > 2 or (worth and not 1 <= worth[0] <= worth[-1] <= 20):
            raise InvalidSetup.because(
                "bad-rules/casino-values",
                "{label} may give a card up to two values from 1 to 20, "
                "but the {rank} of {suit} has {values}.",
                option=option,
                label=label,
                card=card,
                rank=card.rank,
                suit=card.suit,
                values=worth,
            )


def deck_to_deal(match: Match[Rules]) -> Cards:
    deck, needed = deck_without_jokers(match), match.players * HAND_SIZE + TABLE_SIZE
    if len(deck) < needed:
        raise unfit_deck(match.rules, f"has {len(deck)} cards, but the first deal needs {needed}")
    return deck


_DOUBLE_ACES = FACE_VALUES.replace({"A": (1, 14)})
_HIGH_VALUES = FACE_VALUES.replace({"A": 14, "2S": 15, "TD": 16})
_NUMBERS_ONLY = FACE_VALUES.replace({"J": (), "Q": (), "K": ()})

_ABROAD = Rules(table_builds=False, clearing_card=None)
_AMERICAN = evolve(
    _ABROAD,
    hand_values=_NUMBERS_ONLY,
    table_values=_NUMBERS_ONLY,
    building="compound",
    owner_must="not_trail",
    owner_builds="any",
    scoring=Scoring(most_cards=3, most_spades=1, last_take=0),
)

PRESETS = presets(
    default=Rules(),
    # Compound builds, as Danish Wikipedia has them.
    danish=Rules(table_builds=False, building="compound"),
    swedish=evolve(
        _ABROAD, building="none", hand_values=_DOUBLE_ACES, table_values=_DOUBLE_ACES, target=16
    ),
    finnish=evolve(
        _ABROAD,
        building="none",
        hand_values=_HIGH_VALUES,
        table_values=FACE_VALUES,
        scoring=Scoring(last_take=0),
        sweeps_cancel=True,
        sweeps_in_last_deal=False,
        sweeps_until=10,
        ties_carry=True,
        target=16,
    ),
    norwegian=evolve(
        _ABROAD,
        hand_values=_HIGH_VALUES,
        table_values=FACE_VALUES,
        building="compound",
        owner_must="not_trail",
        owner_builds="own",
        scoring=Scoring(most_spades=1),
        target=16,
    ),
    american=_AMERICAN,
    royal=evolve(_AMERICAN, hand_values=_DOUBLE_ACES, table_values=_DOUBLE_ACES),
)
