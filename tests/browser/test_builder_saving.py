"""Quick fingers, a poor network and two tabs."""

from playwright.sync_api import expect

from tests.browser.test_builder import button, expect_saved, open_takeda, opened, unit


class Held:
    """Keeps a page's edits from the server until they are let go."""

    def __init__(self, page):
        self.routes, self.holding = [], True
        page.route(page.url, lambda route: self.routes.append(route) if self.holding else route.continue_())

    def let_go(self):
        self.holding = False
        for route in self.routes:
            route.continue_()


def more_ronin(page):
    return button(opened(page, "Ronin"), "One more Ronin")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_five_quick_taps_give_five_units_and_two_taps_untick(visit):
    page = open_takeda(visit, width=360)
    held = Held(page)
    button(page, "Add units").first.click()
    button(page, "Add Light Cannon").click(click_count=5)
    button(page, "Done").click()
    opened(page, "Ashigaru with Teppo").get_by_role("checkbox", name="Linear Obstacle").click(click_count=2)
    page.get_by_label("List name").fill("First")
    page.get_by_label("List name").press("Enter")
    page.get_by_label("List name").fill("Second")
    page.get_by_label("List name").press("Enter")
    opened(page, "Takeda Katsuyori").get_by_label("General's name").fill("A slip")
    button(page, "Undo").click()
    held.let_go()
    expect_saved(page, 757 + 5 * 17)
    expect(page.get_by_label("General's name")).to_have_value("Takeda Katsuyori")
    expect(unit(page, "Light Cannon").locator(".count")).to_have_text("5")
    expect(opened(page, "Ashigaru with Teppo").get_by_role("checkbox")).not_to_be_checked()
    expect(page).to_have_title("Second · Sengoku")


def test_a_save_whose_answer_is_lost_is_shown_and_counts_once(visit):
    page = open_takeda(visit)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(page.url, lose_the_answer)
    more_ronin(page).click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    button(opened(page, "Stratagems"), "One fewer Ambush").click()
    expect(page.locator("#saving")).to_have_text("2 not saved")
    page.unroute_all(behavior="wait")
    # Dispatched, since the page also retries by itself and may have hidden the button.
    page.locator("#failure button").dispatch_event("click")
    expect_saved(page, 757 + 37 - 25)
    expect(page.get_by_role("alert")).to_have_count(0)
    page.errors[:] = [e for e in page.errors if "ERR_FAILED" not in e]


def test_two_tabs_merge_and_neither_overwrites_the_other_unseen(visit):
    page = open_takeda(visit)
    tab = second_tab(page)
    more_ronin(tab).click()
    tab.get_by_label("List name").fill("Theirs")
    expect(tab).to_have_title("Theirs · Sengoku")

    page.get_by_label("List name").fill("Mine")
    button(opened(page, "Stratagems"), "One fewer Ambush").click()
    expect(page.locator("#total")).to_have_text(str(757 + 37 - 25))
    expect(page.get_by_role("alert")).to_contain_text("changed to “Theirs” in another tab")
    expect(page.get_by_label("List name")).to_have_value("Mine")
    expect(page).to_have_title("Theirs · Sengoku")

    button(page, "Save").click()
    expect(page).to_have_title("Mine · Sengoku")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_bad_value_stays_beside_its_message_through_later_edits(visit):
    page = open_takeda(visit)
    opened(page, "15 units")
    limit = page.get_by_label("Points limit")
    limit.fill("8.5")
    more_ronin(page).click()
    expect(page.locator("#strength")).to_contain_text("16 units")
    expect(page.locator("#set-limit")).to_contain_text("Enter a whole number")
    expect(limit).to_have_value("8.5")
    limit.fill("700")
    expect(page.locator("#left")).to_have_text("94 over")
    expect(limit).to_be_focused()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_edit_of_a_unit_that_another_tab_removed_says_so(visit):
    page = open_takeda(visit)
    tab = second_tab(page)
    button(opened(tab, "Ronin"), "Remove").click()
    expect_saved(tab, 757 - 37)
    more_ronin(page).click()
    expect(page.get_by_role("alert")).to_have_text("That unit is no longer in the list.")
    expect(unit(page, "Ronin")).to_have_count(0)
    expect(page.locator("#total")).to_have_text(str(757 - 37))


def test_leaving_waits_for_the_last_edit_and_going_back_shows_it(visit):
    page = open_takeda(visit)
    held = Held(page)
    opened(page, "Takeda Katsuyori").get_by_label("General's name").fill("Shingen")
    page.get_by_role("link", name="Print").click()
    held.let_go()
    page.wait_for_url("**/print/")
    expect(page.locator("main")).to_contain_text("Shingen")
    page.go_back()

    more_ronin(page).click()
    page.get_by_role("link", name="Armies", exact=True).click()
    expect(page.locator(".saved .cost b")).to_have_text("794")
    page.go_back()
    expect_saved(page, 794)


def test_what_is_typed_before_the_scripts_have_come_is_saved(visit):
    page = open_takeda(visit)
    scripts = []
    page.route("**/armies/builder*.js", lambda route: scripts.append(route))
    page.reload(wait_until="commit")
    # A click would wait for the page to load.
    for fold in "#limit", "#fold-0", "#fold-notes":
        page.locator(fold).evaluate("fold => { fold.open = true }")
    page.get_by_label("General's name").fill("Shingen")
    page.get_by_label("Points limit").fill("")
    page.get_by_label("Faction").select_option("uesugi")
    page.get_by_role("textbox", name="Notes").fill("Wind, forest,\nfire")
    [script] = scripts
    script.continue_()
    page.unroute_all()
    expect(page.locator("#left")).to_have_text("no limit")
    expect(page.locator("#notes .print-only")).to_contain_text("fire")
    page.reload()
    expect(page.get_by_label("General's name")).to_have_value("Shingen")
    expect(page.get_by_label("Faction")).to_have_value("uesugi")
    expect(opened(page, "Notes").get_by_role("textbox", name="Notes")).to_have_value("Wind, forest,\nfire")
