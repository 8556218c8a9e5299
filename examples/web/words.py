"""The example's own words, which the page and the server look up by their English.

To add a language, put a catalogue in languages/. The library says all that concerns a game.
"""

import json
from pathlib import Path

from cardrules import frontend, packs

CATALOGUES: dict[str, dict[str, str]] = {"en": {}} | {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("languages").glob("*.json"))
}


def translate(template: str, language: str, /, **values: object) -> str:
    return CATALOGUES[language].get(template, template).format_map(values)


def listed(names: list[str], language: str) -> str:
    """Names as a sentence has them: Asta, Bo and Cai."""
    *first, last = names
    if not first:
        return last
    return translate("{first} and {last}", language, first=", ".join(first), last=last)


def page_words(language: str) -> dict[str, object]:
    """The catalogue, the name of each card, and what each language calls itself."""
    return {
        "language": language,
        "languages": {code: translate("English", code) for code in CATALOGUES},
        "page": CATALOGUES[language],
        "cards": {str(card): frontend.say(card, language=language) for card in packs(2, jokers=6)},
    }


class Refusal(Exception):
    """A request is refused. The message is translated when it is sent."""

    def __init__(self, status: int, message: str, **values: object) -> None:
        super().__init__(status, message)
        self.status, self.message, self.values = status, message, values
