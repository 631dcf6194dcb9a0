"""Every route of the site, for tests that must leave none out."""

import re

from django.urls import URLResolver, get_resolver

BLANK = re.compile(r"<\w+:(\w+)>")


class Route(str):
    """A pregame and a battle share some paths, under a name each."""

    name = ""


def routes(patterns=None, prefix="/", namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = Route(prefix + str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, route, inner)
        else:
            route.name = f"{namespace}{pattern.name}"
            yield route


def paths(**values):
    """Each route, with its blanks filled in by name. Any other is filled with 1."""
    for route in routes():
        yield BLANK.sub(lambda blank: str(values.get(blank[1], 1)), route)


def named_routes():
    return {route.name: route for route in routes()}
