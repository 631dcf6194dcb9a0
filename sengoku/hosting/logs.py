"""Keeps secret links out of the log."""

import logging
import re
import traceback
from typing import Any

# Every key in a link is at least this long, and none looks like a name in code.
KEY = re.compile(r"[\w-]{20,}", re.ASCII)
NAME = re.compile(r"[a-z_]+|[A-Z_]+|([A-Z][a-z]{2,})+")
OUR_LOGGERS = ("sengoku.", "core.", "campaigns.")  # They log ids on purpose, and no error's message.


class RouteFilter(logging.Filter):
    """Django names the path of a request that failed, and some paths let their holder in."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == 503:
            return False  # Its cause is told once, and not for each request or check of the site's health.
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            record.msg = "%s %s failed with status %s"
            route = f"/{match.route}" if match else "(no route)"
            record.args = (request.method, route, getattr(record, "status_code", "unknown"))
        return True


class MaskingFormatter(logging.Formatter):
    """An error's message may quote a key, as PostgreSQL's do, and a library's line may quote a path."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        if not record.name.startswith(OUR_LOGGERS):
            record.message = _masked(record.message)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own there.
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        parts = traceback.format_exception(*ei)
        return "".join(part if part.startswith('  File "') else _masked(part) for part in parts).rstrip()


def _masked(text: str) -> str:
    return KEY.sub(lambda word: word[0] if NAME.fullmatch(word[0]) else "[hidden]", text)
