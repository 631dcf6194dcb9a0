"""A browser's own seed, and real dice on two phones."""

from django.conf import settings
from playwright.sync_api import expect

from core.engine import endings
from core.engine.models import Game, Seat, WaitingRoll
from pregame.rules.game import PREGAME
from tests.browser.looking import look_at
from tests.browser.playing import open_menu, tap
from tests.conftest import guest_client
from tests.pregame.table_talk import Match


def sit(visit, site, match, seat, width=360, **options):
    page = visit("/credits/", width, **options)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": name, "value": match.clients[seat].cookies[name].value, "url": site.url}]
    )
    page.goto(match.url)
    return page


def test_a_browser_adds_its_seed_and_finds_it_on_the_checking_page(visit):
    page = visit("/games/new/", 360)
    commitment = page.locator('[name="commitment"]').input_value()
    page.locator("#more > summary").click()
    page.get_by_label("Your name").fill("Aiko")
    page.get_by_label("The computer").check()
    page.get_by_role("button", name="Takeda", exact=True).click()
    open_menu(page, "dice-card")
    expect(page.locator("#dice-card")).to_contain_text(commitment)
    expect(page.locator("#dice-card")).to_contain_text("Aiko's browser added a seed.")

    # As for a game that began with no form.
    Seat.objects.update(seed="")
    with page.expect_response("**/seed/"):
        page.reload()
    open_menu(page, "dice-card")
    expect(page.locator("#dice-card")).to_contain_text("added a seed, from roll 5 on")
    Seat.objects.update(seed_from_roll=1)

    endings.abandon(PREGAME, Game.objects.get(kind=PREGAME.kind).pk, 0)
    open_menu(page, "dice-card")
    page.get_by_role("link", name="Check the dice").click()
    expect(page.locator("#verdict")).to_contain_text("All 4 rolls match")
    expect(page.locator("#own-seed")).to_contain_text("This browser's seed is the one used")
    expect(page.get_by_role("link", name="Back to the game")).to_be_visible()
    look_at(page, "dice-check")
    Seat.objects.filter(number=0).update(seed="0" * 64)
    page.reload()
    expect(page.locator("#own-seed")).to_contain_text("the game does not use it")


def test_one_phone_enters_a_real_roll_and_the_other_confirms(visit, site):
    match = Match(guest_client("Aiko"), guest_client("Ben"), [])
    Game.objects.update(real_dice=True, seed="")
    match.play(0, "army", army="starter-takeda")
    match.play(1, "army", army="starter-tokugawa")
    aiko, ben = sit(visit, site, match, 0), sit(visit, site, match, 1, 1280, color_scheme="dark")
    expect(ben.locator("#roll")).to_contain_text("Waiting for Aiko to enter the roll.")
    aiko.get_by_role("button", name="6", exact=True).click()
    tap(ben, "No, enter it again")
    aiko.get_by_role("button", name="5", exact=True).click()
    expect(ben.locator("#roll").get_by_role("img", name="Die showing 5")).to_be_visible()
    tap(ben, "Yes, confirm")
    expect(aiko.locator("#roll")).to_contain_text("Aiko rolled for their general's rating.")
    expect(ben.locator("#roll")).to_contain_text("Roll for your general's rating")
    look_at(ben, "real-dice")

    # No early roll of the pregame is a handful, so this one is made into one.
    WaitingRoll.objects.update(count=3, roller=0)
    Game.objects.update(roll_awaited_from=0)
    aiko.reload()
    for die, face in (1, "2"), (3, "6"):
        aiko.get_by_role("group", name=f"Die {die}").get_by_label(face, exact=True).check()
    tap(aiko, "Enter the roll")
    expect(aiko.get_by_role("alert").filter(visible=True)).to_have_text("Say what die 2 of 3 shows.")
    look_at(aiko, "real-handful")
    aiko.get_by_role("group", name="Die 2").get_by_label("4", exact=True).check()
    tap(aiko, "Enter the roll")
    assert WaitingRoll.objects.get().entered == [2, 4, 6]
