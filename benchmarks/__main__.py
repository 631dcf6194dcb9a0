import os
import platform

from benchmarks.serving import served
from sengoku.commands.site import migrate, open_site

with open_site():
    migrate()
    from benchmarks import campaign, filling, sonae

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for line in (*filling.measure(), *sonae.measure()):
        print(line, flush=True)
    with served() as port:
        for line in campaign.measure(port):
            print(line, flush=True)
