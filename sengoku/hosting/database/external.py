"""Checks at the start that the database in DATABASE_URL will do."""

import secrets
from functools import partial
from typing import Any

import psycopg

from core.runtime.host import HostError
from sengoku.hosting.environment import POOLER_ADVICE, database_settings

NOTICE_SECONDS = 3


def check(url: str) -> None:
    wanted = database_settings(url)
    connect = partial(
        psycopg.connect,
        url,
        dbname=wanted["NAME"],
        connect_timeout=wanted["OPTIONS"]["connect_timeout"],
        autocommit=True,
    )
    try:
        with connect() as database, connect() as other:
            encoding = database.info.parameter_status("server_encoding")
            keeps_sessions = _hears(database, other)
    except psycopg.Error as error:
        raise HostError(f"The database in DATABASE_URL does not answer: {error}") from None
    if encoding != "UTF8":
        raise HostError(f"The database in DATABASE_URL is in {encoding}. Create it with ENCODING 'UTF8'.")
    if not keeps_sessions:
        raise HostError(
            "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer or a provider's pooled "
            f"address. Sengoku's live updates and locks cannot work through it. {POOLER_ADVICE}"
        )


def _hears(listener: psycopg.Connection[Any], speaker: psycopg.Connection[Any]) -> bool:
    """A pooler does not say which mode it is in, but only in session mode does it pass on a notice."""
    channel = f"sengoku_{secrets.token_hex(8)}"
    listener.execute(f"LISTEN {channel}")
    speaker.execute(f"NOTIFY {channel}")
    return bool(list(listener.notifies(timeout=NOTICE_SECONDS, stop_after=1)))
