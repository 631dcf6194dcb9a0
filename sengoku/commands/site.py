"""Brings up the database and Django, for the commands that need them."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FrameType

import django
import psycopg
from django.conf import settings
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import Error, ProgrammingError, connection, connections

from core.runtime.host import HostError, data_folder, secret_key
from sengoku.hosting import schema
from sengoku.hosting.backups import automatic
from sengoku.hosting.backups.advice import refuse_if_backed_up, version_change_advice
from sengoku.hosting.database import external
from sengoku.hosting.database.programs import OtherVersion
from sengoku.hosting.environment import database_settings

NEED_NO_DATABASE = {"help", "version", "check", "diffsettings", "collectstatic", "findstatic"}
NO_TABLES = (
    "This database lacks Sengoku's tables. Run the command as the same user and with the same "
    "settings as the server, or run `sengoku migrate` first."
)


@contextmanager
def open_site(restoring: bool = False) -> Iterator[None]:
    _set_up_django()
    secret_key()  # Any trouble with it is told now, and not at the first request.
    with ExitStack() as stack:
        # SIGTERM and SIGHUP would otherwise end the process on the spot, and leave PostgreSQL running.
        on_stop(_interrupt)
        if url := os.environ.get("DATABASE_URL"):
            external.check(url)
        else:
            url = os.environ["DATABASE_URL"] = _start_private_database(stack, restoring)
            settings.DATABASES["default"].update(database_settings(url))
            settings.PRIVATE_DATABASE = True
        stack.callback(_disconnect)
        yield


def migrate() -> None:
    """Bring the database and the static files up to date. Call it inside `open_site`."""
    from sengoku.hosting import staticfiles

    try:
        with schema.locked():
            if schema.pending_migrations():
                with _migrating():
                    call_command("migrate", interactive=False, verbosity=0)
            staticfiles.collect()
    except Error as error:
        raise HostError(f"The database could not be brought up to date: {error}") from error
    except OSError as error:
        raise HostError(f"Cannot use the data folder {data_folder()}: {error}") from error
    connection.close()


def on_stop(handler: Callable[[int, FrameType | None], None]) -> None:
    """Handle each signal that asks for a stop, but for one that `nohup` or the like has switched off."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def django_commands() -> set[str]:
    _set_up_django()
    return {*get_commands(), *NEED_NO_DATABASE}


def run_django_command(words: list[str]) -> int:
    """Run one of `django_commands`, with the database up if it needs one."""
    with ExitStack() as stack:
        if words[0] not in NEED_NO_DATABASE and not {"-h", "--help"} & set(words):
            stack.enter_context(open_site())
            if words[0] == "migrate":
                stack.enter_context(_migrating())
        try:
            execute_from_command_line(["sengoku", *words])
        except ProgrammingError as error:
            if not isinstance(error.__cause__, psycopg.errors.UndefinedTable):
                raise
            raise HostError(NO_TABLES) from None
    return 0


def _migrating() -> AbstractContextManager[None]:
    schema.check_it_is_ours()
    if not schema.applied_migrations():
        refuse_if_backed_up("The database is empty")
    return automatic.before("migration")


def _start_private_database(stack: ExitStack, restoring: bool) -> str:
    if os.name != "posix":
        raise HostError(
            "The private database needs Linux, macOS or WSL. Set DATABASE_URL, or use Docker Compose."
        )
    from sengoku.hosting.database.cluster import private_database

    # PGHOSTADDR, PGSERVICE and the like are meant for the host's other databases.
    for name in [name for name in os.environ if name.startswith("PG")]:
        del os.environ[name]
    data = data_folder() / "postgres" / "data"
    try:
        if not restoring and not (data / "PG_VERSION").exists():
            remains = ["--new-database"] if data.exists() else []
            refuse_if_backed_up(f"There is no database in {data.parent}", *remains)
        return stack.enter_context(private_database(data_folder()))
    except OtherVersion as change:
        raise HostError(version_change_advice(change)) from None
    except OSError as error:
        raise HostError(f"Cannot use the data folder {data_folder()}: {error}") from error


def _set_up_django() -> None:
    # Not a default: the variable may be left over from the host's work on another Django site.
    os.environ["DJANGO_SETTINGS_MODULE"] = "sengoku.settings"
    django.setup()


def _disconnect() -> None:
    connections.close_all()
    connections["default"].close_pool()  # type: ignore[attr-defined]


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A second Ctrl-C must not cut short the stopping of PostgreSQL.
    on_stop(lambda number, frame: None)
    raise KeyboardInterrupt
