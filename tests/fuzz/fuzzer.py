"""Finds the forms on a page, sends each one spoiled, and notes every answer that is a fault of ours."""

import re
import traceback
from collections import Counter, defaultdict
from urllib.parse import parse_qsl, quote_from_bytes

import pytest
from django.conf import settings
from django.db import connection
from django.forms import BaseForm
from django.http import QueryDict
from django.urls import Resolver404, resolve

from core.engine.real_dice import ASKED
from tests.fuzz import junk, samples
from tests.routes import BLANK
from tests.visitors import rows_written, undone
from tests.world import ADDRESS, PASSWORD, WEBHOOK

HEADERS = [
    *("Host", "Origin", "Referer", "Accept", "Accept-Encoding", "Accept-Language", "User-Agent", "Range"),
    *("If-None-Match", "If-Modified-Since", "X-CSRFToken", "X-Forwarded-For", "X-Forwarded-Proto", "Cookie"),
    *("HX-Request", "HX-Current-URL", "HX-Target", "HX-Trigger", "Sec-Fetch-Site", "Sengoku-Copy"),
]
# For an empty box, by a word in its name. With these, one spoiled field is all that is wrong with a form.
LIKELY = {"password": PASSWORD, "login": "chen", "address": ADDRESS, "url": WEBHOOK, "name": "Kenshin"}


class Fuzzer:
    """`tries` is how often each kind of form is sent, where it is first met."""

    def __init__(self, rng, tries, monkeypatch):
        self.rng, self.tries = rng, tries
        self.met, self.posted_to, self.cleaned = set(), set(), set()
        self.counts, self.faults, self.last_cleaned = Counter(), {}, None
        # The names that each view looks for, some of which are on no page until a script adds them.
        self.looked_for, self._names = defaultdict(set), set()
        self._listen(monkeypatch)

    def _listen(self, monkeypatch):
        clean, get = BaseForm.full_clean, QueryDict.__getitem__

        def full_clean(form):
            if form.is_bound:
                # A view may derive a class of the same name for one request.
                self.cleaned |= {each for each in type(form).__mro__ if each.__name__ == type(form).__name__}
                self.last_cleaned = form
            clean(form)

        def noting(look_up):
            return lambda data, name: self._names.add(name) or look_up(data, name)

        monkeypatch.setattr(BaseForm, "full_clean", full_clean)
        monkeypatch.setattr(QueryDict, "__getitem__", noting(get))
        monkeypatch.setattr(QueryDict, "__contains__", noting(dict.__contains__), raising=False)

    def send(self, visitor, method, url, body=b"", headers=None, after=""):
        self._names.clear()
        answer, view = visitor.send(method, url, body, headers), view_at(url)
        self.looked_for[view, method] |= {name for name in self._names if re.fullmatch(r"[\w-]+", name, re.A)}
        self.counts["requests"] += 1
        if method == "POST" and answer.status not in (403, 404, 405):
            self.posted_to.add(view)
        if answer.status >= 500:
            self._note(answer.fault, f"{method} {url[:300]} {short(headers)} {short(body)} {after}")
        return answer

    def _note(self, fault, request):
        frames = traceback.extract_tb(fault.__traceback__) if fault else []
        ours = [frame for frame in frames if "site-packages" not in frame.filename][-3:]
        where = "".join(traceback.format_list(ours + frames[-1:]))
        self.faults.setdefault((type(fault), where), f"{request}\n{where}{short(fault)}")

    def raise_faults(self):
        if self.faults:
            pytest.fail("\n\n".join(self.faults.values()), pytrace=False)

    def page(self, visitor, url, also=None):
        """Spoils its forms, and gives the page. `also` is given each kind of form too."""
        answer, kinds = self.send(visitor, "GET", url), defaultdict(list)
        # A pregame and a battle share an address, and the names of some moves.
        page, game = answer.page, "".join(re.findall(r'"Sengoku-Game": "(\w+)', answer.text))
        for form in page.forms:
            kinds[kind_of(form, game)].append(form)
        for kind, forms in kinds.items():
            if kind not in self.met:
                self.met.add(kind)
                for number in range(self.tries):
                    self.form(visitor, self.rng.choice(forms), url, gently=number % 4 == 0)
                if also:
                    also(visitor, self.rng.choice(forms))
        return page

    def form(self, visitor, form, shown_at, gently=False):
        """Gently, the post is well-formed and still names its move, so that it gets as far as its form."""
        rng, pairs = self.rng, self.filled_in(form)
        offered = {each.name: each.offered for each in form.controls}
        names = [each.name for each in form.controls if each.kind != "hidden" or not gently]
        if not gently:
            names += sorted(self.looked_for[view_at(form.url), form.method] - set(names))[:10]
        names += [name for name, _ in form.pressed if name == "tap" or not gently] * (1 + len(names) // 4)
        for name in rng.sample(names, min(len(names), rng.choice((1, 1, 1, 2, 3)))):
            pairs = junk.spoiled_field(pairs, name, offered.get(name, []), rng)
            pairs += [(name, "")] * (gently and name not in dict(pairs))
        headers = {"HX-Request": "true"} if rng.random() < 0.5 else {}
        self.counts["spoiled forms"] += 1
        if form.method == "GET":
            self.send(visitor, "GET", f"{form.url.partition('?')[0]}?{junk.urlencoded(pairs)}", b"", headers)
            return
        body, kind = junk.body_of(pairs) if gently or rng.random() < 0.85 else junk.broken_body(pairs, rng)
        with undone():
            self.post(visitor, form.url, body, headers | {"Content-Type": kind}, shown_at)

    def post(self, visitor, url, body, headers, shown_at):
        """Says whether it was accepted, in which case the pages that show it must still open."""
        before = rows_written()
        answer = self.send(visitor, "POST", url, body, headers)
        if answer.status >= 400 or rows_written() == before:
            return False
        self.counts["accepted"] += 1
        connection.check_constraints()  # As a commit would.
        after, onward = f"after POST {url} {short(body)}", answer.leads_to or shown_at
        shown = self.send(answer.visitor, "GET", onward, after=after)
        if self.tries > 1:
            near = [link for link in shown.page.links if link.startswith(onward.partition("#")[0])]
            self.send(answer.visitor, "GET", self.rng.choice([shown_at, *near]), after=after)
        return True

    def filled_in(self, form):
        """Much as a player might."""
        rng, pairs = self.rng, []
        for control in form.controls:
            values = control.chosen
            if control.kind == "file":
                files = samples.maps() if control.name == "map" else samples.lists()
                values = [junk.File(rng.choice(files))] * (rng.random() < 0.6)
            elif control.offered and rng.random() < (
                0.2 if any(values) else 0.5 if control.kind == "checkbox" else 1
            ):
                values = [rng.choice(control.offered)]
            elif values == [""] and control.kind != "hidden":
                likely = [value for word, value in LIKELY.items() if word in control.name]
                values = likely[:1] or [rng.choice(["", "", "1", "12"] if len(form.controls) < 12 else [""])]
            pairs += [(control.name, value) for value in values]
        return pairs + form.pressed

    def play_on(self, visitor, url):
        """Spoils a page's forms, and then sends them as they are until one is accepted."""
        forms = [form for form in self.page(visitor, url).forms if (form.method, form.url) == ("POST", url)]
        for form in self.rng.sample(forms, min(len(forms), 6)):
            body, kind = junk.body_of(self.filled_in(form))
            if b"abandon" not in body and self.post(visitor, url, body, {"Content-Type": kind}, url):
                return

    def address(self, visitor, route, world):
        """Spoils what surrounds a form: the path's blanks, the query, the cookies and the headers."""
        rng, url, headers, charset = self.rng, world.path(route), {}, "utf-8"
        method = rng.choice(["GET"] * 5 + ["POST"] * 3 + ["HEAD", "PUT", "OPTIONS"])
        names = sorted(self.looked_for[view_at(url), "GET"] | {"next"})
        query = [(name, rng.choice(junk.TEXTS + junk.BAD_UTF8)) for name in names if rng.random() < 0.7][:12]
        match rng.randrange(5):
            case 0 | 1 if blanks := BLANK.findall(route):
                value = junk.as_bytes(rng.choice(rng.choice((junk.NUMBERS, junk.TEXTS))))
                url = world.path(route, **{rng.choice(blanks): quote_from_bytes(value)})
            case 2:
                names = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, "hand", "messages"]
                visitor = type(visitor)(visitor.cookies | {rng.choice(names): junk.header(rng)})
            case 3:
                headers = {name: junk.header(rng) for name in rng.sample(HEADERS, 3)}
            case 4:
                charset = "utf-7"
                headers = {"Content-Type": rng.choice(["text/plain; charset=utf-7", junk.content_type(rng)])}
        self.counts["spoiled addresses"] += 1
        with undone():
            self.send(visitor, method, f"{url}?{junk.urlencoded(query, charset)}", b"", headers)

    def link(self, visitor, url):
        """Spoils one part of a query that a page links to."""
        path, _, query = url.partition("?")
        pairs = parse_qsl(query, keep_blank_values=True)
        pairs = junk.spoiled_field(pairs, self.rng.choice(pairs)[0], [], self.rng)
        self.counts["spoiled addresses"] += 1
        self.send(visitor, "GET", f"{path}?{junk.urlencoded(pairs)}")


def view_at(url):
    try:
        return resolve(url.partition("#")[0].partition("?")[0]).view_name
    except Resolver404:
        return None


def kind_of(form, game):
    """The same for all the buttons that do one thing to different units."""
    fields = dict(form.untouched)
    verb = re.sub(r"[\d\s].*", "", fields.get("do", ""))
    move = fields.get("move") or ("roll" if ASKED in fields else tuple(fields)[:3])
    return (view_at(form.url), game), form.method, move, verb, form.button[:1]


def short(value):
    return re.sub(r"(.{1,12}?)\1{20,}", r"\1\1\1…", repr(value)[:20_000])[:900]
