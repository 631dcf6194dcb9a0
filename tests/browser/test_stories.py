"""A story told from a phone, while the battle's page goes on refreshing."""

from playwright.sync_api import expect

from campaigns.rules import reports
from clubs.stories.models import Photo
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sit  # noqa: F401
from tests.campaigns.club import MORI, ODA
from tests.clubs.stories.pictures import VIDEO, plain, sideways
from tests.clubs.stories.test_stories import BATTLE, WORDS, at_battle, tell


def file(name, content, kind="image/jpeg"):
    return {"name": name, "mimeType": kind, "buffer": content}


def test_a_draft_and_its_photos_outlast_refreshes_bad_files_and_lost_wifi(sit):  # noqa: F811
    club = at_battle()
    page = sit(club, MORI, 360)
    page.goto(club.url + BATTLE)
    text, news = page.get_by_label("What happened?"), page.locator("#story-news")
    page.get_by_text("Tell the story").click()
    text.fill(WORDS)
    page.get_by_label("Photos", exact=True).set_input_files(
        [
            file("ford.heic", sideways("HEIF"), "image/heic"),
            file("cut.jpg", sideways()[:-900]),
            file("charge.mov", VIDEO, "video/quicktime"),
            file("dusk.png", plain(), "image/png"),
        ]
    )
    tell(club, ODA, "We crossed at dawn.")
    for seat in ODA, MORI:
        club.do(seat, reports.OfferDice(1))
    expect(page.locator("#stories")).to_contain_text("We crossed at dawn.")
    expect(page.locator("#rounds")).to_be_visible()
    expect(text).to_have_value(WORDS)

    page.route("**/story/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Save the story").click()
    expect(news).to_contain_text("That did not reach the server.")
    page.errors.clear()
    page.get_by_role("button", name="Save the story").click()
    expect(news).to_contain_text("cut.jpg is damaged or cut off.")
    expect(news).to_contain_text("charge.mov is a video.")
    expect(news).to_contain_text("The rest is saved.")
    own = page.locator(".story", has_text=WORDS)
    expect(own.locator(".photos img")).to_have_count(2)
    look_at(page, "battle-stories")

    text.fill("The ford held all night.")
    own.get_by_text("Remove…").click()
    own.get_by_role("button", name="Remove photo 1").click()
    expect(own.locator(".photos img")).to_have_count(1)
    assert Photo.objects.get().width == 60
    page.get_by_role("button", name="Save the story").click()
    expect(news).to_have_text("Saved.")
    expect(page.locator(".story").last).to_contain_text("The ford held all night.")
    page.get_by_role("button", name="Remove the whole story").click()
    expect(page.locator(".story")).to_have_count(1)
    expect(text).to_have_value("")
