"""Quick taps, answers that are lost, and a second look before something is final."""

from types import SimpleNamespace
from urllib.parse import parse_qs

import pytest
from django.conf import settings
from playwright.sync_api import expect

from battles.companion.rules.dues import RollDue
from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.turns import Begin
from core.engine.models import WaitingRoll
from tests.battles.ways import Battle, deployed
from tests.browser.looking import look_at
from tests.browser.playing import open_menu, tap
from tests.browser.test_dice import sit
from tests.campaigns.test_tied_games import War
from tests.conftest import guest_client
from tests.pregame.table_talk import Match


def battle_of(site, alone=False, **manner):
    aiko = guest_client("Aiko")
    ben = aiko if alone else guest_client("Ben")
    return Battle.after(deployed(aiko, ben, one_device=alone, **manner), aiko, ben)


@pytest.fixture
def battle(site, dice):
    """Aiko's turn, with six dice in her maku."""
    battle = battle_of(site)
    battle.do(0, Begin(0))
    dice.extend([1, 1])
    battle.do(0, RollDue(battle.board.dues[0]))
    return battle


def forgive_the_network(page):
    """htmx rejects a promise with "undefined" when a request that it had queued fails."""
    expected = ("net::", "htmx:", "404")
    page.errors[:] = [e for e in page.errors if e != "undefined" and not any(w in e for w in expected)]


def test_quick_taps_on_a_casualty_mark_each_add_one(visit, site, battle):
    unit = battle.board.units_on(0)[0]
    battle.do(0, SetCasualties(unit.id, 4))
    page = sit(visit, site, battle, 0)
    mark = page.locator(f"#unit-{unit.id} .hits")
    mark.click(click_count=3)
    mark.click()
    expect(page.locator("#last")).to_contain_text("has 8 casualties")

    # But a second click does not land on a counting button that the first brought up.
    page.reload()
    page.locator("#status").click()
    mark.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator("#end-turn").click()
    expect(page.locator("#status")).to_contain_text("Ben to move")
    assert battle.board.unit(unit.id).casualties == 8


def test_the_warning_goes_once_a_move_whose_answer_was_lost_is_found_made(visit, site, battle):
    page = sit(visit, site, battle, 0)

    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        lost.append(parse_qs(route.request.post_data))
        if arrives:
            route.fetch()
        return route.abort()

    def is_about_this_move(response):
        """Two refreshes may each ask about the move before it."""
        return response.url.endswith("/arrived/") and parse_qs(response.request.post_data) in lost

    page.locator("#army-0 h2 .name").first.click()
    page.route(f"**{battle.url}?*", lose)
    for arrives in True, False:
        lost = []
        if not arrives:
            page.get_by_label("More", exact=True).click()  # Out of his maku, he is offered orders first.
        with page.expect_response(is_about_this_move) as asked:
            page.locator("#move-general").click()
            expect(page.locator("#unsent")).to_be_visible()
            page.evaluate("dispatchEvent(new Event('online'))")
        assert asked.value.json() == {"arrived": arrives}
        expect(page.locator("#unsent")).to_be_visible(visible=not arrives)
    assert not battle.board.sides[0].in_maku
    forgive_the_network(page)


def test_typing_outlasts_being_signed_out_elsewhere(visit, site, dice):
    match = Match(guest_client("Aiko"), guest_client("Ben"), dice).run_to("allocation")
    page = sit(visit, site, match, 0)
    page.get_by_role("textbox", name="Ninja").fill("250")
    cookies = page.context.cookies()
    for cookie in cookies:
        if cookie["name"] != settings.CSRF_COOKIE_NAME:
            page.context.clear_cookies(name=cookie["name"])
    match.play(1, "bids", weapons=100)
    expect(page.locator("#signed-out")).to_be_visible()
    look_at(page, "signed-out")
    page.context.add_cookies(cookies)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#signed-out")).to_be_hidden()
    expect(page.get_by_role("textbox", name="Ninja")).to_have_value("250")
    forgive_the_network(page)


def test_a_real_die_with_nobody_to_confirm_it_can_be_put_right_and_a_tie_is_explained(visit, site):
    battle = battle_of(site, alone=True, real_dice=True)
    battle.do(0, Begin(None))
    page = sit(visit, site, battle, 0)
    for faces in "63", "3":
        for face in faces:
            page.locator("#roll").get_by_label(face, exact=True).click()
        tap(page, "Enter the roll")
    assert [each["die"]["face"] for each in WaitingRoll.objects.get().so_far] == [3, 3]
    expect(page.locator("#roll-title")).to_contain_text("for the first turn again, after a tie")
    look_at(page, "real-die-alone")


def test_a_request_to_abandon_reaches_the_other_phone(visit, site, battle):
    aiko, ben = sit(visit, site, battle, 0), sit(visit, site, battle, 1, 1280)
    open_menu(aiko, "abandon")
    look_at(aiko, "abandon-or-concede")
    aiko.get_by_role("button", name="Ask to abandon it").click()
    expect(ben.locator("#abandon-asked")).to_contain_text("Aiko asks to abandon this game")
    look_at(ben, "abandon-asked")
    ben.get_by_role("button", name="Agree to abandon it").click()
    expect(aiko.locator("#onward")).to_contain_text("The last battle was abandoned.")


def test_playing_on_keeps_what_was_being_typed(visit, site):
    war = War().muster()
    page = sit(visit, site, SimpleNamespace(clients=[war.mori], url=war.page), 0)
    page.get_by_role("textbox", name="Ninja").fill("100")
    war.abandon(war.oda)
    tap(page, "Play on")
    expect(page.locator("#abandon-asked")).to_have_count(0)
    expect(page.get_by_role("textbox", name="Ninja")).to_have_value("100")
