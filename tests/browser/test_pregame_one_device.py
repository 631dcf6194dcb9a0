"""One device passed between two players, and a quick muster against the computer."""

from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import open_menu, status, tap


def take_the_device(page, name):
    page.get_by_role("button", name=f"I am {name}", exact=True).click()
    expect(page.locator("#hands")).to_contain_text(f"For {name}'s eyes only")


def test_back_forward_and_reload_never_get_behind_the_cover(visit, dice):
    page = visit("/games/new/", width=360)
    page.locator("#more > summary").click()
    page.get_by_label("Your name").fill("Aiko")
    page.get_by_label("A friend, on this device").check()
    page.get_by_label("Your friend's name").fill("Ben")
    page.get_by_text("Another list").click()
    expect(page.locator(".total").first).to_be_hidden()
    page.locator('[value="starter-takeda"]').click()
    look_at(page, "cover")

    take_the_device(page, "Ben")
    page.get_by_text("Another list").click()
    dice.extend([5, 2, 6, 6])
    tap(page, "at Shitaragahara")
    status(page).to_have_text("Ben's move: seal the bids.")
    ninja, cover = page.locator('input[name="ninja"]'), page.locator("#cover")
    ninja.fill("317")
    look_at(page, "holding")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.get_by_role("button", name="Hide").click()
    expect(other_tab.locator("#cover")).to_be_visible()
    other_tab.close()
    page.get_by_role("button", name="No, I am Ben").click()
    ninja.fill("317")
    tap(page, "Seal my bids")
    tap(page, "Lose 283 koku, and seal")
    expect(cover).to_contain_text("Pass the device to Aiko")

    for go in page.go_back, page.go_back, page.reload, page.go_forward, page.go_forward:
        go()
        expect(cover).to_be_visible()
    take_the_device(page, "Aiko")
    for go in page.go_back, page.go_back, page.go_back, page.reload, page.go_forward:
        go()
        status(page).to_have_text("Aiko's move: seal the bids.")
        expect(ninja).to_have_value("")

    # Playwright turns the back/forward cache off, so these are the events of a page that passes through it.
    pass_through = "name => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))"
    page.evaluate(pass_through, "pagehide")
    expect(page.locator("#game")).to_have_count(0)
    with page.expect_navigation():
        page.evaluate(pass_through, "pageshow")
    expect(ninja).to_have_value("")


def test_a_list_on_paper_meets_the_computer_and_then_again(visit):
    page = visit("/games/new/", width=360, color_scheme="dark")
    page.locator("#more > summary").click()
    page.get_by_label("The computer").check()
    expect(page.get_by_label("Faction", exact=True)).to_be_hidden()
    page.get_by_text("Another list").click()
    page.get_by_text("My list is on paper").click()
    page.get_by_label("Faction", exact=True).select_option("Oda")
    page.get_by_label("Clan leaders").fill("Shibata\nNiwa, 7")
    page.get_by_label("Stratagem 1").select_option("Ambush")
    look_at(page, "quick-muster")
    page.get_by_role("button", name="Bring this list").click()
    expect(page.locator("#read-back")).to_contain_text("Niwa · rating 7")
    expect(page.locator("#read-back")).to_be_in_viewport()
    look_at(page, "read-back")
    page.errors[:] = [error for error in page.errors if "422" not in error]
    page.get_by_role("button", name="Yes, bring it").click()

    status(page).to_have_text("Your move: seal the bids.")
    for fold in "army-0", "secrets":
        page.locator(f"#{fold} > summary").click()
    expect(page.locator("#army-0")).to_contain_text("Niwa · rating 7")
    expect(page.locator("#secrets")).to_contain_text("Ambush")
    first = page.url
    open_menu(page, "abandon")
    page.get_by_role("button", name="Abandon it").click()
    page.get_by_role("button", name="Rematch").click()
    status(page).to_have_text("Your move: seal the bids.")
    assert page.url != first
