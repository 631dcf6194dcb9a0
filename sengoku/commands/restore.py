"""Bring back everything in a backup. Stop the server first."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import IO

from core.runtime.host import HostError, data_folder, secret_key
from sengoku.commands.site import open_site
from sengoku.hosting.backups import archive
from sengoku.hosting.backups.restoring import restore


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
        open_site(restoring=True),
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
    from sengoku.hosting.database.cluster import set_aside

    return set_aside(data_folder())


@contextmanager
def _open(name: str) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
        except OSError as error:
            raise HostError(f"Cannot read {name}: {error.strerror}.") from None
        if not file.seekable():  # A zip is read from its end, which a pipe cannot do.
            pipe, start = file, archive.read_signature(file)
            try:
                file = stack.enter_context(tempfile.TemporaryFile())
                file.write(start)
                shutil.copyfileobj(pipe, file)
                file.seek(0)
            except OSError as error:
                raise HostError(
                    f"Cannot hold the backup in a temporary file: {error.strerror}. "
                    "Give its file's name instead."
                ) from None
        yield file
