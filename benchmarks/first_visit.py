"""The builder in a browser that has nothing cached, on a slow phone and a slow network."""

import random
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Browser as Chromium
from playwright.sync_api import sync_playwright

from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from armies.rules.edits import new_army
from armies.starters import starters
from benchmarks.builder import USUAL, army_of
from benchmarks.serving import Browser, Served
from core.accounts.models import Player
from tests.chromium import QUIET, find_chromium

VISITS = 9
BYTES_A_SECOND = 1_600_000 / 8
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": 750_000 / 8,
}
# Painted, and its scripts have run: modules do so before DOMContentLoaded.
USABLE = """() => Math.max(
    performance.getEntriesByName("first-contentful-paint")[0].startTime,
    performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
)"""


def measure(server: Served) -> Iterator[str]:
    player = Player.objects.create()
    site, cookies = f"http://127.0.0.1:{server.port}", Browser(server.port, player.guest_key).cookies
    armies = {
        "a new list": new_army("takeda", 800, standard_catalogue()),
        "a starter list": starters()["takeda"],
        "a list of 30 separate units": army_of(USUAL, random.Random(1)),
    }
    pages = {
        "the page of armies": "/armies/",
        **{what: ArmyList.create(player, army).get_absolute_url() for what, army in armies.items()},
    }
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        yield f"Chromium {chromium.version}"
        for what, path in pages.items():
            times, sizes = zip(*(_visit(chromium, site, path, cookies) for _ in range(VISITS)), strict=True)
            yield (
                f"A first visit to {what} (target: 1.0 s, 100 kB): median {median(times):.2f} s, "
                f"slowest {max(times):.2f} s, of {VISITS}; {max(sizes) / 1000:.0f} kB"
            )


def _visit(chromium: Chromium, site: str, path: str, cookies: dict[str, str]) -> tuple[float, int]:
    """Seconds until it is usable, and all the bytes that the page fetches, then or later."""
    context = chromium.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    context.add_cookies([{"name": name, "value": value, "url": site} for name, value in cookies.items()])
    page, loaded = context.new_page(), list[dict[str, Any]]()
    tools = context.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: loaded.append(event))
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    answer = page.goto(site + path, wait_until="networkidle")
    assert answer and answer.ok
    # On a busy machine the network can fall idle before the scripts have run, whose time would then read 0.
    page.wait_for_load_state("load")
    taken = page.evaluate(USABLE) / 1000
    context.close()
    return taken, sum(event["encodedDataLength"] for event in loaded)
