import os
import random
import socket
from collections import Counter

import pytest

from core.engine import services
from core.engine.dice import RandomDice

# scripts/fuzz sets this to the seeds of a large run, such as 1-10.
FIRST, _, LAST = os.environ.get("FUZZ", "").partition("-")
LARGE = bool(FIRST)
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1) if LARGE else ["0"]
large_only = pytest.mark.skipif(not LARGE, reason="Only scripts/fuzz does this.")


@pytest.fixture(params=SEEDS)
def rng(request, monkeypatch):
    dice = RandomDice(random.Random(request.param))
    monkeypatch.setattr(services, "server_dice", lambda seeded=None: dice)
    return random.Random(f"{request.node.name}/{request.param}")


@pytest.fixture(autouse=True)
def nobody_is_contacted(monkeypatch, mailoutbox):
    """A spoiled webhook or address is only ever stored. The database has sockets of its own, in libpq."""
    tried = []

    def refuse(*address, **options):
        tried.append(address)
        raise OSError("The fuzzer may contact nobody.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    yield
    assert (tried, mailoutbox) == ([], [])


@pytest.fixture(scope="session")
def counts(pytestconfig):
    """What was tried, which a large run prints at its end."""
    tried = Counter()
    yield tried
    if LARGE:
        with pytestconfig.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
            print("", *(f"{what:28}{count:>10,}" for what, count in tried.items()), sep="\n")
