"""Write the template from which a translator starts. It needs Babel.

python -m cardrules.frontend.words.template > cardrules.pot
python -m cardrules.frontend.words.template my_game > my_game.pot
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.mofile import read_mo
from babel.messages.pofile import write_po

from cardrules.catalog import get_game, list_games
from cardrules.core.cards import Rank, Suit
from cardrules.core.description import describe
from cardrules.core.game import Game
from cardrules.core.moves._notation import blanks, plain_forms
from cardrules.core.options._info import Option, describe_options
from cardrules.frontend.words.catalogues import built_in_sources, catalogues_of, compiled

_TEMPLATES = {"phrase": slice(1), "counted_phrase": slice(2), "because": slice(1, 2)}
"""Which arguments of each function are templates."""
_PACKAGE = Path(__file__).parents[2]


class Message(NamedTuple):
    context: str | None
    id: str | tuple[str, ...]

    @property
    def english(self) -> str:
        """What is to be translated. An id with a context may be only a name for it."""
        if not isinstance(self.id, str):
            return self.id[-1]
        found = [c.pgettext(self.context, self.id) for c in catalogues_of("en") if self.context]
        return next(filter(None, found), self.id)


def library_messages() -> list[Message]:
    """Those of every domain: the games', the front-end's and the terminal's."""
    games = map(get_game, list_games())
    [english] = [file for language, file in built_in_sources() if language == "en"]
    named = [name for name in read_mo(BytesIO(compiled(english))) if name.context]
    found = [
        *[Message("suit", suit.name.lower()) for suit in Suit],
        *[Message("rank", rank.name.lower()) for rank in Rank],
        *[message for game in games for message in game_messages(game)],
        *[Message(_text(name.context), str(name.id)) for name in named],
        *source_messages(_PACKAGE.rglob("*.py")),
    ]
    return list(dict.fromkeys(found))


def _text(context: Any) -> str:
    """Babel leaves the contexts of a compiled catalogue as bytes."""
    return context.decode() if isinstance(context, bytes) else str(context)


def source_messages(files: Iterable[Path]) -> Iterator[Message]:
    """The templates in the files. Babel's own extractor would miss the calls inside f-strings."""
    for file in sorted(files):
        calls = [n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            function = ast.unparse(call.func).rpartition(".")[2]
            given = call.args[_TEMPLATES.get(function, slice(0))]
            texts = [str(arg.value) for arg in given if isinstance(arg, ast.Constant)]
            if texts and not re.fullmatch(r"\{\w+\}", texts[0]):
                yield Message(None, tuple(texts) if len(texts) > 1 else texts[0])


def game_messages(game: Game) -> Iterator[Message]:
    """The names of the game and its house rules, and its presets, phases, moves and options."""
    yield Message("game", game.NAME)
    yield from [Message("game", variant.name) for variant in describe(game).variants]
    yield from [Message(None, preset) for preset in game.PRESETS]
    yield from [Message("turn", phase) for phase in (*game.State.phases, "deal")]
    kinds: Any = describe(game).moves
    for kind in kinds:
        yield from [Message("move", form) for form in plain_forms(kind)]
        words = [word for blank in blanks(kind) for word in blank.words if isinstance(word, str)]
        yield from [Message("word", word) for word in words]
    yield from _option_messages(describe_options(game.PRESETS["default"]))


def _option_messages(options: Iterable[Option]) -> Iterator[Message]:
    for option in options:
        words = [choice for choice in option.choices if isinstance(choice, str)]
        as_item = Message("item", option.name)
        yield as_item if as_item.english != option.name else Message("option", option.name)
        yield from [Message(None, option.help)] if option.help else []
        yield from [Message("choice", f"{option.name}={choice}") for choice in words]
        yield from _option_messages(option.fields)


def module_messages(module: ModuleType) -> list[Message]:
    """What the library lacks for a module that is a game, or that has variants in it."""
    file = Path(module.__file__ or "")
    found = list(source_messages(file.parent.rglob("*.py") if file.stem == "__init__" else [file]))
    for game in [module, *vars(module).values()]:
        if hasattr(game, "PRESETS") and hasattr(game, "new_game"):
            found += game_messages(game)
    known = set(library_messages())
    return [message for message in dict.fromkeys(found) if message not in known]


def template(messages: Iterable[Message]) -> Catalog:
    catalog = Catalog(project="cardrules", charset="utf-8", header_comment="# Words for players.")
    for message in messages:
        is_name = isinstance(message.id, str) and message.english != message.id
        comments = [f"In English: {message.english}"] * is_name
        catalog.add(message.id, context=message.context, auto_comments=comments)
    return catalog


if __name__ == "__main__":
    own = [found for name in sys.argv[1:] for found in module_messages(import_module(name))]
    write_po(sys.stdout.buffer, template(own if sys.argv[1:] else library_messages()), width=100)
