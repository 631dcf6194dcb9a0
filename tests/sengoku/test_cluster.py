"""The private PostgreSQL cluster."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import psycopg
import pytest

from core.runtime.host import HostError, is_root
from sengoku.hosting.database import cluster, programs
from sengoku.hosting.database.cluster import private_database
from sengoku.hosting.database.lock_files import remove_if_stale
from tests.sengoku.hosting import CHECKOUT, eventually, postgres_is_running, postgres_pid

needs_root = pytest.mark.skipif(not is_root(), reason="Only root runs PostgreSQL as another user.")
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


def ask(url, query):
    with psycopg.connect(url, autocommit=True) as database:
        return database.execute(query).fetchone()[0]


def keep_a_row(url):
    with psycopg.connect(url) as database:
        database.execute("CREATE TABLE kept AS SELECT '武田 Ōtomo' AS name")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_it_is_private_utf8_shared_and_stopped_by_the_last_to_leave(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PGDATA", str(folder / "another"))
    folder.chmod(0o755)
    first = private_database(folder)
    url = first.__enter__()
    assert ask(url, "SHOW server_encoding") == "UTF8"
    assert ask(url, "SHOW listen_addresses") == ""
    assert (mode(folder), mode(folder / "postgres")) == (0o755, 0o700)
    assert (folder / "postgres/data").stat().st_uid != 0
    pid = postgres_pid(folder)

    with private_database(folder) as second:
        assert postgres_pid(folder) == pid
        first.__exit__(None, None, None)
        assert ask(second, "SELECT 1") == 1
    assert not postgres_is_running(folder)


@pytest.mark.parametrize(
    "name",
    ["my club", '武田\'s "$HOME" `id`, 100% \\ more', "long" * 50 + "/" + "er" * 100],
    ids=["spaces", "quotes", "long"],
)
def test_any_folder_will_do_under_a_strict_umask(folder, name):
    before = os.umask(0o077)
    try:
        with private_database(folder / name) as url:
            sockets = Path(ask(url, "SHOW unix_socket_directories").strip('"'))
            assert mode(sockets) == 0o700
    finally:
        os.umask(before)
    assert not postgres_is_running(folder / name)
    assert sockets.is_relative_to(folder) or not sockets.exists()


@needs_root
def test_a_closed_folder_stays_closed_and_links_to_the_database(folder, monkeypatch, capsys):
    monkeypatch.setattr(cluster, "system_folder", lambda: folder)
    closed = folder / "closed"
    closed.mkdir(mode=0o700)
    with private_database(closed) as url:
        keep_a_row(url)
    elsewhere = (closed / "postgres").readlink()
    assert str(elsewhere) in capsys.readouterr().err
    with private_database(closed) as url:
        assert ask(url, "TABLE kept") == "武田 Ōtomo"
    assert mode(closed) == 0o700

    elsewhere.rename(folder / "lost")
    with pytest.raises(HostError, match="which is missing"), private_database(closed):
        pass


@needs_root
def test_an_ordinary_user_runs_it_and_root_can_then_open_it(folder):
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    # Imported first, since Python and the checkout may be in root's home.
    script = f"""
import os, pathlib, psycopg
from sengoku.hosting.database.cluster import private_database
os.setgroups([]); os.setgid({nobody.pw_gid}); os.setuid({nobody.pw_uid})
with private_database(pathlib.Path({str(folder / "data")!r})) as url, psycopg.connect(url) as database:
    database.execute("CREATE TABLE kept AS SELECT 7")
"""
    machine = list(programs.machine_folders())
    if not machine:
        pytest.skip("The wheel's programs may be out of an ordinary user's reach.")
    subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, check=True)
    assert mode(folder / "data") == 0o700
    with private_database(folder / "data") as url:
        assert ask(url, "TABLE kept") == 7
    assert {path.stat().st_uid for path in folder.rglob("*")} == {nobody.pw_uid}


def test_it_starts_after_a_power_cut_though_another_program_has_its_number(data, monkeypatch):
    read = Path.read_text

    def without_proc(path, *arguments, **options):
        """As on macOS, where psutil has other means."""
        return read(Path("/missing") if path.is_relative_to("/proc") else path, *arguments, **options)

    monkeypatch.setattr(Path, "read_text", without_proc)
    with private_database(data) as url:
        keep_a_row(url)
        locks = {path: path.read_text() for path in (*data.rglob("postmaster.pid"), *data.rglob(".s.*.lock"))}
    owner = (data / "postgres").stat().st_uid
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=owner if is_root() else None) as other:
        for path, text in locks.items():
            path.write_text(f"{other.pid}\n{text.partition(chr(10))[2]}")
            os.chown(path, owner, -1)
        with private_database(data) as url:
            assert ask(url, "TABLE kept") == "武田 Ōtomo"
        assert other.poll() is None


@pytest.mark.parametrize("sees_folders", [True, False], ids=["usually", "as root in a container"])
def test_another_postgresql_that_has_its_number_gets_no_signal(folder, data, monkeypatch, sees_folders):
    def refuse(process):
        raise psutil.AccessDenied

    if not sees_folders:
        monkeypatch.setattr(psutil.Process, "cwd", refuse)
    with private_database(data) as url:
        # A copy of the folder, taken while it ran, has its lock too.
        (copy := folder / "copy/postgres/data").mkdir(parents=True)
        shutil.copy(data / "postgres/data/postmaster.pid", copy)
        with cluster.set_aside(folder / "copy"):
            assert ask(url, "SELECT 1") == 1
    assert not postgres_is_running(data)


@needs_proc
def test_a_lock_is_kept_for_a_live_server_and_not_for_its_zombie(tmp_path):
    (tmp_path / "postgres").write_text("#!/bin/sh\nread -r line\n")
    (tmp_path / "postgres").chmod(0o755)
    lock = tmp_path / "postmaster.pid"
    with subprocess.Popen([tmp_path / "postgres"], stdin=subprocess.PIPE, cwd=tmp_path) as server:
        eventually(lambda: Path(f"/proc/{server.pid}/comm").read_text() == "postgres\n")
        lock.write_text(f"{server.pid}\n")
        remove_if_stale(lock, tmp_path)
        assert lock.exists()
        os.kill(server.pid, signal.SIGKILL)
        os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        remove_if_stale(lock, tmp_path)
        assert not lock.exists()


def test_data_of_another_major_version_is_left_alone(folder):
    home = cluster.Cluster(folder).home
    (home / "data").mkdir()
    (home / "data/PG_VERSION").write_text("99\n")
    with pytest.raises(HostError, match="made by PostgreSQL 99, but"), private_database(folder):
        pass
    assert [path.name for path in home.rglob("*")] == ["data", "PG_VERSION"]


def test_a_postgres_folder_that_is_not_ours_is_left_alone(folder):
    (folder / "postgres").mkdir()
    (folder / "postgres").chmod(0o755)
    with pytest.raises(HostError, match="mode 700"), private_database(folder):
        pass
    assert mode(folder / "postgres") == 0o755


def test_a_machine_with_no_postgresql_is_told_how_to_get_it(monkeypatch):
    monkeypatch.setattr(programs, "machine_folders", list)
    monkeypatch.setattr(programs, "wheel_folders", list)
    with pytest.raises(HostError, match="apt install postgresql"):
        programs.find_programs()
