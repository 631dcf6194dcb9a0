import os
import re
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.rules.orders import GiveOrder
from campaigns.rules.state import Order
from tests.browser.looking import look_at
from tests.campaigns.club import MORI, TAKEDA, Club
from tests.campaigns.test_map import at_war, fight_at_gifu, win_at_gifu
from tests.campaigns.test_map_layout import europe

VIEW = """() => {
  const pane = document.getElementById("map-window");
  return [pane.firstElementChild.getScreenCTM().a, pane.scrollLeft, pane.scrollTop];
}"""


@pytest.fixture
def club(site, dice):
    return at_war(dice)


@pytest.fixture
def sit(visit, site):
    def sit(club, seat, width, tail="", **options):
        page, name = visit("/credits/", width, **options), settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": club.clients[seat].cookies[name].value, "url": site.url}]
        )
        page.goto(club.url + tail)
        return page

    return sit


def middle_of(page):
    page.locator("#map-window").scroll_into_view_if_needed()
    box = page.locator("#map-window").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sheets_of(page, paper, name):
    folder = os.environ.get("SCREENSHOTS")
    pdf = page.pdf(format=paper, path=folder and Path(folder) / f"{name}-{paper}.pdf")
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_phone_opens_on_the_army_and_a_tap_orders_a_march(club, sit):
    page = sit(club, TAKEDA, 360)
    home = page.locator('[data-city="Gifu"] .target').bounding_box()
    assert min(home["width"], home["height"]) >= 44
    for city in ("Gifu", "Sekigahara", "Takasaki", "Odawara"):
        expect(page.locator(f'[data-city="{city}"] .seat')).to_be_in_viewport(ratio=1)
    before = page.evaluate(VIEW)

    page.locator('[data-city="Sekigahara"] .target').tap()
    expect(page.locator("#map-order")).to_have_text("Takeda marches from Gifu to Sekigahara")
    assert club.seen(TAKEDA).secrets.order.march == "Sekigahara"
    assert page.evaluate(VIEW) == before
    look_at(page, "map-ordered")

    page.locator('[data-city="Gifu"]').press("Enter")
    expect(page.locator("#map-order")).to_be_empty()
    assert club.seen(TAKEDA).secrets.order.march is None


def test_fingers_pan_and_pinch(club, sit):
    page = sit(club, TAKEDA, 360)
    x, y = middle_of(page)
    screen = page.context.new_cdp_session(page)

    def gesture(*moments):
        for n, fingers in enumerate(moments):
            points = [{"x": x + across, "y": y + 90, "id": id} for id, across in enumerate(fingers)]
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if n else "touchStart", "touchPoints": points},
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    scale = page.evaluate(VIEW)[0]
    gesture(*([-apart, apart] for apart in range(40, 81, 10)))
    page.wait_for_function(f"() => Math.abs(({VIEW})()[0] - {2 * scale}) < 0.02")
    left = page.evaluate(VIEW)[1]
    gesture(*([across] for across in range(0, 101, 20)))
    page.wait_for_function(f"() => ({VIEW})()[1] < {left - 50}")


def test_mouse_keys_and_buttons_and_a_refresh_in_mid_drag(club, sit):
    page = sit(club, TAKEDA, 1280)
    whole = page.evaluate(VIEW)
    look_at(page, "map")
    page.get_by_label("Zoom in").click()
    page.locator("#map-window").press("+")
    scale, left, top = page.evaluate(VIEW)
    assert scale == pytest.approx(whole[0] * 2.25, 0.01)
    page.keyboard.press("ArrowRight")
    assert page.evaluate(VIEW)[1] == left + 60

    x, y = middle_of(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y)
    fight_at_gifu(club)
    expect(page.locator("#map-cities .battle")).to_have_count(1)
    moved = middle_of(page)[1] - y
    page.mouse.move(x + 60, y + moved + 40)
    page.mouse.up()
    assert page.evaluate(VIEW) == pytest.approx([scale, left, top - 40], abs=1)

    page.keyboard.down("Control")
    page.mouse.wheel(0, 100)
    page.keyboard.up("Control")
    page.wait_for_function(f"() => ({VIEW})()[0] < {scale * 0.9}")
    view, scrolled = page.evaluate(VIEW), page.evaluate("scrollY")
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"() => scrollY > {scrolled}")
    assert page.evaluate(VIEW) == view
    page.get_by_label("Show the whole map").click()
    assert page.evaluate(VIEW) == whole


def test_the_chronicle_steps_through_turns_and_keeps_its_view(club, visit):
    fight_at_gifu(club)
    win_at_gifu(club)
    page = visit(club.watch + "chronicle/", 360)
    look_at(page, "chronicle")
    page.get_by_label("Zoom in").click()
    view = page.evaluate(VIEW)
    page.get_by_label("The turn before").click()
    expect(page.locator("#steps h2")).to_have_text("Year 1, turn 1")
    page.wait_for_load_state()
    assert page.evaluate(VIEW) == pytest.approx(view, abs=1)

    page = visit(club.watch + "chronicle/2/", color_scheme="dark")
    page.locator("#map-key summary").click()
    look_at(page, "chronicle-dark")


def test_the_poster_is_one_sheet_with_no_secret(club, sit):
    club.do(MORI, GiveOrder(Order("Kyoto")))
    page = sit(club, MORI, 1280, "poster/")
    expect(page.locator("#map-order")).to_be_empty()
    look_at(page, "poster")
    assert [sheets_of(page, paper, "poster") for paper in ("A4", "Letter")] == [1, 1]


def test_the_largest_map_has_no_names_that_collide_and_prints_on_one_sheet(visit):
    club = Club((0, 1), map=europe(), unplayed="computer").begin()
    page = visit(club.watch + "chronicle/")
    collisions = page.evaluate("""() => {
      const marks = document.querySelectorAll("#map-cities :is(.name, .seat)");
      const boxes = [...marks].map((each) => each.getBoundingClientRect());
      const reaches = (a, b) => a.left < b.right - 1 && a.top < b.bottom - 1;
      const meet = (a, b) => a !== b && reaches(a, b) && reaches(b, a);
      return [boxes.length, boxes.filter((a) => boxes.some((b) => meet(a, b))).length];
    }""")
    assert collisions == [400, 0]
    page.goto(club.watch + "poster/")
    assert sheets_of(page, "Letter", "poster-largest") == 1


def test_the_table_comes_when_it_is_opened_and_follows_the_game(club, sit):
    page = sit(club, TAKEDA, 1280)
    page.get_by_text("The map as a table").click()
    expect(page.locator("#position-table")).to_contain_text("Imperial capital")
    club.do(TAKEDA, GiveOrder(Order("Sekigahara")))
    expect(page.locator("#position-table")).to_contain_text("Takeda marches from Gifu to Sekigahara")
    page.get_by_role("button", name="I am ready").click()
    expect(page.locator("#is-ready")).to_be_visible()
    expect(page.locator("#position-table")).to_be_visible()
