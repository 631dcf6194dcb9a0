"""What a player can see of a sonae battle's table, and what stays on it."""

import random
from itertools import combinations, islice

import pytest
import shapely
import shapely.affinity
from django.conf import settings
from playwright.sync_api import expect

from battles.sonae.rules import computer
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import sekigahara
from battles.sonae.simulation import fought
from tests.battles.sonae.test_deploying_together import FOREST, deploying
from tests.battles.sonae.test_pages import board_at, duel, game_at, play, stored
from tests.browser.looking import look_at
from tests.browser.test_sonae import ON_SCREEN
from tests.conftest import guest_client

BOXES = """all => all
    .filter(one => getComputedStyle(one).visibility == "visible")
    .map(one => [one.textContent, one.getBoundingClientRect()])
    .filter(([, box]) => box.width)"""
UNCOVERED = """one => {
    const {left, right, top, bottom} = one.getBoundingClientRect();
    return [top + 2, bottom - 2].every(y => one.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


@pytest.fixture
def sit(visit, site):
    """Stores a battle, and gives the East's page, the battle's address and the West's client."""

    def sit(state, width=360, height=740):
        east, west = guest_client("Aiko"), guest_client("Ben")
        url, name = stored(state, east, west), settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": east.cookies[name].value, "domain": "127.0.0.1", "path": "/"}
        page = visit("/healthz", width, storage_state={"cookies": [cookie]})
        page.set_viewport_size({"width": width, "height": height})
        page.goto(url)
        return page, url, west

    return sit


def boxes(page, selector):
    found = page.locator(selector).evaluate_all(BOXES)
    return [(text, shapely.box(b["left"], b["top"], b["right"], b["bottom"])) for text, b in found]


def point_at(page, x, y):
    page.mouse.click(*page.evaluate(ON_SCREEN, [x, y]))


@pytest.mark.parametrize(("width", "height"), [(375, 553), (667, 331), (844, 390)])
def test_the_table_and_the_dice_share_a_small_screen(sit, dice, width, height):
    page, _, _ = sit(new_battle(sekigahara()), width, height)
    table, three = page.locator("#field-map"), page.get_by_role("button", name="3 dice")
    for each in table, three:
        expect(each).to_be_in_viewport(ratio=0.99)
        assert each.evaluate(UNCOVERED)
    look_at(page, "sonae-small")
    dice.extend([6, 6, 6])
    three.click()
    for each in table, page.get_by_role("button", name="Advance"):
        expect(each).to_be_in_viewport(ratio=0.99)
    page.get_by_text("Change the front row").click()
    last = page.locator(".picks").last
    last.evaluate("last => last.scrollIntoView({block: 'end'})")
    for each in table, last:
        expect(each).to_be_in_viewport(ratio=0.99)
    assert last.evaluate(UNCOVERED)


def test_the_zoom_for_a_move_shows_the_nearest_enemy(sit, dice):
    page, _, _ = sit(duel(gap=14))
    dice.append(6)
    page.get_by_role("button", name="1 die").click()
    expect(page.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    ((_, table),), ((_, enemy),) = boxes(page, "#field-map"), boxes(page, "#sonae-1")
    assert table.contains(enemy)


@pytest.mark.parametrize("width", [360, 1280])
def test_no_label_covers_another_as_a_battle_goes_on(sit, width):
    start = new_battle(sekigahara())
    steps = fought(start, random.Random(2), [computer.choose] * 2)
    later = (step.after for step in steps if step.after.awaited == 0)
    page, url, _ = sit(start, width)
    game = game_at(url)
    for number, state in enumerate((start, *islice(later, 10, 60, 10))):
        game.state = SONAE.dump(state)
        game.save(update_fields=["state"])
        page.reload()
        labels = boxes(page, "#field-map :is(.places text, .name > text, #chances text)")
        # A line of text is taller than its letters.
        inked = [(text, shapely.affinity.scale(box, 0.98, 0.8)) for text, box in labels]
        assert [(a, b) for (a, one), (b, other) in combinations(inked, 2) if one.intersects(other)] == []
        for text, box in boxes(page, ".places text"):
            assert not any(box.contains(body.centroid) for _, body in boxes(page, ".token .body")), text
        lords = {each.lord for each in state.sonae if each.spot}
        assert lords <= {text.lstrip("★") for text, _ in labels}
        if not number:
            assert {"Mount Matsuo", "Mount Tengu", "Mount Sasao", "Kobayakawa?"} <= dict(labels).keys()
        if number in (0, 4):
            look_at(page, f"sonae-labels-{number}")


def test_a_chosen_sonae_and_point_outlast_whatever_the_opponent_does(sit):
    page, url, west = sit(deploying())
    page.get_by_label("Kuroda").check()
    point_at(page, 5, 32)
    expect(page.locator("#note")).to_have_text("Kuroda will stand there.")
    play(west, url, "place", choose=FOREST, x=20, y=18)
    play(west, url, "ready")
    expect(page.locator("#recent")).to_contain_text("is deployed")
    expect(page.get_by_label("Kuroda")).to_be_checked()
    expect(page.locator("#ghost")).to_be_visible()
    page.get_by_role("button", name="Ready for battle").click()
    expect(page.locator("#note")).to_contain_text("not been put there yet")
    page.get_by_role("button", name="Put it there").click()
    expect(page.locator("#ghost")).to_be_hidden()
    assert board_at(url).sonae[1].spot.centre == pytest.approx((5, 4), abs=0.2)

    page.get_by_label("Forest").check()
    point_at(page, 10, 15)
    expect(page.locator("#ghost-piece")).to_be_visible()
    expect(page.locator("#ghost")).to_be_hidden()
    look_at(page, "sonae-terrain")
    page.get_by_role("button", name="Ready for battle").click()
    page.get_by_role("button", name="Ready for battle").click()
    expect(page.locator("#status")).to_contain_text("Your move")


def test_the_point_of_a_move_outlasts_a_new_front_row_and_a_switch(sit, dice):
    page, url, _ = sit(duel(gap=16))
    dice.append(6)
    page.get_by_role("button", name="1 die").click()
    expect(page.locator("#status")).to_have_text("Ii has 1 action.")
    point_at(page, 24, 24)
    page.get_by_text("Change the front row").click()
    page.locator(".picks").first.click()
    expect(page.locator("#recent")).to_contain_text("front row")
    page.get_by_role("switch", name="Automatic reactions").click()
    expect(page.get_by_role("switch", name="Automatic reactions")).to_be_checked()
    x = page.locator("#ghost").evaluate("ghost => ghost.transform.baseVal[0].matrix.e")
    assert x == pytest.approx(24, abs=0.3)
    page.get_by_role("button", name="Move there").click()
    expect(page.locator("#status")).to_contain_text("Waiting for Ben")
    assert board_at(url).sonae[0].spot.centre == pytest.approx((24, 12), abs=0.3)
