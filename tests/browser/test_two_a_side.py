"""Four newcomers on four phones, from the home page into the battle, with every tap counted."""

import random

from playwright.sync_api import expect

from core.engine.models import Game
from core.engine.services import view_of
from pregame.rules.game import PREGAME
from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter, expect_in_first_screen

# The twenty of a game for two, and for each partner a scan, a tap to join and a tap to be dealt in.
MOST_TAPS = 26


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def own_clans(page):
    return page.locator("#army-0 .clan:not(.partners) h2 .name > span")


def test_four_newcomers_lay_out_a_table_and_each_runs_their_own_clans(visit, dice):
    # The generals and the chests; then two free units, two victims, a garrison, and going first.
    dice += [3, 4, 5, 6, 6, 6, 4, 6, *random.Random(1).choices(range(1, 7), k=200)]
    taps = TapCounter(visit)
    host = taps.phone("/")
    taps.tap(host.get_by_role("link", name="Play", exact=True))
    taps.tap(host.get_by_role("radio", name="2 v 2"))
    taps.send(button(host, "Takeda"))
    guest = taps.scan(host)
    taps.send(button(guest, "Oda"))
    partners = []
    for captain in host, guest:
        expect(captain.locator("#invitation")).to_contain_text("Invite your partner")
        partners.append(partner := taps.scan(captain))
        taps.send(button(partner, "Join this side"))
        taps.send(button(partner, "Deal me in"))
    ours, theirs = partners

    # Each of the host's side backs one area, and the partner seals both.
    taps.tap(host.get_by_role("checkbox", name="Logistics"))
    expect(ours.get_by_role("checkbox", name="Logistics")).to_be_checked()
    taps.tap(ours.get_by_role("checkbox", name="Ninja"))
    expect(host.get_by_role("checkbox", name="Ninja")).to_be_checked()
    for rival in guest, theirs:
        expect(rival.get_by_role("checkbox", checked=True)).to_have_count(0)
    taps.send(button(ours, "Seal my bids"))
    for area in "Dirty tricks", "Terrain":
        taps.tap(guest.get_by_role("checkbox", name=area))
    expect(theirs.get_by_role("checkbox", name="Terrain")).to_be_checked()
    taps.send(button(theirs, "Seal my bids"))

    for page, decision in (host, "Add to my army"), (ours, "Send to garrison"), (host, "Send the ninja"):
        taps.send(button(page, decision))
    for page in theirs, host:
        taps.send(button(page, "Lay it out for me"))
    for page in guest, ours:
        taps.send(button(page, "Seal my plans"))
    for page in host, guest, ours, theirs:
        expect_in_first_screen(page.locator("#step-deployment .table > svg").first)
    assert len(taps) <= MOST_TAPS, taps.taps
    takeda, oda = view_of(PREGAME, Game.objects.get(), None).board.sides
    assert [{area: bid for area, bid in side.bids.items() if bid} for side in (takeda, oda)] == [
        {"logistics": 250, "ninja": 250},
        {"dirty-tricks": 300, "terrain": 300},
    ]

    for page in ours, guest:
        taps.send(button(page, "I am deployed: to battle"))
    taps.send(theirs.locator("#begin .primary").first)
    leaders = [takeda.army.general.name, *(clan.leader for clan in takeda.army.clans)]
    half = (len(leaders) + 1) // 2
    expect(own_clans(host)).to_have_text(leaders[:half])
    expect(own_clans(ours)).to_have_text(leaders[half:])
    look_at(ours, "team-battle")
    ours.locator("#army-0 h2").get_by_text(leaders[1], exact=True).tap()
    button(ours, f"Take over {leaders[1]}").tap()
    expect(own_clans(host)).to_have_text([leaders[0], *leaders[2:half]])
