"""From nothing to a legal, printed army of figures owned, on a phone."""

import subprocess

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.test_builder import open_takeda, opened


def test_a_stranger_prints_800_points_of_their_own_figures(visit):
    page = visit("/armies/", width=360)
    page.get_by_role("radio", name="Takeda").check()
    page.get_by_role("button", name="Start building").click()
    page.get_by_role("link", name="Fill my points").click()
    page.get_by_role("link", name="Only figures I own").click()

    page.get_by_text("By type of unit").click()
    page.get_by_role("textbox", name="Foot Hatamoto: Owned").tap()
    page.keyboard.type("1\n5\n4\n1\n\n\n6\n6\n2\n2")
    page.get_by_role("button", name="Save and fill my points").click()

    expect(page.get_by_role("switch", name="Only figures I own")).to_be_checked()
    page.get_by_role("button", name="Use my Foot Hatamoto instead").click()
    expect(page.locator("#lacking")).to_have_count(0)
    expect(page.locator(".proposal h2")).to_have_text(["Balanced", "Horse", "Guns"])
    look_at(page, "fill")
    page.get_by_role("button", name="Take this").nth(1).click()
    expect(page.locator("#total")).to_have_text("800")
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#collection")).to_contain_text("Nothing is left to buy")

    page.get_by_role("link", name="Print").click()
    page.wait_for_url("**/print/")
    paper = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(), capture_output=True, check=True).stdout
    assert paper.count(b"\f") == 1 and b"Foot Hatamoto" in paper and b"800" in paper


def test_match_ups_are_fetched_when_opened_and_follow_an_option(visit):
    page = open_takeda(visit, width=360)
    asked = []
    page.on("request", lambda request: "match-ups" in request.url and asked.append(request.url))
    card = opened(page, "Samurai with Yari")
    card.get_by_text("Match-ups").click()
    monks = card.get_by_role("row", name="Monks")
    plain = monks.text_content()
    look_at(page, "match-ups")
    assert len(asked) == 1
    card.get_by_role("checkbox", name="Naginata").click()
    expect(monks).not_to_have_text(plain)
    expect(monks).to_contain_text("%")
