"""Tells a host whose PostgreSQL has changed its major version how to carry on."""

import os
import shlex
import sys
from pathlib import Path

from sengoku.backups import automatic
from sengoku.database.programs import OtherVersion


def way_forward(change: OtherVersion) -> str:
    old, new = change.wanted, change.found
    said = f"{change} Nothing was changed.\n\n"
    kept = "The old database is kept beside the new one."
    if whole := automatic.holding_everything():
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
    """As this host would type it: a checkout has no `sengoku` on the PATH."""
    program = Path(sys.argv[0]).absolute()
    start = {
        "manage.py": [sys.executable, str(program)],
        "sengoku": [str(program)],
    }.get(program.name, [sys.executable, "-m", "sengoku"])
    named = os.environ.get("SENGOKU_DATA_DIR")
    setting = f"SENGOKU_DATA_DIR={shlex.quote(named)} " if named else ""
    return f"    {setting}{shlex.join([*start, *words])}"
