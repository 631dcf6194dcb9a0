"""A player alone on a small phone, from the computer's first question to the result."""

from dataclasses import replace

from playwright.sync_api import expect

from battles.companion.rules.turns import Begin
from core.engine.models import Seat
from tests.battles.solo.table import HILL, A, Table
from tests.battles.solo.test_stratagems import AMBUSH
from tests.battles.test_page import stored
from tests.browser.looking import look_at
from tests.browser.test_battle_story import phone
from tests.browser.test_bids import in_view


def test_the_general_asks_orders_shoots_charges_and_wins(visit, site, owner, dice):
    its = (["mounted-samurai", "ashigaru-yumi"], ["ronin"], ["samurai-yari", "ashigaru-yari"])
    table = Table("wind", its, (["ashigaru-teppo"], ["ashigaru-yari"]), [AMBUSH], piece=HILL, duels=False)
    table.do(Begin(0)).roll_dues()
    table.change(table.board.with_units(replace(table.units(A)[0], casualties=2)))
    page = phone(visit, site, owner, stored(table, [owner.player, Seat(computer=True), None]))
    page.set_viewport_size({"width": 360, "height": 640})
    dock = page.locator("#next")

    def press(name, faces=(), look=""):
        button = dock.get_by_role("button", name=name).first
        in_view(button)
        if look:
            look_at(page, f"solo-{look}")
        dice[:] = faces
        with page.expect_response(lambda response: response.request.resource_type in ("xhr", "fetch")):
            button.click()
        expect(page.locator("form.htmx-request")).to_have_count(0)

    press("End the turn", (5, 6))
    dock.get_by_text("Yes").click()
    look_at(page, "solo-scout")
    press("No")
    press("within 12″", look="gap")
    press(A)
    press("Farther", (3, 3, 3, 3))
    expect(dock).to_contain_text("Charge A. 2 moves: 12″, horse 18″. Send in Mounted Samurai.")
    expect(dock).to_contain_text("Advance on the nearest enemy. 2 moves: up to 12″.")
    page.set_viewport_size({"width": 1280, "height": 800})
    look_at(page, "solo-orders")
    page.set_viewport_size({"width": 360, "height": 640})
    press("on to its attacks", look="orders")

    expect(dock).to_contain_text("shoots")
    press("Ashigaru with Teppo", look="targets")
    press("Roll", (1, 1))
    expect(dock).to_contain_text("charges")
    press("Ashigaru with Teppo")
    # Every die of the horse hits, and nothing else hits or saves.
    press("Roll", [6] * table.units("X")[0].profile.melee + [1] * 30)
    press("Test", (1, 1))
    expect(page.locator(f"#unit-{table.units(A)[0].id}")).to_contain_class("destroyed")
    press("Begin your turn", look="done")
    press("Roll all", (1, 1, 5, 6))
    expect(dock).to_contain_text("beaten")
    dock.locator(".primary").click()
    expect(page.locator("#status")).to_have_text("The computer wins the field.")
