"""From nothing to a legal, printed army of figures owned, on a phone."""

import subprocess

from playwright.sync_api import expect

from tests.browser.looking import look_at


def test_a_stranger_prints_800_points_of_their_own_figures(visit):
    page = visit("/armies/", width=360)
    page.get_by_role("radio", name="Takeda").check()
    page.get_by_role("button", name="Start building").click()
    page.get_by_role("link", name="Fill my points").click()
    page.get_by_role("link", name="Only figures I own").click()

    page.get_by_role("button", name="More: Foot Hatamoto").tap()
    page.get_by_role("textbox", name="Mounted Samurai").tap()
    page.keyboard.type("5\n4\n1\n\n\n6\n6\n2\n2")
    look_at(page, "collection")
    page.get_by_role("button", name="Save and fill my points").click()

    expect(page.get_by_role("switch", name="Only figures I own")).to_be_checked()
    page.get_by_role("button", name="Use my Foot Hatamoto instead").click()
    expect(page.locator("#lacking")).to_have_count(0)
    expect(page.locator(".proposal h2")).to_have_text(["Balanced", "Horse", "Guns"])
    look_at(page, "fill")
    page.get_by_role("button", name="Take this").nth(1).click()
    expect(page.locator("#total")).to_have_text("800")
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#collection")).to_contain_text("You own every unit")

    page.get_by_role("link", name="Print").click()
    page.wait_for_url("**/print/")
    paper = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    assert paper.count(b"\f") == 1 and b"Foot Hatamoto" in paper and b"800" in paper
