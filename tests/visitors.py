"""A browser that can send any bytes, straight to the site's WSGI app, and the forms that it finds on a page.

Django's test client writes only well-formed requests, and copies the context of every template.
"""

import io
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import unquote, urlencode, urljoin, urlsplit
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.signals import got_request_exception, request_finished, request_started
from django.db import close_old_connections, connection, transaction

from sengoku import wsgi

TOKEN = "t" * 32
URLENCODED = "application/x-www-form-urlencoded"
NOT_SENT = (None, "csrfmiddlewaretoken")  # The token goes in a header.
ROWS_WRITTEN = """
    SELECT sum(pg_stat_get_xact_tuples_inserted(id) + pg_stat_get_xact_tuples_updated(id)
        + pg_stat_get_xact_tuples_deleted(id)) FROM unnest(%s::regclass[]) AS id
"""
application = cache(wsgi.application)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rows_written():
    """So far in this transaction, even if rolled back. Not sessions, which reading a page may renew."""
    tables = [model._meta.db_table for model in apps.get_models() if model._meta.app_label != "sessions"]
    return connection.connection.execute(ROWS_WRITTEN, [tables]).fetchone()[0]


@dataclass(frozen=True)
class Visitor:
    """It never changes, so it goes back with the database. An answer's `visitor` has the new cookies."""

    cookies: dict = field(default_factory=dict)

    @classmethod
    def like(cls, client):
        return cls({name: cookie.value for name, cookie in client.cookies.items()})

    def get(self, url, headers=None):
        return self.send("GET", url, headers=headers)

    def post(self, url, pairs=(), headers=None):
        return self.send(
            "POST", url, urlencode(pairs).encode(), {"Content-Type": URLENCODED} | (headers or {})
        )

    def send(self, method, url, body=b"", headers=None):
        path, _, query = url.partition("#")[0].partition("?")
        cookies = {settings.CSRF_COOKIE_NAME: TOKEN} | self.cookies
        usual = {
            "Host": "localhost",
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies[settings.CSRF_COOKIE_NAME],
        }
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": unquote(path).encode().decode("latin-1"),
            "QUERY_STRING": query,
            "CONTENT_LENGTH": str(len(body)),
            "REMOTE_ADDR": "127.0.0.1",
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "80",
            "wsgi.url_scheme": "http",
            "wsgi.input": io.BytesIO(body),
        }
        for name, value in (usual | (headers or {})).items():
            environ["HTTP_" * (name != "Content-Type") + name.upper().replace("-", "_")] = value
        status, said, content, fault = _call(environ)
        jar = SimpleCookie()
        for name, value in said:
            if name == "Set-Cookie":
                jar.load(value)
        after = replace(self, cookies=self.cookies | {name: each.value for name, each in jar.items()})
        return Answer(url, status, dict(said), content, fault, after)


def _call(environ):
    started, faults = [], []

    def note(**signal):
        faults.append(sys.exception())

    got_request_exception.connect(note)
    # As the test client does, or the test's transaction would end with the request.
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    try:
        response = application()(environ, lambda *said: started.extend(said))
        content = b"".join(response)
        response.close()
        return int(started[0][:3]), started[1], content, next(iter(faults), None)
    except Exception as fault:
        return 500, [], b"", fault
    finally:
        got_request_exception.disconnect(note)
        for signal in request_started, request_finished:
            signal.connect(close_old_connections)


@dataclass(frozen=True)
class Answer:
    url: str
    status: int
    headers: dict
    content: bytes
    fault: BaseException | None
    visitor: Visitor

    @property
    def text(self):
        if self.headers.get("Content-Type") == "application/zip":
            with ZipFile(io.BytesIO(self.content)) as members:
                return "".join(
                    name + members.read(name).decode(errors="replace") for name in members.namelist()
                )
        return self.content.decode(errors="replace")

    @property
    def leads_to(self):
        onward = self.headers.get("Location") or self.headers.get("HX-Redirect")
        return onward and urljoin(self.url, onward)

    @property
    def page(self):
        return Page(
            self.url, self.text if self.headers.get("Content-Type", "").startswith("text/html") else ""
        )


@dataclass
class Control:
    name: str
    kind: str
    chosen: list  # What it sends if nobody touches it.
    offered: list


@dataclass(frozen=True)
class Form:
    """A form as one of its buttons sends it."""

    method: str
    url: str
    controls: list
    button: tuple = ()

    @property
    def untouched(self):
        return [(each.name, value) for each in self.controls for value in each.chosen] + [*self.pressed]

    @property
    def pressed(self):
        return [self.button] if self.button else []


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.links = url.partition("#")[0], []
        self._forms, self._controls, self._buttons, self._asks = {}, {}, {}, []
        self._form = self._control = None
        self.feed(html)

    @property
    def forms(self):
        for id, form in self._forms.items():
            for button in self._buttons.get(id, [{}]):
                url = button.get("formaction") or form.get("action") or ""
                pressed = (button["name"], button.get("value", "")) if "name" in button else ()
                yield Form(form.get("method", "get").upper(), self._at(url), self._controls_of(id), pressed)
        # What htmx sends elsewhere while a form is being filled in.
        for method, url, id in self._asks:
            yield Form(method, self._at(url), self._controls_of(id))

    def _at(self, url):
        return urljoin(self.url, url).partition("#")[0]

    def _controls_of(self, id):
        return list(self._controls.get(id, {}).values())

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        form, kind = given.get("form", self._form), given.get("type", tag)
        if tag == "form":
            self._form = given.get("id", len(self._forms))
            self._forms[self._form] = given
        elif tag == "a" and "href" in given and not urlsplit(given["href"]).scheme:
            self.links.append(self._at(given["href"]))
        elif tag == "button" and given.get("type", "submit") == "submit":
            self._buttons.setdefault(form, []).append(given)
        elif tag == "option" and self._control:
            self._control.offered.append(given.get("value", ""))
            if "selected" in given or not self._control.chosen:
                self._control.chosen = self._control.offered[-1:]
        elif tag in ("input", "select", "textarea") and given.get("name") not in NOT_SENT:
            self._add(form, kind, given)
        for method in "GET", "POST":
            if tag != "form" and (url := given.get(f"hx-{method.lower()}")):
                self._asks.append((method, url, form))

    def _add(self, form, kind, given):
        name = given["name"]
        control = self._controls.setdefault(form, {}).setdefault(name, Control(name, kind, [], []))
        if kind in ("radio", "checkbox"):
            control.offered.append(given.get("value", "on"))
            control.chosen += control.offered[-1:] * ("checked" in given)
        elif kind in ("select", "textarea"):
            self._control, control.chosen = control, [""] * (kind == "textarea")
        elif kind != "file":
            control.chosen.append(given.get("value", ""))

    def handle_data(self, data):
        if self._control and self._control.kind == "textarea":
            self._control.chosen = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("select", "textarea"):
            self._control = None
