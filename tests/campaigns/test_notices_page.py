"""The notices page in a browser."""

# ruff: noqa: F811

from playwright.sync_api import expect

from core.notices.models import Subscription
from tests.browser.conftest import browser_type_launch_args, site, visit  # noqa: F401
from tests.browser.looking import look_at
from tests.campaigns.club import ODA, Club


def test_an_organiser_asks_for_mail_and_mistypes_a_webhook(visit, site, settings):
    settings.SENDS_MAIL = True
    club, page = Club().begin(), visit(width=360)
    session = club.clients[ODA].cookies["sengoku_session"].value
    page.context.add_cookies([{"name": "sengoku_session", "value": session, "url": site.url}])
    page.goto(f"{club.url}notices/")
    page.get_by_label("Your email address").fill("aiko@example.org")
    page.get_by_role("button", name="Send me mail").click()
    expect(page.get_by_label("Saved address")).to_have_value("aiko@example.org")

    page.get_by_label("Webhook URL").fill("https://club.example/hook")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not a Discord webhook")).to_be_visible()
    expect(page.get_by_label("Webhook URL")).to_be_focused()
    page.errors[:] = [error for error in page.errors if "422" not in error]
    club.march()
    expect(page.get_by_text("Year 1, turn 2")).to_be_visible()
    expect(page.get_by_text("That is not a Discord webhook")).to_be_visible()
    look_at(page, "notices")

    page.goto(f"/mail/{Subscription.objects.get().key}/")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading", name="Your address is confirmed")).to_be_visible()
