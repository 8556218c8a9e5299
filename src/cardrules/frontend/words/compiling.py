"""Compiling a catalogue. The build runs this file too, so it imports nothing but Babel."""

from codecs import BOM_UTF8
from datetime import datetime, timezone
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

_NO_DATE = datetime.fromtimestamp(0, timezone.utc)
"""Babel would otherwise write the time of the build, and no two wheels would be the same."""


def compile_po(source: bytes) -> bytes:
    """The ``.mo`` for the contents of a ``.po`` file, less its fuzzy and untranslated messages."""
    lines = source.removeprefix(BOM_UTF8).splitlines()
    in_use = [line for line in lines if not line.startswith(b"#~|")]  # Babel trips on those.
    catalog = read_po(in_use, abort_invalid=True)
    catalog.creation_date = catalog.revision_date = _NO_DATE
    for message in catalog:
        if message.pluralizable and not all(message.string or ()):
            message.string = ""  # Babel would put the English in each empty form.
    compiled = BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()
