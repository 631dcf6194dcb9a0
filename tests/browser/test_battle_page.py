"""Keeping a battle with one thumb."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from armies.starters import starters
from battles.companion.rules.muster import BringList, Plan, SealPlans, new_battle
from battles.companion.rules.state import Terms
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import stored
from tests.browser.looking import look_at
from tests.conftest import guest_client
from tests.pregame.rules.playing import CATALOGUE


@pytest.fixture
def phones(visit, site, request):
    """Takeda, with a flank march and an ambush, against Tokugawa, who have bribed one of them."""
    fight = Fight()
    fight.state = new_battle(Terms(), alone=False)
    fight.do(0, BringList(starters()["takeda"], CATALOGUE))
    fight.do(1, BringList(starters()["tokugawa"], CATALOGUE), 1, 6)
    ambushers = fight.units("Baba Nobuharu")[-1].id
    fight.do(
        0,
        SealPlans((Plan(fight.id("Anayama Nobutada"), "left"), Plan(ambushers, "in the wood"))),
    )
    fight.do(1, SealPlans((None,))).given(1, bribe="defect").given(0, re_rolls=3)
    clients = guest_client("Aiko"), guest_client("Ben")
    url = stored(fight, [*(client.player for client in clients), None], **getattr(request, "param", {}))

    def sit(client, width, **options):
        page, name = visit("/credits/", width, **options), settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page.goto(url)
        return page

    return sit(clients[0], 360), sit(clients[1], 1280, color_scheme="dark")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def select(page, name):
    """Taps a leader's name, and waits for the dock to follow."""
    page.locator(".army h2").get_by_text(name, exact=True).click()
    expect(page.locator("#selected h2")).to_contain_text(name)


def test_a_turn_is_kept_on_a_phone_and_follows_on_a_laptop(phones, dice):
    aiko, ben = phones
    look_at(aiko, "battle-ready")
    dice.extend([1, 2, 6, 3, 2])
    press(aiko, "Aiko")
    aiko.locator("#roll-due").click()
    select(aiko, "Yamagata Masakage")
    look_at(aiko, "battle-leader")
    aiko.locator("#roll-order").click()
    yamagata = ben.locator(".clan h2", has_text="Yamagata Masakage")
    expect(yamagata).to_contain_text("Orders over")
    aiko.locator("[form=tap-maku-re-roll]").first.click()
    expect(yamagata).not_to_contain_text("Orders over")

    # Four taps while the first is still on its way.
    rows, held = aiko.locator("#army-1 .troop"), []
    aiko.route("**/games/*/?*", lambda route: held.append(route), times=1)
    rows.nth(1).locator(".hits").click(click_count=3)
    rows.nth(3).locator(".name").click()
    while not held:
        aiko.wait_for_timeout(20)
    scrolled = aiko.evaluate("scrollY")
    held[0].continue_()
    press(aiko.locator("#selected"), "Destroyed")
    expect(ben.locator("#army-1 .shaken .hits b")).to_have_text(["3"])
    expect(ben.locator("#army-1 .troop").nth(3)).to_have_class("troop destroyed")
    assert aiko.evaluate("scrollY") == scrolled
    aiko.locator("#last").get_by_role("button", name="Take back").click()
    press(ben, "Allow")
    expect(rows.nth(3)).to_have_class("troop")

    dice.extend([6, 6, 3, 5])
    select(aiko, "Baba Nobuharu")
    aiko.locator("#roll-order").click()
    expect(ben.locator("#next")).to_contain_text("Baba Nobuharu has blundered")
    look_at(ben, "battle-wide")
    ben.locator("#roll-due").click()
    expect(ben.locator("#army-1")).to_contain_text("Changed sides")

    dice.extend([2, 4, 6, 5])
    select(aiko, "Yamagata Masakage")
    aiko.get_by_label("More", exact=True).click()
    aiko.get_by_label("Challenge", exact=True).click()
    press(aiko, "Challenge Baba Nobuharu")
    expect(aiko.get_by_role("button", name="Test their duty")).to_be_in_viewport()
    aiko.evaluate("scrollTo(0, 250)")
    press(aiko, "Test their duty")
    expect(aiko.locator("#dock")).to_be_focused()
    assert aiko.evaluate("scrollY") > 150
    expect(ben.locator("#army-0 .troop.death-bound").first).to_contain_text("Death-bound")
    aiko.locator("#end-turn").click()
    expect(ben.locator("#status")).to_have_text("Turn 1: your move.")


@pytest.mark.parametrize("phones", [{"real_dice": True}], indirect=True)
def test_real_dice_are_entered_and_confirmed_without_losing_ones_place(phones):
    aiko, ben = phones
    press(aiko, "Aiko")
    for page in phones:
        expect(page.locator("#dock")).to_be_visible()
        page.evaluate("scrollTo(0, 100)")
    aiko.locator("#roll-due").click()
    for die in ("Die 1", "Die 2"):
        aiko.get_by_role("group", name=die).get_by_label("2", exact=True).check()
    press(aiko, "Enter the roll")
    expect(ben.get_by_role("button", name="Yes, confirm")).to_be_in_viewport()
    press(ben, "Yes, confirm")
    for page in phones:
        expect(page.locator("#last")).to_contain_text("4 against 8")
        assert page.evaluate("scrollY") == 100
