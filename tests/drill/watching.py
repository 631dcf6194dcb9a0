"""Those who only look on, and must catch up by themselves."""

import http.client
import threading
import time
from contextlib import closing, contextmanager, suppress

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET
from tests.chromium import find_chromium
from tests.sengoku.hosting import send

# Well under the 20 seconds at which a page polls.
CATCH_UP_SECONDS = 12
LOG = "(page) => [...page.querySelectorAll('#game .log')].map((log) => log.textContent).join()"


class Stream:
    """Reconnects as a browser's EventSource does, and notes when it last heard a signal."""

    def __init__(self, port, path):
        self.port, self.path, self.heard, self.closed = port, path, 0, False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while not self.closed:
            with suppress(OSError, http.client.HTTPException), closing(send(self.port, self.path)) as lines:
                for line in lines:
                    if self.closed:
                        return
                    if line.startswith(b"data: changed"):
                        self.heard = time.monotonic()
            time.sleep(0.2)


class Spectator:
    """A page in Chromium, which is never reloaded while its game lasts."""

    def __init__(self, page, port):
        self.page, self.site, self.path = page, f"http://127.0.0.1:{port}", None

    def watch(self, path):
        if path != self.path:
            self.path = path
            self.page.goto(self.site + path)
            self.page.evaluate("window.untouched = true")

    def has_caught_up(self):
        html = self.page.request.get(self.site + self.path).text()
        log = self.page.evaluate(
            f"(html) => ({LOG})(new DOMParser().parseFromString(html, 'text/html'))", html
        )
        assert log, "The page has no log to compare."
        shown = f"() => window.untouched && document.getElementById('offline').hidden && ({LOG})(document)"
        deadline = time.monotonic() + CATCH_UP_SECONDS
        while self.page.evaluate(shown) != log:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        return True


@contextmanager
def spectator(port):
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        assert chromium, "No Chromium was found. Use --no-browser."
        with closing(playwright.chromium.launch(executable_path=chromium, args=QUIET)) as browser:
            yield Spectator(browser.new_page(service_workers="block"), port)
