"""Compiling a catalogue. The build runs this file too, so it imports nothing but Babel."""

from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_po(source: Path) -> bytes:
    """The ``.mo`` for a ``.po`` file, less its fuzzy and untranslated messages."""
    with source.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    compiled = BytesIO()
    write_mo(compiled, catalog)
    return compiled.getvalue()
