"""English for players, written as templates so that it can be translated.

A translation is looked up by the template, so keep each one a whole, literal string.
"""

from enum import Enum

__all__ = ["counted_phrase", "phrase"]


class Phrase(str):
    """English that remembers how it was made, so that it can be made again in another language."""

    templates: tuple[str, ...]
    """The template, or the singular and the plural one."""
    values: dict[str, object]


def phrase(template: str, /, **values: object) -> str:
    """Fill in a template. A suit or a rank is named, and ``{values:or}`` puts "or" in a tuple.

    >>> phrase("Build of {value}", value=9)
    'Build of 9'
    """
    return _filled(template, (template,), values)


def counted_phrase(one: str, many: str, /, **count: int) -> str:
    """Fill in the singular or the plural template, with the number that chooses between them.

    :param one: The template for 1.
    :param many: The template for any other number.
    :param count: The number, under the name that the templates give it.

    >>> counted_phrase("{sweeps} sweep", "{sweeps} sweeps", sweeps=2)
    '2 sweeps'
    """
    [number] = count.values()
    return _filled(one if abs(number) == 1 else many, (one, many), {**count})


def _filled(template: str, templates: tuple[str, ...], values: dict[str, object]) -> Phrase:
    text = Phrase(template.format_map({name: _in_english(v) for name, v in values.items()}))
    text.templates, text.values = templates, values
    return text


class _Joined(tuple[object, ...]):
    def __format__(self, conjunction: str) -> str:
        entries = [f"'{entry}'" if isinstance(entry, str) else str(entry) for entry in self]
        return f" {conjunction or 'and'} ".join(entries)


def _in_english(value: object) -> object:
    if isinstance(value, Enum):
        return value.name.lower()
    return _Joined(value) if isinstance(value, tuple) else value
