"""Every route of the site, for tests that must leave none out."""

import re

from django.urls import URLResolver, get_resolver, resolve

BLANK = re.compile(r"<\w+:(\w+)>")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def paths(**values):
    """Each route, with its blanks filled in by name. Any other is filled with 1."""
    for route in routes():
        yield BLANK.sub(lambda blank: str(values.get(blank[1], 1)), route)


def named_routes():
    return {resolve(path).view_name: route for route, path in zip(routes(), paths(), strict=True)}
