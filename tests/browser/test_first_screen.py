"""What a phone shows of the map page before any scrolling."""

# ruff: noqa: F811

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, Club
from tests.campaigns.test_meetings import meeting_club

PHONE = {"width": 360, "height": 640}


def expect_the_move_the_map_and(page, button):
    for part in page.locator("#status"), page.locator("#map-window"), button:
        expect(part).to_be_in_viewport(ratio=0.95)


def test_orders_and_a_battle_each_show_the_move_the_map_and_the_main_button(sit):
    page = sit(Club().begin(), MORI, 360)
    page.set_viewport_size(PHONE)
    ready = page.get_by_role("button", name="I am ready")
    expect_the_move_the_map_and(page, ready)
    expect(page.locator("#ready")).to_contain_text("Hold at")
    box = ready.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)  # A locator's click would scroll first.
    expect_the_move_the_map_and(page, page.get_by_text("You are ready."))

    page = sit(meeting_club(timezone.now().date() + timedelta(days=3)), MORI, 360)
    page.set_viewport_size(PHONE)
    onward = page.get_by_role("link", name="Go to the battle")
    expect_the_move_the_map_and(page, onward)
    expect(page.locator("#to-battle")).to_contain_text("19:00")
    onward.click()
    report = page.get_by_text("Report the result")
    expect(report).to_be_in_viewport()
    report.click()
    page.get_by_label("Mori won").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("Amend your report")).to_be_visible()
    expect(page.get_by_role("button", name="Send the report")).to_be_hidden()
