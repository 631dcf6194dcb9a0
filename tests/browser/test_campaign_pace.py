"""Queueing a route, and the next meeting, on the map page."""

# ruff: noqa: F811

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaigns.rules.state import QueuedOrder
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, TAKEDA
from tests.campaigns.test_meetings import meeting_club


def test_a_route_takes_a_tap_a_turn_while_a_battle_waits_for_its_meeting(sit):
    club = meeting_club(timezone.now().date() + timedelta(days=3))
    page = sit(club, MORI, 360)
    expect(page.locator("#agenda")).to_contain_text("The battle of Fukuyama, as Mori against Oda")
    queue = page.locator("#queue")
    queue.get_by_role("button", name="Hiroshima").click()
    expect(queue).to_contain_text("from Hiroshima to")
    queue.get_by_role("button", name="Hold").press("Enter")
    expect(queue).to_contain_text("turn 4: from Hiroshima to")
    expect(queue.get_by_role("button", name="Hold")).to_be_focused()
    queue.get_by_label("Stand siege").check()
    queue.get_by_role("button", name="Matsuyama").click()
    expect(queue).to_contain_text("Stands siege")
    route = (QueuedOrder(2, "Hiroshima"), QueuedOrder(3), QueuedOrder(4, "Matsuyama", "siege"))
    assert club.seen(MORI).secrets.queue == route
    look_at(page, "campaign-queue")
    queue.get_by_role("button", name="Remove from here").last.click()
    expect(queue).to_contain_text("turn 3: from Hiroshima to")
    queue.get_by_role("button", name="Remove").click()
    expect(queue).to_contain_text("turn 2: from Fukuyama to")
    for _ in range(2):
        queue.get_by_role("button", name="Hold").click()
        queue.get_by_role("button", name="Remove").click()
        expect(queue.get_by_role("listitem")).to_have_count(0)
    look_at(sit(club, TAKEDA, 1280), "campaign-agenda")
