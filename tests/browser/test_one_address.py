"""The home page, and open pages that follow a game from its laid table into the battle."""

from django.conf import settings
from playwright.sync_api import expect

from clubs import members
from tests.battles.test_one_address import deploying
from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter, expect_in_first_screen


def signed_in(taps, site, client, path):
    page = taps.phone("/healthz")
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key, "url": site.url}
    page.context.add_cookies([cookie])
    page.goto(path)
    return page


def test_every_open_page_follows_into_the_battle(visit, site, owner, opponent):
    pregame, taps = deploying(owner, opponent), TapCounter(visit)
    url = f"/games/{pregame.pk}/"
    aiko, ben = (signed_in(taps, site, client, url) for client in (owner, opponent))
    watcher = taps.phone(f"/games/watch/{pregame.spectator_key}/")
    taps.send(aiko.get_by_role("button", name="to battle"))
    expect(aiko.locator("#companion-start")).to_contain_text("Your army is deployed")
    look_at(aiko, "deployed")
    taps.send(ben.get_by_role("button", name="to battle"))
    expect(watcher.locator("#status")).to_have_text("The battle is about to begin.")
    look_at(ben, "battle-opened")
    taps.tap(aiko.get_by_role("button", name="Aiko", exact=True))
    expect(aiko.locator("#dock")).to_be_visible()
    look_at(aiko, "battle-with-its-table")
    assert aiko.url == ben.url == site.url + url
    taps.tap(aiko.get_by_role("link", name="Table", exact=True))
    expect(aiko.locator("#laid")).to_be_visible()
    look_at(aiko, "table-in-battle")
    taps.tap(aiko.get_by_role("link", name="Back to the battle"))
    expect(aiko.locator("#dock")).to_be_visible()


def test_home_has_play_in_view_and_two_screens_at_most(visit, site, owner, opponent):
    taps = TapCounter(visit)
    newcomer = taps.phone()
    expect_in_first_screen(newcomer.get_by_role("link", name="Play", exact=True))
    look_at(newcomer, "home-newcomer")
    newcomer.goto("/games/new/battle/")
    expect_in_first_screen(newcomer.get_by_role("button", name="Muster the armies"))

    opponent.player.rename("Takeda Shingen of the Kai mountains")
    for _ in range(8):
        deploying(owner, opponent)
    for _ in range(4):
        members.join(
            members.found("The Wednesday night samurai of Leeds", "UTC", owner.player), opponent.player
        )
    page = signed_in(taps, site, owner, "/")
    expect_in_first_screen(page.get_by_role("link", name="Play", exact=True))
    look_at(page, "home-returning")
    assert page.evaluate("document.documentElement.scrollHeight") <= 1280
    page.get_by_text("3 more wait for you").click()
    expect(page.locator("#waiting").get_by_role("link")).to_have_count(8)
