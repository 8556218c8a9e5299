"""What the page can ask for. Every route takes ``?language=``, and answers in JSON."""

import json
import secrets
import time
from typing import Any, TypeVar

from attrs import frozen
from lobby import BadOption, describe_games, start_match
from picking import choices
from screen import names_at, seen_from
from sheets import score_sheets
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from tables import Table, make_room
from words import CATALOGUES, Refusal, page_words, translate

from cardrules import Record, frontend

T = TypeVar("T")

MOST_BYTES = 20_000


@frozen
class Opening:
    game: str
    players: tuple[str, ...]
    rules: Any


@frozen
class Sitting:
    name: str
    token: str | None = None


@frozen
class Moving:
    move: str
    at: int | None = None


async def words(request: Request) -> Response:
    return reply(page_words(language_of(request)))


async def lobby(request: Request) -> Response:
    return reply(describe_games(request.app.state.games, language_of(request)))


async def try_rules(request: Request) -> Response:
    asked = await body(request, Opening)
    start = first_deal(request, asked).state
    return reply({"idle": start.rules.idle_options(start.players)})


async def open_table(request: Request) -> Response:
    asked, tables = await body(request, Opening), request.app.state.tables
    record = first_deal(request, asked)
    table = Table.open(record, list(asked.players))
    make_room(tables)
    tables[key := secrets.token_urlsafe(9)] = table
    return reply({"table": key})


async def look_in(request: Request) -> Response:
    table, language = table_of(request), language_of(request)
    title = frontend.say(table.record.game, language=language)
    seat = table.seat_of(token_of(request))
    return reply({"title": title, "names": names_at(table, language), "seat": seat})


async def sit_down(request: Request) -> Response:
    table, asked = table_of(request), await body(request, Sitting)
    seat = table.sit_down(asked.name, asked.token)
    return reply({"seat": seat, "token": table.tokens[seat]}, bots(request, table))


async def look(request: Request) -> Response:
    """A seat is shown the end of its match before the start of the next."""
    table, seat = seat_of(request)
    since = version_of(request)
    for shown in (table.match_of(since), table):
        if shown.version != since:
            return reply(news(request, shown, seat))
    return reply(None)


async def pick(request: Request) -> Response:
    table, seat = seat_of(request)
    picked, zone = request.query_params.get("picked", ""), request.query_params.get("zone")
    return reply(choices(table, seat, language_of(request), picked, zone))


async def scores(request: Request) -> Response:
    table, seat = seat_of(request)
    return reply(score_sheets(table.match_of(version_of(request)), seat, language_of(request)))


async def move(request: Request) -> Response:
    table, seat = seat_of(request)
    asked = await body(request, Moving)
    table.play(seat, asked.move, asked.at)
    return reply(news(request, table, seat), bots(request, table))


async def play_again(request: Request) -> Response:
    table, seat = seat_of(request)
    table.play_again()
    return reply(news(request, table, seat), bots(request, table))


ROUTES = [
    Route("/api/words", words),
    Route("/api/lobby", lobby),
    Route("/api/rules", try_rules, methods=["POST"]),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{table}", look),
    Route("/api/tables/{table}/seats", look_in),
    Route("/api/tables/{table}/seats", sit_down, methods=["POST"]),
    Route("/api/tables/{table}/choices", pick),
    Route("/api/tables/{table}/sheets", scores),
    Route("/api/tables/{table}/moves", move, methods=["POST"]),
    Route("/api/tables/{table}/again", play_again, methods=["POST"]),
]


def language_of(request: Request) -> str:
    language = request.query_params.get("language", "en")
    return language if language in CATALOGUES else "en"


def version_of(request: Request) -> str:
    return request.query_params.get("since", "")


def first_deal(request: Request, asked: Opening) -> Record:
    if (game := request.app.state.games.get(asked.game)) is None:
        raise Refusal(404, "There is no such game.")
    return start_match(game, len(asked.players), asked.rules)


def table_of(request: Request) -> Table:
    table: Table | None = request.app.state.tables.get(request.path_params["table"])
    if table is None:
        raise Refusal(404, "There is no such table. Tables end when the server stops.")
    return table


def token_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def seat_of(request: Request) -> tuple[Table, int]:
    table = table_of(request)
    seat = table.seat_of(token_of(request))
    if seat is None:
        raise Refusal(403, "You have no seat at this table.")
    table.visited = time.monotonic()
    return table, seat


async def body(request: Request, cls: type[T]) -> T:
    sent = b""
    async for chunk in request.stream():
        if len(sent := sent + chunk) > MOST_BYTES:
            raise Refusal(413, "The request is too large.")
    try:
        data = json.loads(sent)
    except (ValueError, RecursionError):
        raise Refusal(400, "The request is not JSON.") from None
    return frontend.from_data(data, cls)


def news(request: Request, table: Table, seat: int) -> object:
    return seen_from(table, seat, language_of(request), version_of(request))


def bots(request: Request, table: Table) -> BackgroundTask:
    return BackgroundTask(table.let_bots_play, request.app.state.pause)


def reply(value: object, then: BackgroundTask | None = None, status: int = 200) -> Response:
    text = json.dumps(frontend.to_data(value))
    return Response(text, status, {"Cache-Control": "no-store"}, "application/json", then)


def refuse(request: Request, error: Exception) -> Response:
    language = language_of(request)
    if isinstance(error, HTTPException):
        return reply({"message": error.detail}, status=error.status_code)
    if isinstance(error, Refusal):
        message = translate(error.message, language, **error.values)
        return reply({"message": message}, status=error.status)
    if isinstance(error, BadOption):
        message = frontend.say(error.error, language=language, signs=True)
        fault = {"option": error.path.split(".")[0], "path": error.path}
        return reply({"message": message} | fault, status=400)
    return reply({"message": frontend.say(error, language=language, signs=True)}, status=400)
