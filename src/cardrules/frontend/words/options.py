"""A game's options in words: for a form, and as the rules in force."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from cardrules.core.cards import Card, Rank
from cardrules.core.description import Variation, describe
from cardrules.core.game import Game
from cardrules.core.game._any_game import check_game
from cardrules.core.match import MatchRules
from cardrules.core.match._checks import check_players
from cardrules.core.options import pick_rules
from cardrules.core.options._info import Option, describe_options, plain_label
from cardrules.core.values import CardValues
from cardrules.frontend.words.language import Language


def options(game: Game, *, language: str = "en") -> tuple[Option, ...]:
    """The options of a game, for forms and flags.

    >>> from cardrules import ruder7
    >>> [option.name for option in options(ruder7)][:3]
    ['target', 'rounds', 'when_void']

    :param game: A game or a variant.
    :param language: The language of each option's `label`, `help` and `choice_labels`.
    """
    check_game(game)
    words = Language.of(language)
    return tuple(_translated(words, option) for option in describe_options(game.PRESETS["default"]))


def rules_in_force(
    game: Game,
    rules: MatchRules | str,
    *,
    players: int | None = None,
    language: str = "en",
    changed_only: bool = False,
) -> tuple[str, ...]:
    """A line for each option, such as ``Play to: 21``, after one with the house rules that are on.

    >>> from cardrules import ruder7
    >>> rules_in_force(ruder7, ruder7.Rules(target=5), changed_only=True)
    ('Play to: 5',)

    :param game: A game or a variant.
    :param rules: The rules of a state or a view, or a preset's name.
    :param players: How many play. Options that have no effect with so many are then left out.
    :param language: One of :func:`languages`.
    :param changed_only: Leave out the options that have the game's defaults.
    """
    check_game(game)
    words = Language.of(language)
    rules = rules if isinstance(rules, game.Rules) else pick_rules(rules, game.PRESETS)
    variants = describe(game).variants
    left_out = {variant.switch for variant in variants}
    if players is not None:
        left_out.update(rules.idle_options(check_players(players, rules)))
    options = [option for option in describe_options(rules) if option.name not in left_out]
    lines = list(_lines(words, options, game.PRESETS["default"] if changed_only else None))
    if names := [words.term("game", v.name, v.name) for v in _house_rules_on(variants, rules)]:
        lines.insert(0, words.phrase("House rules: {names}", names=", ".join(names)))
    return tuple(lines)


def _house_rules_on(variants: Sequence[Variation], rules: MatchRules) -> list[Variation]:
    """A variant that does nothing but give a name to a stack of switches is no rule itself."""
    on = [variant for variant in variants if variant.is_on(rules)]
    if not any(variant.switch for variant in variants):
        return on
    return [v for v in on if v.switch or v.changes or v.moves or v.sealed_phases]


def option_label(words: Language, name: str) -> str:
    """The points for a scoring item are an option by the item's name, and share its label."""
    return words.term("option", name) or words.term("item", name, plain_label(name))


def _translated(words: Language, option: Option) -> Option:
    return evolve(
        option,
        label=option_label(words, option.name),
        help=words.plain(option.help),
        choice_labels=tuple(_choice(words, option, choice) for choice in option.choices),
        fields=tuple(_translated(words, inner) for inner in option.fields),
    )


def _choice(words: Language, option: Option, choice: object) -> str:
    return words.term("choice", f"{option.name}={choice}", str(choice).replace("_", " "))


def _lines(words: Language, options: Iterable[Option], usual: Any) -> Iterator[str]:
    for option in options:
        label, value = option_label(words, option.name), option.default
        if hasattr(usual, option.name) and value == getattr(usual, option.name):
            continue
        if option.fields:
            inner = _lines(words, option.fields, getattr(usual, option.name, None))
            yield from [f"{label}, {line[:1].lower()}{line[1:]}" for line in inner]
        else:
            yield f"{label}: {_value(words, option, value)}"


def _value(words: Language, option: Option, value: object) -> str:
    if value is None:
        return words.term("choice", f"{option.name}=None") or words.phrase("none")
    if option.choices:
        return _choice(words, option, value)
    if isinstance(value, bool):
        return words.phrase("yes") if value else words.phrase("no")
    if isinstance(value, CardValues):
        return _card_values(words, value)
    return words.card(value) if isinstance(value, Card) else str(value)


def _card_values(words: Language, values: CardValues) -> str:
    """Such as ``2 to 10 = their number; ace = 1; jack, queen and king = 10``."""
    table, numbers = values.to_dict(), "23456789T"
    said = []
    if all(table[name] == (Rank(name).number,) for name in numbers):
        said.append(words.phrase("2 to 10 = their number"))
        table = {name: worth for name, worth in table.items() if name not in set(numbers)}
    for worth in dict.fromkeys(table.values()):
        which = [_rank_or_card(words, name) for name in table if table[name] == worth]
        said.append(f"{words.listed(which)} = {'/'.join(map(str, worth)) or words.phrase('none')}")
    return "; ".join(said)


def _rank_or_card(words: Language, name: str) -> str:
    if len(name) > 1:
        return words.card(Card(name))
    rank = Rank(name)
    return str(rank.number) if 2 <= rank.number <= 10 else words.member(rank)
