"""Puts a backup into the database, in one transaction: all of it, or nothing."""

import psycopg
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from core.runtime.host import HostError, data_folder, make_folder
from sengoku.hosting import schema
from sengoku.hosting.backups import automatic
from sengoku.hosting.backups.archive import LATER_RELEASE, Archive
from sengoku.hosting.backups.atomic_files import replacing
from sengoku.hosting.environment import SERVER_NAME


def restore(archive: Archive, replace: bool) -> None:
    known = MigrationLoader(None, replace_migrations=False).graph.nodes
    if any(migration not in known for migration in archive.manifest.migrations):
        raise HostError(LATER_RELEASE)
    key_file = make_folder(data_folder()) / "secret-key"
    try:
        with schema.locked():
            _check_way_is_clear(replace)
            # The key is written first and put in place last, so a full disk cannot part it from the data.
            with automatic.before("restore"), replacing(key_file) as key:
                key.write(archive.manifest.secret_key.encode())
                key.flush()
                _rebuild(archive)
    except (Error, psycopg.Error) as error:
        # Its other lines may quote a row.
        reason = str(error).partition("\n")[0]
        raise HostError(f"The database refused the backup, and is as it was: {reason}") from None
    except OSError as error:
        raise HostError(f"Cannot write in {data_folder()}: {error.strerror}.") from None


def _check_way_is_clear(replace: bool) -> None:
    schema.check_it_is_ours()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [SERVER_NAME],
        )
        if cursor.fetchone():
            raise HostError("Sengoku is serving from this database. Stop it, and then restore.")
    if not replace and schema.holds_data():
        raise HostError("This database already holds data. To put the backup in its place, add --replace.")


@transaction.atomic
def _rebuild(archive: Archive) -> None:
    """Make the tables as they were at the backup, fill them, and then migrate them to the present."""
    from core.engine.seeds import reseed_unfinished_games  # Models load only once Django is set up.

    with connection.cursor() as cursor:
        old = schema.quoted(*schema.tables(), "django_migrations", "cache")
        cursor.execute(f"DROP TABLE IF EXISTS {old} CASCADE")
        then = set(archive.manifest.migrations)
        state = _apply([each for each in schema.pending_migrations() if (each.app_label, each.name) in then])
        if set(schema.tables()) != set(archive.manifest.tables):
            odd = ", ".join(sorted(set(schema.tables()) ^ set(archive.manifest.tables)))
            raise HostError(f"That backup's tables are not those that its migrations make: {odd}.")
        cursor.execute(f"TRUNCATE {schema.quoted(*archive.manifest.tables)}")
        for table, columns in archive.manifest.tables.items():
            with (
                archive.table(table) as rows,
                cursor.copy(f"COPY {schema.quoted(table)} ({schema.quoted(*columns)}) FROM STDIN") as copy,
            ):
                while block := rows.read(1 << 16):
                    copy.write(block)
        models = state.apps.get_models(include_auto_created=True)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    _apply(schema.pending_migrations())
    # A game that is unfinished here may since have ended, and told its players the seed.
    reseed_unfinished_games()


def _apply(migrations: list[Migration]) -> ProjectState:
    # PostgreSQL alters no table whose deferred checks are waiting, and here no commit comes to run them.
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    return executor.migrate([], plan=[(migration, False) for migration in migrations])
