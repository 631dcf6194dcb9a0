"""DATABASE_URL as providers give it: through a real PgBouncer, and with parameters of other programs."""

import os
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.db import connection
from psycopg import pq

from core.accounts.models import Player
from core.live.topics import publish, stream_path
from core.runtime.host import HostError
from sengoku.hosting.environment import database_settings
from tests.sengoku.hosting import eventually, next_event, run, send

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(not PGBOUNCER and not os.environ.get("CI"), reason="No pgbouncer.")


@contextmanager
def pooler(folder, mode):
    ours = connection.settings_dict
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (config := folder / "pgbouncer.ini").write_text(
        f"[databases]\nclub = host={ours['HOST']} dbname={ours['NAME']} user={ours['USER']}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\n"
    )
    config.chmod(0o644)
    owner = Path(ours["HOST"]).stat().st_uid  # It will not run as root.
    url = f"postgresql://club@127.0.0.1:{port}/club"
    with subprocess.Popen([PGBOUNCER, "--quiet", config], user=owner) as process:
        try:
            eventually(lambda: pq.PGconn.ping(url.encode()) == pq.Ping.OK)
            yield url
        finally:
            process.kill()


@needs_pgbouncer
def test_a_pooler_in_transaction_mode_is_refused_by_name(transactional_db, folder):
    with pooler(folder, "transaction") as url:
        refused = run(folder, "serve", "--port=0", DATABASE_URL=url)
    assert refused.returncode == 1
    assert "pooler in transaction mode, such as PgBouncer" in refused.stderr
    assert "direct address, or a pooler in session mode" in refused.stderr


@needs_pgbouncer
def test_a_pooler_in_session_mode_serves_pages_live_updates_and_backups(
    transactional_db, folder, data, serve
):
    link = f"/carry-on/{Player.objects.create(name='Aiko').guest_key}/"
    with pooler(folder, "session") as url:
        served = serve(DATABASE_URL=url)
        assert {served.get(link).status for _ in range(20)} == {200}
        with closing(send(served.port, stream_path("topic"))) as stream:
            assert "changed" in next_event(stream)
            publish(["topic"])
            assert "changed" in next_event(stream)
        served.stop()
        assert "Traceback" not in served.said
        (backup,) = data.glob("backups/at-stop-*.zip")
        done = run(folder, "restore", backup, "--replace", DATABASE_URL=url)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("postgresql://club:hunter2@db.example/wars?sslmode=require&schema=public", "parameter 'schema'"),
        ("postgresql://club:hunter2@db.example:6543/wars?pgbouncer=true", "'pgbouncer'.*session mode"),
        ("postgresql://club:12/a?hunter2=b@db.example/wars", "should look like"),
    ],
)
def test_an_unknown_parameter_is_named_and_a_password_is_not(url, said):
    with pytest.raises(HostError, match=said) as refusal:
        database_settings(url)
    assert "hunter2" not in str(refusal.value)
