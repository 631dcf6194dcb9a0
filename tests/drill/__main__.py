"""Kills a real server and its PostgreSQL in the midst of play, and checks that nothing is lost."""

import argparse
import os
import signal
from contextlib import ExitStack

import django
from django.conf import settings

from tests.drill.planted import FAULTS
from tests.sengoku.hosting import scratch_folder

parser = argparse.ArgumentParser(prog="scripts/drill", description=__doc__)
parser.add_argument("--kills", type=int, default=50)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--between", type=int, default=8, help="the most volleys of moves between two kills")
parser.add_argument("--no-browser", action="store_true")
parser.add_argument("--plant", choices=FAULTS, help="put a fault in the server, which the drill must find")
arguments = parser.parse_args()

# So that a drill that is stopped leaves no server behind.
signal.signal(signal.SIGTERM, signal.default_int_handler)
with scratch_folder() as folder, ExitStack() as stack:
    for name in [name for name in os.environ if name.startswith(("SENGOKU_", "PG", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(SENGOKU_DATA_DIR=str(folder / "data"), DJANGO_SETTINGS_MODULE="sengoku.settings")
    django.setup()

    from sengoku.hosting.database.cluster import Cluster
    from sengoku.hosting.environment import database_settings
    from tests.drill.killing import Drill
    from tests.drill.watching import spectator

    drill = Drill(folder, arguments.seed, arguments.plant)
    stack.callback(lambda: drill.served.stop())
    drill.serve()
    # This process only connects: to hold the cluster, as a command does, would be to start it.
    settings.DATABASES["default"].update(database_settings(Cluster(folder / "data").url()), OPTIONS={})
    settings.ALLOWED_HOSTS.append("testserver")
    if not arguments.no_browser:
        drill.spectator = stack.enter_context(spectator(drill.port))
    try:
        drill.run(arguments.kills, arguments.between)
    except Exception as error:
        error.add_note(f"Seed {arguments.seed}. The last server said:\n{drill.served.said}")
        raise
    drill.report()
