"""The `sengoku` command with one fault put into it, to show that the drill can fail."""

import os
import sys
import time


def late_log():
    """The log is written after the state has been committed."""
    from django.db import transaction

    from core.engine import services

    write = services.write_log
    services.write_log = lambda *given: transaction.on_commit(lambda: (time.sleep(0.05), write(*given)))


def early_answer():
    """A commit is acknowledged before PostgreSQL has written it."""
    from sengoku.hosting.database import cluster

    cluster.QUIET_LOG += ["-c", "synchronous_commit=off", "-c", "wal_writer_delay=10s"]


def no_receipts():
    """A list's edit that is sent again is made again."""
    from armies import editing

    class Forgetful(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            return False

    digest = editing.digest
    editing.digest = lambda key: Forgetful(digest(key))


def deaf_streams():
    """A server whose database has come back no longer listens to it."""
    from core.live import stream
    from core.runtime import outage

    begin = outage.begin
    outage.begin = lambda: (begin(), setattr(stream, "CHANNEL", "another"))


FAULTS = {fault.__name__: fault for fault in (late_log, early_answer, no_receipts, deaf_streams)}

if __name__ == "__main__":
    import django

    from sengoku.cli import main

    os.environ["DJANGO_SETTINGS_MODULE"] = "sengoku.settings"
    django.setup()
    FAULTS[sys.argv[1]]()
    sys.exit(main(sys.argv[2:]))
