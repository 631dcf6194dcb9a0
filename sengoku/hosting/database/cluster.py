"""Creates, starts and stops the cluster in the data folder. It listens on a Unix socket alone."""

import fcntl
import itertools
import os
import shlex
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

import psutil
import psycopg
from psycopg import pq

from core.runtime.host import HostError, make_folder, system_folder
from sengoku.hosting.database import BACKED_UP
from sengoku.hosting.database.lock_files import remove_if_stale, server_of, socket_folder
from sengoku.hosting.database.programs import WHEEL, find_programs
from sengoku.hosting.database.runner import Runner

NAME = "sengoku"
PORT = 5432  # Only names the socket file.
STALE_LOCK_SECONDS = 10
RECOVERY_SECONDS = 300
STOP_SECONDS = 60
# A statement that fails may quote a secret link or a sealed order.
QUIET_LOG = ["-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"]


class Cluster:
    def __init__(self, data_folder: Path) -> None:
        self.runner = Runner.choose(data_folder / "postgres")
        self.home = self.runner.make_private(self._home_in(data_folder))
        self.data = self.home / "data"
        self.log = self.home / "postgres.log"
        self.programs = self._programs()
        self.socket_folder = self.runner.make_private(socket_folder(self.home))

    def url(self, database: str = NAME) -> str:
        return f"postgresql://{NAME}@/{database}?host={quote(str(self.socket_folder))}&port={PORT}"

    def start(self) -> None:
        if not self.data.exists():
            self._create()
        # After a crash the old lock file holds until the last of the old processes has gone.
        began = time.monotonic()
        while not self._ready():
            # It is there, but is replaying its log after a crash, or is on its way down.
            busy = pq.PGconn.ping(f"{self.url()}&connect_timeout=5".encode()) == pq.Ping.REJECT
            if time.monotonic() - began > (RECOVERY_SECONDS if busy else STALE_LOCK_SECONDS):
                tail = self.log.read_text(errors="replace").splitlines()[-8:] if self.log.exists() else []
                raise HostError("\n".join([f"PostgreSQL did not start. From {self.log}:", *tail]))
            remove_if_stale(self.data / "postmaster.pid", self.data)
            remove_if_stale(self.socket_folder / f".s.PGSQL.{PORT}.lock", self.data)
            options = shlex.join(["-h", "", "-k", f'"{self.socket_folder}"', "-p", str(PORT), *QUIET_LOG])
            waiting = f"--timeout={RECOVERY_SECONDS}"
            if busy or not self._pg_ctl("start", "--log", self.log.name, waiting, "-o", options):
                time.sleep(0.3)

    def stop(self) -> None:
        _stop(self.data)
        if self.socket_folder != self.home:
            with suppress(OSError):
                self.socket_folder.rmdir()

    def _ready(self) -> bool:
        try:
            with psycopg.connect(self.url("postgres"), autocommit=True, connect_timeout=5) as connection:
                if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [NAME]).fetchone():
                    connection.execute(f"CREATE DATABASE {NAME}")
        except psycopg.OperationalError:
            return False
        return True

    def _pg_ctl(self, *arguments: str) -> bool:
        # Relative paths, since pg_ctl hands them to a shell without escaping them.
        words = ("-D", self.data.name, "--wait", *arguments)
        return self.runner.run(self.programs / "pg_ctl", *words, folder=self.home).returncode == 0

    def _create(self) -> None:
        # Made aside and renamed, so that an interrupted first run leaves no half of a cluster.
        draft = self.home / "data.new"
        shutil.rmtree(draft, ignore_errors=True)
        done = self.runner.run(
            *(self.programs / "initdb", "-D", draft, "-U", NAME, "--encoding=UTF8", "--locale=C"),
            *("--auth-local=trust", "--auth-host=reject"),
        )
        if done.returncode:
            raise HostError(f"PostgreSQL could not create its database:\n{done.stderr.strip()}")
        draft.rename(self.data)

    def _home_in(self, data_folder: Path) -> Path:
        home = data_folder / "postgres"
        if not home.is_symlink() and not self.runner.can_reach(data_folder):
            if home.exists():
                raise HostError(
                    f"User {self.runner.uid}, who runs PostgreSQL, can no longer enter {data_folder}."
                )
            elsewhere = Path(tempfile.mkdtemp(prefix="sengoku-postgres-", dir=system_folder()))
            os.chown(elsewhere, self.runner.uid, self.runner.gid)
            home.symlink_to(elsewhere)
            print(
                f"PostgreSQL cannot run as root, and its user cannot enter {data_folder}.\n"
                f"The database is kept in {elsewhere} instead, and linked from there.",
                file=sys.stderr,
            )
        if home.is_symlink() and not home.exists():
            raise HostError(
                f"The database should be in {home.readlink()}, which is missing. "
                f"If it is gone for good, delete the link {home}, and restore a backup."
            )
        return home.resolve()

    def _programs(self) -> Path:
        version = self.data / "PG_VERSION"
        folder = find_programs(int(version.read_text()) if version.exists() else None)
        if self.runner.can_reach(folder / "pg_ctl"):
            return folder
        if folder.parents[1].name != WHEEL:
            raise HostError(
                f"User {self.runner.uid}, who runs PostgreSQL, cannot run the programs in {folder}."
            )
        # The wheel lies under root's home. Its programs find their libraries by relative paths.
        packages, copies = folder.parents[2], self.home.with_name(f"{self.home.name}-programs")
        if not (copies / folder.relative_to(packages)).exists():
            draft = Path(tempfile.mkdtemp(dir=self.home.parent))
            for part in (folder.parent, *packages.glob(f"{WHEEL}.libs"), *packages.glob(f"{WHEEL}/.dylibs")):
                shutil.copytree(part, draft / part.relative_to(packages))
            for path in (draft, *draft.rglob("*")):
                path.chmod(0o755)
            shutil.rmtree(copies, ignore_errors=True)
            draft.rename(copies)
        return copies / folder.relative_to(packages)


@contextmanager
def private_database(data_folder: Path) -> Iterator[str]:
    """Yield the cluster's URL. Several processes may hold it at once; the last to leave stops it."""
    with _start_stop_lock(data_folder) as (turn, users):
        fcntl.flock(users, fcntl.LOCK_SH)
        cluster = Cluster(data_folder)
        (data_folder / BACKED_UP).unlink(missing_ok=True)
        try:
            cluster.start()
            fcntl.flock(turn, fcntl.LOCK_UN)
            yield cluster.url()
        finally:
            fcntl.flock(turn, fcntl.LOCK_EX)
            if _alone(users):
                cluster.stop()
            else:
                (data_folder / BACKED_UP).unlink(missing_ok=True)


def revive(data_folder: Path) -> None:
    """Start the cluster if it has died, unless its last user has left meanwhile."""
    with _start_stop_lock(data_folder) as (_, users):
        if not _alone(users):
            cluster = Cluster(data_folder)
            # An empty database in the place of one that has vanished would only hide the loss.
            if not cluster.data.exists():
                raise HostError(f"{cluster.data} is missing.")
            cluster.start()


@contextmanager
def set_aside(data_folder: Path) -> Iterator[Path | None]:
    """Make way for a new cluster, and yield where the old one is kept. If the block fails, it is put back."""
    data = data_folder / "postgres" / "data"
    if not data.exists():
        yield None
        return
    names = (data.with_name(f"data.old-{number}") for number in itertools.count(1))
    old = next(name for name in names if not name.exists())
    with _start_stop_lock(data_folder) as (_, users):
        if not _alone(users):
            raise HostError("Sengoku is using this database. Stop it, and then restore.")
        _stop(data)
        data.rename(old)
    try:
        yield old
    except BaseException:
        with _start_stop_lock(data_folder) as (_, users):
            if _alone(users):
                shutil.rmtree(data, ignore_errors=True)
                old.rename(data)
        raise


def _stop(data: Path) -> None:
    """Stop it as `pg_ctl stop --mode=fast` does. An upgrade of the machine may have removed that program."""
    lock, deadline = data / "postmaster.pid", time.monotonic() + STOP_SECONDS
    if server := server_of(lock, data):
        with suppress(psutil.Error):
            server.send_signal(signal.SIGINT)
            while server_of(lock, data) and time.monotonic() < deadline:
                time.sleep(0.02)
    remove_if_stale(lock, data)


@contextmanager
def _start_stop_lock(data_folder: Path) -> Iterator[tuple[IO[str], IO[str]]]:
    """Hold the lock for starting and stopping the cluster. Yield it, and the lock that its users share."""
    make_folder(data_folder)
    with (
        open(data_folder / "postgres.turn", "w", opener=_closed_to_others) as turn,
        open(data_folder / "postgres.users", "w", opener=_closed_to_others) as users,
    ):
        fcntl.flock(turn, fcntl.LOCK_EX)
        yield turn, users


def _alone(users: IO[str]) -> bool:
    try:
        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _closed_to_others(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
