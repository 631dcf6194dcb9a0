"""The frame of a game on a small phone: its header, its menu, "Why?", and the laid table."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import open_menu
from tests.browser.test_battle_story import phone
from tests.pregame.table_talk import Match, usual_game


def test_from_the_bids_to_the_laid_table(visit, site, owner, opponent, dice):
    match = Match(owner, opponent, dice)
    moves = usual_game(match)

    def play_to(step):
        next(_ for _ in moves if match.board.step == step)
        expect(page.locator(f"#step-{step}")).to_be_attached()

    page = phone(visit, site, owner, match.url)
    page.set_viewport_size({"width": 360, "height": 640})
    play_to("allocation")
    status = page.locator("#status").bounding_box()
    assert status["y"] + status["height"] <= 150

    page.locator("#step-allocation .why").click()
    expect(page.get_by_role("dialog", name="Why?")).to_contain_text("Koku that you do not spend are lost.")
    page.get_by_role("dialog", name="Why?").get_by_role("button", name="Close").click()

    # The refreshes so far left the menu out. It catches up as it opens, and then keeps up.
    open_menu(page, "log")
    expect(page.locator("#log")).to_contain_text("Ben has a war chest of 600 koku.")
    play_to("selection")
    expect(page.locator("#log li", has_text="Ben seals an allocation.")).to_be_visible()
    look_at(page, "menu")
    page.touchscreen.tap(4, 600)
    expect(page.locator("#log")).to_be_hidden()

    play_to("deployment")
    for part in "#table svg[role=img]", "#first-turn", "#shelf h2", "#onward .button.primary":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#table svg[role=img]").bounding_box()["width"] > 359
    look_at(page, "laid-table")

    plain = phone(visit, site, owner, match.url, java_script_enabled=False)
    open_menu(plain, "spectators")
    expect(plain.locator("#spectator-link")).to_be_in_viewport()
