"""Tells a host whose database is missing, or is of another version of PostgreSQL, how to carry on."""

import os
import shlex
import sys
from pathlib import Path

from core.runtime.host import HostError
from sengoku.hosting.backups import automatic
from sengoku.hosting.database.programs import OtherVersion


def refuse_if_backed_up(loss: str, *flags: str) -> None:
    """Refuse to start on a missing or empty database if there are backups, since data has been lost."""
    if backup := automatic.newest():
        raise HostError(
            f"{loss}, though this site has had data. Nothing was changed.\n\n"
            f"To go on from the last backup, of {automatic.time_of(backup):%Y-%m-%d %H:%M} UTC, "
            f"run this with the server's settings:\n\n{_command('restore', str(backup), *flags)}\n\n"
            "If the database is elsewhere, put it back, or check DATABASE_URL.\n"
            f"To begin an empty site, first give the folder {automatic.folder()} another name."
        )


def version_change_advice(change: OtherVersion) -> str:
    old, new = change.wanted, change.found
    said = f"{change} Nothing was changed.\n\n"
    kept = "The old database is kept beside the new one."
    if whole := automatic.complete_backup():
        return (
            f"{said}The backup taken when Sengoku last stopped holds everything.\n"
            f"To move to PostgreSQL {new}, run this and start Sengoku again:\n\n{_restoring(whole)}\n\n{kept}"
        )
    said += (
        f"To lose nothing, install PostgreSQL {old} again, if only for these two commands:\n\n"
        f"{_command('backup', 'club.zip')}\n{_restoring(Path('club.zip'))}\n\n"
    )
    if newest := automatic.newest():
        said += (
            f"Or go on from the newest backup, without what was played after "
            f"{automatic.time_of(newest):%Y-%m-%d %H:%M} UTC:\n\n{_restoring(newest)}\n\n"
        )
    return said + kept


def _restoring(backup: Path) -> str:
    return _command("restore", str(backup), "--new-database")


def _command(*words: str) -> str:
    """Write a command as this host would type it: a checkout has no `sengoku` on the PATH."""
    if given := os.environ.get("SENGOKU_COMMAND"):
        return f"    {given} {shlex.join(words)}"
    program = Path(sys.argv[0]).absolute()
    start = {
        "manage.py": [sys.executable, str(program)],
        "sengoku": [str(program)],
    }.get(program.name, [sys.executable, "-m", "sengoku"])
    named = os.environ.get("SENGOKU_DATA_DIR")
    setting = f"SENGOKU_DATA_DIR={shlex.quote(named)} " if named else ""
    return f"    {setting}{shlex.join([*start, *words])}"
