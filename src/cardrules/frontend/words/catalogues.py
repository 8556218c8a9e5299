"""Finding and reading gettext catalogues."""

import os
import struct
import warnings
from collections.abc import Iterator
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from cardrules.core.errors import InvalidSetup, quote

_added: list[tuple[str, "Catalogue"]] = []
"""Users' catalogues, each with its language. The last to be added comes first."""


class _Missing(NullTranslations):
    """Gives an empty text for a message that no catalogue has. Python's own gives the msgid."""

    def gettext(self, *_: object) -> str:
        return ""

    ngettext = pgettext = gettext  # type: ignore[assignment]


class Catalogue(GNUTranslations):
    """One compiled catalogue, which can also list its messages."""

    def __init__(self, compiled: bytes) -> None:
        super().__init__(BytesIO(compiled))
        self.add_fallback(_Missing())
        encoding = self.charset() or "ascii"
        self.ids = [tuple(raw.decode(encoding).split("\0")) for raw in _ids(compiled) if raw]
        """Each msgid, with its plural if it has one. A context comes first, ended by ``\\x04``."""


def _ids(compiled: bytes) -> Iterator[bytes]:
    order = "<" if compiled.startswith(b"\xde\x12\x04\x95") else ">"
    count, index = struct.unpack_from(f"{order}II", compiled, 8)
    for length, start in struct.iter_unpack(f"{order}II", compiled[index : index + 8 * count]):
        yield compiled[start : start + length]


def add_translations(folder: str | os.PathLike[str]) -> None:
    """Use the gettext catalogues in a folder, for a new language or for your own game's words.

    They hold for the whole process, and go before the library's own and those added earlier.

    :param folder: Has files such as ``sv/LC_MESSAGES/my_game.mo``, with any names for their
        domains. A ``.po`` file will do if Babel is installed.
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
    found = {*map(_language_of, _built_in_files()), *[language for language, _ in _added]}
    return ("en", *sorted(found - {"en"}))


def catalogues_of(language: str) -> tuple[Catalogue, ...]:
    """The catalogues of every domain, for one of :func:`languages`."""
    return (*[catalogue for code, catalogue in _added if code == language], *_built_in(language))


@cache
def _built_in(language: str) -> tuple[Catalogue, ...]:
    try:
        return tuple(_read(file) for file in _built_in_files() if _language_of(file) == language)
    except InvalidSetup as error:  # A checkout that was never built still speaks English.
        warnings.warn(str(error), stacklevel=2)
        return ()


@cache
def _built_in_files() -> list[Path]:
    return _files(Path(__file__).parents[2] / "locale")


def normal_code(language: str) -> str:
    """``pt_BR`` for ``pt-br`` or ``pt_BR.UTF-8``."""
    main, _, region = language.partition(".")[0].replace("-", "_").partition("_")
    return main.lower() + (region and f"_{region.upper()}")


@cache
def _language_of(file: Path) -> str:
    return normal_code(file.parents[1].name)


def _files(folder: Path) -> list[Path]:
    """The ``.mo`` of each catalogue, which may be yet to be compiled."""
    return sorted({file.with_suffix(".mo") for file in folder.glob("*/LC_MESSAGES/*.[mp]o")})


def _read(compiled: Path) -> Catalogue:
    try:
        return Catalogue(_up_to_date(compiled))
    except Exception as error:  # Neither gettext nor Babel has one class for a damaged file.
        message = f"The catalogue {compiled.with_suffix('')} can't be read: {error}"
        raise InvalidSetup("bad-option", message) from error


def _up_to_date(compiled: Path) -> bytes:
    """What the ``.mo`` holds or, if someone has edited the ``.po`` since, what it should hold."""
    source = compiled.with_suffix(".po")
    if source.exists() and not (
        compiled.exists() and compiled.stat().st_mtime >= source.stat().st_mtime
    ):
        try:
            from cardrules.frontend.words.compiling import compile_po
        except ImportError:
            advice = f"{source} is not compiled. Install Babel, or compile it with msgfmt."
            if not compiled.exists():
                raise ImportError(advice) from None
            warnings.warn(f"The last change to {advice}", stacklevel=2)
        else:
            return compile_po(source)
    return compiled.read_bytes()
