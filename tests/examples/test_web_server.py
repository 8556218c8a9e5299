import asyncio
import json
import re

import pytest
import tables
from attrs import evolve, frozen
from cookbook.forehead import forehead
from golf import game as golf
from hearts import game as hearts
from lobby import installed_games
from screen import seen_from
from server import GAMES
from sheets import score_sheets
from starlette.testclient import TestClient
from testing.own_games import patience

from cardrules import (
    DECK_52,
    BaseMove,
    Cards,
    GameState,
    MatchRules,
    MatchView,
    Record,
    casino,
    frontend,
    hand_zones,
    list_games,
    make_game,
    presets,
    ruder7,
    rummy,
    sim,
)
from cardrules.frontend.card_text import WRITTEN_CARD


@pytest.fixture
def client(site):
    with TestClient(site.app, base_url="http://localhost/api") as client:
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
    state = site.tables[key].record.state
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


def test_the_routes_of_version_0_1_keep_their_keys(client):
    lobby = client.get("/lobby").json()
    assert lobby["levels"] == ["random", "easy", "hard"]
    assert lobby["games"]["casino"].keys() >= {"players", "options", "presets"}
    key = open_table(client).json()["table"]
    first, _ = sit(client, key), sit(client, key)
    choices = client.get(f"/tables/{key}/choices", headers=first).json()
    assert (choices["cards"], choices["moves"]) == ([], ["bid 0", "bid 1", "bid 2", "bid 3"])
    seen = client.post(f"/tables/{key}/moves", json={"move": "bid 1"}, headers=first).json()
    assert (seen["version"], seen["game"]) == ("1-0", "ruder7")
    assert seen["names"] == ["Player 0", "Player 1"]
    assert seen.keys() >= {"view", "zones", "choices"}
    assert seen["log"][0].items() >= {"mover": 0, "move": "bid 1", "events": []}.items()
    assert client.get(f"/tables/{key}?since=1-0", headers=first).json() is None


def test_refusals_are_in_the_language_asked_for(client):
    key = open_table(client).json()["table"]
    _, second = sit(client, key), sit(client, key)
    for path, language, message in [
        ("moves", "da", "Det er ikke din tur."),
        ("moves", "xx", "It is not your turn."),
        ("seats", "da", "Alle pladser er optaget."),
    ]:
        body = {"move": "bid 1"} if path == "moves" else {"name": ""}
        reply = client.post(f"/tables/{key}/{path}?language={language}", json=body, headers=second)
        assert reply.json()["message"] == message


def test_tables_are_freed_but_never_one_in_play(client, site, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES", 2)
    playing, _ = [open_table(client).json()["table"] for _ in range(2)]
    sit(client, playing)
    newest = open_table(client).json()["table"]
    assert set(site.tables) == {playing, newest}
    sit(client, newest)
    assert open_table(client).status_code == 503
    for table in site.tables.values():
        table.visited -= tables.ABANDONED + 1
    assert [open_table(client).json()["table"]] == list(site.tables)


@pytest.mark.parametrize("game", [*GAMES.values(), forehead, golf], ids=lambda game: game.NAME)
def test_a_round_against_bots_is_shown_scene_by_scene_with_no_card_lost(game):
    record = Record.new(game, 3, seed=1, options={"rounds": 1})
    table = tables.Table.open(record, ["person", "easy", "easy"])
    table.sit_down("Asta")
    version, shown = "", []
    while True:
        asyncio.run(table.let_bots_play(0))
        seen, state = seen_from(table, 0, "da", version), table.record.state
        version, shown = table.version, shown + seen["scenes"]
        if state.is_over:
            break
        table.play(0, str(sim.play_bots(table.record, {0: "easy"}, limit=1).moves[-1]))
    dealt = sum(zone["count"] for zone in shown[0]["zones"])
    assert {sum(zone["count"] for zone in scene["zones"]) for scene in shown} == {dealt}
    assert shown[-1]["zones"] == seen["zones"]
    assert len(shown) > len(table.record.moves)


def test_old_cards_leave_the_table_before_new_ones_are_dealt(set_table):
    state = casino.position(["TC", ""], table="2H", captured=["4C 4D", ""], last_taker=0)
    table = set_table(casino, state, "trail TC", "deal")
    scenes = seen_from(table, 0, "en", "1-0")["scenes"]
    assert [sum(zone["count"] for zone in scene["zones"]) for scene in scenes] == [0, 52]
    assert "deck" not in {zone["id"] for scene in scenes for zone in scene["zones"]}


def test_a_person_can_beat_a_bot_to_a_call():
    state = rummy.position(["7C 7D 7H 7S 2S", "3C", "9S"], stock="4D", phase="play")
    record = Record(rummy, state).play("meld 7C 7D 7H").play("discard 7S")
    table = tables.Table.open(record, ["person", "easy", "person"])
    assert [table.sit_down(name) for name in ("Asta", "Cai")] == [0, 2]
    offers = [seen_from(table, seat, "en", "")["choices"]["moves"] for seat in (0, 2)]
    assert offers == [(), (rummy.CallRummy(0),)]

    async def race():
        bots = asyncio.create_task(table.let_bots_play(0))
        await asyncio.sleep(0)
        table.play(2, "rummy on 0")
        await bots

    asyncio.run(race())
    assert table.record == record.play("pass").play("rummy on 0")


@pytest.mark.parametrize(
    "name",
    [
        *["Anna Å", "anna å", " Anna  Å ", "AnnaÅ", "Anna A\u030a", "An\u200bna\u00a0Å\u3164"],
        *["Bot 1", "Robot 1", "Player 3", "Spiller 3", "A free seat"],
    ],
)
def test_a_name_that_could_be_another_seats_is_refused(client, site, name):
    key = open_table(client, players=["person", "easy", "person", "person"]).json()["table"]
    seats = f"/tables/{key}/seats"
    client.post(seats, json={"name": "Anna Å"})
    refused = client.post(seats, json={"name": name})
    assert (refused.status_code, "is taken" in refused.json()["message"]) == (409, True)
    client.post(seats, json={"name": "Anna B"})
    client.post(seats, json={"name": "\u200b\u3164"})
    assert client.get(seats).json()["names"] == ["Anna Å", "Bot 1", "Anna B", "Player 3"]


def test_names_that_differ_only_where_they_are_cut_off_are_the_same(client):
    seats = f"/tables/{open_table(client).json()['table']}/seats"
    replies = [client.post(seats, json={"name": "W" * 24 + end}) for end in "12"]
    assert [reply.status_code for reply in replies] == [200, 409]


def test_a_sheet_marks_the_seats_own_row_and_lists_every_card(set_table):
    hand = DECK_52.of_suit("C") | DECK_52.of_suit("D")
    state = rummy.position(["2S", hand], stock="4H", phase="play")
    [sheet] = score_sheets(set_table(rummy, state, "discard 2S"), 1, "en")
    assert [row["own"] for row in sheet["sides"]] == [False, True]
    assert len(sheet["sides"][1]["items"][0]["cards"].split()) == 26


def test_asking_twice_for_a_seat_takes_one(client, site):
    key = open_table(client).json()["table"]
    body = {"name": "Bo", "token": "x" * 22}
    replies = [client.post(f"/tables/{key}/seats", json=body).json() for _ in range(2)]
    assert replies == [{"seat": 0, "token": "x" * 22}] * 2
    assert client.post(f"/tables/{key}/seats", json=body | {"token": ""}).status_code == 400
    assert site.tables[key].free == [1]


def test_a_move_that_is_sent_again_a_turn_later_is_refused(client, set_table):
    table = set_table(rummy, rummy.position(["7C 2S", "3C 9S"], stock="4D 5D 6D 7D"))
    headers = {"Authorization": f"Bearer {table.tokens[0]}"}
    body = {"move": "draw stock", "at": client.get("/tables/key", headers=headers).json()["at"]}
    assert client.post("/tables/key/moves", json=body, headers=headers).status_code == 200
    for seat, move in [(0, "discard 7C"), (1, "draw stock"), (1, "discard 3C")]:
        table.play(seat, move)
    for at in (body["at"], -1, 5):
        reply = client.post("/tables/key/moves", json=body | {"at": at}, headers=headers)
        assert (reply.status_code, len(table.record.moves)) == (400, 4)


def test_a_call_still_counts_if_others_have_only_passed(set_table):
    state = rummy.position(["7C 7D 7H 7S 2S", "3C", "9S"], stock="4D", phase="play")
    table = set_table(rummy, state, "meld 7C 7D 7H", "discard 7S", "pass")
    table.play(2, "rummy on 0", at=2)
    assert table.record.moves[-1] == rummy.CallRummy(0)


def test_a_rule_that_leaves_out_cards_is_named(client):
    reply = open_table(client, game="casino", rules={"hand_values": {"K": [13]}})
    assert reply.json()["option"] == "hand_values"


@frozen
class Seal(BaseMove):
    form = "seal {bid}"
    bid: int


@frozen
class Auction(GameState[MatchRules]):
    sealed: tuple[int, ...] = ()

    @classmethod
    def dealt(cls, match, cards):
        return cls(match, "play", 0, match.deal(cards, 1)[0])

    def moves(self):
        return [Seal(1), Seal(2)]

    def is_secret(self, move):
        return self.to_move == 0

    def play(self, move):
        state = evolve(self, sealed=(*self.sealed, move.bid), to_move=1)
        return state.end_round([]) if self.sealed else state

    def zones(self):
        return hand_zones(self)


def guess_bids(view, seed):
    return view.guess_state(Auction, DECK_52, seed, sealed=(1,) * view.to_move)


def test_a_sealed_bid_is_sent_to_its_own_seat_alone(set_table):
    def screens(seat):
        seated = [set_table(game, game.new_game(seed=1), f"seal {bid}") for bid in (1, 2)]
        return [frontend.to_data(seen_from(table, seat, "en", "0-0")) for table in seated]

    game = make_game("auction", Auction, MatchView, Seal, presets(MatchRules()), sample=guess_bids)
    low, high = screens(1)
    assert low == high
    assert low["log"][0]["words"] == "Asta: a hidden move"
    assert [screen["log"][0]["move"] for screen in screens(0)] == ["seal 1", "seal 2"]


CLUB = """
from cardrules import ruder7, variant

game = variant(ruder7, "club", bonus=lambda state: {0: 100})
"""


def test_the_lobby_offers_installed_games_and_leaves_out_broken_ones(
    client, site, tmp_path, monkeypatch, caplog
):
    files = {
        "web_club.py": CLUB,
        "web_crash.py": "1 / 0",
        "club-1.dist-info/METADATA": "Name: club\nVersion: 1",
        "club-1.dist-info/entry_points.txt": (
            "[cardrules.games]\nbroken = web_crash:game\nclub = web_club:game"
        ),
    }
    (tmp_path / "club-1.dist-info").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    site.state.games = installed_games()

    assert list(client.get("/lobby").json()["games"]) == [*list_games(), "club"]
    assert "Can't load the game 'broken' from the package club" in caplog.text
    key = open_table(client, game="club").json()["table"]
    assert client.get(f"/tables/{key}", headers=sit(client, key)).json()["game"] == "club"


@pytest.mark.parametrize(
    ("game", "players", "rules", "path"),
    [
        ("casino", 2, {"partners": True}, "partners"),
        ("casino", 2, {"hand_values": dict.fromkeys("A23456789TJQK", (99,))}, "hand_values.A"),
        ("rummy", 2, {"hand_size": 40}, "hand_size"),
        ("rummy", 2, {"penalties": dict.fromkeys("A23456789TJQK", (1, 2))}, "penalties.A"),
        ("rummy500", 2, {"hand_size": 40}, "hand_size"),
        ("rummy500", 2, {"hand_size_for_two": 40}, "hand_size_for_two"),
        ("rummy500", 8, {"packs": 1}, "packs"),
        ("ruder7", 10, {"tricks_per_round": 4}, "tricks_per_round"),
    ],
)
def test_a_refused_option_gets_the_games_own_reason_in_either_language(
    client, game, players, rules, path
):
    body = {"game": game, "players": ["person"] * players, "rules": rules}
    english, danish = [client.post(f"/tables?language={x}", json=body).json() for x in ("en", "da")]
    assert english["path"] == danish["path"] == path
    words = [set(re.findall("[a-z_]{4,}", reply["message"])) for reply in (english, danish)]
    assert all(words)
    assert words[0] & words[1] <= {"give"}  # That is Danish too.
    assert "_" not in english["message"]


def test_a_screen_is_no_larger_after_many_rounds(set_table):
    def size(rounds):
        record = sim.play(ruder7, ["easy"] * 2, options={"rounds": rounds}, seed=1)
        table = set_table(ruder7, record.start, *record.moves)
        screen = seen_from(table, 0, "en", f"{len(record.moves) - 1}-0")
        return len(json.dumps(frontend.to_data(screen)))

    assert size(40) < size(3) * 1.1


def test_a_screen_tells_nothing_of_another_seats_choice(set_table):
    def screen(choice, seat):
        table = set_table(hearts, hearts.new_game(seed=1))
        table.play(2, str(table.record.legal_moves(2)[choice]))
        return frontend.to_data(seen_from(table, seat, "en", "0-0"))

    assert screen(0, seat=1) == screen(-1, seat=1)
    assert screen(0, seat=2) != screen(-1, seat=2)


def test_bots_choose_without_waiting_for_a_person():
    table = tables.Table.open(Record.new(hearts, seed=1), ["person", "random", "person", "random"])
    for name in ("Asta", "Cai"):
        table.sit_down(name)
    asyncio.run(table.let_bots_play(0))
    assert seen_from(table, 0, "en", "")["choosing"] == [0, 2]


def test_a_lost_game_for_one_is_over_with_no_winner(set_table):
    record = Record.new(patience, top="2C")
    table = set_table(patience, record.state, record.legal_moves()[0])
    [sheet] = score_sheets(table, 0, "en")
    assert (sheet["match"], sheet["round"]) == ("The match was lost", "Round 1 is over")
    assert seen_from(table, 0, "en", "")["over"]
