"""A club's own catalogue, from the keeper's phone to a member's list."""

from playwright.sync_api import expect

from tests.browser.looking import look_at


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_keeper_changes_a_price_adds_a_unit_and_a_member_builds_on_it(visit):
    page = visit("/armies/catalogues/", width=360)
    press(page, "Copy the standard catalogue")
    page.get_by_label("Name", exact=True).fill("Leeds Wargamers")
    page.get_by_role("heading", name="Leaders").click()
    page.get_by_label("So-Taisho: points").fill("55")
    page.get_by_role("heading", name="Units").click()
    press(page, "Add a unit")
    for label, value in {"Name": "忍者", "Melee": "4", "Morale": "4", "Stamina": "2", "Points": "33"}.items():
        page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved as version 3.")
    look_at(page, "catalogue-prices")
    page.get_by_role("heading", name="Special rules").click()
    press(page, "Add a special rule")
    page.get_by_label("Name", exact=True).fill("Unseen")
    page.get_by_label("What it does").fill("It cannot be shot at beyond 6″.")
    page.locator("summary", has_text="Units that have it").click()
    press(page, "All or none")
    page.get_by_label("Light Cannon").uncheck()
    expect(page.locator("summary .tally")).to_have_text("15/16")
    press(page, "Add it")
    page.get_by_role("heading", name="Units").click()
    # Enter saves, and does not press the first unit's name.
    page.get_by_label("Ronin: cap").fill("3")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Combat figures").click()
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_label("To save against bows").select_option("0")
    press(page, "Save")
    expect(page.locator("#differences")).to_contain_text("To save against bows: 0, not +1.")
    press(page, "Make a link")

    member = visit(page.get_by_label("Link to the catalogue").input_value(), width=360)
    expect(member.locator("#differences")).to_contain_text("Ronin: at most 3")
    press(member, "Start a list")
    expect(member.locator("main")).to_contain_text("忍者")
