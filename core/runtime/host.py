"""What Sengoku keeps on the machine that hosts it."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


class HostError(Exception):
    """Something about the machine that its owner must put right. The message says what."""


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def system_folder() -> Path:
    """Return where root keeps data. PostgreSQL runs as another user, who cannot enter root's home."""
    return Path("/Library/Application Support" if sys.platform == "darwin" else "/var/lib")


def data_folder() -> Path:
    if named := os.environ.get("SENGOKU_DATA_DIR"):
        return Path(named).expanduser().resolve()
    return system_folder() / "sengoku" if is_root() else platformdirs.user_data_path("sengoku")


def make_folder(folder: Path) -> Path:
    """Create a folder and any missing parents, leaving alone those that exist."""
    try:
        for missing in [path for path in (*reversed(folder.parents), folder) if not path.is_dir()]:
            missing.mkdir(exist_ok=True)
            # Under root, PostgreSQL's user must be able to pass through, though not to look around.
            missing.chmod(0o711 if is_root() else 0o700)
    except OSError as error:
        raise HostError(
            f"Cannot create {folder}: {error.strerror}. Set SENGOKU_DATA_DIR to a writable folder."
        ) from error
    return folder


def secret_key() -> str:
    if given := os.environ.get("SENGOKU_SECRET_KEY"):
        return given
    path = make_folder(data_folder()) / "secret-key"
    try:
        if not path.exists():
            _write_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise HostError(
            f"Cannot keep a secret key in {path.parent}: {error.strerror}. "
            "Start Sengoku as the user who first ran it, or set SENGOKU_DATA_DIR to a writable folder."
        ) from error
    if not key:
        raise HostError(f"{path} is empty. Restore it, or delete it, which signs everybody out.")
    return key


def _write_key(path: Path) -> None:
    # Linking a finished file into place means that racing processes all read the same whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
