from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.browser.playing import tap
from tests.browser.test_pregame_pages import begin, sit  # noqa: F401
from tests.pregame.table_talk import TERMS


def test_enter_never_throws_the_chest_away_and_an_edit_is_not_called_sealed(begin, sit):  # noqa: F811
    match = begin().run_to("allocation")
    page = sit(match, 0)
    ninja = page.get_by_role("textbox", name="Ninja")
    for bid in 100, 200:
        ninja.fill(str(bid))
        expect(page.get_by_role("button", name="Lose")).to_have_count(0)
        ninja.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(f"{600 - bid} koku are unspent")
    assert match.seen(0).secrets.bids is None
    expect(page.get_by_role("button", name="Lose 400 koku")).to_be_in_viewport()
    look_at(page, "unspent")
    tap(page, "Lose 400 koku, and seal")

    expect(page.locator("#sealed")).to_contain_text("200 on Ninja")
    page.get_by_text("Make a change").click()
    ninja.fill("600")
    expect(page.locator("#sealed")).to_contain_text("200 on Ninja")
    look_at(page, "sealed")
    tap(page, "Change my bids")
    expect(page.locator("#sealed")).to_contain_text("600 on Ninja")


def test_with_scripts_off_it_asks_too(begin, sit):  # noqa: F811
    match = begin().run_to("allocation")
    page = sit(match, 0, java_script_enabled=False)
    page.get_by_role("button", name="Seal my bids").click()
    page.get_by_role("button", name="Lose 600 koku, and seal").click()
    expect(page.locator("#sealed")).to_contain_text("Sealed: nothing.")
    page.get_by_text("Make a change").click()
    for area in "Weapons", "Ninja":
        page.get_by_role("checkbox", name=area).check()
    page.get_by_role("button", name="Change my bids").click()
    expect(page.locator("#sealed")).to_contain_text("300 on Weapons and 300 on Ninja")
    page.errors[:] = [error for error in page.errors if "422" not in error]


def test_a_list_on_paper_outlasts_new_terms_and_is_read_back(begin, sit):  # noqa: F811
    match = begin()
    page = sit(match, 1, width=1280)
    page.get_by_text("Another list").click()
    page.get_by_text("My list is on paper").click()
    page.get_by_label("Faction", exact=True).select_option("Oda")
    page.get_by_label("Clan leaders").fill("Baba Nobuharu, cavalry\nMatsuda - 7")
    match.play(0, "terms", **TERMS | {"limit": 900})
    expect(page.locator("#latest")).to_contain_text("changes the terms")
    tap(page, "Bring this list")
    expect(page.locator("#read-back li")).to_have_text(
        ["Baba Nobuharu, cavalry · rating 8", "Matsuda · rating 7"]
    )
    look_at(page, "read-back")
    tap(page, "Yes, bring it")
    assert [clan.rating for clan in match.seen(1).secrets.army.clans] == [8, 7]
