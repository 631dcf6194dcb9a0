"""Django's WSGI app, made to read every form and query as UTF-8.

Left alone, it decodes them with any of Python's codecs that a Content-Type names. Some of those raise
before any middleware has run, and others can spell a lone surrogate, which no page or row can hold.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

BOUNDARY = re.compile(r';\s*boundary=(?:"[^"\\]*"|[^";]*)', re.IGNORECASE)


def application() -> Callable[[Any, Any], Iterable[bytes]]:
    django = get_wsgi_application()

    def in_utf8(environ: Any, start_response: Any) -> Iterable[bytes]:
        given = environ.get("CONTENT_TYPE", "")
        environ["CONTENT_TYPE"] = "".join([given.partition(";")[0], *BOUNDARY.findall(given)[:1]])
        return django(environ, start_response)

    return in_utf8
