"""Handing the terrain to the computer, and laying it by hand, on a small phone."""

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import status, tap
from tests.browser.tap_counter import TapCounter, expect_in_first_screen
from tests.conftest import guest_client
from tests.pregame.table_talk import Match


def test_each_steps_button_is_in_view_and_the_computer_takes_over_in_mid_placement(visit, site, dice):
    match = Match(guest_client("Aiko"), guest_client("Ben"), dice).run_to("allocation")
    phones = []
    for client in match.clients:
        phones.append(phone := TapCounter(visit).phone("/healthz"))
        name = settings.SESSION_COOKIE_NAME
        phone.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
    aiko, ben = phones

    def sees(page, button):
        expect_in_first_screen(page.get_by_role("button", name=button, exact=True))

    match.play(0, "bids", terrain=100, weapons=100, shinobi=100)
    match.play(1, "bids", [1, 1, 2, 1, 1, 1], ninja=100, subversion=100, logistics=100)
    for phone in phones:
        phone.goto(match.url)
    sees(aiko, "Lay it out for me")
    sees(ben, "Lay it out for me")
    tap(aiko, "Take turns")
    sees(aiko, "Lay it out for me")
    look_at(aiko, "lay-it-out")
    match.play(0, "selection", forest=1, river=1, field=1, marsh=1, **{"steep-hill": 1})
    match.play(1, "selection", [6, 1], river=1, field=1)
    sees(ben, "Done")
    match.play(1, "replacement", [6, 1], marsh=1)
    sees(aiko, "Roll for marsh")
    match.play(0, "piece", [3], kind="forest")
    sees(aiko, "Place it here")
    expect_in_first_screen(aiko.locator(".verdict"))
    sees(aiko, "Lay it out for me")
    match.play(0, "place", [5], x=20, y=18, width=10, height=8, angle=0)
    sees(ben, "Move it here")
    sees(ben, "Leave it")
    tap(ben, "Leave it")
    match.play(1, "piece", [1], kind="field")
    match.play(1, "discard")
    sees(aiko, "Agree to discard it")
    match.play(0, "place", [6], x=50, y=46, width=6, height=4, angle=0)
    sees(aiko, "Remove it")
    sees(aiko, "Leave it")

    aiko.get_by_role("button", name="Only part…").click()
    with aiko.expect_response(lambda answer: answer.request.method == "POST"):
        aiko.locator(".duty", has_text="Replies").get_by_role("button", name="Hand over").click()
    expect(ben.locator(".delegated")).to_have_text("The computer has Aiko's replies.")
    look_at(aiko, "duties")
    aiko.keyboard.press("Escape")
    match.play(0, "piece", [1], kind="river")
    dice.extend([3, 4, 5, 2, 6, 1] * 3)
    tap(aiko, "Lay it out for me")
    tap(ben, "Lay it out for me")
    status(aiko).to_have_text("Your move: plan stratagems.")
    dice.clear()
    sees(aiko, "Seal my plans")
    aiko.get_by_text("What the computer did").click()
    expect(aiko.locator("#account")).to_contain_text("Placed for Aiko, on your long edge.")
    look_at(aiko, "account")
    tap(ben, "Take back")
    match.play(0, "plans", troops0="none", troops1="none")
    match.play(1, "plans", troops0="none")
    sees(ben, "Set it here")
