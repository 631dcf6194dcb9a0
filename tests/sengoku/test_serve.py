"""`sengoku serve`, as a process: starting, stopping and crashing."""

import os
import signal
import socket
import sys
from contextlib import closing

import psutil
import psycopg
import pytest

from core.live.topics import stream_path
from sengoku.hosting.database.cluster import Cluster, private_database
from tests.sengoku.hosting import (
    Served,
    eventually,
    new_guests_link,
    next_event,
    postgres_is_running,
    postgres_pid,
    run,
    send,
)

ON_A_LAN = """
import sys
from sengoku.cli import main
from sengoku.commands import lan
lan.lan_address = lambda: "192.168.1.20"
sys.exit(main())
"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_everything_though_a_stream_is_open(serve, data, name):
    served = serve()
    with closing(send(served.port, stream_path("topic"))) as stream:
        assert "changed" in next_event(stream)
        before = served.said
        assert served.stop(signal.Signals[name]) == 0
        stream.read()  # Raises if it was cut off, and not ended in good order.
    assert served.said == before
    assert not postgres_is_running(data)


def test_ctrl_c_while_it_starts_leaves_nothing_running(folder, data):
    served = Served(folder)
    eventually(lambda: postgres_is_running(served.data))
    assert served.stop(signal.SIGINT) == 0
    assert "Traceback" not in served.said
    assert not postgres_is_running(served.data)


def test_it_comes_back_after_being_killed(serve, data):
    served = serve()
    link = new_guests_link(data)
    assert served.get(link).status == 200  # The other user of the database has left it running.

    served.stop(signal.SIGKILL)
    orphan = postgres_pid(served.data)
    served = serve()
    assert postgres_pid(served.data) == orphan

    served.stop(signal.SIGKILL)
    os.kill(orphan, signal.SIGKILL)
    served = serve()
    assert served.get(link).status == 200
    served.stop()
    assert not postgres_is_running(served.data)


def test_it_rides_out_a_restart_of_its_database(serve, data):
    database = Cluster(data)
    database.start()
    served = serve(DATABASE_URL=database.url())
    with closing(send(served.port, stream_path("topic"))) as stream:
        assert "changed" in next_event(stream)
        assert served.get("/healthz").status == 200

        database.stop()
        assert served.get("/healthz").status == 503
        page = served.get("/carry-on/sesame/")
        assert (page.status, "Try again in a moment" in page.text) == (503, True)
        database.start()
        assert "changed" in next_event(stream)
        assert served.get("/healthz").status == 200
        with psycopg.connect(database.url()) as connection:
            connection.execute("NOTIFY sengoku, 'topic '")
        assert "changed" in next_event(stream)
    served.stop()
    assert "Traceback" not in served.said
    assert postgres_is_running(data)  # It came by DATABASE_URL, so was not the server's to stop.


def test_lan_prints_its_address_and_answers_to_any_name(serve, data):
    served = serve(
        "--lan",
        command=(sys.executable, "-c", ON_A_LAN),
        PYTHONPATH=os.pathsep.join(sys.path),
        PYTHONUTF8="1",
    )
    assert f"can open http://192.168.1.20:{served.port}/" in served.said
    assert "▄" in served.said
    for name in ("192.168.1.20", "laptop.local"):
        assert served.get("/you/", headers={"Host": f"{name}:{served.port}"}).status == 200


def test_a_port_in_use_is_reported_before_anything_is_made(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(folder, "serve", f"--port={taken.getsockname()[1]}")
    assert done.returncode == 1
    assert "Try another --port" in done.stderr
    assert not (folder / "data").exists()


def test_a_database_in_another_encoding_is_refused(folder, data):
    with private_database(data) as url:
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
        done = run(folder, "serve", "--port=0", DATABASE_URL=url.replace("/sengoku?", "/latin?"))
    assert done.returncode == 1
    assert "is in LATIN1" in done.stderr


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_answer_and_end_with_the_first_process(serve, data, name):
    served = serve("--workers=3")
    first = psutil.Process(served.process.pid)
    eventually(lambda: len(first.children()) == 2)
    workers = first.children()
    first.suspend()
    try:
        assert served.get("/healthz").status == 200
    finally:
        first.resume()
    first.send_signal(signal.Signals[name])
    eventually(lambda: all(not each.is_running() or each.status() == "zombie" for each in workers))
