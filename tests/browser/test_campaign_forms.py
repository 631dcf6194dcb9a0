"""What is typed into a campaign's forms outlasts what happens around them."""

import json

import pytest
from playwright.sync_api import expect

from campaigns.export import map_content
from campaigns.rules import gathering, reports
from campaigns.rules.orders import GiveOrder
from campaigns.rules.organiser import ProposeOrganiser
from campaigns.rules.seats import ReplacePlayer
from campaigns.rules.state import Order, Outcome
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.campaigns.test_map_layout import club_map

# ruff: noqa: F811


def test_a_half_mustered_army_outlasts_the_beginning(sit):
    club = Club()
    page = sit(club, MORI, 360)
    page.locator("[name=AX]").fill("5")
    page.get_by_label("Where the army starts").select_option("Matsuyama")
    club.do(ODA, gathering.Begin())
    expect(page.locator("#campaign-head .eyebrow")).to_have_text("The muster")
    expect(page.locator("[name=AX]")).to_have_value("5")
    expect(page.get_by_label("Where the army starts")).to_have_value("Matsuyama")


@pytest.mark.parametrize("scripts", [True, False])
def test_winter_quarters_outlast_buying_a_ninja(sit, scripts):
    club = Club(seats=(ODA, MORI)).begin()
    while club.board.step != "winter":
        club.march()
    page = sit(club, MORI, 360, java_script_enabled=scripts)
    page.get_by_label("Winter quarters").select_option("Matsuyama")
    page.locator("#ninja summary").click()
    page.get_by_role("button", name="Buy a ninja").click()
    expect(page.locator("#ninja")).to_contain_text("You have 1 ninja")
    page.get_by_role("button", name="I am ready").click()
    expect(page.get_by_text("You are ready.")).to_be_visible()
    assert club.seen(MORI).secrets.winter.quarters == "Matsuyama"
    if scripts:
        look_at(page, "campaign-winter-ready")


@pytest.mark.parametrize("scripts", [True, False])
def test_an_unsaved_order_outlasts_every_other_button(sit, scripts):
    club = Club(seats=(ODA, MORI)).begin()
    while (club.board.step, club.seen(MORI).replacements) != ("orders", 1):
        club.march() if club.board.step == "orders" else club.pass_deadline()
    club.do(MORI, GiveOrder(Order(), ready=True))
    page = sit(club, MORI, 1280, java_script_enabled=scripts)
    siege, battle = page.get_by_role("radio", name="Stand siege"), page.get_by_label("Give battle")

    siege.check()
    page.get_by_role("button", name="I am not ready after all").click()
    expect(page.get_by_role("button", name="I am ready")).to_be_visible()
    expect(siege).to_be_checked()
    battle.check()
    page.locator("#ninja summary").click()
    page.get_by_role("button", name="Buy a ninja").click()
    expect(page.locator("#ninja")).to_contain_text("You have 1 ninja")
    expect(battle).to_be_checked()
    siege.check()
    page.get_by_role("button", name="March on Settsu").last.click()
    expect(page.locator(".marches [aria-pressed=true]")).to_contain_text("Settsu")
    page.get_by_role("button", name="I am ready").click()
    expect(page.get_by_text("You are ready.")).to_be_visible()
    assert club.seen(MORI).secrets.order == Order("Settsu", "siege")

    battle.check()
    with page.expect_response(lambda response: response.request.method == "POST"):
        battle.press("Enter")
    assert club.seen(MORI).secrets.order == Order("Settsu", "battle")
    if scripts:
        look_at(page, "campaign-orders-ready")


def test_the_organisers_ruling_outlasts_a_second_report(sit):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    club.do(MORI, reports.Report(1, Outcome(MORI)))
    page = sit(club, TAKEDA, 360, "battles/1-1/")
    page.locator("#settle summary").click()
    page.get_by_label("It was a draw").check()
    page.locator("[name=lost0_3]").fill("2")
    club.do(ODA, reports.Report(1, Outcome(ODA)))
    expect(page.get_by_label("As Oda reports")).to_be_visible()
    look_at(page, "campaign-settle")
    page.get_by_role("button", name="Settle it").click()
    expect(page.locator("#aftermath")).to_contain_text("retreats from Settsu")
    outcome = club.board.last.battles[0].outcome
    assert (outcome.winner, len(outcome.lost[0])) == (None, 2)
    look_at(page, "campaign-aftermath")


def test_a_small_map_opens_with_every_order_in_view(sit):
    club = Club(seats=(0, 1), map=club_map([(33.6, 133.5), (33.8, 132.7), (33.9, 134.5)], clans=2)).begin()
    page = sit(club, 0, 360)
    cities = page.locator("[data-city] .target")
    expect(cities).to_have_count(3)
    for city in cities.all():
        expect(city).to_be_in_viewport(ratio=1)
    look_at(page, "map-small")
    box = cities.last.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 20)
    expect(page.locator("#map-order")).to_contain_text("marches")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_refused_map_is_mended_and_the_campaign_changed_and_deleted(visit, width):
    def start_with(content):
        file = {"name": "map.json", "mimeType": "application/json", "buffer": json.dumps(content).encode()}
        page.get_by_label("A map of your own").set_input_files(file)
        page.get_by_role("button", name="Start, and invite").click()

    page, sound = visit("/campaigns/new/", width), map_content(club_map([(35, 135), (36, 136)], clans=2))
    page.get_by_text("Change the name, map, rules or deadlines").click()
    start_with(sound | {"roads": []})
    page.get_by_role("button", name="Start, and invite").click()
    expect(page.get_by_text("Your map was refused.")).to_be_visible()
    look_at(page, "campaign-map-refused")
    start_with(sound)
    page.get_by_label("Your clan").select_option("Clan 1")
    page.get_by_role("button", name="Start, and invite").click()
    page.errors[:] = [error for error in page.errors if "422" not in error]

    page.goto("/campaigns/")
    page.get_by_role("link", name="The road to Kyoto").click()
    page.get_by_role("link", name="More", exact=True).click()
    page.get_by_role("link", name="Organiser").click()
    expect(page.locator("#acts h2")).to_contain_text("of Clan 1")
    page.get_by_text("Change the terms").click()
    page.get_by_label("The campaign's name").fill("Two castles")
    page.get_by_role("button", name="Save the terms").click()
    expect(page.locator("h1")).to_have_text("Two castles")
    page.get_by_text("Delete the campaign").click()
    look_at(page, "campaign-terms")
    page.get_by_role("button", name="Delete it for good").click()
    expect(page.get_by_text("No campaign yet")).to_be_visible()


def test_a_challenged_organiser_says_that_they_are_still_here(sit):
    club = Club().begin()
    club.do(ODA, ReplacePlayer(TAKEDA))
    club.do(MORI, ProposeOrganiser(MORI))
    page = sit(club, ODA, 360)
    expect(page.locator("#players")).to_contain_text("Waiting for a new player")
    look_at(page, "campaign-challenge")
    page.get_by_role("button", name="I am still here").click()
    expect(page.locator("#challenge")).to_have_count(0)
    assert club.board.challenge is None
