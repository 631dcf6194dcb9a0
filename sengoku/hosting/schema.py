"""Which tables and migrations the database has now, whichever release made them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.apps import apps
from django.db import Error, connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from psycopg import sql

from core.runtime.host import HostError

MIGRATION_LOCK = 0x5E9060C0


@contextmanager
def locked() -> Iterator[None]:
    """Take the lock by which processes take turns to migrate, back up and restore. It may be nested."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        # A connection that was lost has given up the lock already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def pending_migrations() -> list[Migration]:
    executor = MigrationExecutor(connection)
    return [migration for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def tables() -> list[str]:
    """List our tables by their prefixes, since an older or later database does not match today's models."""
    labels = {app for app, _ in applied_migrations()}
    prefixes = tuple(f"{app}_" for app in (*labels, "django")) if labels else ()
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != "django_migrations"]


def check_it_is_ours() -> None:
    """Two Django sites in one database would share their accounts, and a restore would drop both."""
    theirs = {app for app, _ in applied_migrations()}
    if "play" not in theirs and (others := theirs - {app.label for app in apps.get_app_configs()}):
        raise HostError(
            f"This database belongs to another Django site, which has the app {min(others)!r}. "
            "Nothing was changed. Give Sengoku a database of its own."
        )


def holds_data() -> bool:
    """Return whether anybody has made anything."""
    with connection.cursor() as cursor:
        for table in tables():
            if not table.startswith(("django_", "auth_permission", "guards_")):
                cursor.execute(f"SELECT 1 FROM {quoted(table)} LIMIT 1")
                if cursor.fetchone():
                    return True
    return False


def quoted(*names: str) -> str:
    return ", ".join(sql.Identifier(name).as_string() for name in names)
