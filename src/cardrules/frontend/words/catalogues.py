"""Finding and reading gettext catalogues."""

import os
import warnings
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from cardrules.core.errors import InvalidSetup, quote

_added: list[tuple[str, GNUTranslations]] = []
"""Users' catalogues, each with its language. The last to be added comes first."""


class _Missing(NullTranslations):
    """Gives an empty text for a message that no catalogue has. Python's own gives the msgid."""

    def gettext(self, *_: object) -> str:
        return ""

    ngettext = pgettext = gettext  # type: ignore[assignment]


def add_translations(folder: str | os.PathLike[str]) -> None:
    """Use the gettext catalogues in a folder, for a new language or for your own game's words.

    They hold for the whole process, and go before the library's own and those added earlier.

    :param folder: Has files such as ``sv/LC_MESSAGES/my_game.mo``, with any names for their
        domains. If Babel is installed, a ``.po`` file is read in place of its ``.mo``.
    """
    if not isinstance(folder, str | os.PathLike) or not (files := _files(Path(folder))):
        name = repr(os.fspath(folder)) if isinstance(folder, str | os.PathLike) else quote(folder)
        message = f"Expected a folder with files like da/LC_MESSAGES/my_game.mo, not {name}."
        raise InvalidSetup("bad-option", message)
    _added[:0] = [(_language_of(file), _read(file)) for file in files]


def languages() -> tuple[str, ...]:
    """The codes of the languages that there are words for, English first.

    >>> languages()
    ('en', 'da')
    """
    found = {*map(_language_of, built_in_files()), *[language for language, _ in _added]}
    return ("en", *sorted(found - {"en"}))


def catalogues_of(language: str) -> tuple[GNUTranslations, ...]:
    """The catalogues of every domain, for one of :func:`languages`."""
    return (*[catalogue for code, catalogue in _added if code == language], *_built_in(language))


@cache
def _built_in(language: str) -> tuple[GNUTranslations, ...]:
    try:
        return tuple(_read(file) for file in built_in_files() if _language_of(file) == language)
    except InvalidSetup as error:  # A checkout that was never built still speaks English.
        warnings.warn(str(error), stacklevel=2)
        return ()


@cache
def built_in_files() -> list[Path]:
    return _files(Path(__file__).parents[2] / "locale")


def normal_code(language: str) -> str:
    """``pt_BR`` for ``pt-br`` or ``pt_BR.UTF-8``, and ``zh_Hans`` for ``zh-hans``."""
    main, *rest = language.partition(".")[0].replace("-", "_").split("_")
    return "_".join([main.lower(), *[p.title() if len(p) == 4 else p.upper() for p in rest]])


@cache
def _language_of(file: Path) -> str:
    return normal_code(file.parents[1].name)


def _files(folder: Path) -> list[Path]:
    """Each catalogue's ``.po`` if Babel is there to compile it, and otherwise its ``.mo``."""
    files = sorted(folder.glob("*/LC_MESSAGES/*.[mp]o"), reverse=not find_spec("babel"))
    return sorted({file.with_suffix(""): file for file in files}.values())


def _read(file: Path) -> GNUTranslations:
    try:
        catalogue = GNUTranslations(BytesIO(compiled(file)))
    except Exception as error:  # Neither gettext nor Babel has one class for a damaged file.
        advice = "Install Babel, or compile it." if isinstance(error, ImportError) else error
        message = f"The catalogue {file.with_suffix('')} can't be read: {advice}"
        raise InvalidSetup("bad-option", message) from error
    catalogue.add_fallback(_Missing())
    return catalogue


def compiled(file: Path) -> bytes:
    if file.suffix == ".mo":
        return file.read_bytes()
    from cardrules.frontend.words.compiling import compile_po

    return compile_po(file)
