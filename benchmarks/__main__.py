"""Runs the benchmarks that are named, or else all of them."""

import os
import platform
import sys
from collections.abc import Callable, Iterator

from django.db import connection

from benchmarks.serving import served
from sengoku.commands.site import migrate, open_site

with open_site():
    migrate()
    from benchmarks import (
        battle,
        builder,
        campaign,
        filling,
        first_visit,
        live,
        pregame,
        reference,
        sonae,
        starting,
    )

    # Each has a server of its own. The stored lists come last, since they stay in the database.
    BENCHMARKS: dict[str, Callable[..., Iterator[str]]] = {
        "first-visit": first_visit.measure,
        "builder": lambda server: builder.measure(server.port),
        "pregame": lambda server: pregame.measure(server.port),
        "battle": lambda server: battle.measure(server.port),
        "map": lambda server: campaign.measure(server.port),
        "live": lambda server: live.measure(server, evenly=True),
        "live-bursts": lambda server: live.measure(server, evenly=False),
        "start": lambda server: starting.measure(),
        "turns": lambda server: campaign.measure_turns(server.port),
        "letters": lambda server: campaign.measure_letters(server.port),
        "filling": lambda server: filling.measure(),
        "sonae": lambda server: sonae.measure(),
        "stored": lambda server: builder.measure_among_many(server.port),
    }
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. There are: {', '.join(BENCHMARKS)}.")
    reference.furnish()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"PostgreSQL {connection.pg_version // 10000}"  # type: ignore[attr-defined]
    )
    for name in sys.argv[1:] or BENCHMARKS:
        with served() as server:
            for line in BENCHMARKS[name](server):
                print(line, flush=True)
