import os

import pytest
from playwright.sync_api import expect

from core.accounts.models import Player, User
from tests.browser.conftest import QUIET
from tests.browser.looking import look_at

PASSWORD = "wind forest fire"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to_you(page):
    page.get_by_role("link", name="You", exact=True).click()


@pytest.mark.parametrize("width", [360, 1280] if os.environ.get("SCREENSHOTS") else [360])
def test_a_guest_carries_on_by_link_and_then_keeps_an_account(visit, width):
    guest = Player.objects.create(name="Aiko")
    page = visit(f"/carry-on/{guest.guest_key}/", width=width)
    look_at(page, "carry-on")
    press(page, "Carry on here")
    go_to_you(page)
    page.get_by_text("Show my private link").click()
    look_at(page, "you")

    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill("aiko")
    page.get_by_label("Password", exact=True).fill("password")
    page.get_by_label("Password (again)").fill("password")
    press(page, "Create an account")
    expect(page.get_by_text("This password is too common")).to_be_visible()
    look_at(page, "signup")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Create an account")
    go_to_you(page)
    expect(page.get_by_role("heading", name="Signed in as aiko")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Aiko")

    page.get_by_role("link", name="Change password").click()
    look_at(page, "password")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password", exact=True).fill("still as a mountain")
    page.get_by_label("New password (again)").fill("still as a mountain")
    press(page, "Change password")
    expect(page.get_by_role("status")).to_contain_text("Password successfully changed")
    look_at(page, "you-signed-in")

    page.goto("/accounts/logout/")
    look_at(page, "logout")
    press(page, "Sign out")
    go_to_you(page)
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("aiko")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("not correct")
    look_at(page, "login")

    User.objects.update(is_active=False)
    page.get_by_label("Password").fill("still as a mountain")
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="This account is switched off")).to_be_visible()
    look_at(page, "inactive")

    assert page.goto("/carry-on/revoked/").status == 404
    look_at(page, "not-found")
    page.errors[:] = [error for error in page.errors if "404" not in error]


@pytest.mark.browser
def test_plain_http_on_a_club_network_works_with_a_clean_console(
    browser_type, browser_type_launch_args, site, settings
):
    settings.ALLOWED_HOSTS = ["*"]
    # A browser trusts loopback as it does HTTPS, so the server is given a name like any other.
    flags = [*QUIET, "--no-proxy-server", "--host-resolver-rules=MAP club.test 127.0.0.1"]
    with browser_type.launch(**browser_type_launch_args | {"args": flags}) as browser:
        page, said = browser.new_page(), []
        page.on("console", lambda message: said.append(message.text))
        page.on("pageerror", lambda error: said.append(str(error)))
        link = f"http://club.test:{site.port}/carry-on/{Player.objects.create().guest_key}/"
        page.goto(link)
        assert page.evaluate("isSecureContext") is False
        press(page, "Carry on here")
        go_to_you(page)
        page.get_by_text("Show my private link").click()
        expect(page.get_by_label("Your private link")).to_have_value(link)
        press(page, "Copy")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert said == []
