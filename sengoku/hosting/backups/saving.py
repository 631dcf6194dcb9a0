"""Writes a backup, while play goes on."""

from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import psycopg
from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from core.runtime.host import HostError, secret_key
from sengoku.hosting import schema
from sengoku.hosting.backups.archive import MANIFEST, Manifest, manifest_of, member
from sengoku.hosting.backups.atomic_files import replacing

BYTEA = psycopg.postgres.types["bytea"].oid


def save(path: Path) -> None:
    try:
        if path.exists():
            _check_it_may_be_replaced(path)
        with schema.locked(), replacing(path.resolve()) as file:
            _write(file)
    except OSError as error:
        raise HostError(f"Cannot write a backup in {path.absolute().parent}: {error.strerror}.") from None
    except (Error, psycopg.Error) as error:
        raise HostError(f"The database could not be read for a backup: {error}") from None


def database_name() -> str:
    return "" if settings.PRIVATE_DATABASE else "{HOST}:{PORT}/{NAME}".format_map(connection.settings_dict)


def _check_it_may_be_replaced(path: Path) -> None:
    if not path.is_file():
        raise HostError(f"{path} is not a plain file. Name the file to write, such as sengoku.zip.")
    if not path.stat().st_size:
        return
    old, left = manifest_of(path), "It was left as it is. Name another file."
    if old is None:
        raise HostError(f"{path} is not a backup that this release of Sengoku can read. {left}")
    if old.secret_key != secret_key():
        raise HostError(f"{path} is a backup of another site, or was made with another secret key. {left}")
    if not schema.holds_data():
        raise HostError(f"This database is empty, and {path} may be the only copy of its data. {left}")


def _write(file: IO[bytes]) -> None:
    with transaction.atomic(), connection.cursor() as cursor, ZipFile(file, "w", ZIP_DEFLATED) as members:
        # Every table as it was at one instant, in a form that any PostgreSQL reads alike.
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        cursor.execute("SET LOCAL datestyle = ISO")
        manifest = Manifest(
            made=timezone.now(),
            database=database_name(),
            secret_key=secret_key(),
            migrations=schema.applied_migrations(),
            tables={},
        )
        if not manifest.migrations:
            raise HostError(
                "This database holds nothing to back up. "
                "Run the command as the same user and with the same settings as the server."
            )
        for table in schema.tables():
            cursor.execute(f"SELECT * FROM {schema.quoted(table)} LIMIT 0")
            columns = manifest.tables[table] = [column.name for column in cursor.description]
            # Photos are compressed already. The quickest level halves their hex about as well as any.
            members.compresslevel = 1 if any(each.type_code == BYTEA for each in cursor.description) else None
            with (
                members.open(member(table), "w", force_zip64=True) as rows,
                cursor.copy(f"COPY {schema.quoted(table)} ({schema.quoted(*columns)}) TO STDOUT") as copy,
            ):
                for row in copy:
                    rows.write(row)
        members.writestr(MANIFEST, manifest.model_dump_json(indent=1))
