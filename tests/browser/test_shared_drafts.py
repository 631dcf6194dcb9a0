"""A partner is added in mid-game, and the two fill in one form from two phones."""

import re

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter, expect_in_first_screen
from tests.conftest import guest_client
from tests.pregame.table_talk import Match


def test_partners_fill_in_one_form_without_losing_what_either_types(visit, site, dice):
    owner, phones = guest_client("Aiko"), TapCounter(visit)
    match = Match(owner, guest_client("Ben"), dice).run_to("allocation")
    aiko = phones.phone()
    aiko.context.add_cookies(
        [{"name": name, "value": each.value, "url": site.url} for name, each in owner.cookies.items()]
    )
    aiko.goto(match.url)

    aiko.locator("#menu > summary").click()
    aiko.locator("#team > summary").click()
    look_at(aiko, "add-a-partner")
    aiko.get_by_role("button", name="Show a partner's code").click()
    look_at(aiko, "partners-code")
    chen = phones.scan(aiko)
    aiko.locator("[name=shinobi]").fill("110")
    code = chen.url
    chen.get_by_label("Your name").fill("Chen")
    look_at(chen, "joining-a-side")
    phones.send(chen.get_by_role("button", name="Join this side"))
    expect(chen.locator("[name=shinobi]")).to_have_value("110")

    # Chen's edit is held back on poor wifi, while Aiko's arrives.
    held = []
    chen.route(
        "**/games/*/",
        lambda route: held.append(route) if route.request.method == "POST" else route.continue_(),
    )
    with chen.expect_request(lambda request: request.method == "POST"):
        chen.locator("[name=ninja]").fill("1")
    aiko.locator("[name=back][value=terrain]").check()
    aiko.locator("[name=ninja]").fill("300")
    expect(aiko.locator("[data-draft]")).to_have_attribute("data-values", re.compile("300"))
    chen.keyboard.type("50")
    held.pop().continue_()
    chen.unroute("**/games/*/")

    for phone in aiko, chen:
        expect(phone.locator("[name=ninja]")).to_have_value("150")
        expect(phone.locator("[name=terrain]")).to_have_attribute("placeholder", "340")
    expect(chen.locator("[name=ninja]")).to_be_focused()
    expect(aiko.locator("[data-draft]")).to_have_text("Draft by Chen")
    expect_in_first_screen(aiko.get_by_role("button", name="Seal my bids"))
    look_at(aiko, "shared-draft")

    phones.send(chen.get_by_role("button", name="Seal my bids"))
    expect(aiko.locator("#sealed")).to_contain_text("340")
    assert {area: koku for area, koku in match.seen(0).secrets.bids.items() if koku} == {
        "shinobi": 110,
        "ninja": 150,
        "terrain": 340,
    }

    late = phones.phone(code)
    assert "410" in late.errors.pop()
    expect_in_first_screen(late.get_by_role("link", name="Watch the game"))
    look_at(late, "used-invitation")
