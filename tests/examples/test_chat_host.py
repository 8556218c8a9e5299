import asyncio

from chat_host import Host

from cardrules import Record, frontend, rummy


def run(scene, path=":memory:", **seconds):
    """Run a scene with a host and the messages that it sends, and return the host's records."""

    async def hosted():
        sent = []
        host = Host(str(path), lambda *message: sent.append(message), **seconds)
        try:
            await asyncio.wait_for(scene(host, sent), timeout=120)
        finally:
            host.close()
        return host.records

    return asyncio.run(hosted())


async def until(is_done):
    while not is_done():
        await asyncio.sleep(0.01)


def start_a_race(host, names):
    melds = [rummy.Meld("7C 7D 7H", 0)]
    state = rummy.position(["7S 2C", "3C 9H", "4C 9D"], stock="AS 2S", phase="play", melds=melds)
    host.go_on("#den", Record(rummy, state).with_headers({"names": names}), since=0)
    host.hear("#den", "Asta", "discard 7s")


def test_tables_are_kept_apart_and_outlast_a_restart(tmp_path):
    async def before(host, sent):
        host.hear("#den", "Asta", "!new rummy Asta Bo")
        host.hear("#bar", "Bo", "!new ruder7 easy Bo")
        host.hear("#den", "Asta", "Draw stock")
        await until(lambda: host.records["#bar"].moves)
        hand = host.records["#den"].state.hands[0]
        to_bo = [text for channel, person, text in sent if (channel, person) == ("#den", "Bo")]
        assert "Asta: draw stock" in to_bo[-1]
        assert not any(card.label in text for card in hand for text in to_bo)

    async def after(host, sent):
        assert host.records == records
        assert {message[:2] for message in sent} == {("#den", "Asta"), ("#bar", "Bo")}
        host.hear("#bar", "Bo", "bid 1")

    records = run(before, tmp_path / "tables.db")
    assert str(run(after, tmp_path / "tables.db")["#bar"].moves[1]) == "bid 1"


def test_refusals_go_to_the_one_who_asked():
    async def scene(host, sent):
        host.hear("#den", "Asta", "!new rummy Asta Bo")
        for channel, text, answer in [
            ("#den", "draw stock", "It is not your turn."),
            ("#den", "!new casino Bo easy", "This table is in use."),
            ("#bar", "!new poker Bo easy", "There is no game called 'poker'."),
            ("#bar", "!new casino Bo Bo", "Each person can have only one seat."),
        ]:
            sent.clear()
            host.hear(channel, "Bo", text)
            [(_, person, said)] = sent
            assert (person, said[: len(answer)]) == ("Bo", answer)

    assert run(scene)["#den"].moves == ()


def test_a_bot_moves_for_people_who_are_silent():
    async def scene(host, sent):
        host.hear("#den", "Asta", "!new ruder7 Asta Bo")
        await until(lambda: host.records["#den"].state.is_over)
        assert "match won by" in sent[-1][2]

    run(scene, turn_seconds=0)


def test_a_player_leaves():
    async def scene(host, sent):
        host.hear("#den", "Asta", "!new casino Asta Bo Carl")
        host.hear("#den", "Asta", "!leave")
        assert ("#den", "Carl", "Asta: Out of the match.") in sent

    record = run(scene)["#den"]
    assert (record.moves, record.state.to_move) == ((frontend.SitOut(0, for_good=True),), 1)


def test_the_quickest_wins_a_race():
    async def scene(host, sent):
        start_a_race(host, ["Asta", "Bo", "Carl"])
        host.hear("#den", "Carl", "RUMMY!")
        host.hear("#den", "Bo", "RUMMY!")
        assert sent[-1] == ("#den", "Bo", "Too late: that chance has gone.")

    assert [*map(str, run(scene)["#den"].moves)] == ["discard 7S", "pass", "rummy on 0"]


def test_a_race_ends_when_its_time_is_up():
    async def scene(host, sent):
        start_a_race(host, ["Asta", "Bo", "Carl"])
        await until(lambda: host.records["#den"].state.phase == "draw")
        assert [*map(str, host.records["#den"].moves)] == ["discard 7S", "pass", "pass"]
        start_a_race(host, ["Asta", "easy", "Carl"])
        await until(lambda: len(host.records["#den"].moves) > 1)
        assert str(host.records["#den"].moves[1]) == "rummy on 0"

    run(scene, race_seconds=0)
