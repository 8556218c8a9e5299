"""Packages that a bare install leaves out."""

from importlib import import_module
from types import ModuleType


class MissingExtra(ImportError):
    """A feature needs a package that isn't installed."""


def need(module: str, extra: str) -> ModuleType:
    """Import a module, or say which extra brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        message = f"This needs {error.name}, which comes with the extra cardrules[{extra}]."
        raise MissingExtra(message, name=error.name) from None
