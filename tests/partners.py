"""Adds partners to a side, and edits their drafts, by the forms and codes that their pages show."""

import html
import json
import re

from tests.conftest import guest_client
from tests.visitors import Page


def codes(client, url):
    """The invitations that a page shows."""
    return re.findall(r'value="http://[^/"]+(/\w+/join/[\w-]+/)"', client.get(url, follow=True).text)


def team_buttons(client, url):
    """Where each of the page's buttons about the side's seats posts to."""
    forms = Page(url, client.get(url, follow=True).text).forms
    return {form.button[1]: form.url for form in forms if form.button[:1] == ("team",)}


def press(client, url, button):
    return client.post(team_buttons(client, url)[button], {"team": button})


def new_code(client, url):
    press(client, url, "add")
    return codes(client, url)[-1]


def add_partner(client, url, name):
    partner = guest_client(name)
    assert partner.post(new_code(client, url), {"name": name}).status_code == 302
    return partner


def draft_on(client, url):
    """The basis and the values of the draft that a page carries, or None."""
    found = re.search(r"data-draft=\"(\w+)\"[^>]*data-values='([^']*)'", client.get(url).text)
    return found and (found[1], json.loads(html.unescape(found[2])))


def edit_draft(client, url, move, basis=None, **fields):
    """As drafts.js does."""
    data = {"draft": basis or draft_on(client, url)[0], "move": move, "changed": list(fields)} | fields
    answer = client.post(url, data, headers={"HX-Request": "true"})
    assert answer.status_code == 200
    return answer
