"""The live stream, from the real server."""

from contextlib import ExitStack, closing

import pytest
from django.db import connection, transaction

from core.live import stream, topics
from tests.sengoku.hosting import eventually, fetch, next_event, send


def listeners():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%%' AND state = 'idle'")
        return [pid for (pid,) in cursor.fetchall()]


@pytest.fixture
def watch(site):
    """Opens a stream and reads the signal that it begins with."""
    eventually(listeners)
    with ExitStack() as streams:

        def watch(topic, page=""):
            opened = streams.enter_context(closing(send(site.port, f"{topics.stream_path(topic)}?{page}")))
            assert opened.headers["Content-Type"] == "text/event-stream"
            assert next_event(opened).endswith("data: changed")
            return opened

        yield watch


def test_a_stream_hears_only_what_is_committed_on_its_own_topic(site, watch):
    mine = watch("game.0")
    others = [watch("game.1"), watch("game.all"), watch("another.0")]
    with transaction.atomic():
        topics.publish(["game.1"])
        transaction.set_rollback(True)
    topics.publish(["game.0"])
    assert next_event(mine).endswith("data: changed")
    site.stop()
    assert [other.read() for other in others] == [b""] * 3


def test_a_topic_is_any_string(site, watch):
    mine, other = watch("club/武田 news? 100%"), watch("club/武田")
    topics.publish(["club/武田 news? 100%"])
    assert next_event(mine).endswith("data: changed")
    site.stop()
    assert other.read() == b""


def test_only_the_page_that_made_a_move_is_spared_its_signal(site, watch, rf):
    mover, others = (
        watch("game.0", "1-1"),
        [watch("game.0", "2-2"), watch("game.0"), watch("game.1", "3-3")],
    )
    moving = topics.skip_sender_middleware(lambda request: topics.publish(["game.0", "game.1"]))
    moving(rf.post("/", headers={"Sengoku-Page": "1-1"}))
    assert all(next_event(other).endswith("data: changed") for other in others)
    site.stop()
    assert mover.read() == b""


def test_a_stream_needs_its_own_signature(site):
    good = topics.stream_path("game.0")
    for path in (good.replace("game.0", "game.1"), good[:-1], "/live/game.0", "/live/", "/live/%00%ff:%e6"):
        assert fetch(site.port, path).status == 404
    assert fetch(site.port, good, method="POST").status == 404


def test_idle_streams_share_one_connection_and_hold_no_thread(site, watch):
    eventually(lambda: len(listeners()) == 1)
    asked = connection.pool.get_stats()["requests_num"]
    for number in range(30):
        watch(f"game{number}.0")
    assert len(listeners()) == 1
    assert connection.pool.get_stats()["requests_num"] == asked
    assert fetch(site.port, "/healthz").status == 200


def test_an_idle_stream_has_a_heartbeat(watch, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.01)
    assert next_event(watch("game.0")) == "event: heartbeatdata:"


def test_a_closed_stream_is_forgotten(site, watch):
    first, second = watch("game.0"), watch("game.0")
    waiting = site.server.streams.waiting
    first.close()
    eventually(lambda: len(waiting["game.0"]) == 1)
    second.close()
    eventually(lambda: not waiting)
    assert not site.server.server_state.connections


def test_when_every_connection_is_cut_streams_are_told_and_pages_work_at_once(site, watch):
    opened = watch("game.0")
    with ExitStack() as busy:  # Fill the pool, as a busy evening does.
        for _ in range(8):
            busy.enter_context(connection.pool.connection())
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert next_event(opened).endswith("data: changed")
    assert fetch(site.port, "/healthz").status == 200
    topics.publish(["game.0"])
    assert next_event(opened).endswith("data: changed")
