"""Sheets in a browser from before the Popover API. Renaming the API in every file makes Chromium one."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.conftest import guest_client
from tests.pregame.table_talk import save_list

ON_TOP = """sheet => {
    const {left, top, width, height} = sheet.getBoundingClientRect();
    const at = down => document.elementFromPoint(left + width / 2, top + height * down);
    return [0.02, 0.5, 0.98].every(down => sheet.contains(at(down)));
}"""


def rename(route):
    answer = route.fetch(max_redirects=0)
    if not re.search("html|css|javascript", answer.headers.get("content-type", "")):
        return route.fulfill(response=answer)
    # The polyfill's own address stays as it is.
    body = re.sub(r"(?i)(p)opover(?!-polyfill/|\.\w+\.js)", r"\1opunder", answer.text())
    return route.fulfill(response=answer, body=body)


@pytest.fixture
def builder(visit, site):
    def builder(older=True, **options):
        aiko, page = guest_client("Aiko"), visit("/healthz", 360, **options)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": aiko.cookies[name].value, "url": site.url}])
        if older:
            page.route("**/*", rename)
        page.goto(save_list(aiko, limit=100).get_absolute_url())
        return page

    return builder


def test_each_sheet_opens_on_top_outlasts_an_edit_and_closes(builder):
    page = builder()
    page.wait_for_function("() => 'popunder' in HTMLElement.prototype")
    sheet = page.locator(".sheet").filter(visible=True)
    expect(sheet).to_have_count(0)
    for name in "broken rule", "More", "Add units":
        page.get_by_role("button", name=re.compile(name)).last.click()
        expect(sheet).to_have_count(1)
        assert sheet.evaluate(ON_TOP), name
        look_at(page, f"older-{name.split()[0]}")
        page.keyboard.press("Escape")
        expect(sheet).to_have_count(0)

    total = page.locator(".tally .total").inner_text()
    page.get_by_role("button", name="Add units").last.click()
    sheet.locator("[name=do]:enabled").first.click()
    expect(page.locator(".tally .total")).not_to_have_text(total)
    sheet.get_by_role("button", name="Done").click()
    expect(sheet).to_have_count(0)


def test_the_sheets_stand_open_only_with_no_scripts_either(builder):
    expect(builder().get_by_role("button", name="Copy list")).to_be_hidden()
    page = builder(java_script_enabled=False)
    expect(page.get_by_role("button", name="Copy list")).to_be_visible()
    expect(page.get_by_role("button", name="Save").first).to_be_visible()


def test_only_an_older_browser_fetches_the_polyfill(builder):
    for older in True, False:
        page = builder(older=older)
        page.wait_for_load_state("networkidle")
        fetched = page.evaluate("performance.getEntriesByType('resource').map(file => file.name).join()")
        assert "ui/site." in fetched
        assert ("polyfill" in fetched) == older
