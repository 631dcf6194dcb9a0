"""A player alone picks the computer's temperament, and watches it deploy, and reads how the battle went."""

import random

from playwright.sync_api import expect

from battles.companion.rules.marks import SetMark
from battles.companion.rules.turns import Begin
from core.engine import services
from core.engine.models import Game
from pregame.rules import computer
from pregame.rules.game import PREGAME
from tests.battles.ways import Battle
from tests.browser.looking import look_at
from tests.browser.tap_counter import expect_in_first_screen


def test_the_computer_deploys_on_the_table_a_turn_at_a_time(visit, dice):
    # The generals and the chests, and then a 1 for each table, so that no shinobi come.
    dice += [3, 4, 5, 6, *[1] * 6, *random.Random(2).choices(range(1, 7), k=300)]
    page = visit("/games/new/", 360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#more > summary").click()
    expect(page.get_by_label("Mountain.")).to_be_hidden()
    page.get_by_label("The computer", exact=True).check()
    page.get_by_label("Mountain.").check()
    page.get_by_role("button", name="Takeda", exact=True).click()
    game = Game.objects.get()
    while (seen := services.view_of(PREGAME, game, 0)).board.step != "deployment":
        game = services.act(PREGAME, game.pk, 0, computer.choose(seen, random.Random(1)))
    page.reload()

    expect(page.locator("#enemy-line h2")).to_contain_text("You face Mountain")
    stands, turn = page.locator("#table .stand"), page.get_by_role("link", name="Its turn")
    before = stands.count()
    for each in turn, page.locator("#onward .primary"):
        expect_in_first_screen(each)
    turn.click()
    assert stands.count() > before
    look_at(page, "computer-deploying")
    while turn.count():
        turn.click()
    expect(page.locator("#first-turn")).to_have_text("Deploy any troops that you have left.")

    page.locator("#onward .primary").click()
    battle = Battle(f"/games/{game.pk}/")
    battle.do(0, Begin(0))
    for unit in battle.board.standing(0)[:2] + battle.board.standing(1)[:4]:
        battle.do(0, SetMark(unit.id, "destroyed", True))
    battle.end(0)
    page.reload()
    expect(page.locator("#turning-points .tide")).to_contain_text("ahead, by 3 units to 2")
    expect_in_first_screen(page.get_by_role("button", name="Rematch"))
    look_at(page, "turning-points")
