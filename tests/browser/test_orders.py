"""The command phase on a phone: its taps, and that each step's button is in view."""

from playwright.sync_api import expect

from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.tray import ChooseDice
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import stored
from tests.battles.ways import Battle
from tests.browser.looking import look_at
from tests.browser.test_battle_story import phone


def test_a_command_phase_with_the_servers_dice_and_then_the_players_own(visit, site, owner, opponent, dice):
    fight = Fight().begin(maku=None)
    samurai = fight.units("A")[1]
    fight.do(0, SetCasualties(samurai.id, samurai.stamina))
    battle = Battle(stored(fight, [owner.player, opponent.player, None]), owner, opponent)
    page = phone(visit, site, owner, battle.url)
    page.set_viewport_size({"width": 360, "height": 640})

    def select(id):
        page.locator(f'button[name="pick"][value="{id}"]').click()

    def press(name, says, *faces):
        button = page.locator("#next").get_by_role("button", name=name)
        expect(button).to_be_in_viewport(ratio=1)
        dice.extend(faces)
        button.click()
        expect(page.locator("#last")).to_contain_text(says)

    press("Roll for the maku", "6 dice", 1, 1)
    select(samurai.id)
    page.get_by_label("12″ away").check()
    expect(page.locator("#order-needs")).to_contain_text("7 or less: 58%")
    look_at(page, "order")
    press("Order", "No move. His orders end.", 3, 5)
    press("≤ 24″", "Two moves: up to 12″.", 2)
    select(fight.id("B"))
    press("Order all", "a blunder! One move to the left", 6, 6, 3)

    battle.do(1, ChooseDice(True))
    select(samurai.id)
    page.get_by_label("Rally").check()
    press("9–11 Fails", "No rally.")
    page.get_by_label("Re-roll a die from the maku").check()
    press("2–8 Rallies", "It rallies.")
    select(fight.id("C"))
    page.get_by_label("Change the dice or the score").check()
    page.get_by_label("Modifier").select_option("-2")
    press("4 2 moves", "Two moves")
    select(fight.id("A"))
    page.get_by_label("More").check()
    expect(page.get_by_text("He is killed", exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_label("Challenge").check()
    page.get_by_label("Y", exact=True).check()
    expect(page.locator(f'[value="{fight.id("A")} {fight.id("Y")} 3 1"]')).to_be_visible()
    press("His foe dies", "Y is killed.")
    assert not battle.board.unit(samurai.id).shaken and battle.board.sides[0].maku_dice == 2
