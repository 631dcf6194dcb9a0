"""A list in and out again, in a real browser."""

from playwright.sync_api import expect

from tests.armies.building import EXAMPLES
from tests.armies.rosters import force, pick, roster
from tests.browser.looking import look_at


def test_a_sheet_is_mended_previewed_saved_and_copied_on_plain_http(visit):
    page = visit("/armies/import/", width=360)
    page.add_init_script("delete Navigator.prototype.clipboard")
    sheet = (EXAMPLES / "takeda.csv").read_bytes().replace(b",,Ronin,1,,37", b",,Ronnin,1,,37")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    page.get_by_role("button", name="Ronin", exact=True).click()
    expect(page.locator("#total")).to_have_text("757")
    box = page.get_by_label("Change the text")
    box.fill(box.input_value().replace(",,Ronnin,1,,37", ",,Ronin,501x,,37"))
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_text("at most 500 units")).to_be_in_viewport()
    page.wait_for_load_state()
    page.errors[:] = [error for error in page.errors if "422" not in error]
    # The line at fault is selected, so typing replaces it.
    page.keyboard.insert_text(",,Ronin,2,,70")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#total")).to_have_text(str(757 + 37))
    look_at(page, "import-preview")
    page.get_by_role("button", name="Save this list").click()
    page.wait_for_url(lambda url: "/import/" not in url)

    page.goto(f"{page.url}export/")
    page.get_by_role("link", name="Leave out stratagems").click()
    page.get_by_role("link", name="BBCode").click()
    look_at(page, "export")
    assert page.evaluate("navigator.clipboard") is None
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.get_by_role("link", name="imported").click()
    page.get_by_label("Paste a list").press("ControlOrMeta+V")
    assert f"[b]Total: {757 + 37 - 50} pts[/b]" in page.get_by_label("Paste a list").input_value()

    page.get_by_label("Paste a list").evaluate("field => field.value = ('x'.repeat(999) + '\\n').repeat(300)")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_have_text("A list may be at most 256 kB.")
    assert len(page.get_by_label("Paste a list").input_value()) == 300_000


def test_a_large_roster_is_reviewed_as_soon_as_it_is_chosen(visit):
    page = visit("/armies/import/", width=360)
    picks = pick("Daimyo"), pick("Leader (8)"), pick("Samuri with Yari"), pick("Ninja", notes="Hidden")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "a", "mimeType": "text/plain", "buffer": roster(force(*picks)).ljust(300_000)}
    )
    page.get_by_role("button", name="Samurai with Yari").click()
    expect(page.get_by_text("1 question.")).to_be_visible()
    page.get_by_text("Something else").click()
    look_at(page, "import-roster")
    page.get_by_role("button", name="Ronin").click()
    expect(page.get_by_role("button", name="Save this list")).to_be_visible()
    expect(page.locator("#total")).to_have_text(str(40 + 40 + 47 + 37))
