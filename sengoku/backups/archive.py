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


def member(table: str) -> str:
    return f"tables/{table}.tsv"


@contextmanager
def read(file: IO[bytes]) -> Iterator[Archive]:
    """Checks the whole file before any of it is used."""
    try:
        members = ZipFile(file)
        content = json.loads(members.read(MANIFEST))
        family, _, version = str(content["format"]).partition("/")
        if family == FAMILY and int(version) > VERSION:
            raise HostError(LATER_RELEASE)
        manifest = Manifest.model_validate(content)
        whole = set(map(member, manifest.tables)) <= set(members.namelist()) and not members.testzip()
    except HostError:
        raise
    except Exception:  # Each of a zip's methods of compression has errors of its own.
        raise HostError(NOT_A_BACKUP) from None
    if family != FAMILY or not whole or not manifest.migrations or not manifest.secret_key:
        raise HostError(NOT_A_BACKUP)
    with members:
        yield Archive(manifest, members)
