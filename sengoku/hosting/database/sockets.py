"""Where a private cluster listens."""

import hashlib
import os
import re
from pathlib import Path

LONGEST_FOLDER = 85  # A socket's whole path must fit in about 100 bytes.


def socket_folder(home: Path) -> Path:
    path = os.fsencode(home)
    if len(path) <= LONGEST_FOLDER and re.fullmatch(rb"[\w/. -]+", path):
        return home
    return Path("/tmp") / f"sengoku-{hashlib.sha256(path).hexdigest()[:16]}"
