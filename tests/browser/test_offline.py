"""Reading with no signal. The server is really stopped, since Playwright's offline mode can miss a worker."""

import json
import socket
import time
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.conf import settings
from django.http import HttpResponse
from playwright.sync_api import expect

from tests.battles.ways import deployed
from tests.browser.looking import look_at
from tests.browser.playing import open_menu
from tests.conftest import guest_client
from tests.pregame.table_talk import Match, save_list

EVERYTHING_KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const {url} of await cache.keys()) kept[url] = await (await cache.match(url))?.text();
    }
    return kept;
}"""


@pytest.fixture
def aiko(site):
    return guest_client("Aiko")


@pytest.fixture
def phone(visit, site, aiko):
    page = visit("/credits/", 360, service_workers="allow")
    sign_in(page, site, aiko)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    yield page
    page.errors[:] = [error for error in page.errors if "net::" not in error]


def sign_in(page, site, client):
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])


@contextmanager
def no_signal(site):
    site.stop()
    try:
        yield
    finally:
        site.start()


def holds(page, text):
    """Whether any cache has the text, in any address or body."""
    return text in str(page.evaluate(EVERYTHING_KEPT))


def until(page, condition):
    deadline = time.monotonic() + 15
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def open_and_keep(page, url):
    page.goto(url)
    expect(page.get_by_text("Kept to read offline")).to_be_attached()


def banner(page):
    return expect(page.locator("#offline-copy"))


def test_the_site_meets_chromiums_terms_for_installing(visit):
    """The headless shell has no installer to ask, so the terms are checked one by one."""
    page = visit("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == [] and manifest["name"] and manifest["display"] == "standalone"
    assert page.request.get(manifest["start_url"]).status == 200
    widths = page.evaluate(
        """icons => Promise.all(icons.map(async ({src}) => {
            const image = Object.assign(new Image(), {src});
            await image.decode();
            return image.naturalWidth;
        }))""",
        manifest["icons"],
    )
    assert {192, 512} <= set(widths)


@pytest.mark.parametrize("width", [360, 1280])
def test_an_app_that_starts_with_no_cookie_leads_a_guest_to_their_lists(visit, aiko, site, width):
    save_list(aiko, name="Night raid")
    page = visit("/app/?start=1", width)
    look_at(page, "app-start")
    page.get_by_label("Your private link").fill(f"{site.url}/carry-on/{aiko.player.guest_key}/")
    page.get_by_role("button", name="Open the link").click()
    page.get_by_role("button", name="Carry on here").click()
    page.goto("/armies/")
    expect(page.locator("main")).to_contain_text("Night raid")


def test_a_list_is_read_offline_with_its_last_edit_and_its_stratagems_only_on_request(phone, site, aiko):
    army = save_list(aiko, name="Red <b>devils", stratagems=("flank-march",), notes="Hide in the wood")
    url = army.get_absolute_url()
    open_and_keep(phone, url)
    assert holds(phone, "Anayama Nobutada")
    builder = phone.context.new_page()
    open_and_keep(builder, url)
    builder.locator('[name="do"][value^="remove-clan"]').last.dispatch_event("click")
    expect(builder.locator("#saving")).to_have_text("Saved")
    builder.goto("about:blank")  # Sooner than the pause after an edit.
    until(phone, lambda: not holds(phone, "Anayama Nobutada"))
    assert not holds(phone, "Flank March")
    assert not holds(phone, "Hide in the wood")

    with no_signal(site):
        for address in f"{url}print/?stratagems=1", url:
            phone.goto(address)
            banner(phone).to_contain_text("read-only copy")
            expect(phone.locator("main")).to_contain_text("Yamagata Masakage")
            expect(phone.locator("main")).not_to_contain_text("Flank March")
        assert phone.errors == []  # Every file that the copy needs was there.
        phone.goto("/")
        expect(phone.get_by_role("link", name="Red <b>devils")).to_be_visible()
        look_at(phone, "offline-index")
    phone.get_by_role("button", name="Try again").click()
    banner(phone).to_have_count(0)

    open_and_keep(phone, url)
    phone.get_by_role("button", name="More", exact=True).click()
    phone.get_by_label("on this device too").check()
    until(phone, lambda: holds(phone, "Flank March"))


def test_a_sheet_is_read_offline_and_its_secret_plans_only_on_request(phone, site, aiko, dice):
    match = Match(aiko, guest_client("Ben"), dice).run_to("battle")
    plan = "marches round your left flank"
    open_and_keep(phone, f"{match.url}sheet/?secrets")
    expect(phone.locator("#secrets")).to_contain_text(plan)
    assert not holds(phone, "Flank March")
    open_and_keep(phone, match.url)
    open_menu(phone)
    switch = phone.get_by_label("Keep my secret plans on this device too")
    switch.check()
    until(phone, lambda: holds(phone, plan))

    reader = phone.context.new_page()
    with no_signal(site):
        reader.goto(match.url)
        banner(reader).to_contain_text("read-only copy")
        expect(reader.locator("#measures")).to_contain_text("Forest 1")
        expect(reader.locator("main")).not_to_contain_text(plan)
        reader.get_by_role("link", name="Show my secrets").click()
        expect(reader.locator("#secrets")).to_contain_text(plan)
        look_at(reader, "offline-sheet")
        switch.uncheck()
        until(phone, lambda: not holds(phone, plan))
        reader.reload()
        expect(reader.locator("#measures")).to_be_visible()
        expect(reader.locator("#secrets")).to_have_count(0)
    phone.errors[:] = [error for error in phone.errors if "htmx:" not in error]


def test_a_sheet_kept_at_its_old_address_is_found_at_the_new_and_then_replaced(phone, site, aiko):
    new = f"/games/{deployed(aiko, guest_client('Ben')).pk}/"
    old = new.replace("/games/", "/pregames/")
    phone.goto("/credits/")
    [worker] = phone.context.service_workers
    worker.evaluate(
        """page => change(async (index, pages) => {
            const headers = {"Content-Type": "text/html"};
            await pages.put(`${page}sheet/`, new Response("<h1>Kept long ago</h1>", {headers}));
            const urls = {url: `${page}sheet/`, secretUrl: `${page}sheet/?secrets`, page};
            index.copies.push({...urls, secrets: true, at: Date.now(), files: []});
        })""",
        old,
    )
    with no_signal(site):
        for address in old, new:
            phone.goto(address)
            expect(phone.get_by_text("Kept long ago")).to_be_visible()
    phone.goto(old)
    until(phone, lambda: not holds(phone, "Kept long ago"))
    copies = worker.evaluate("async () => (await readIndex()).copies.map(each => [each.url, each.secrets])")
    assert (phone.url, copies) == (site.url + new, [[f"{new}sheet/", True]])


def test_wifi_that_hangs_gives_way_to_the_copy(phone, site, aiko):
    url = save_list(aiko).get_absolute_url()
    open_and_keep(phone, url)
    with no_signal(site), socket.create_server(("127.0.0.1", site.port)):  # It connects, and never answers.
        phone.goto(url)
        banner(phone).to_contain_text("read-only copy")


def test_copies_go_with_their_list_and_with_their_player(phone, site, aiko):
    first, second = (save_list(aiko, name=name) for name in ("Night raid", "Dawn raid"))
    for army in first, second:
        open_and_keep(phone, army.get_absolute_url())
    phone.goto(f"{first.get_absolute_url()}delete/")
    phone.get_by_role("button", name="Delete").click()
    until(phone, lambda: not holds(phone, first.pk))
    assert holds(phone, "Dawn raid")

    phone.goto("/you/")
    expect(phone.get_by_role("link", name="Dawn raid")).to_be_visible()
    phone.get_by_role("button", name="Clear this device's copies").click()
    expect(phone.get_by_text("Nothing is kept on this device")).to_be_visible()
    assert not holds(phone, "Dawn raid")

    for newcomer in guest_client("Ben"), None:
        sign_in(phone, site, aiko)
        open_and_keep(phone, second.get_absolute_url())
        if newcomer:
            sign_in(phone, site, newcomer)
        else:
            phone.context.clear_cookies()
        phone.goto("/credits/")
        assert not holds(phone, "Dawn raid")


def test_signing_out_clears_the_copies_and_no_dice_seed_with_no_script_and_no_next_page(phone, aiko):
    open_and_keep(phone, save_list(aiko, name="Night raid").get_absolute_url())
    devtools = phone.context.new_cdp_session(phone)
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": ["*.js"]})
    phone.goto("/you/")
    assert holds(phone, "Night raid")
    phone.evaluate("localStorage.setItem('seed', 'kept')")
    phone.get_by_text("Sign out of this browser").click()
    with patch("sengoku.pages.render", return_value=HttpResponse("Bad gateway", status=502)):
        phone.get_by_role("button", name="Sign out").click()
        phone.wait_for_url("/")
    assert not holds(phone, "Night raid")
    assert phone.evaluate("localStorage.getItem('seed')") == "kept"
    phone.errors[:] = [error for error in phone.errors if "502" not in error]


def test_safari_is_told_how_long_a_copy_lasts(phone, aiko):
    phone.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})")
    open_and_keep(phone, save_list(aiko).get_absolute_url())
    expect(phone.locator("#offline-switch")).to_contain_text("after seven days")


def test_the_thirty_opened_last_are_kept_and_outlive_a_release(phone, site, aiko):
    army = save_list(aiko).get_absolute_url()
    urls = [*(f"/credits/?{number}" for number in range(30)), f"{army}print/"]
    phone.goto("/credits/")
    [worker] = phone.context.service_workers
    worker.evaluate("async urls => { for (const url of urls) await keep({url, name: url}, true) }", urls)
    kept = phone.evaluate(EVERYTHING_KEPT)
    assert [url for url in urls if site.url + url in kept] == urls[1:]

    # As if the copies dated from a release with a stylesheet that the server no longer has.
    old = f"{site.url}/static/ui/base.0123456789ab.css"
    worker.evaluate(
        """old => change(async (index, pages, files) => {
            await files.put(old, new Response("old"));
            index.copies[0].files.push(old);
        })""",
        old,
    )
    phone.evaluate("navigator.serviceWorker.register('/service-worker.js?next-release').then(() => {})")
    until(phone, lambda: "next-release" in phone.evaluate("navigator.serviceWorker.controller.scriptURL"))
    assert phone.evaluate("old => fetch(old).then(file => file.text())", old) == "old"
    open_and_keep(phone, army)
    until(phone, lambda: old not in phone.evaluate(EVERYTHING_KEPT))
