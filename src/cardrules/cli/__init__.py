"""The ``cardrules`` command."""

from cardrules.cli.commands import main

__all__ = ["main"]
