"""A player alone picks the computer's temperament, and watches it deploy."""

import random

from playwright.sync_api import expect

from core.engine import services
from core.engine.models import Game
from pregame.rules import computer
from pregame.rules.game import PREGAME
from tests.browser.looking import look_at
from tests.browser.tap_counter import expect_in_first_screen


def test_the_computer_deploys_on_the_table_a_turn_at_a_time(visit, dice):
    # The generals and the chests. With no higher face for the tables, no shinobi come.
    dice += [3, 4, 5, 6, *[1] * 6, *random.Random(2).choices(range(1, 7), k=300)]
    page = visit("/games/new/", 360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#more > summary").click()
    expect(page.get_by_label("Mountain.")).to_be_hidden()
    page.get_by_label("The computer", exact=True).check()
    page.get_by_label("Mountain.").check()
    look_at(page, "temperament")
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
    page.set_viewport_size({"width": 1280, "height": 800})
    look_at(page, "computer-deployed")
