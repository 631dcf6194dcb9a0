import os

import pytest
from playwright.sync_api import Locator

from tests.browser.serving import Site
from tests.chromium import QUIET, find_chromium

# No page lives long enough to repay the optimising of axe's and Playwright's scripts.
NO_OPTIMISER = "--js-flags=--max-opt=1"
# What htmx says when a page is left during a refresh. Chromium itself reports a request that really fails.
CUT_SHORT = ("htmx:afterRequest", "htmx:sendAbort")


def pytest_collection_modifyitems(items):
    for item in items:
        if "visit" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    chromium = find_chromium(playwright)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found.")
    return browser_type_launch_args | {"executable_path": chromium, "args": [*QUIET, NO_OPTIMISER]}


@pytest.fixture
def site(transactional_db):
    site = Site()
    site.start()
    yield site
    site.stop()


def then_load(action):
    """Playwright ends a click at the next page's first byte, when it may have no document or scripts yet."""

    def act(locator, *arguments, **options):
        action(locator, *arguments, **options)
        locator.page.wait_for_load_state()

    return act


def with_source(message):
    return f"{message.text} {message.location['url']}"


@pytest.fixture
def visit(browser, site, monkeypatch):
    """Opens a page in a browser of its own. Any error in its console fails the test.

    A test that provokes one on purpose takes it out of `page.errors`.
    Service workers are blocked, since they hide requests from `page.route`: pass `service_workers="allow"`.
    """
    for name in "click", "dblclick", "press", "tap":
        monkeypatch.setattr(Locator, name, then_load(getattr(Locator, name)))
    pages = []

    def visit(path="/", width=1280, service_workers="block", **options):
        phone = width < 600
        context = browser.new_context(
            base_url=site.url,
            viewport={"width": width, "height": 740 if phone else 900},
            has_touch=phone,
            service_workers=service_workers,
            **options,
        )
        context.set_default_timeout(30_000)
        page = context.new_page()
        page.errors = []
        page.on("console", lambda said: said.type == "error" and page.errors.append(with_source(said)))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        page.goto(path)
        return page

    yield visit
    errors = [error for page in pages for error in page.errors if not error.startswith(CUT_SHORT)]
    for page in pages:
        page.context.close()
    assert not errors, f"The console had errors: {errors}"
