"""Bring back everything in a backup. Stop the server first."""

import argparse
import io
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

from sengoku.backups import archive
from sengoku.backups.restoring import restore
from sengoku.commands.site import open_site
from sengoku.host import HostError, data_folder, secret_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="made by `sengoku backup`; - is standard input")
    parser.add_argument("--replace", action="store_true", help="put it in the place of what is stored now")
    parser.add_argument(
        "--new-database",
        action="store_true",
        help="set the private database aside and make another, as after an upgrade of PostgreSQL",
    )


def run(arguments: argparse.Namespace) -> int:
    with (
        _open(arguments.file) as file,
        archive.read(file) as backup,
        _making_way(arguments.new_database) as old,
        open_site(),
    ):
        restore(backup, arguments.replace)
    print(f"Restored the backup of {backup.manifest.made:%Y-%m-%d %H:%M} UTC.")
    if old:
        print(f"The old database is in {old}. Delete it once you have seen that all is well.")
    if secret_key() != backup.manifest.secret_key:
        print(
            "SENGOKU_SECRET_KEY is not the key in the backup. Unset it, or everybody will be signed out.",
            file=sys.stderr,
        )
    return 0


def _making_way(wanted: bool) -> AbstractContextManager[Path | None]:
    if not wanted:
        return nullcontext()
    if os.environ.get("DATABASE_URL") or os.name != "posix":
        raise HostError("--new-database is for the private database. With DATABASE_URL, use --replace.")
    from sengoku.database.cluster import set_aside

    return set_aside(data_folder())


def _open(name: str) -> IO[bytes]:
    try:
        # A zip is read from its end, which a pipe cannot do.
        return io.BytesIO(sys.stdin.buffer.read()) if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise HostError(f"Cannot read {name}: {error.strerror}.") from None
