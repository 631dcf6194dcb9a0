"""The user that PostgreSQL runs as: whoever started Sengoku, unless that is root."""

import os
import pwd
import subprocess
from dataclasses import dataclass
from pathlib import Path

from core.runtime.host import HostError, is_root


@dataclass(frozen=True)
class Runner:
    uid: int
    gid: int

    @classmethod
    def choose(cls, home: Path) -> "Runner":
        if not is_root():
            return cls(os.geteuid(), os.getegid())
        # A cluster stays with its first user, though a `postgres` user may have been added since.
        if home.exists() and (found := home.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        for name in ("postgres", "_postgres", "nobody"):
            try:
                user = pwd.getpwnam(name)
            except KeyError:
                continue
            return cls(user.pw_uid, user.pw_gid)
        raise HostError("PostgreSQL will not run as root, and there is no user `postgres` or `nobody`.")

    def run(self, *command: str | Path, folder: Path = Path("/")) -> subprocess.CompletedProcess[str]:
        drop = is_root()
        with subprocess.Popen(
            command,
            user=self.uid if drop else None,
            group=self.gid if drop else None,
            extra_groups=[] if drop else None,
            cwd=folder,
            # PGPORT, PGDATA and the like are meant for the host's other databases.
            env={key: value for key, value in os.environ.items() if not key.startswith("PG")}
            | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                output = process.communicate()
            except KeyboardInterrupt:
                # Let it finish: a server that is half started cannot be told to stop.
                process.communicate()
                raise
        return subprocess.CompletedProcess(command, process.returncode, *output)

    def can_reach(self, path: Path) -> bool:
        return not is_root() or self.run("test", "-x", path).returncode == 0

    def make_private(self, folder: Path) -> Path:
        """Create a folder that only this user can open, or check that an existing one is such."""
        try:
            folder.mkdir(mode=0o700)
        except FileExistsError:
            found = folder.lstat()
            if found.st_uid != self.uid or found.st_mode & 0o077:
                raise HostError(
                    f"{folder} must belong to user {self.uid} and be closed to others (mode 700). "
                    "Start Sengoku as the user who first ran it, or set SENGOKU_DATA_DIR to another folder."
                ) from None
        else:
            os.chown(folder, self.uid, self.gid)
        return folder
