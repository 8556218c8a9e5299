"""What a value has that a save of format 1 couldn't hold."""

from typing import Any, get_args

import attrs

from cardrules.core.cards import Card, Cards
from cardrules.core.deck import DECK_52
from cardrules.core.match import MatchRules, MatchState
from cardrules.core.views import MatchView


def is_added(field: "attrs.Attribute[Any]") -> bool:
    """Whether older saves lack the field or the option."""
    return bool(field.metadata.get("added"))


def is_unused(field: "attrs.Attribute[Any]", owner: object) -> bool:
    """Whether the field is an added one that has its default."""
    return is_added(field) and getattr(owner, field.name) == field.default


def uses_additions(value: Any) -> bool:
    """Whether anything in a value has an added field, a variant's rules or a card beyond the 52."""
    if isinstance(value, Card | Cards):
        return not Cards(value) <= DECK_52
    if isinstance(value, tuple | frozenset):
        return any(map(uses_additions, value))
    if not attrs.has(type(value)):
        return False
    return has_variant_rules(value) or any(
        not is_unused(field, value)
        if is_added(field)
        else uses_additions(getattr(value, field.name))
        for field in attrs.fields(type(value))
    )


def has_variant_rules(value: object) -> bool:
    """Whether it is a state or a view whose rules are of a subclass of its game's."""
    if not isinstance(value, MatchState | MatchView):
        return False
    declared = declared_rules(type(value))
    return (
        declared is not None
        and isinstance(value.rules, declared)
        and type(value.rules) is not declared
    )


def declared_rules(cls: type) -> type | None:
    """The ``Rules`` in ``class State(MatchState[Rules])``, or in a view's like line."""
    for base in [base for owner in cls.__mro__ for base in vars(owner).get("__orig_bases__", ())]:
        for argument in get_args(base):
            if isinstance(argument, type) and issubclass(argument, MatchRules):
                return argument
    return None
