"""Compiling a catalogue. The build runs this file too, so it imports nothing but Babel."""

from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_po(source: Path) -> bytes:
    """The ``.mo`` for a ``.po`` file, less its fuzzy and untranslated messages."""
    lines = source.read_bytes().splitlines()
    in_use = [line for line in lines if not line.startswith(b"#~|")]  # Babel trips on those.
    catalog = read_po(in_use, abort_invalid=True)
    for message in catalog:
        if message.pluralizable and not all(message.string or ()):
            message.string = ""  # Babel would put the English in each empty form.
    compiled = BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()
