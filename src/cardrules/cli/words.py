"""The terminal's words, in the player's language."""

from collections.abc import Iterable

from attrs import frozen

from cardrules.core.words import counted_phrase, phrase


@frozen
class Words:
    language: str

    def phrase(self, template: str, /, **values: object) -> str:
        return phrase(template, **values)

    def counted_phrase(self, one: str, many: str, /, **count: int) -> str:
        return counted_phrase(one, many, **count)

    def joined(self, parts: Iterable[str]) -> str:
        """Such as "A, B and C"."""
        *others, last = parts
        if not others:
            return last
        return self.phrase("{others} and {last}", others=", ".join(others), last=last)
