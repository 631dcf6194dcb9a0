"""A browser keeps its dice seeds whoever signs in, and says only what it knows of them."""

from playwright.sync_api import expect

from core.engine import seeds
from core.engine.models import Game
from tests.browser.looking import look_at

PASSWORD = "wind forest fire"


def host(page):
    page.goto("/games/new/")
    page.locator("#more > summary").click()
    page.get_by_label("Your name").fill("Aiko")
    page.get_by_label("The computer").check()
    page.get_by_role("button", name="Takeda", exact=True).click()
    return page.url, page.locator("#dice-card a").get_attribute("href")


def finding(page, check):
    page.goto(check)
    return expect(page.locator("#own-seed"))


def test_a_seed_outlasts_signing_up_and_out_and_clearing_the_copies(visit):
    page = visit("/credits/", 360)
    _, check = host(page)
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("aiko")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("[type=password]").last.press("Enter")
    page.goto("/you/")
    page.get_by_role("button", name="Clear this device's copies").click()
    page.get_by_role("button", name="Sign out").click()
    finding(page, check).to_contain_text("This browser's seed is the one used")


def test_a_seed_that_is_gone_accuses_nobody(visit):
    page = visit("/credits/", 360)
    game, check = host(page)
    page.evaluate("localStorage.clear()")
    page.goto(game)
    finding(page, check).to_contain_text("That says nothing against the dice")
    look_at(page, "seed-gone")


def test_after_a_restore_the_earlier_seed_is_found_and_an_open_page_adds_a_new_one(visit):
    page = visit("/credits/", 360)
    game, check = host(page)
    reader = page.context.new_page()
    page.goto("/credits/")
    seeds.reseed_unfinished_games()
    finding(reader, check).to_contain_text("is the one used before the restore")

    with page.expect_response("**/seed/"):
        page.goto(game)
    seeds.reseed_unfinished_games()
    with page.expect_response("**/seed/"):
        page.evaluate("htmx.ajax('GET', location.href, {target: '#game', swap: 'morph'})")
    assert Game.objects.get().seats.get(number=0).seed
    finding(reader, check).to_contain_text("is the one used from roll")
