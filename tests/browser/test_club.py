"""A club's first evening, on phones."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.looking import look_at
from tests.clubs.hall import Hall


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def is_in_first_screen(page, name):
    box = page.get_by_role("button", name=name, exact=True).first.bounding_box()
    return box["y"] + page.evaluate("scrollY") + box["height"] <= 640


def test_an_organiser_sets_the_dates_and_a_newcomer_joins_and_answers(visit):
    hall = Hall()
    aiko = visit(f"/carry-on/{hall.aiko.player.guest_key}/", width=360)
    aiko.locator("main form button").first.click()
    aiko.goto(hall.url)
    assert is_in_first_screen(aiko, "Add to the calendar")
    aiko.get_by_label("Date", exact=True).fill(f"{timezone.now() + timedelta(days=2):%Y-%m-%d}")
    tap(aiko, "Add to the calendar")
    expect(aiko.locator("#dates li")).to_have_count(8)

    dara = visit(hall.invitation, width=360)
    assert is_in_first_screen(dara, "Join the club")
    dara.get_by_label("Your name").fill("Dara")
    tap(dara, "Join the club")
    expect(dara.get_by_label("Your name")).to_have_value("Dara")
    dara.goto(hall.url)
    assert is_in_first_screen(dara, "No")
    expect(dara.locator("#next")).to_contain_text("4 members expected")
    tap(dara, "No")
    expect(dara.locator("#next")).to_contain_text("3 members expected")
    look_at(dara, "club")

    tap(dara, "Profile", "link")
    dara.locator("summary", has_text="Your crest").click()
    dara.get_by_label("Pine").check()
    tap(dara, "Save")
    expect(dara.locator("#members use[href$='#pine']")).to_have_count(1)
