"""A raid and a contingent, from a phone."""

from playwright.sync_api import expect

from campaigns.rules.reports import Report
from campaigns.rules.state import Outcome
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, SHIMAZU, TAKEDA
from tests.campaigns.test_raid_pages import allies

# ruff: noqa: F811


def test_a_raid_and_a_contingent_take_a_tap_each(sit):
    club = allies()
    club.march({MORI: "Osaka"})
    raider, page = sit(club, TAKEDA, 1280), sit(club, SHIMAZU, 360)
    page.set_viewport_size({"width": 360, "height": 640})
    raider.get_by_role("button", name="Offer Shimazu a raid").click()
    expect(raider.locator("#raids")).to_contain_text("Your offer waits for Dara.")
    accept = page.locator("#standing").get_by_role("button", name="Accept")
    expect(accept).to_be_in_viewport()
    look_at(page, "raid-offered")
    accept.click()

    page.get_by_role("link", name="Send a contingent").click()
    send = page.get_by_role("button", name="Send the contingent")
    expect(send).to_be_in_viewport()
    look_at(page, "contingent")
    send.click()
    expect(page.locator("#armies")).to_contain_text("The contingent of Shimazu")

    page.goto(club.url)
    page.get_by_role("link", name="Takeda raids Shimazu").click()
    won = page.get_by_role("button", name="Shimazu won")
    expect(won).to_be_in_viewport()
    look_at(page, "raid")
    won.click()
    expect(page.locator("#reported")).to_contain_text("a win for Shimazu")
    club.do(TAKEDA, Report(101, Outcome(SHIMAZU)))
    expect(page.locator("#onward")).to_contain_text("When the turn ends, Shimazu gains 1 honour.")
