"""Runs Sengoku as a host would, and talks to it over loopback."""

import http.client
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
from django.conf import settings

from sengoku.hosting.database.cluster import private_database

CHECKOUT = Path(__file__).resolve().parents[2]
SENGOKU = (sys.executable, CHECKOUT / "manage.py")
PATIENCE = 60  # Seconds. It ends a test that hangs, and measures nothing.


def environment(folder, **variables):
    # The tests' own key, so that a link signed here is good there.
    ours = {"SENGOKU_DATA_DIR": str(folder / "data"), "SENGOKU_SECRET_KEY": str(settings.SECRET_KEY)}
    return os.environ | ours | variables


def run(folder, *words, typed="", **variables):
    return subprocess.run(
        [*SENGOKU, *words],
        env=environment(folder, **variables),
        cwd=folder,
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        start_new_session=True,  # With no terminal, a password is read from standard input.
    )


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def send(port, path, method="GET", body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request(method, path, body, {"Connection": "close", **(headers or {})})
    return connection.getresponse()


def fetch(port, path, **options):
    with closing(send(port, path, **options)) as response:
        response.text = response.read().decode(errors="replace")
    return response


def next_event(stream):
    return b"".join(iter(lambda: stream.readline().strip(), b"")).decode()


def new_guests_link(data_folder):
    with private_database(data_folder) as url, psycopg.connect(url) as database:
        database.execute(
            "INSERT INTO accounts_player (name, guest_key, created) VALUES ('', 'sesame', now())"
        )
    return "/carry-on/sesame/"


def postgres_pid(data_folder):
    return int((data_folder / "postgres/data/postmaster.pid").read_text().split()[0])


def postgres_processes(data_folder):
    """This folder's postmaster, and then its children."""
    pid = postgres_pid(data_folder)
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def postgres_is_running(data_folder):
    return (data_folder / "postgres/data/postmaster.pid").exists()


def stop_postgres(folder):
    """Stop any server that a failed test has left under its folder."""
    for lock in folder.rglob("postmaster.pid"):
        with suppress(ProcessLookupError, IndexError):
            if (pid := int(lock.read_text().split()[0])) != os.getpid():
                os.kill(pid, signal.SIGINT)
                eventually(lambda lock=lock: not lock.exists())


@contextmanager
def scratch_folder():
    """One that PostgreSQL's user can pass through, as it cannot pytest's own."""
    path = Path(tempfile.mkdtemp(prefix="sengoku-test-")).resolve()
    path.chmod(0o711)
    try:
        yield path
    finally:
        stop_postgres(path)
        shutil.rmtree(path)


class Served:
    def __init__(self, folder, *flags, command=SENGOKU, umask=-1, **variables):
        self.data = folder / "data"
        self.output = folder / f"output-{time.monotonic_ns()}"
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [*command, "serve", "--port=0", *flags],
                env=environment(folder, **variables),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                umask=umask,
                start_new_session=True,
                # A shell starts background jobs, and so perhaps these tests, with some signals ignored.
                preexec_fn=lambda: [
                    signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)
                ],
            )

    @property
    def said(self):
        return self.output.read_text()

    def wait_until_serving(self):
        eventually(lambda: "Ctrl-C" in self.said or self.process.poll() is not None)
        assert self.process.poll() is None, self.said
        self.port = int(re.search(r"serving at http://127.0.0.1:(\d+)/", self.said)[1])

    def get(self, path, **options):
        return fetch(self.port, path, **options)

    def stop(self, number=signal.SIGTERM):
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)  # The whole group, as a terminal does.
        return self.process.wait(PATIENCE)
