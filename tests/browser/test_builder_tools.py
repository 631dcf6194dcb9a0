"""Repairs, undo, versions, names, and finding and bringing back a list."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.test_builder import button, expect_saved, open_takeda, opened, unit


def test_a_slip_is_repaired_undone_and_restored_on_a_phone(visit):
    page = open_takeda(visit, width=360)
    opened(page, "15 units").get_by_label("Faction").select_option("oda")
    page.get_by_label("Points limit").fill("700")
    button(page, "3 broken rules").click()
    look_at(page, "builder-repairs")
    button(page.get_by_role("dialog"), "Drop it from every unit").first.click()
    button(page.get_by_role("dialog"), "Remove one Samurai with Yari from Baba Nobuharu, −49").click()
    expect_saved(page, 757 - 15 - 49)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#play")).to_be_focused()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Tab")
    expect(button(page, "Undo")).to_be_focused()
    assert page.evaluate("scrollY") == scrolled
    button(page, "More").press("Enter")
    page.locator("#whole a").last.press("Tab")
    expect(page.get_by_role("dialog")).to_have_count(0)

    opened(page, "Ronin").get_by_label("Its name").fill("Stray Dogs")
    page.keyboard.press("Enter")
    expect(unit(page, "Ronin").locator("q")).to_have_text("Stray Dogs")
    expect(button(page, "Undo")).to_be_in_viewport()
    button(page, "Undo").click()
    expect(page.locator("#stepped")).to_have_text("Undone: Named Ronin “Stray Dogs”")
    page.keyboard.press("Control+z")
    expect_saved(page, 757 - 15)
    page.keyboard.press("Control+Shift+z")
    expect_saved(page, 757 - 15 - 49)

    opened(page, "Notes").get_by_role("textbox").fill("Hold\nthe ford")
    button(page, "More").click()
    page.get_by_role("link", name="Earlier versions").click()
    expect(page.get_by_text("Then: Changed the notes")).to_be_visible()
    look_at(page, "versions")
    page.get_by_role("link", name="Version 1 ").click()
    expect(page.locator("#changes")).to_contain_text("Changed the faction to Oda")
    look_at(page, "version")
    button(page, "Restore version 1").click()
    expect_saved(page, 757)
    button(page, "Undo").click()
    expect_saved(page, 757 - 15 - 49)
    expect(page.get_by_text("Version 1 is restored")).to_have_count(0)

    page.goto(page.url + "export/?stratagems=no")
    assert "the ford" in page.locator("#exported").input_value()
    page.get_by_role("link", name="Leave out notes").click()
    expect(page.get_by_text("Your notes are left out")).to_be_visible()
    taken = page.request.get(page.url + "&download=1").text()
    assert "Ronin" in taken and "the ford" not in taken and "Ambush" not in taken


def test_a_list_is_found_deleted_and_brought_back(visit):
    page = open_takeda(visit)
    page.goto("/armies/")
    page.get_by_role("button", name="Tokugawa").click()
    button(page, "More").click()
    button(page, "Delete list").click()
    expect(button(page, "Bring it back")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("This list is deleted")
    page.errors[:] = [error for error in page.errors if "404" not in error]
    button(page, "Bring it back").click()
    expect_saved(page, 767)
    page.goto("/armies/")
    page.route("**/armies/?*", lambda route: route.fulfill(status=503), times=1)
    page.get_by_label("Search your lists").fill("yama")
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.errors[:] = [error for error in page.errors if "503" not in error]
    page.get_by_label("Search your lists").fill("yamagata")
    expect(page.locator("#lists li")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("Search your lists")).to_be_focused()
    page.get_by_role("link", name="Takeda at Nagashino").click()
    page.get_by_role("link", name="Enter my collection").click()
    button(page, "Save").click()
    expect_saved(page, 757)
    page.evaluate("history.go(-3)")
    expect(page.locator("#lists li")).to_have_count(1)
    button(page, "Delete Takeda at Nagashino").click()
    expect(button(page, "Bring it back")).to_be_visible()
    page.get_by_role("link", name="Deleted lists (1)").click()
    look_at(page, "deleted-lists")
    button(page, "Bring back Takeda at Nagashino").click()
    expect_saved(page, 757)
