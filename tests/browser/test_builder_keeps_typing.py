"""What is typed in a list's pages outlasts other devices, signing in and a wrong turn."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from armies.models import ArmyList
from core.accounts.models import Player, User
from tests.browser.looking import look_at
from tests.browser.test_builder import button, expect_saved, open_takeda, opened
from tests.browser.test_builder_saving import second_tab

PASSWORD = "wind forest fire"


def warns_on_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def forgive(page, *statuses):
    page.errors[:] = [error for error in page.errors if not any(each in error for each in statuses)]


@pytest.mark.parametrize(
    ("width", "choice", "kept"), [(360, "Save", "Ford, then ridge"), (1280, "Use the other", "Ridge")]
)
def test_notes_in_conflict_stand_side_by_side_until_one_is_chosen(visit, width, choice, kept):
    page = open_takeda(visit, width=width)
    tab = second_tab(page)
    opened(tab, "Notes").get_by_role("textbox").fill("Ridge")
    expect(tab.locator("#notes .print-only")).to_have_text("Ridge")
    mine, theirs = page.get_by_role("textbox", name="Notes"), page.get_by_label("The saved text")
    opened(page, "Notes")
    mine.fill("Ford")
    expect(page.locator("#saving")).to_have_text("Not saved")
    assert warns_on_leaving(page)
    expect(theirs).to_have_value("Ridge")
    assert mine.bounding_box()["y"] == theirs.bounding_box()["y"]
    look_at(page, "notes-conflict")

    mine.fill("Ford, then ridge")
    button(opened(page, "Ronin"), "One more Ronin").click()
    expect(page.locator("#total")).to_have_text("794")
    expect(mine).to_have_value("Ford, then ridge")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(theirs).to_have_value("Ridge")
    expect(mine).to_have_value("Ford, then ridge")
    button(page.locator("#notes"), choice).click()
    expect_saved(page, 794)
    expect(mine).to_have_value(kept)
    assert ArmyList.objects.get().army.notes == kept


def test_what_is_typed_while_signed_out_is_saved_after_signing_in(visit):
    page = open_takeda(visit, width=360)
    # As when its guest makes an account in another browser.
    Player.objects.update(user=User.objects.create_user("aiko", password=PASSWORD))
    opened(page, "Notes").get_by_role("textbox").fill("Hold the ridge")
    expect(page.locator("#failure")).to_contain_text("you are signed out")
    button(opened(page, "Ronin"), "One more Ronin").dispatch_event("click")
    expect(page.locator("#saving")).to_have_text("2 not saved")
    look_at(page, "builder-signed-out")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("aiko")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect_saved(page, 794)
    expect(page.locator("#value-notes")).to_have_value("Hold the ridge")
    assert ArmyList.objects.get().army.notes == "Hold the ridge"
    forgive(page, "404")


def test_a_tab_whose_token_is_out_of_date_saves_all_the_same(visit):
    page = open_takeda(visit)
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    button(opened(page, "Ronin"), "One more Ronin").click()
    expect_saved(page, 794)
    assert any("403" in error for error in page.errors)
    forgive(page, "403")


def test_an_edit_of_a_deleted_list_waits_for_it_to_come_back(visit):
    page = open_takeda(visit)
    tab = second_tab(page)
    button(tab, "More").click()
    button(tab, "Delete list").click()
    expect(button(tab, "Bring it back")).to_be_visible()
    button(opened(page, "Ronin"), "One more Ronin").click()
    expect(page.locator("#failure")).to_contain_text("this list is deleted")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    button(page, "Bring it back").click()
    expect_saved(page, 794)
    forgive(page, "404")


def test_the_collection_and_the_catalogue_editor_warn_of_unsaved_numbers(visit):
    page = open_takeda(visit, width=360)
    page.get_by_role("link", name="Enter my collection").click()
    page.get_by_text("By type of unit").click()
    ronin = page.get_by_role("textbox", name="Ronin: Owned")
    assert not warns_on_leaving(page)
    ronin.fill("3")
    assert warns_on_leaving(page)
    # Playwright answers "no" to the question.
    page.get_by_role("link", name="Takeda at Nagashino").click()
    expect(ronin).to_have_value("3")
    look_at(page, "collection-of-a-list")
    button(page, "Add Warlord's Samurai Starter Army").click()
    expect(ronin).to_have_value("3")

    page.goto("/armies/catalogues/")
    button(page, "Copy the standard catalogue").click()
    page.get_by_label("Name", exact=True).fill("Leeds")
    assert warns_on_leaving(page)
