"""Double taps and borrowed phones."""

import pytest
from playwright.sync_api import expect

from core.accounts.models import Player, User
from core.engine.models import Game
from tests.browser.looking import look_at
from tests.browser.test_accounts import PASSWORD, go_to_you, press
from tests.browser.test_pregame_pages import begin, sit  # noqa: F401
from tests.pregame.table_talk import TERMS


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_who_taps_twice_on_a_slow_link_is_seated_once(visit, owner, site, scripts):
    owner.post("/games/new/", TERMS | {"army": "later"})
    game = Game.objects.get()
    page = visit(f"/games/join/{game.seats.get(number=1).invitation_key}/", 360, java_script_enabled=scripts)
    page.locator("#more > summary").click()
    page.get_by_label("Your name").fill("Ben")
    button = page.get_by_role("button", name="Pick later")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    site.server.hold_back_one_post()
    page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    assert site.server.held_back.wait(30)
    page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    expect(page.locator("#game")).to_contain_text("Ben")
    assert Player.objects.count() == 2


def test_a_friend_borrows_a_guests_phone(visit, site):
    User.objects.create_user("ben", password=PASSWORD)
    page = visit("/armies/", 360)
    page.locator(".starter").first.click()
    own_list = page.url
    page.goto("/you/keep/?next=/campaigns/")
    look_at(page, "keep-your-place")
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill("ben")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    look_at(page, "is-this-you")
    page.get_by_role("link", name="No, keep us apart").click()
    go_to_you(page)
    look_at(page, "you-as-a-visitor")
    assert page.request.get(own_list).status == 404
    press(page, "Sign out")
    assert page.goto(own_list).status == 200


def test_a_tab_left_open_does_not_show_one_players_typing_to_the_next(begin, sit):  # noqa: F811
    match = begin().run_to("allocation")
    tab = sit(match, 0)
    bid = tab.get_by_role("textbox", name="Ninja")
    bid.fill("150")
    other = tab.context.new_page()
    other.goto(f"/carry-on/{match.clients[1].player.guest_key}/")
    other.get_by_role("button", name="Carry on here").click()
    other.wait_for_url("/")
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bid).to_have_value("")
