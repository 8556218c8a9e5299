"""Play any of the games in a browser, on this computer: python examples/web/server.py"""

import argparse
import mimetypes
from collections.abc import Mapping
from pathlib import Path

import uvicorn
from lobby import BadOption, installed_games
from routes import ROUTES, refuse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from words import Refusal

from cardrules import CardRulesError, Game

GAMES: dict[str, Game] = installed_games()
"""Add a variant, or your own game, here."""

REFUSED = BadOption, CardRulesError, HTTPException, Refusal


def make_app(pause: float = 0.9, *, games: Mapping[str, Game] = GAMES) -> Starlette:
    """`pause` is the seconds before a bot's move, so that people can follow."""
    # Windows takes these from its registry, and a browser won't run a module sent as plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    page = StaticFiles(directory=Path(__file__).parent / "page", html=True)
    app = Starlette(
        routes=[*ROUTES, Mount("/", page)],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
        exception_handlers=dict.fromkeys(REFUSED, refuse),
    )
    app.state.games, app.state.tables, app.state.pause = games, {}, pause
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    uvicorn.run(make_app(), host="127.0.0.1", port=parser.parse_args().port, access_log=False)
