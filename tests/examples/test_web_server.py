import json

import httpx
import pytest
from helpers import ROOT

from cardrules import Cards
from cardrules.frontend.card_text import WRITTEN_CARD


@pytest.fixture
def client(site):
    with httpx.Client(base_url=f"{site[0]}/api", trust_env=False) as client:
        yield client


def open_table(client, **changes):
    return client.post(
        "/tables", json={"game": "ruder7", "players": ["person"] * 2, "rules": {}} | changes
    )


def sit(client, key):
    token = client.post(f"/tables/{key}/seats", json={"name": ""}).json()["token"]
    return {"Authorization": f"Bearer {token}"}


def test_a_seat_is_sent_only_its_own_cards(client, site):
    key = open_table(client).json()["table"]
    seats = [sit(client, key), sit(client, key)]
    state = site[1][key].record.state
    for seat, headers in enumerate(seats):
        sent = client.get(f"/tables/{key}", headers=headers).text.replace(key, "")
        assert Cards(set(WRITTEN_CARD.findall(sent))) == state.hands[seat]
        assert state.seed not in sent
        assert seats[1 - seat]["Authorization"].split()[1] not in sent


def test_only_the_seat_to_move_can_move(client):
    key = open_table(client).json()["table"]

    def move(headers):
        reply = client.post(f"/tables/{key}/moves", json={"move": "bid 1"}, headers=headers)
        return reply.status_code, reply.json().get("message")

    first = sit(client, key)
    assert move(first) == (400, "The match starts when all the seats are taken.")
    second = sit(client, key)
    assert (
        move({}) == move({"Authorization": "Bearer x"}) == (403, "You have no seat at this table.")
    )
    assert (move(second), move(first)) == ((400, "It is not your turn."), (200, None))
    assert client.post(f"/tables/{key}/seats", json={"name": ""}).status_code == 400


def test_bad_requests_say_why(client):
    for reply, status, message in [
        (open_table(client, game="poker"), 404, "no such game"),
        (open_table(client, players=["person"]), 400, "number of players"),
        (open_table(client, players=["easy"] * 2), 400, "a person's"),
        (open_table(client, players=["person", "expert"]), 400, "no bot called"),
        (open_table(client, rules={"rounds": "x"}), 400, "In rounds: Expected a whole number"),
        (client.post("/tables", content="{"), 400, "not JSON"),
        (client.post("/tables", content=json.dumps("x" * 30_000)), 413, "too large"),
        (client.get("/tables/none"), 404, "no such table"),
    ]:
        assert (reply.status_code, message in reply.json()["message"]) == (status, True)


def test_the_example_names_no_game():
    for path in ROOT.glob("examples/web/**/*.[pjh]*[ysl]"):
        words = path.read_text(encoding="utf-8").lower()
        assert not any(name in words for name in ("casino", "rummy", "ruder"))
