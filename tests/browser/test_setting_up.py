"""Setting up on a phone, the gathering page, and the way to the next season."""

from playwright.sync_api import expect

from campaigns import services
from campaigns.models import Campaign
from campaigns.rules import clock, gathering
from campaigns.rules.state import CLOCK
from tests.browser.looking import look_at
from tests.conftest import guest_client


def test_nine_players_set_up_on_one_screen_and_go_on_to_a_second_season(visit):
    page = visit("/campaigns/new/", 360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_label("Players", exact=True).fill("9")
    page.get_by_label("Months to play").fill("4")
    expect(page.locator("#where")).to_contain_text("Japan for 10 clans. The computer plays 1 clan.")
    expect(page.locator("#when")).to_contain_text("1 game year")
    page.get_by_label("Your clan").select_option("Date")
    page.get_by_label("Your name").fill("Aiko")
    start = page.get_by_role("button", name="Start, and invite")
    expect(start).to_be_in_viewport(ratio=1)
    look_at(page, "setup")
    start.click()
    page.get_by_role("link", name="I have saved my link").click()

    campaign = Campaign.objects.get()
    services.join(campaign, 0, guest_client("Ben").player)
    expect(page.locator("#players li").first).to_contain_text("Ben")
    expect(page.locator("#players li").nth(1)).to_contain_text("Date")
    look_at(page, "gathering")
    for part in page.locator("#map-window"), page.locator("#players li").first:
        expect(part).to_be_in_viewport()

    services.act(campaign.pk, 9, gathering.Begin())
    while due := clock.next_due(services.board_of(Campaign.objects.get().game)):
        services.act(campaign.pk, CLOCK, clock.Tick(), now=due)
    again = page.get_by_role("button", name="Start the next season")
    expect(again).to_be_in_viewport(ratio=1)
    look_at(page, "campaign-over")
    again.click()
    expect(page.locator("h1")).to_have_text("The road to Kyoto 2")
    expect(page.locator("#players")).to_contain_text("Ben")
