"""A tap shows its effect before the server answers, and lines are dragged into order.

The Takeda starter is {0: [1], 2: [3-5], 6: [7-10], 11: [12-15]}, and its clans cost 239, 230 and 156.
"""

from playwright.sync_api import expect

from armies.models import ArmyList
from tests.armies.test_ordering import order
from tests.browser.test_builder import button, expect_saved, open_takeda, opened, unit
from tests.browser.test_builder_saving import Held, more_ronin

FIGURES = """() => [...document.querySelectorAll("#total, #left, .command :is(.count, .name, .points)")]
    .filter(each => !each.closest("[hidden]"))
    .map(each => each.textContent.replace("points", "").trim())"""
SHOWN_ORDER = """() => [...document.querySelectorAll("[data-command]")].map(command =>
    [+command.dataset.command, [...command.querySelectorAll("[data-unit]")].map(row => +row.dataset.unit)])"""
# Notes each total that could have been painted.
WATCH = """() => {
    const note = () => totals.add(document.getElementById("total").textContent);
    window.totals = new Set();
    new MutationObserver(note).observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def test_taps_show_at_once_what_the_server_then_says_and_a_refused_one_rolls_back(visit):
    page = open_takeda(visit, width=360)
    held = Held(page)
    more_ronin(page).click(click_count=2)
    expect(page.locator("#line-13")).to_contain_text("3 Ronin 111")
    expect(page.locator("#points-11")).to_contain_text(str(156 + 74))
    expect(page.locator("#left")).to_have_text("31 over")
    expect(page.locator("#verdict")).to_have_text("Checking…")
    horse = opened(page, "Mounted Samurai")
    horse.get_by_role("checkbox").click()
    expect(page.locator("#line-3")).to_have_text("2 Mounted Samurai 112 points")
    button(horse, "Copy").click()
    button(opened(page, "Samurai with Yumi"), "Remove").click()
    expect(button(page, "Add units").last).to_be_focused()
    button(opened(page, "Stratagems"), "One fewer Ambush").click()
    button(page, "Add units").first.click()
    button(page, "Add Light Cannon").click(click_count=2)
    button(page, "Add Ashigaru with Yari").click()
    total = 757 + 74 - 10 + 112 - 53 - 25 + 34 + 29
    expect(page.locator(".running")).to_have_text(f"{total} points, {total - 800} over")
    button(page, "Done").click()
    guessed = page.evaluate(FIGURES)
    page.evaluate(WATCH)
    held.let_go()
    expect_saved(page, total)
    expect(page.locator("#verdict")).to_have_text("Not legal")
    assert page.evaluate(FIGURES) == guessed
    assert page.evaluate("[...totals]") == [str(total)]

    # Another device fills the list, so that there is room for no more units.
    army_list = ArmyList.objects.get()
    army_list.choices["clans"][1]["units"][0]["count"] += 500 - army_list.army.unit_count
    army_list.save()
    held.routes, held.holding = [], True
    more_ronin(page).click()
    button(opened(page, "Light Cannon"), "Remove these 2").click()
    expect(page.locator("#line-13 .count")).to_have_text("4")
    held.routes.pop().continue_()
    expect(page.get_by_role("alert")).to_contain_text("500 units")
    expect(page.locator("#line-13 .count")).to_have_text("3")
    expect(unit(page, "Light Cannon")).to_be_hidden()
    held.let_go()
    expect(unit(page, "Light Cannon")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text("500 units")


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def expect_order(page, wanted):
    """At once on the page, and then on the server."""
    assert page.evaluate(SHOWN_ORDER) == [list(each) for each in wanted.items()]
    expect_saved(page, 757)
    assert page.evaluate(SHOWN_ORDER) == [list(each) for each in wanted.items()]
    assert list(order(ArmyList.objects.get().army).items()) == list(wanted.items())


def test_lines_are_put_in_order_by_finger_mouse_and_keys(visit):
    page = open_takeda(visit, width=360)
    page.wait_for_load_state("networkidle")
    tools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        tools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    start = middle(page, "#grip-3")
    touch("Start", start)
    touch("Move", start | {"y": start["y"] + 30})
    touch("Move", start | {"y": 735})
    page.wait_for_function("() => scrollY + innerHeight >= document.documentElement.scrollHeight - 1")
    touch("Move", start | {"y": page.locator("#part-14").bounding_box()["y"]})
    expect(page.locator("#drag-ghost")).to_have_text("Mounted Samurai")
    touch("End")
    expect(page.locator("#moved")).to_have_text("Mounted Samurai: 3 of 5 under Anayama Nobutada.")
    expect_order(page, {0: [1], 2: [4, 5], 6: [7, 8, 9, 10], 11: [12, 13, 3, 14, 15]})

    # Anywhere but on a grip, a finger scrolls.
    start, foot = middle(page, "#line-14"), page.evaluate("scrollY")
    touch("Start", start)
    for down in 30, 60, 90:
        touch("Move", start | {"y": start["y"] + down})
    page.wait_for_function(f"() => scrollY < {foot}")
    touch("Cancel")

    for cancelled in True, False:
        page.locator("#grip-6").evaluate("grip => grip.scrollIntoView({block: 'center'})")
        page.mouse.move(**middle(page, "#grip-6"))
        page.mouse.down()
        page.mouse.move(**middle(page, "#line-2"), steps=2)
        expect(page.locator("#drag-marker")).to_be_visible()
        if cancelled:
            page.keyboard.press("Escape")
        page.mouse.up()
    expect_order(page, {0: [1], 6: [7, 8, 9, 10], 2: [4, 5], 11: [12, 13, 3, 14, 15]})

    page.locator("#grip-10").focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#moved")).to_have_text("Ashigaru with Yumi: 2 of 3 under Yamagata Masakage.")
    expect_order(page, {0: [1], 6: [7, 8, 9], 2: [4, 10, 5], 11: [12, 13, 3, 14, 15]})
    expect(page.locator("#grip-10")).to_be_focused()
    page.locator("#grip-11").press("ArrowUp")
    expect(page.locator("#moved")).to_have_text("Anayama Nobutada: clan 2 of 3.")
    expect_order(page, {0: [1], 6: [7, 8, 9], 11: [12, 13, 3, 14, 15], 2: [4, 10, 5]})
