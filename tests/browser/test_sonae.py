"""The end of a sonae battle, between a phone and a laptop."""

from itertools import combinations

import shapely
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.scenario import Army, Lord, Scenario
from battles.sonae.rules.state import Spot
from tests.battles.sonae.test_pages import board_at, duel, game_at, stored
from tests.browser.looking import look_at
from tests.conftest import guest_client

ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(document.getElementById("field-map").getScreenCTM());
    return [at.x, at.y];
}"""


def test_a_move_a_reaction_and_the_winning_assault(visit, site, dice):
    clients = guest_client("Aiko"), guest_client("Ben")
    url = stored(duel(gap=9, samurai=1, ashigaru=2, arquebus=0, bow=0), *clients)

    def sit(client, width, **options):
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "domain": "127.0.0.1", "path": "/"}
        return visit(url, width, storage_state={"cookies": [cookie]}, **options)

    aiko, ben = sit(clients[0], 360), sit(clients[1], 1280, color_scheme="dark")
    dice.extend([3, 6, 2])
    aiko.get_by_role("button", name="3 dice 96% to act 26% ends turn").tap()
    expect(ben.locator("#status")).to_contain_text("you may try 1 reaction")
    dice.append(3)
    ben.get_by_role("button", name="React 4+").click()

    expect(aiko.locator("#status")).to_have_text("Ii has 2 actions.")
    expect(aiko.locator("#zoom")).to_have_attribute("aria-pressed", "true")
    # Five inches ahead: the picture's y runs down from the far edge of 36.
    aiko.touchscreen.tap(*aiko.evaluate(ON_SCREEN, [20, 21]))
    expect(aiko.locator("#note")).to_contain_text("assault Otani")
    look_at(aiko, "sonae-move")
    aiko.get_by_role("button", name="Move there").tap()
    expect(ben.locator("#trails line")).to_have_count(1)
    assert abs(board_at(url).sonae[0].spot.y - 15) < 0.3

    dice.extend([6, 1])
    aiko.get_by_role("button", name="Assault Otani").tap()
    expect(aiko.locator("#status")).to_have_text("You win the battle.")
    expect(ben.locator("#status")).to_have_text("Aiko wins the battle.")
    expect(ben.locator("#wounds")).to_have_text("✕")
    expect(ben.locator("#losses")).to_have_text("Otani is eliminated.")
    expect(ben.locator("#score")).to_contain_text("sonae lost 1/1")


def test_the_names_of_sonae_side_by_side_do_not_overlap(visit, site):
    east = Army("East", (Lord("Matsudaira", commander=True), Lord("Fukushima"), Lord("Hosokawa")))
    board = new_battle(Scenario("Crowd", (east, Army("West", (Lord("Otani", commander=True),)))))
    for number in range(3):
        board = board.with_sonae(number, spot=Spot(20 + 4.1 * number, 10, 90))
    url = stored(board, guest_client("Aiko"), guest_client("Ben"))
    phone = visit(reverse("sonae:watch", args=[game_at(url).spectator_key]), 360)
    boxes = phone.locator(".name > text").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    names = [shapely.box(box["left"], box["top"], box["right"], box["bottom"]) for box in boxes]
    assert len(names) == 4 and not any(one.intersects(other) for one, other in combinations(names, 2))
