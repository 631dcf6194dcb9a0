from playwright.sync_api import expect

from campaigns.rules.fealty import OfferFealty
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, ODA, TAKEDA
from tests.campaigns.test_vassals import with_a_vassal_in_year_two


def test_a_lord_accepts_one_vassal_while_another_revolts(site, sit):  # noqa: F811
    club = with_a_vassal_in_year_two()
    club.do(TAKEDA, OfferFealty(ODA))
    lord = sit(club, ODA, 360, "clans/")
    look_at(lord, "vassal-offer")
    lord.get_by_role("button", name="Accept: Takeda").click()
    expect(lord.get_by_text("Your vassal from the next turn")).to_be_visible()

    rebel = sit(club, MORI, 360)
    rebel.get_by_label("Revolt against Oda").check()
    rebel.get_by_role("button", name="I am ready").click()
    expect(rebel.locator("#is-ready")).to_be_visible()
    look_at(rebel, "vassal-orders")
    club.pass_deadline()
    expect(lord.get_by_text("Your vassal, in revolt")).to_be_visible()
    expect(rebel.get_by_text("You are in revolt.")).to_be_visible()
    rebel.locator("#map-key summary").click()
    look_at(rebel, "vassal-revolt")
