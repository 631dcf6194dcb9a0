"""A battle's page keeps what was typed, asks before what is final, and fits large text."""

import pytest
from playwright.sync_api import expect

from battles.companion.rules.honour.ledger import Award
from battles.companion.rules.honour.pips import RollPips
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.muster import Plan
from battles.companion.rules.result import ReportResult
from battles.companion.rules.turns import EndTurn
from core.engine.passing import hand_to
from tests.battles.honour.field import Field
from tests.battles.rules.fighting import PASS, Fight
from tests.battles.test_page import stored
from tests.battles.test_ways_in import hidden_in
from tests.battles.ways import Battle
from tests.browser.looking import look_at
from tests.browser.test_battle_page import press, select
from tests.browser.test_battle_story import phone

TOO_WIDE = """() => [...document.querySelectorAll("#game *")]
    .filter(each => each.offsetParent && !each.closest(".unseen") && each.getBoundingClientRect().right > 361)
    .map(each => each.outerHTML.slice(0, 80)).slice(0, 5)"""


@pytest.fixture
def seated(visit, site, owner, opponent):
    def sit(fight, seat=0, manner=None, **options):
        url = stored(fight, [owner.player, opponent.player, None], **manner or {})
        return Battle(url, owner, opponent), phone(visit, site, (owner, opponent)[seat], url, **options)

    return sit


@pytest.mark.parametrize("scripts", [True, False])
def test_a_leader_is_killed_only_by_a_second_tap(seated, scripts):
    battle, page = seated(Fight().begin(), java_script_enabled=scripts)
    select(page, "X")
    sheet = page.locator("#dock")
    sheet.get_by_text("He is killed").click()
    expect(sheet.get_by_role("button", name="Yes, he is dead")).to_be_visible()
    assert not battle.board.clans(1)[0].dead
    if scripts:
        look_at(page, "battle-confirm")
    press(sheet, "Yes, he is dead")
    expect(page.locator("#last")).to_contain_text("X is killed.")


def test_typing_outlasts_the_turns_end_a_real_roll_and_another_forms_post(seated, opponent):
    battle, page = seated(Field(), seat=0, manner={"real_dice": True})
    page.get_by_text("Put a deed forward").click()
    deed = page.get_by_label("The deed")
    deed.fill("Held the br")
    page.get_by_label("Honour", exact=True).first.select_option("3")
    deed.focus()
    battle.do(0, EndTurn())
    expect(page.locator("#status")).to_have_text("Turn 1: Ben to move.")
    page.keyboard.type("idge")
    expect(deed).to_have_value("Held the bridge")

    battle.do(1, RollPips())
    expect(deed).to_have_count(0)
    for _ in range(2):
        opponent.post(battle.url, hidden_in(opponent.get(battle.url), "roll_asked", "nonce") | {"face0": 3})
        press(page, "Yes, confirm")
        expect(page.get_by_role("button", name="Yes, confirm")).to_have_count(0)
    expect(deed).to_have_value("Held the bridge")
    expect(deed).to_be_visible()
    page.get_by_role("button", name="In combat").first.click()
    expect(page.locator("#last")).to_contain_text("is in combat")
    press(page, "Enter it")
    expect(page.locator("#last")).to_contain_text("+3 honour: Held the bridge")
    battle.do(1, EndTurn())
    expect(page.locator("#status")).to_contain_text("Turn 2")
    expect(deed).to_have_value("")


def test_a_typed_army_is_read_back_and_outlasts_the_opponents_army(visit, site, owner, opponent):
    battle = Battle.hosted(owner, opponent, query="?honour")
    page = phone(visit, site, opponent, battle.url)
    page.get_by_label("Commanders and units").fill("Kenshin:\nKakizaki:\n- Monks\nRed Devils\n- 2 Archers")
    press(page, "Read it back")
    expect(page.get_by_text("Is this your army?")).to_be_in_viewport()
    battle.type_in(0, "Shingen:\nBaba:")
    expect(page.locator("#latest")).to_contain_text("Aiko brings an army")
    look_at(page, "battle-read-back")
    press(page, "It is a unit")
    expect(page.locator("#read-back li")).to_have_count(3)
    press(page, "Bring this army")
    expect(page.get_by_text("Who moves first?")).to_be_visible()
    assert len(battle.board.units_on(1)) == 4


def test_on_one_device_typing_is_kept_but_does_not_pass_into_other_hands(visit, site, owner):
    battle = Battle.hosted(owner, query="?honour", opponent="device")
    hand_to(battle.game, 0)
    page = phone(visit, site, owner, battle.url)
    typed = page.get_by_label("Commanders and units")
    typed.fill("Shingen:\nBaba:")
    press(page, "Read it back")
    expect(page.get_by_text("Is this your army?")).to_be_visible()
    expect(typed).to_have_value("Shingen:\nBaba:")
    typed.fill("Shingen:\nYamagata:")
    with page.expect_response(battle.url):
        hand_to(battle.game, 1)
    expect(typed).to_have_value("")


def test_with_text_at_twice_the_size_nothing_runs_off_a_phone(seated):
    fight = Fight(["ambush", "ambush"], honour=HonourTerms()).given(0, re_rolls=2)
    fight.begin(Plan(fight.units("A")[0].id, "in the wood"), Plan(fight.id("B"), "in the village"), maku=PASS)
    battle, page = seated(fight.do(0, RollPips(), 3, 3, 3))
    battle.do(0, SetCasualties(fight.units("X")[0].id, 4))
    battle.do(1, Award(1, "A fine ruse", 1))
    battle.do(1, ReportResult(1))
    expect(page.locator("#next")).to_contain_text("Ben wins the field")
    look_at(page, "battle-result-waits")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate("document.querySelectorAll('#game details:not(#menu)').forEach(each => each.open = true)")
    assert page.evaluate(TOO_WIDE) == []
    assert page.locator("#dock").bounding_box()["height"] < 0.63 * page.viewport_size["height"]
