"""Building an army in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.importing import import_list
from tests.browser.looking import look_at

EXAMPLES = Path(__file__).parent.parent / "examples"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def unit(page, name):
    return page.locator(".unit").filter(has=page.locator("summary .name", has_text=name))


def opened(page, name):
    """Opens the card of the first line whose summary says `name`: a unit, a leader, "Notes", "15 units"."""
    lines = page.locator(":is(#heading, #roster) .fold")
    fold = lines.filter(has=page.locator("> summary", has_text=name)).first
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click(position={"x": 20, "y": 20})
    return fold


def expect_saved(page, total):
    expect(page.locator("#total")).to_have_text(str(total))
    expect(page.locator("#saving")).to_have_text("Saved")


def open_takeda(visit, **options):
    page = visit("/armies/", **options)
    page.get_by_role("button", name="Takeda at Nagashino").click()
    page.wait_for_url("**/armies/*/")
    return page


def test_a_stranger_builds_a_legal_army_on_a_phone(visit):
    page = visit("/armies/", width=360)
    look_at(page, "armies-empty")
    page.get_by_role("radio", name="Shimazu").check()
    page.get_by_label("Points limit").fill("300")
    button(page, "Start building").click()
    expect_saved(page, 40 + 37 + 40)
    expect(page.get_by_text("Clan 1 has no unit").last).to_be_visible()

    button(page, "Add units").click()
    expect(button(page, "Add Peasants")).to_have_count(0)
    button(page, "Add Mounted Samurai").click()
    button(page, "Add Ronin").click()
    expect(page.locator("#picker")).to_contain_text("210 points, 90 left")
    look_at(page, "builder-picker")
    button(page, "Done").click()

    horse = unit(page, "Mounted Samurai")
    opened(page, "Mounted Samurai")
    horse.get_by_role("checkbox", name="Sharpshooters").check()
    expect(horse.locator(".fault")).to_contain_text("need Bows to be Sharpshooters")
    horse.get_by_role("checkbox", name="Bows").check()
    expect(horse.locator(".profile dd")).to_have_text(["9", "1", "4+", "4"])
    expect(horse.locator(".fault")).to_have_count(0)
    button(horse, "Valiant").click()
    expect(page.get_by_role("dialog")).to_contain_text("Re-rolls 1 failed break test")
    button(page, "Close").click()

    opened(page, "Mounted Hatamoto")
    for kind, total in ("Foot", 215 - 37 + 28), ("Mounted", 215):
        page.get_by_role("button", name=f"Take {kind} Hatamoto").click()
        expect_saved(page, total)
    look_at(page, "builder-hatamoto")

    page.get_by_label("List name").fill("Sekigahara")
    opened(page, "Clan 1")
    page.get_by_label("Leader of clan 1").fill("Toyohisa")
    page.get_by_label("Rating of clan 1").select_option("7")
    opened(page, "Stratagems")
    button(page, "One more Guides").click()
    expect_saved(page, 210 + 3 + 2 - 20 + 25)
    expect(page).to_have_title("Sekigahara · Sengoku")
    expect(page.locator("#left")).to_be_in_viewport()

    page.reload()
    expect(page.get_by_label("Leader of clan 1")).to_have_value("Toyohisa")
    expect(page.locator("#left")).to_have_text("80 left")
    expect(page.get_by_role("link", name="Play a pregame")).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_pages_suit_each_screen(visit, width, scheme):
    page = open_takeda(visit, width=width, color_scheme=scheme)
    opened(page, "Mounted Samurai")
    controls = ".button, .stepper button, .add, .grip, summary, select, input"
    small = page.locator(f".builder :is({controls}):visible").evaluate_all(
        "all => all.filter(it => Math.min(it.offsetWidth, it.offsetHeight) < 44).map(it => it.outerHTML)"
    )
    assert small == []
    import_list(page, (EXAMPLES / "illegal.json").read_text("utf-8"))
    expect(unit(page, "Peasants")).to_contain_text("A daimyo army cannot field Peasants.")
    look_at(page, f"builder-illegal-{scheme}")
    button(page, "6 broken rules").click()
    page.get_by_role("link", name="cannot field Peasants").click()
    expect(unit(page, "Peasants")).to_be_in_viewport()
    page.goto("/armies/")
    look_at(page, f"armies-{scheme}")


def test_a_starter_is_seen_whole_in_two_phone_screens_by_its_owner_and_a_friend(visit):
    page = open_takeda(visit, width=390)
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollHeight") <= 1600
    assert page.locator(".unit").evaluate_all("all => all.filter(line => line.offsetHeight > 48).length") == 0
    lines = page.locator(".unit > .fold > summary")
    expect(lines.nth(1)).to_have_text("2 Mounted Samurai Ferocious Charge 122 points")
    expect(page.locator(".unit").nth(5)).to_be_in_viewport(ratio=1)
    expect(opened(page, "Ashigaru with Yumi")).to_be_in_viewport(ratio=0.99)
    page.locator(".colophon").scroll_into_view_if_needed()
    for id in "total", "verdict":
        expect(page.locator(f"#{id}")).to_be_in_viewport(ratio=1)

    page.goto(page.url + "share/")
    button(page, "Make a link").click()
    page.goto(page.get_by_label("Link to the list").input_value())
    assert page.evaluate("document.documentElement.scrollHeight") <= 1600
    horse = unit(page, "Mounted Samurai").first
    expect(horse.locator(".profile")).to_be_hidden()
    horse.locator("summary").tap()
    expect(horse.locator(".profile dd:visible")).to_have_text(["9", "–", "4+", "4"])
    look_at(page, "shared-lines")


def test_a_wide_screen_has_the_catalogue_the_army_and_the_chosen_unit_side_by_side(visit):
    page = open_takeda(visit)
    opened(page, "Mounted Hatamoto")
    card = opened(page, "Ronin").locator(".panel")
    expect(page.locator(".pane .panel:visible")).to_have_count(1)
    columns = page.locator("#picker"), unit(page, "Ronin"), card
    for column in columns:
        expect(column).to_be_in_viewport(ratio=0.99)
    left, middle, right = (column.bounding_box() for column in columns)
    assert left["x"] + left["width"] <= middle["x"] <= right["x"] - middle["width"]
    look_at(page, "builder-wide")

    # The catalogue keeps its aim through answers, until there is a new clan or its own has gone.
    button(page, "Add units").first.click()
    for total in 757 + 17, 757 + 34:
        button(page, "Add Light Cannon").click()
        expect_saved(page, total)
    expect(page.locator("#units-2 .fold > summary").last).to_have_text("2 Light Cannon 34 points")
    button(page, "Add a clan").click()
    expect(page.locator("#target :checked")).to_have_text("Add to Clan 4")
    button(opened(page, "Clan 4"), "Remove clan").click()
    expect(page.locator("#target :checked")).to_have_text("Add to Anayama Nobutada")


def test_units_are_copied_moved_and_removed_and_the_focus_follows(visit):
    page = open_takeda(visit)
    clans = page.locator("#clans .command")
    button(opened(page, "Ronin"), "Move").click()
    look_at(page, "builder-menu")
    button(page, "Move up").click()
    expect(clans.nth(2).locator(".unit .name").first).to_have_text("Ronin")
    expect(button(page, "Move")).to_be_focused()

    button(page, "Move").click()
    button(page, "Move to Baba Nobuharu").click()
    expect_saved(page, 757)
    expect(button(clans.nth(1), "Move")).to_be_focused()
    button(opened(page, "Ronin"), "Copy").click()
    expect_saved(page, 757 + 37)
    button(page, "Remove").click()
    expect_saved(page, 757)
    expect(button(clans.nth(1), "Add units")).to_be_focused()

    button(opened(page, "Anayama Nobutada"), "Remove the clan and its 3 units").click()
    expect_saved(page, 757 - 20 - 53 - 27 - 19)


def test_adding_a_unit_far_down_a_phone_moves_neither_scroll_nor_focus(visit):
    page = open_takeda(visit, width=360)
    button(page, "Add units").last.click()
    add = button(page, "Add Light Cannon")
    add.scroll_into_view_if_needed()
    before = page.evaluate("scrollY"), add.bounding_box()
    add.click()
    expect_saved(page, 757 + 17)
    assert before[0] > 0
    assert (page.evaluate("scrollY"), add.bounding_box()) == before
    expect(add).to_be_focused()

    # Going over the limit puts repairs at the top, and some browsers do not anchor the scroll.
    button(page, "Done").click()
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    more = button(opened(page, "Ronin"), "One more Ronin")
    more.evaluate("more => more.scrollIntoView({ block: 'center' })")
    top = more.bounding_box()["y"]
    more.tap()
    expect(page.locator("#limit-faults")).to_contain_text("over its limit")
    assert more.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_the_tap_that_closes_a_sheet_presses_nothing_behind_it(visit):
    page = open_takeda(visit, width=360)
    tick = opened(page, "Mounted Hatamoto").get_by_role("checkbox")
    tick.evaluate("tick => scrollBy(0, tick.getBoundingClientRect().top - 250)")
    behind = tick.bounding_box()
    button(page, "Tough Fighters").click()
    page.touchscreen.tap(behind["x"] + 20, behind["y"] + 20)
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(opened(page, "Stratagems"), "One fewer Ambush").click()
    expect_saved(page, 757 - 25)


def test_the_builder_works_without_scripts(visit):
    page = open_takeda(visit, width=360, java_script_enabled=False)
    button(page, "Add units").first.click()
    expect(page.get_by_role("heading", name="Add to Yamagata Masakage")).to_be_in_viewport()
    button(page, "Add Light Cannon").click()
    expect(page.locator("#part-2 .unit").last).to_contain_text("Light Cannon")
    expect(unit(page, "Light Cannon")).to_be_in_viewport()
    opened(page, "Ashigaru with Teppo").get_by_role("checkbox", name="Linear Obstacle").click()
    # The card is still open on the page that answers.
    button(page, "One more Ashigaru with Teppo").click()
    expect(page.locator("#total")).to_have_text(str(757 + 17 + 5 + 32))
    opened(page, "17 units")
    page.get_by_label("Points limit").fill("lots")
    button(page.locator("#set-limit"), "Save").click()
    expect(page.locator("#set-limit")).to_contain_text("Enter a whole number")
    expect(page.get_by_label("Points limit")).to_have_value("lots")
    page.errors[:] = [error for error in page.errors if "422" not in error]


def test_forty_units_with_long_names_print_whole(visit):
    units = [
        {"type": "samurai-yari", "options": ["naginata"], "name": f"{n} " + "W" * 110} for n in range(40)
    ]
    clans = [{"leader": "Long " * 23, "rating": 7, "units": units}]
    army = {"format": "sengoku-army/1", "name": "N" * 120, "faction": "oda", "clans": clans}
    page = visit("/armies/", width=700)
    import_list(page, json.dumps(army))
    expect(page.locator(".unit")).to_have_count(40)
    page.emulate_media(media="print")

    printed = page.locator("main").inner_text()
    assert printed.count("W" * 110) == printed.count("Naginata or No-dachi") == 40
    assert all(text in printed for text in ("N" * 120, "Long " * 22, "rating 7", str(40 + 20 + 40 * 49)))
    assert page.locator("main :is(input, select, .button, .stepper):visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 700
    assert page.locator(".unit").evaluate_all(
        "all => all.every(each => getComputedStyle(each).breakInside === 'avoid')"
    )


def test_a_starter_list_prints_on_one_page(visit):
    pdf = open_takeda(visit).pdf(format="Letter")
    assert pdf.count(b"/Type /Page\n") == 1


def test_the_first_load_is_under_100_kb(visit):
    built = open_takeda(visit)
    page = visit(built.url, storage_state=built.context.storage_state())
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map(each => each.transferSize).filter(Boolean)")
    print(f"The builder's first load is {sum(sizes)} bytes in {len(sizes)} requests.")
    assert len(sizes) > 5
    assert sum(sizes) < 100_000
