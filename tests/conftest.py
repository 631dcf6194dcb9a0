import os
from pathlib import Path

import psycopg
import pytest
from django.conf import settings
from django.db import connections
from django.template.backends import jinja2
from django.test import Client
from django.test.signals import template_rendered
from django.utils import timezone
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from whitenoise.base import WhiteNoise

from core.accounts.identity import GUEST_KEY, LAST_SEEN
from core.accounts.models import Player
from core.engine import seeds, services
from core.engine.dice import GivenDice
from core.runtime.host import data_folder
from sengoku.hosting import staticfiles
from sengoku.hosting.database.cluster import private_database
from sengoku.hosting.environment import database_settings

# Playwright keeps an event loop on the main thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")

LONGEST = (
    "tests/browser/test_every_page.py",
    "tests/pregame/test_secrecy.py",
    "tests/battles/test_secrecy.py",
    "tests/campaigns/test_secrecy.py",
    "tests/sengoku/test_translation.py",
    "tests/browser/test_club_year.py",
    "tests/browser/test_campaign_year.py",
    "tests/browser/test_pregame_story.py",
)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """The longest go first, so that no core is left to finish one alone."""
    yield
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def empty_by_deleting(ops, style, tables, **options):
    """For the flush after a test that commits. TRUNCATE makes a new file for every table and index."""
    return [f"DELETE FROM {ops.quote_name(table)}" for table in tables]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process has a private cluster of its own, started as the product starts it."""
    with private_database(data_folder()) as url:
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("ALTER SYSTEM SET fsync = off")
            database.execute("SELECT pg_reload_conf()")
        settings.DATABASES["default"].update(database_settings(url))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(type(connections["default"].ops), "sql_flush", empty_by_deleting)
            yield
        connections["default"].close_pool()


@pytest.fixture(scope="session", autouse=True)
def static_files():
    """Collected once, and read once: each new client and server would go through them all again."""
    staticfiles.collect()
    read, ours, known = WhiteNoise.update_files_dictionary, Path(settings.STATIC_ROOT), {}

    def read_once(self, root, prefix):
        if Path(root) != ours:
            read(self, root, prefix)
        elif prefix in known:
            self.files.update(known[prefix])
        else:
            read(self, root, prefix)
            known[prefix] = dict(self.files)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WhiteNoise, "update_files_dictionary", read_once)
        yield


@pytest.fixture(scope="session", autouse=True)
def page_contexts():
    """Django's test client gives `response.context` only for its own template language."""
    render = jinja2.Template.render

    def noted(self, context=None, request=None):
        template_rendered.send(self, template=self.template, context=context or {})
        return render(self, context, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Template, "render", noted)
        yield


def guest_client(name=""):
    """A browser that is signed in as a new guest, who is its `player`."""
    client = Client()
    client.player = Player.objects.create(name=name)
    session = client.session
    session[GUEST_KEY] = client.player.guest_key
    # Or the day's first visit would renew the session, at the cost of a few queries.
    session[LAST_SEEN] = timezone.now().date().isoformat()
    session.save()
    return client


@pytest.fixture
def owner(db):
    return guest_client("Aiko")


@pytest.fixture
def opponent(db):
    return guest_client("Ben")


@pytest.fixture
def outsider(db):
    """A player with no part in what the others made."""
    return guest_client("Chen")


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server will roll next, in order. Seeds are fixed, so no commitment varies."""
    script = GivenDice()
    monkeypatch.setattr(services, "server_dice", lambda seeded=None: script)
    monkeypatch.setattr(seeds, "new_seed", lambda: "5e" * 32)
    return script.left
