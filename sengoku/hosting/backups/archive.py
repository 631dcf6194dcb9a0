"""The backup file: a zip of a manifest, and of each table in PostgreSQL's COPY text format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from pydantic import BaseModel

from core.runtime.host import HostError

FAMILY, VERSION = "sengoku-backup", 1
MANIFEST = "manifest.json"
LARGEST_MANIFEST = 2**20
SIGNATURE = b"PK"  # How every zip begins.
LATER_RELEASE = "That backup was made by a later release of Sengoku. Upgrade, and then restore it."
NOT_A_BACKUP = "That file is not a Sengoku backup, or it is damaged or cut short."


class Manifest(BaseModel):
    format: str = f"{FAMILY}/{VERSION}"
    made: datetime
    database: str = ""  # Which one it was taken from. The private database has no name.
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, list[str]]  # Each one's columns.


@dataclass(frozen=True)
class Archive:
    manifest: Manifest
    members: ZipFile
    folder: str = ""  # One that was unpacked, as some browsers do unasked, and zipped again lies in a folder.

    def table(self, name: str) -> IO[bytes]:
        return self.members.open(self.folder + member(name))


def member(table: str) -> str:
    return f"tables/{table}.tsv"


@contextmanager
def read(file: IO[bytes]) -> Iterator[Archive]:
    """Open a backup, and check the whole file before any of it is used."""
    archive = _open(file)
    with archive.members as members:
        with _damage_refused():
            tables = {archive.folder + member(table) for table in archive.manifest.tables}
            if not tables <= set(members.namelist()) or members.testzip():
                raise HostError(NOT_A_BACKUP)
        yield archive


def is_whole(path: Path) -> bool:
    with suppress(OSError, HostError), path.open("rb") as file, read(file):
        return True
    return False


def manifest_of(path: Path) -> Manifest | None:
    """Return None if the file is no backup that this release can read. Its tables are not checked."""
    with suppress(OSError, HostError), path.open("rb") as file:
        return _open(file).manifest
    return None


def read_signature(file: IO[bytes]) -> bytes:
    """Refuse at once what is plainly no zip, such as a device that never ends."""
    if file.read(len(SIGNATURE)) != SIGNATURE:
        raise HostError(NOT_A_BACKUP)
    return SIGNATURE


def _open(file: IO[bytes]) -> Archive:
    with _damage_refused():
        read_signature(file)
        members = ZipFile(file)
        [found] = [name for name in members.namelist() if name.rpartition("/")[2] == MANIFEST]
        with members.open(found) as text:
            content = json.loads(text.read(LARGEST_MANIFEST))
        family, _, version = str(content["format"]).partition("/")
        if family == FAMILY and int(version) > VERSION:
            raise HostError(LATER_RELEASE)
        manifest = Manifest.model_validate(content)
    if family != FAMILY or not manifest.migrations or not manifest.secret_key:
        raise HostError(NOT_A_BACKUP)
    return Archive(manifest, members, found.removesuffix(MANIFEST))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except HostError:
        raise
    except Exception:  # Each of a zip's methods of compression has errors of its own.
        raise HostError(NOT_A_BACKUP) from None
