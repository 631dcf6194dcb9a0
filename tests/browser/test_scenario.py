"""A scenario on two phones, from the pick to the result that the companion proposes."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.tap_counter import TapCounter, expect_in_first_screen


def button(page, name):
    return page.get_by_role("button", name=name)


def test_the_takeda_break_through_at_nagashino(visit):
    taps = TapCounter(visit)
    takeda = taps.phone("/games/new/")
    takeda.get_by_label("Scenario").select_option(label="Nagashino, as the Takeda")
    expect(takeda.get_by_text("the Oda–Tokugawa get 111% of your points")).to_be_visible()
    look_at(takeda, "scenario-new")
    taps.send(takeda.locator("[data-ready=takeda]"))
    oda = taps.scan(takeda, color_scheme="dark")
    expect(oda.locator("main")).to_contain_text("Nagashino, as the Oda–Tokugawa")
    look_at(oda, "scenario-invitation")
    taps.send(oda.locator("[data-ready=oda]"))
    # No result of these two tables calls for a decision, so any dice will do.
    for page, area in (takeda, "weapons"), (oda, "subversion"):
        page.locator(f"[name=back][value={area}]").check()
        taps.send(button(page, "Seal my bids"))
    takeda.locator("#scenario > summary").click()
    expect(takeda.locator("#scenario")).to_contain_text("3 each; 3 win outright")
    look_at(takeda, "scenario-terms")
    for page in takeda, oda:
        taps.send(button(page, "Lay it out for me"))
    for page in takeda, oda:
        expect(page.locator("#step-plans")).to_be_visible()
        taps.send(page.locator("#step-plans .button.primary"))
    expect(takeda.locator("#shelf")).to_contain_text("4 palisades")
    look_at(takeda, "scenario-laid")
    for page in takeda, oda:
        taps.send(button(page, "to battle"))

    expect_in_first_screen(begin := button(takeda, "Begin"))
    look_at(takeda, "scenario-ready")
    begin.click()
    button(takeda, "Roll for the maku").click()
    expect(oda.locator("#status")).to_contain_text("Turn 1 of 7")
    takeda.get_by_role("group", name="Palisades").get_by_role("button", name="3").click()
    expect(oda.locator("#score-0")).to_have_text("9")
    expect(oda.locator("#verdict")).to_contain_text("An outright win for")
    look_at(takeda, "scenario-score")
    taps.send(button(takeda, "Record it"))
    taps.send(button(oda, "Confirm"))
    expect(takeda.locator("#result")).to_contain_text("Won")
    look_at(oda, "scenario-over")
