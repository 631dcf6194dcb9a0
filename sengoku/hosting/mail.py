"""Reads the mail server that a host names in the environment."""

import os
import re
from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from core.runtime.host import HostError

SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
WAIT_FOR_A_REPLY = 5 * 60  # RFC 5321, 4.5.3.2.


def mail_settings() -> dict[str, Any]:
    """Return Django's settings for SENGOKU_SMTP_URL and SENGOKU_MAIL_FROM, or none if mail is off."""
    given = os.environ.get("SENGOKU_SMTP_URL", "").strip()
    sender = os.environ.get("SENGOKU_MAIL_FROM", "").strip()
    if not given:
        return {}
    if not sender.isprintable() or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]):
        raise HostError(
            "With SENGOKU_SMTP_URL, set SENGOKU_MAIL_FROM to an address such as club@club.example"
        )
    # urlsplit would stop at a password's / ? or #, and take its [ for the start of an IPv6 address.
    scheme, _, rest = given.partition("://")
    account, _, server = rest.rpartition("@")
    user, _, password = account.partition(":")
    scheme = scheme.lower()
    with suppress(ValueError):
        url = urlsplit(f"//{server}")
        if scheme in SMTP_PORTS and url.hostname and not (url.path.strip("/") or url.query or url.fragment):
            return {
                "EMAIL_BACKEND": "core.notices.smtp.Backend",
                "EMAIL_HOST": url.hostname,
                "EMAIL_PORT": url.port or SMTP_PORTS[scheme],
                "EMAIL_HOST_USER": unquote(user, errors="surrogateescape"),
                "EMAIL_HOST_PASSWORD": unquote(password, errors="surrogateescape"),
                "EMAIL_USE_TLS": scheme == "smtp",
                "EMAIL_USE_SSL": scheme == "smtps",
                "EMAIL_TIMEOUT": WAIT_FOR_A_REPLY,
                "DEFAULT_FROM_EMAIL": sender,
            }
    raise HostError(
        "SENGOKU_SMTP_URL should look like smtp://user:password@host:587, or begin smtps:// or smtp+plain://."
    )
