"""Start the database, migrate it, and serve the site until Ctrl-C."""

import argparse
import os
import socket
import sys
from contextlib import suppress

from django.conf import settings
from django.db import Error

from core.runtime import outage
from core.runtime.host import HostError, data_folder
from core.runtime.jobs import Job, run_in_background
from core.ui.links import is_loopback
from sengoku.commands import lan
from sengoku.commands.site import migrate, on_stop, open_site
from sengoku.hosting.backups import automatic
from sengoku.hosting.environment import SERVER_NAME, bracketed, public_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000")
    parser.add_argument(
        "--lan", action="store_true", help="also serve the local network, and print a QR code"
    )
    parser.add_argument(
        "--workers",
        type=int,
        choices=range(1, 9) if os.name == "posix" else [1],
        default=min(os.cpu_count() or 1, 2) if sys.platform == "linux" else 1,
        metavar="N",
        help="how many processes answer (default here: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    host = arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1")
    if arguments.lan and is_loopback(host):
        raise HostError(f"--lan serves other devices, which cannot reach {host}. Leave out --host.")
    if arguments.lan and public_url().startswith("https:"):
        raise HostError(
            "--lan serves plain HTTP, where nobody can sign in while SENGOKU_PUBLIC_URL is an https address. "
            "Leave out one of them. For a proxy on another machine, use --host."
        )
    with suppress(KeyboardInterrupt), _listen(host, arguments.port) as listener, open_site():
        from sengoku.hosting.jobs import background_jobs
        from sengoku.hosting.server import Server
        from sengoku.hosting.workers import more_workers

        settings.DATABASES["default"]["OPTIONS"]["application_name"] = SERVER_NAME
        port = listener.getsockname()[1]
        everywhere = host in ("0.0.0.0", "::")
        # Other devices may know this machine by any name.
        settings.ALLOWED_HOSTS.append(bracketed(host) if is_loopback(host) else "*")
        if arguments.lan and (address := lan.lan_address() if everywhere else host):
            settings.LAN_URL = f"http://{bracketed(address)}:{port}"
        migrate()
        server = Server()
        on_stop(server.handle_exit)
        print(f"Sengoku is serving at http://{bracketed('127.0.0.1' if everywhere else host)}:{port}/")
        if settings.PUBLIC_URL:
            print(f"Its links lead to {settings.PUBLIC_URL}/")
        if arguments.lan:
            lan.announce(settings.LAN_URL, port)
        if settings.PRIVATE_DATABASE:
            print(f"Its data is in {data_folder()}")
        print("Ctrl-C stops it.", flush=True)
        watchdog = [Job("Restarting PostgreSQL", _revive, rest=0.5)] if settings.PRIVATE_DATABASE else []
        jobs = [*background_jobs(), *watchdog]
        with more_workers(arguments.workers - 1, server, listener), run_in_background(jobs):
            server.run(sockets=[listener])
        _back_up()
    return 0


def _revive() -> None:
    from sengoku.hosting.database.cluster import revive

    if outage.away.is_set():
        revive(data_folder())


def _back_up() -> None:
    try:
        automatic.at_stop()
    except (HostError, Error, OSError) as error:
        print(f"No backup could be taken on stopping: {error}", file=sys.stderr)


def _listen(host: str, port: int) -> socket.socket:
    """Claim the port first, so that a clash is reported before anything else has started."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()  # Until then, a second server could bind the same port.
    except OSError as error:
        listener.close()
        raise HostError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from None
    return listener


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
