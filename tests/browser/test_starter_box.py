"""The owner of a starter box gets a legal army, sees all of it, and takes it to New Recruit and back."""

from playwright.sync_api import expect

from armies.formats import write_json
from armies.models import ArmyList
from tests.browser.looking import look_at
from tests.browser.tap_counter import PHONE, TapCounter


def test_a_newcomer_with_the_box_has_an_army_in_five_taps_and_takes_it_away_and_back(visit, tmp_path):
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

    page.get_by_role("button", name="More", exact=True).tap()
    page.get_by_role("link", name="Export").tap()
    page.get_by_role("link", name="New Recruit").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the list").tap()
    roster = tmp_path / download.value.suggested_filename
    download.value.save_as(roster)
    assert roster.suffix == ".rosz"

    friend = taps.phone("/armies/import/")
    friend.locator("input[type=file]").set_input_files(roster)
    friend.get_by_role("button", name="Save this list").tap()
    expect(friend.locator("#verdict")).to_have_text("Legal")
    imported, original = (write_json(each.army, each.catalogue) for each in ArmyList.objects.all())
    assert imported == original


def test_figures_are_typed_down_a_column_and_counted_into_units(visit):
    page = visit("/armies/collection/", width=360)
    page.get_by_role("button", name="Add Warlord's Samurai Starter Army").tap()
    expect(page.locator("header .help")).to_contain_text("0 of 113 figures painted.")
    page.wait_for_load_state()
    page.get_by_role("textbox", name="Horsemen: Painted").tap()
    page.keyboard.type("12\n5")
    page.get_by_role("textbox", name="Ashigaru spearmen: Figures to a unit").fill("16")
    expect(page.locator(".line", has_text="Ashigaru spearmen")).to_contain_text("Units: 2")
    page.get_by_role("button", name="Add another").tap()
    expect(page.locator("header .help")).to_contain_text("17 of 226 figures painted.")
    look_at(page, "collection")
