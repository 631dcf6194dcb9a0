"""Writes a file whole, or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

DRAFT = ".draft"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file of mode 600, which takes the path's place if the block succeeds."""
    handle, name = tempfile.mkstemp(DRAFT, ".sengoku-", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    # So that the new name outlives a power cut. Not every system can sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
