"""From the home page to a laid table, with every tap counted."""

import random

from playwright.sync_api import expect

from core.engine.models import Game
from core.engine.services import view_of
from pregame.rules.game import PREGAME
from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter, expect_in_first_screen

MOST_TAPS = 20


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def board():
    return view_of(PREGAME, Game.objects.get(), None).board


def test_two_newcomers_lay_out_a_table_in_twenty_taps_on_unkind_dice(visit, dice):
    # The generals and the chests; then two free units, two victims, a garrison, and going first.
    dice += [3, 4, 5, 6, 6, 6, 4, 6, *random.Random(1).choices(range(1, 7), k=200)]
    taps = TapCounter(visit)
    host = taps.phone("/")
    taps.tap(host.get_by_role("link", name="Play", exact=True))
    taps.tap(host.get_by_role("radio", name="1,000"))
    taps.send(button(host, "Takeda"))
    guest = taps.scan(host)
    expect(guest.locator("main")).to_contain_text("1,000 points a side")
    taps.send(button(guest, "Oda"))

    for page, areas in (host, ("Logistics", "Ninja")), (guest, ("Dirty tricks", "Terrain")):
        for area in areas:
            taps.tap(page.get_by_role("checkbox", name=area))
        taps.send(button(page, "Seal my bids"))
    for page, decision in (host, "Add to my army"), (host, "Send to garrison"), (host, "Send the ninja"):
        taps.send(button(page, decision))
    for name in "Lay it out for me", "Seal my plans":
        for page in guest, host:
            expect(button(page, name)).to_be_in_viewport(ratio=0.99)
            taps.send(button(page, name))

    for page in host, guest:
        expect_in_first_screen(page.locator("#step-deployment .table > svg").first)
        expect_in_first_screen(page.locator("#onward .primary"))
    assert len(taps) <= MOST_TAPS, taps.taps
    takeda, oda = board().sides
    assert (takeda.points, oda.points) == (1000, 1000)
    assert [{area: bid for area, bid in side.bids.items() if bid} for side in (takeda, oda)] == [
        {"logistics": 250, "ninja": 250},
        {"dirty-tricks": 300, "terrain": 300},
    ]
    assert (takeda.tables, oda.tables) == ({"logistics": 6, "ninja": 6}, {"dirty-tricks": 4, "terrain": 6})
    assert {piece.owner for piece in board().pieces} == {0, 1}


def test_the_hosts_one_screen_offers_only_what_fits_and_enter_picks_nothing(visit):
    taps = TapCounter(visit)
    page = taps.phone("/games/new/")
    taps.send(button(page, "Mori"))
    page.get_by_text("Your army: The host of Aki").click()
    button(page, "Keep it as a list of my own").click()

    page.goto("/games/new/")
    own, other = page.get_by_role("button", name="The host of Aki"), page.get_by_label("Other points limit")
    for each in own, button(page, "Other house"):
        expect_in_first_screen(each)
    look_at(page, "quick-game")
    other.fill("799")
    other.press("Enter")
    expect(own).to_be_disabled()
    page.get_by_role("radio", name="800").tap()
    expect(other).to_be_empty()
    expect(own).to_be_enabled()
    page.get_by_label("Scenario").select_option("kawanakajima-1")
    expect(page.locator("[data-ready]:visible")).to_have_text(["Uesugi"])
    expect(own).to_be_disabled()
    assert Game.objects.count() == 1
