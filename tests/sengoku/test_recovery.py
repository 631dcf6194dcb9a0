"""Real servers: killed, doubled, and left with another PostgreSQL."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from django.db import transaction

from core.engine.live import stream_path
from core.engine.models import Game
from sengoku.hosting.database.cluster import private_database, revive
from tests.campaigns.test_deadlines import database_url, just_due, others, turns
from tests.drill.tables import post
from tests.pregame.table_talk import Match
from tests.sengoku.hosting import (
    CHECKOUT,
    environment,
    eventually,
    new_guests_link,
    next_event,
    postgres_is_running,
    postgres_pid,
    run,
    send,
)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_three_kills_of_the_drill():
    flags = ["--kills=3", "--between=1", "--no-browser"]
    done = subprocess.run(
        [sys.executable, "-m", "tests.drill", *flags], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Nothing was lost in 3 kills." in done.stdout


def test_two_servers_on_one_database_play_one_game(
    transactional_db, owner, opponent, serve, data, monkeypatch
):
    ports = [serve(DATABASE_URL=database_url()).port for _ in range(2)]
    eventually(lambda: others("query LIKE 'LISTEN%'") == 2)
    match = Match(owner, opponent, dice=[])

    def play(seat, fields, port=None):
        return post(port or ports[seat], match.clients[seat], match.url, fields)

    def at_once(*moves):
        """Each has read the game, and waits for its lock, before any is let through."""
        with ThreadPoolExecutor(len(moves)) as pool, transaction.atomic():
            Game.objects.select_for_update().get(pk=match.id)
            answers = [pool.submit(play, *move) for move in moves]
            eventually(lambda: others("wait_event_type = 'Lock'") == len(moves))
        assert [answer.result() for answer in answers] == [302] * len(moves)

    with ExitStack() as stack:
        streams = [stack.enter_context(closing(send(ports[n], stream_path(match.id, n)))) for n in (0, 1)]
        assert all("changed" in next_event(stream) for stream in streams)
        assert play(0, match.filled_in("army", army="starter-takeda")) == 302
        assert all("changed" in next_event(stream) for stream in streams)

    # A proxy may hand a repeat to the other server.
    army = match.filled_in("army", army="starter-tokugawa")
    at_once((1, army, ports[0]), (1, army, ports[1]))
    assert match.game.log.filter(kind="chest").count() == 2

    at_once((0, match.filled_in("bids", ninja=100)), (1, match.filled_in("bids", weapons=100)))
    assert (match.board.sides[0].bids["ninja"], match.board.sides[1].bids["weapons"]) == (100, 100)
    texts = list(match.game.log.values_list("side", "message", "text"))
    assert len(set(texts)) == len(texts)
    assert match.game.receipts.count() == 4

    club = just_due(monkeypatch)
    eventually(lambda: club.board.serial == 2)
    # By the time that this one has passed too, both servers have had the chance to repeat the first.
    later = just_due(monkeypatch)
    eventually(lambda: later.board.serial == 2)
    assert (turns(club), turns(later)) == (1, 1)


def test_one_command_moves_to_another_postgresql_after_a_clean_stop(folder, data, serve):
    link = new_guests_link(data)
    served = serve()
    os.kill(postgres_pid(data), signal.SIGKILL)  # Its children are left to find out.
    eventually(lambda: "The database is back." in served.said)
    assert served.stop() == 0
    (data / "postgres/data/PG_VERSION").write_text("99\n")

    refused = run(folder, "serve", "--port=0")
    assert (refused.returncode, "holds everything" in refused.stderr) == (1, True)
    (command,) = re.findall(r"^    (.*)", refused.stderr, re.MULTILINE)
    done = subprocess.run(["sh", "-c", command], env=environment(folder), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert (data / "postgres/data.old-1/PG_VERSION").read_text() == "99\n"
    assert serve().get(link).status == 200


def test_a_database_that_its_last_user_has_stopped_is_not_revived(data):
    with private_database(data):
        pass
    revive(data)
    assert not postgres_is_running(data)
