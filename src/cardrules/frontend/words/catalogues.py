"""Finding and reading gettext catalogues."""

import os
import sys
import warnings
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from cardrules.core.errors import InvalidSetup, quote

if sys.version_info >= (3, 11):
    from importlib.resources.abc import Traversable
else:
    from importlib.abc import Traversable

_added: list[tuple[str, GNUTranslations]] = []
"""Users' catalogues, each with its language. The last to be added comes first."""


class Source(NamedTuple):
    """A catalogue that has been found, but not yet read."""

    language: str
    file: Traversable


class _Missing(NullTranslations):
    """Gives an empty text for a message that no catalogue has. Python's own gives the msgid."""

    def gettext(self, *_: object) -> str:
        return ""

    ngettext = pgettext = gettext  # type: ignore[assignment]


class _Catalogue(GNUTranslations):
    plural: Any

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        """A form that isn't translated gives the English that is right for the number.

        ``pybabel compile`` fills an empty first form with the English singular, though some
        languages use that form for other numbers than 1.
        """
        found = super().ngettext(msgid1, msgid2, n)
        is_filled_in = found == (msgid2 if self.plural(n) else msgid1)
        return NullTranslations().ngettext(msgid1, msgid2, n) if is_filled_in else found


def add_translations(folder: str | os.PathLike[str] | Traversable) -> None:
    """Use the gettext catalogues in a folder, for a new language or for your own game's words.

    They hold for the whole process, and go before the library's own and those added earlier.

    :param folder: A path, or a folder from ``importlib.resources.files``. It has files such as
        ``sv/LC_MESSAGES/my_game.mo``, with any names for their domains. If Babel is installed,
        a ``.po`` file is read in place of its ``.mo``.
    """
    folder = Path(folder) if isinstance(folder, str | os.PathLike) else folder
    is_path = hasattr(folder, "iterdir")
    if not is_path or not (sources := _sources_in(folder)):
        name = repr(str(folder)) if is_path else quote(folder)
        message = f"Expected a folder with files like da/LC_MESSAGES/my_game.mo, not {name}."
        raise InvalidSetup("bad-option", message)
    _added[:0] = [(language, _read(file)) for language, file in sources]


def languages() -> tuple[str, ...]:
    """The codes of the languages that there are words for, English first.

    >>> languages()
    ('en', 'da')
    """
    found = {language for language, _ in (*built_in_sources(), *_added)}
    return ("en", *sorted(found - {"en"}))


def catalogues_of(language: str) -> tuple[GNUTranslations, ...]:
    """The catalogues of every domain, for one of :func:`languages`."""
    return (*[catalogue for code, catalogue in _added if code == language], *_built_in(language))


@cache
def _built_in(language: str) -> tuple[GNUTranslations, ...]:
    try:
        return tuple(_read(file) for code, file in built_in_sources() if code == language)
    except InvalidSetup as error:  # A checkout that was never built still speaks English.
        warnings.warn(str(error), stacklevel=2)
        return ()


@cache
def built_in_sources() -> list[Source]:
    return _sources_in(files("cardrules") / "locale")


def normal_code(language: str) -> str:
    """``pt_BR`` for ``pt-br`` or ``pt_BR.UTF-8``, and ``zh_Hans`` for ``zh-hans``."""
    main, *rest = language.partition(".")[0].replace("-", "_").split("_")
    return "_".join([main.lower(), *[p.title() if len(p) == 4 else p.upper() for p in rest]])


def _sources_in(folder: Traversable) -> list[Source]:
    """Each catalogue's ``.po`` if Babel is there to compile it, and otherwise its ``.mo``."""
    preferred = ".po" if find_spec("babel") else ".mo"
    found = {}
    for language in _entries(folder):
        for file in _entries(language / "LC_MESSAGES"):
            domain, suffix = os.path.splitext(file.name)
            is_first = (language.name, domain) not in found
            if suffix == preferred or (suffix in (".po", ".mo") and is_first):
                found[language.name, domain] = Source(normal_code(language.name), file)
    return list(found.values())


def _entries(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda entry: entry.name) if folder.is_dir() else []


def _read(file: Traversable) -> GNUTranslations:
    try:
        catalogue = _Catalogue(BytesIO(compiled(file)))
    except Exception as error:  # Neither gettext nor Babel has one class for a damaged file.
        advice = "Install Babel, or compile it." if isinstance(error, ImportError) else error
        message = f"The catalogue {os.path.splitext(str(file))[0]} can't be read: {advice}"
        raise InvalidSetup("bad-option", message) from error
    catalogue.add_fallback(_Missing())
    return catalogue


def compiled(file: Traversable) -> bytes:
    if file.name.endswith(".mo"):
        return file.read_bytes()
    from cardrules.frontend.words.compiling import compile_po

    return compile_po(file.read_bytes())
