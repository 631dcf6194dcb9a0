from playwright.sync_api import expect

from campaigns.rules.map import japan_for
from campaigns.rules.settings import CLUB_WAR
from clubs.stories import services
from tests.browser.looking import look_at
from tests.browser.test_campaign_map import sheets_of, sit  # noqa: F401
from tests.campaigns.club import Club
from tests.clubs.stories import pictures

STORY = "The muskets held the ford until dusk, and then the horse came round through the wood. " * 6
IS_WHOLE = """() => {
  const sheet = document.getElementById("gazette");
  const last = sheet.querySelector(".standings tr:last-child td").getBoundingClientRect();
  return sheet.scrollHeight <= sheet.clientHeight + 1 && last.bottom <= sheet.getBoundingClientRect().bottom;
}"""


def test_twelve_clans_and_eight_stories_are_read_on_a_phone_and_print_on_one_sheet(site, sit):  # noqa: F811
    club = Club((0, 1), map=japan_for(12), unplayed="computer", house_rules=CLUB_WAR).begin()
    while club.board.serial < 2:
        club.pass_deadline()
    campaign = club.campaign
    for number in range(1, 9):
        byline = services.Byline(campaign.club.members.first(), campaign.game, 1, number, 0, "Kyoto", False)
        services.write(byline, STORY)
        services.add_photos(byline, [pictures.upload(pictures.plain(30 * number))] * (number % 2))

    page = sit(club, 0, 360, "chronicle/")
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#lead h3")).to_be_in_viewport(ratio=1)
    expect(page.locator("#tales .story")).to_have_count(8)
    look_at(page, "gazette")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("This issue, for anybody")).to_have_value(f"{site.url}{club.watch}chronicle/1/")
    assert [sheets_of(page, paper, "gazette") for paper in ("A4", "Letter")] == [1, 1]
    page.emulate_media(media="print")
    assert page.evaluate(IS_WHOLE)
