"""Asks for pages on behalf of the secrecy tests, which want every route at every step of a game.

A page is made from its request and from what the database tells it. So an onlooker notes the queries behind
each answer, and asks again only once one of them gives other rows. A route that reads nothing of the game
costs one request; one that reads any of it, under whatever address, is asked for whenever that changes.
"""

import io
import re
import zipfile
from collections import namedtuple

from django.db import connection

TOKENS = re.compile(rb'(name="(?:csrfmiddlewaretoken|nonce|request|key)" value=")[^"]*')
# Invitations, as links and as pictures. They differ between twin games even if nothing else does.
CODES = re.compile(rb'/join/[\w-]+/|<svg role="img" aria-label="QR.*?</svg>', re.DOTALL)
# Each request looks up its session as of that instant. One such query stands for them all.
SESSION_IS_LIVE = re.compile(r'"django_session"\."expire_date" > \'[^\']*\'::timestamptz')
# A view that runs in a transaction has written nothing by that alone.
SAVEPOINT = re.compile(r"(RELEASE |ROLLBACK TO )?SAVEPOINT ")

Said = namedtuple("Said", "status location content")


def said_in(answer):
    content = answer.getvalue()
    if answer.get("Content-Type") == "application/zip":
        content = unpacked(content)
    return Said(answer.status_code, answer.get("Location"), TOKENS.sub(rb"\1", content))


def unpacked(archive):
    """A zip and its README say when they were made, and a secret could not be seen in packed bytes."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return b"\n".join(
            name.encode() + files.read(name) for name in files.namelist() if name != "README.txt"
        )


class Onlooker:
    """Make one for each playing of a game, so that each playing asks for every route itself."""

    def __init__(self, client):
        self.client, self.kept = client, {}

    def look(self, paths, fragments=False):
        """What each path says now: the whole page, or what a live refresh gets."""
        rows, said = Rows(), {}
        for path in sorted(paths):
            said[path], behind = self.kept.pop((path, fragments), (None, None))
            if behind is None or any(rows[query] != then for query, then in behind.items()):
                said[path], queries = self.ask(path, {"HX-Request": "true"} if fragments else {})
                if not all(query.lstrip().startswith("SELECT") for query in queries):
                    rows.clear()  # It may have written something, so it is asked for again next time.
                    continue
                behind = {query: rows[query] for query in queries}
            self.kept[path, fragments] = said[path], behind
        return said

    def ask(self, path, headers):
        queries = []

        def note(execute, sql, params, many, context):
            query = "Many writes" if many else connection.ops.compose_sql(sql, params)
            if not SAVEPOINT.match(query):
                queries.append(SESSION_IS_LIVE.sub("true", query))
            return execute(sql, params, many, context)

        with connection.execute_wrapper(note):
            return said_in(self.client.get(path, headers=headers)), queries


class Rows(dict):
    """What each query gives now."""

    def __missing__(self, query):
        self[query] = connection.connection.execute(query).fetchall()
        return self[query]
