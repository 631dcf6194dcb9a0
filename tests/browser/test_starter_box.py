"""The owner of a starter box gets a legal army, sees all of it, and takes it to New Recruit and back."""

from playwright.sync_api import expect

from armies.models import ArmyList
from tests.browser.looking import look_at
from tests.browser.tap_counter import PHONE, TapCounter


def test_a_newcomer_with_the_box_has_a_legal_army_in_five_taps(visit, tmp_path):
    taps = TapCounter(visit)
    page = taps.phone()
    taps.tap(page.get_by_role("link", name="Build an army"))
    taps.send(page.get_by_role("button", name="I own the Samurai Starter Army"))
    look_at(page, "muster")
    taps.send(page.get_by_role("button", name="Takeda"))
    assert len(taps) <= 5, taps.taps

    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#total")).to_have_text("500")
    expect(page.locator("#collection")).to_contain_text("To paint: 1 commander")
    expect(page.locator("#collection")).not_to_contain_text("To buy")
    look_at(page, "army-from-the-box")
    army = ArmyList.objects.get().army
    for unit in army.units:
        line = page.locator(f"#part-{unit.id}").bounding_box()
        assert line["y"] + line["height"] + page.evaluate("scrollY") <= 2 * PHONE["height"]


def test_figures_are_typed_down_a_column_and_counted_into_units(visit):
    page = visit("/armies/collection/", width=360)
    page.get_by_role("button", name="Add Warlord's Samurai Starter Army").tap()
    page.get_by_role("textbox", name="Horsemen: Painted").tap()
    page.keyboard.type("12\n5")
    page.get_by_role("textbox", name="Ashigaru spearmen: Figures to a unit").fill("16")
    expect(page.locator(".line", has_text="Ashigaru spearmen")).to_contain_text("Units: 2")
    page.get_by_role("button", name="Add another").tap()
    expect(page.locator("header .help")).to_contain_text("17 of 226 figures painted.")
    look_at(page, "collection")
