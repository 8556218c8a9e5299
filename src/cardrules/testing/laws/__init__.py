"""The laws by name. Each is a function of one position, and its docstring states it."""

from collections.abc import Callable, Iterable, Mapping
from inspect import getdoc
from types import MappingProxyType

from cardrules.core.errors import InvalidSetup, quote
from cardrules.testing.laws import choices, front_ends, moves, play, samples, secrecy, values
from cardrules.testing.laws.verdicts import Broken
from cardrules.testing.search.position import Position

Law = Callable[[Position], Iterable[Broken] | None]


def _by_name(*laws: Law) -> dict[str, Law]:
    return {law.__name__.replace("_", "-"): law for law in laws}


IN_THE_SWEEP = _by_name(
    play.never_stuck,
    play.over_means_over,
    play.cards_are_conserved,
    play.rounds_end,
    play.rounds_are_counted,
    play.partners_score_together,
    values.states_are_valid,
)
IN_CHOSEN_POSITIONS = _by_name(
    moves.moves_are_listed_once,
    moves.moves_keep_to_their_phase,
    moves.listed_moves_apply,
    values.text_round_trips,
    moves.other_moves_are_refused,
    secrecy.views_are_own,
    secrecy.views_hide_secrets,
    secrecy.announcements_hide_secrets,
    samples.samples_fit_the_view,
    secrecy.moves_ignore_secrets,
    secrecy.turns_hide_secrets,
    choices.like_cards_look_alike,
    choices.sealed_choices_fit_together,
)
IN_FEWER_POSITIONS = _by_name(
    values.functions_are_pure,
    play.seats_can_leave,
    choices.secret_moves_look_alike,
    values.values_hash_and_pickle,
    values.json_round_trips,
    values.saves_come_back,
    front_ends.front_ends_hide_secrets,
    front_ends.events_lead_to_the_next_table,
)
AT_THE_START = _by_name(play.deals_differ, play.matches_end)
BY_NAME = IN_THE_SWEEP | IN_CHOSEN_POSITIONS | IN_FEWER_POSITIONS | AT_THE_START

LAWS: Mapping[str, str] = MappingProxyType({n: getdoc(law) or "" for n, law in BY_NAME.items()})
"""What each law says, by its name."""


def chosen_laws(names: Iterable[str] | None) -> list[str]:
    """The names that a caller gave, checked. ``None`` means all."""
    if names is None:
        return list(LAWS)
    is_list = isinstance(names, Iterable) and not isinstance(names, str)
    chosen = list(names) if is_list else [names]
    for name in chosen or [""]:
        if not isinstance(name, str) or name not in LAWS:
            message = f"There is no law called {quote(name)}. The laws are {', '.join(LAWS)}."
            raise InvalidSetup("bad-option", message)
    return [str(name) for name in chosen]


def accepted_names(names: Iterable[str]) -> frozenset[str]:
    """The findings that a caller accepts, checked. One name needs no list."""
    is_list = isinstance(names, Iterable) and not isinstance(names, str)
    accepted = list(names) if is_list else [names]
    for name in accepted:
        if not isinstance(name, str) or name in LAWS:
            message = (
                f"accept takes the names that failures and warnings give, such as "
                f"'memo:Spades.counts', not {quote(name)}. To leave out a whole law, use laws."
            )
            raise InvalidSetup("bad-option", message)
    return frozenset(map(str, accepted))
