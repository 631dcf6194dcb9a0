"""Reads the settings that a host gives in the environment."""

import ipaddress
import os
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import psycopg
from psycopg.conninfo import conninfo_to_dict

from core.runtime.host import HostError

USUAL_PORTS = {"http": 80, "https": 443}
SERVER_NAME = "sengoku serve"  # What PostgreSQL knows a server's connections by.
# For requests, and in the background. Together they size the pool.
# Python runs one thread at a time, so with more, requests only take longer to wait for each other.
THREADS, JOB_THREADS = 4, 7
# The pool doubles its wait after each failed reconnection. Giving up early lets the next request try at once.
POOL = {"min_size": 1, "max_size": THREADS + JOB_THREADS, "timeout": 5, "reconnect_timeout": 3}
# When the database's machine vanishes, a query would wait 15 minutes, and an idle connection for hours.
TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 20_000,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
}
POOLER_ADVICE = "Use the database's direct address, or a pooler in session mode."


def database_settings(url: str) -> dict[str, Any]:
    try:
        parts: dict[str, Any] = conninfo_to_dict(url)
    except psycopg.ProgrammingError as error:
        # The library's own message may quote the password. So may a "?" that comes before the "@".
        unknown = re.search(r'invalid URI query parameter: "([\w.-]+)"', str(error))
        if unknown and "@" not in url.partition("?")[2]:
            advice = f" {POOLER_ADVICE}" if unknown[1] in ("pgbouncer", "supa", "pool_mode") else ""
            raise HostError(
                f"DATABASE_URL has the parameter {unknown[1]!r}, which is not one of PostgreSQL's. "
                f"Take it out.{advice}"
            ) from None
        raise HostError("DATABASE_URL should look like postgresql://user:password@host:5432/name") from None
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname", "sengoku"),
        "USER": parts.pop("user", ""),
        "PASSWORD": parts.pop("password", ""),
        "HOST": parts.pop("host", ""),
        "PORT": parts.pop("port", ""),
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**TIMEOUTS, **parts, "pool": dict(POOL)},
    }


def public_url() -> str:
    """Return SENGOKU_PUBLIC_URL as a browser would write the origin, or "" when it is not set."""
    given = os.environ.get("SENGOKU_PUBLIC_URL", "").strip()
    if not given:
        return ""
    with suppress(ValueError):
        url = urlsplit(given)
        name = (url.hostname or "").encode("idna").decode()
        extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
        if url.scheme in USUAL_PORTS and re.fullmatch(r"[a-z0-9.:-]+", name) and not extras:
            port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{bracketed(name)}{port}"
    raise HostError(
        f"SENGOKU_PUBLIC_URL is {given!r}. It should look like https://club.example, with no path."
    )


def trusted_proxies() -> list[str]:
    """Return the networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    networks = []
    for given in os.environ.get("SENGOKU_TRUSTED_PROXIES", "").replace(",", " ").split():
        try:
            network = ipaddress.ip_network(given)
        except ValueError:
            raise HostError(
                f"SENGOKU_TRUSTED_PROXIES has {given!r}. It should list addresses or networks, "
                "such as 127.0.0.1,172.16.0.0/12, with no names or ports."
            ) from None
        if network.prefixlen == 0:
            raise HostError(
                f"SENGOKU_TRUSTED_PROXIES has {given!r}, which would let any visitor claim any address. "
                "List only the proxy's own."
            )
        networks.append(str(network))
        if network.version == 4:  # As a socket that listens on :: reports it.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


def players_per_address() -> int:
    """Return how many people the rate limits allow for behind one address."""
    given = os.environ.get("SENGOKU_PLAYERS_PER_ADDRESS", "").strip() or "30"
    if not re.fullmatch(r"[1-9][0-9]{0,5}", given):
        raise HostError(
            f"SENGOKU_PLAYERS_PER_ADDRESS is {given!r}. It should be a whole number from 1 to 999999."
        )
    return int(given)


def bracketed(host: str) -> str:
    """Return a host as it is written in a URL."""
    return f"[{host}]" if ":" in host else host
