"""The backup file: a zip of a manifest, and of each table in PostgreSQL's COPY text format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import IO
from zipfile import ZipFile

from pydantic import BaseModel

from sengoku.host import HostError

FAMILY, VERSION = "sengoku-backup", 1
MANIFEST = "manifest.json"
LATER_RELEASE = "That backup was made by a later release of Sengoku. Upgrade, and then restore it."
NOT_A_BACKUP = "That file is not a Sengoku backup, or it is damaged or cut short."


class Manifest(BaseModel):
    format: str = f"{FAMILY}/{VERSION}"
    made: datetime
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
    """Checks the whole file before any of it is used."""
    try:
        members = ZipFile(file)
        [found] = [name for name in members.namelist() if name.rpartition("/")[2] == MANIFEST]
        content, folder = json.loads(members.read(found)), found.removesuffix(MANIFEST)
        family, _, version = str(content["format"]).partition("/")
        if family == FAMILY and int(version) > VERSION:
            raise HostError(LATER_RELEASE)
        manifest = Manifest.model_validate(content)
        tables = {folder + member(table) for table in manifest.tables}
        whole = tables <= set(members.namelist()) and not members.testzip()
    except HostError:
        raise
    except Exception:  # Each of a zip's methods of compression has errors of its own.
        raise HostError(NOT_A_BACKUP) from None
    if family != FAMILY or not whole or not manifest.migrations or not manifest.secret_key:
        raise HostError(NOT_A_BACKUP)
    with members:
        yield Archive(manifest, members, folder)
