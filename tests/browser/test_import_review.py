"""A list pasted from a forum, in a real browser."""

import pytest
from playwright.sync_api import expect

from armies.models import ArmyList
from tests.armies.building import EXAMPLES
from tests.browser.looking import look_at
from tests.browser.playing import open_menu, status, tap

RAIDERS = (EXAMPLES / "typed" / "priced-options.txt").read_text("utf-8")
POST = RAIDERS.replace("Mounted Hatamoto", "Mounted Hatomoto") + "Total: 313\n\nAny thoughts on this?"


def paste(page, text):
    page.get_by_label("Paste a list").fill(text)
    page.get_by_role("button", name="Preview").click()


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_back_after_saving_shows_the_review_and_makes_no_second_list(visit, scripts):
    page = visit("/armies/import/", java_script_enabled=scripts)
    paste(page, RAIDERS.replace("Mounted Samurai", "12 Mounted Samurai") + "3x Cannon\nTotal: 330")
    if scripts:
        look_at(page, "import-question")
    page.get_by_role("button", name="One unit").click()
    expect(page.get_by_role("row", name="Light Cannon")).to_contain_text("This line may be why")
    if scripts:
        look_at(page, "import-answered")
    page.get_by_role("button", name="Save this list").click()
    page.wait_for_url(lambda url: "/import/" not in url)
    saved = page.url
    page.go_back()
    expect(page.locator("#total")).to_have_text(str(313 + 3 * 17))
    page.get_by_role("link", name="Open the saved list").click()
    expect(page).to_have_url(saved)
    assert ArmyList.objects.count() == 1


def test_a_forum_post_goes_through_a_question_to_a_finished_pregame(visit, dice):
    aiko = visit("/armies/import/", width=360)
    paste(aiko, POST)
    question = aiko.get_by_role("group", name="Mounted Hatomoto")
    expect(question.get_by_role("button", name="Mounted Hatamoto")).to_be_in_viewport()
    look_at(aiko, "import-question")
    question.get_by_role("button", name="Mounted Hatamoto").click()
    expect(aiko.locator("#total")).to_have_text("313")
    look_at(aiko, "import-answered")
    aiko.get_by_role("button", name="Save this list").click()

    aiko.get_by_role("link", name="Play a pregame").first.click()
    aiko.locator("#more > summary").click()
    aiko.get_by_label("Your name").fill("Aiko")
    aiko.get_by_role("button", name="313 points").click()
    ben = visit(aiko.get_by_label("Invitation link").input_value())
    ben.locator("#more > summary").click()
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_text("Another list").click()
    dice += [5, 2, 6, 6]  # The generals, then the chests.
    ben.locator('[value="starter-tokugawa"]').click()
    play_on_a_bare_table(aiko, ben, dice)

    open_menu(aiko, "report")
    aiko.get_by_label("I won").check()
    aiko.get_by_label("Units I lost").fill("1")
    aiko.get_by_label("Units my opponent lost").fill("8")
    tap(aiko, "Record the result")
    tap(ben, "Confirm the result")
    status(aiko).to_have_text("Aiko won the battle.")
    # The Ambush is Aiko's secret (R9).
    ben.locator("#army-0 > summary").click()
    expect(ben.locator("#army-0")).to_contain_text(f"{313 - 25} points without stratagems")
    assert dice == []


def play_on_a_bare_table(aiko, ben, dice):
    for page in aiko, ben:
        tap(page, "Seal my bids")
        tap(page, "koku, and seal")
    dice += [6, 1]  # Aiko places first.
    for page in aiko, ben:
        for kind in "Forest", "Marsh":
            page.get_by_role("button", name=f"More: {kind}").click()
        tap(page, "Select these")
    for kind in "forest", "marsh":
        for page, other in (aiko, ben), (ben, aiko):
            dice.append(3)
            tap(page, f"Roll for {kind}")
            page.get_by_text("It will not fit").click()
            tap(page, "Ask to discard it")
            tap(other, "Agree to discard it")
    for page in aiko, ben:
        expect(page.locator("#plans")).to_be_visible()
        for troops in page.get_by_label("Troops").all():
            troops.select_option("none")
        tap(page, "Seal my plans")
    dice += [2, 1]  # Who deploys first.
    for page in aiko, ben:
        tap(page, "Set it here")
    for page in aiko, ben:
        expect(page.locator("#laid")).to_be_visible()
        open_menu(page, "unaided")
        tap(page, "My army is on the table")


def test_a_question_with_no_right_answer_leads_to_its_line(visit):
    page = visit("/armies/import/", width=360)
    paste(page, RAIDERS + "2x Elephants\n")
    page.get_by_role("group", name="Elephants").get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Change the text")).to_be_in_viewport()
    page.keyboard.insert_text("Light Cannon")
    page.get_by_role("button", name="Preview again").click()
    expect(page.locator("#total")).to_have_text(str(313 + 17))
