"""Play any of the games in a browser, on this computer: python examples/web/server.py"""

import argparse
import json
import secrets
from pathlib import Path
from typing import Any, TypeVar

import uvicorn
from attrs import frozen
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from tables import Table

import cardrules
from cardrules import CardRulesError, frontend, sim

T = TypeVar("T")

GAMES = {name: cardrules.get_game(name) for name in cardrules.list_games()}
"""Add a variant, or your own game, here."""
MOST_TABLES, MOST_BYTES = 1000, 20_000


@frozen
class Opening:
    game: str
    players: tuple[str, ...]
    rules: Any


@frozen
class Sitting:
    name: str


@frozen
class Moving:
    move: str


async def lobby(request: Request) -> Response:
    games = {
        name: {"players": game.PLAYERS, "options": frontend.options(game), "presets": game.PRESETS}
        for name, game in GAMES.items()
    }
    return reply({"games": games, "levels": sim.LEVELS})


async def open_table(request: Request) -> Response:
    asked, tables = await body(request, Opening), request.app.state.tables
    if asked.game not in GAMES:
        raise HTTPException(404, "There is no such game.")
    if len(tables) >= MOST_TABLES:
        raise HTTPException(503, "There is no room for another table.")
    key = secrets.token_urlsafe(9)
    tables[key] = Table.open(GAMES[asked.game], asked.rules, list(asked.players))
    return reply({"table": key})


async def sit_down(request: Request) -> Response:
    table = table_of(request)
    token = table.sit_down((await body(request, Sitting)).name)
    return reply({"token": token}, BackgroundTask(table.let_bots_play, request.app.state.pause))


async def look(request: Request) -> Response:
    table, seat = seat_of(request)
    unchanged = request.query_params.get("since") == table.version
    return reply(None if unchanged else table.seen_from(seat))


async def pick(request: Request) -> Response:
    table, seat = seat_of(request)
    return reply(table.choices(seat, request.query_params.get("picked", "")))


async def move(request: Request) -> Response:
    table, seat = seat_of(request)
    table.play(seat, (await body(request, Moving)).move)
    return reply(
        table.seen_from(seat), BackgroundTask(table.let_bots_play, request.app.state.pause)
    )


def table_of(request: Request) -> Table:
    table: Table | None = request.app.state.tables.get(request.path_params["table"])
    if table is None:
        raise HTTPException(404, "There is no such table. Tables end when the server stops.")
    return table


def seat_of(request: Request) -> tuple[Table, int]:
    table = table_of(request)
    seat = table.seat_of(request.headers.get("authorization", "").removeprefix("Bearer "))
    if seat is None:
        raise HTTPException(403, "You have no seat at this table.")
    return table, seat


async def body(request: Request, cls: type[T]) -> T:
    sent = b""
    async for chunk in request.stream():
        if len(sent := sent + chunk) > MOST_BYTES:
            raise HTTPException(413, "The request is too large.")
    try:
        data = json.loads(sent)
    except (ValueError, RecursionError):
        raise HTTPException(400, "The request is not JSON.") from None
    return frontend.from_data(data, cls)


def reply(value: object, then: BackgroundTask | None = None, status: int = 200) -> Response:
    text = json.dumps(frontend.to_data(value))
    return Response(text, status, {"Cache-Control": "no-store"}, "application/json", then)


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return reply({"message": error.detail}, status=error.status_code)
    return reply({"message": str(error)}, status=400)


def make_app(pause: float = 0.7) -> Starlette:
    """`pause` is the seconds before a bot's move, so that people can follow."""
    app = Starlette(
        routes=[
            Route("/api/lobby", lobby),
            Route("/api/tables", open_table, methods=["POST"]),
            Route("/api/tables/{table}", look),
            Route("/api/tables/{table}/seats", sit_down, methods=["POST"]),
            Route("/api/tables/{table}/choices", pick),
            Route("/api/tables/{table}/moves", move, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
        exception_handlers={CardRulesError: refuse, HTTPException: refuse},
    )
    app.state.tables, app.state.pause = {}, pause
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    uvicorn.run(make_app(), host="127.0.0.1", port=parser.parse_args().port, access_log=False)
