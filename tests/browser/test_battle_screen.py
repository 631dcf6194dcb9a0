"""Both armies on one page, and the dock under the thumb."""

from dataclasses import replace

from playwright.sync_api import expect

from armies.starters import starters
from battles.companion.rules.muster import BringList, SealPlans, new_battle
from battles.companion.rules.state import Terms
from battles.companion.rules.turns import Begin
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import stored
from tests.battles.ways import Battle
from tests.browser.looking import look_at
from tests.browser.test_battle_story import phone
from tests.pregame.rules.playing import CATALOGUE


def sixteen_a_side():
    fight = Fight()
    fight.state = new_battle(Terms(), alone=False)
    fight.do(0, BringList(starters()["takeda"], CATALOGUE))
    fight.do(1, BringList(starters()["tokugawa"], CATALOGUE), 1, 6)
    fight.do(0, SealPlans((None, None))).do(1, SealPlans((None,)))
    fight.given(0, in_maku=False, re_rolls=3).do(0, Begin(0))
    units = []
    for side in 0, 1:
        listed = fight.board.units_on(side)
        more = [replace(unit, id=unit.id + 500) for unit in listed[::-1]]
        units += [*listed, *more][:16]
    fight.state = replace(fight.state, board=replace(fight.board, units=tuple(units)))
    return fight


def test_two_armies_fit_two_screens_and_a_casualty_is_one_tap(visit, site, owner, opponent):
    fight = sixteen_a_side()
    battle = Battle(stored(fight, [owner.player, opponent.player, None]), owner, opponent)
    page = phone(visit, site, owner, battle.url)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".troop")).to_have_count(32)
    assert page.evaluate("document.documentElement.scrollHeight") <= 1280
    for id in "phase", "last", "end-turn":
        expect(page.locator(f"#{id}")).to_be_in_viewport(ratio=1)

    mine, theirs = (page.locator(f"#unit-{fight.board.units_on(side)[2].id}") for side in (0, 1))
    theirs.locator(".hits").tap()
    expect(theirs.locator(".hits b")).to_have_text("1")
    mine.locator(".name").focus()
    page.keyboard.press("Enter")
    page.locator("#mark-disordered").tap()
    expect(mine).to_contain_text("Disordered")
    expect(mine.locator(".name")).to_have_attribute("aria-pressed", "true")
    look_at(page, "battle-screen")
