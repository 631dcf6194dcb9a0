import html
import io
import re
from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

from campaigns.drawing import scene
from campaigns.gazette import picture
from campaigns.gazette.daimyo import LINES, daimyo
from campaigns.gazette.headlines import DEALINGS, Reporter
from campaigns.gazette.issue import Issue
from campaigns.rules import gathering
from campaigns.rules.elements import Element
from campaigns.rules.map import City, House, Map, japan, japan_for
from campaigns.rules.organiser import CorrectCity
from campaigns.rules.reports import Report
from campaigns.rules.settings import Settings
from campaigns.rules.state import Battle, Contingent, Outcome, Record
from campaigns.rules.times import Times
from clubs.stories.services import Byline, write
from core.engine.log import Line
from core.text.messages import SENTENCES, Message
from tests.campaigns.club import IMAGAWA, MORI, ODA, TAKEDA, Club
from tests.campaigns.test_map import at_war, fight_at_gifu
from tests.campaigns.test_map_layout import europe

BOARD = gathering.new_campaign("Duel", japan(), Settings(), Times(), ODA).board


def news(club, serial):
    issue = Issue(club.campaign.game, club.board, serial)
    return [(str(each.title), " ".join(map(str, each.details))) for each in issue.headlines]


def titles(club, serial):
    return [title for title, _ in news(club, serial)]


def told(*events, **record):
    """The headlines of a turn that has only these events, each a code, a side and its fields."""
    lines = [
        Line(1, code.split(".")[1], side, BOARD.clan_name(side), Message(code, **fields))
        for code, side, fields in events
    ]
    reporter = Reporter(BOARD, BOARD.position, Record(1, BOARD.position, **record), lines, Counter())
    return [str(each.title) for each in reporter.headlines()]


def battle(outcome, city="Gifu", sizes=(12, 12), **more):
    armies = tuple((Element("AX"),) * size for size in sizes)
    fields = {"owner": None, "sally": False, "due": None, "outcome": outcome, "applied": True} | more
    return Battle(1, city, (TAKEDA, ODA), armies, **fields)


@pytest.fixture
def bereaved(db, dice):
    """In turn 2, Imagawa was routed at Gifu and lost its leader."""
    club = at_war(dice)
    fight_at_gifu(club)
    dice += [3]
    for side in TAKEDA, IMAGAWA:
        club.do(side, Report(1, Outcome(TAKEDA, ((5,), (4, 5, 6, 7)), (False, True))))
    return club


def test_a_fallen_capital_comes_before_an_alliance_and_a_siege(db, dice):
    club = at_war(dice)
    assert news(club, 1)[0] == (
        "Osaka, seat of the Oda, falls to Shimazu Takahisa",
        "Oda has 2 turns to win it back.",
    )
    assert titles(club, 1)[1] == "Shimazu Takahisa and Mori Motonari join hands"
    assert "Uesugi Kenshin lays siege to Kyoto" in titles(club, 1)[2:]
    fight_at_gifu(club)
    assert titles(club, 2)[0] == "Takeda Shingen and Imagawa Yoshimoto draw up at Gifu"


def test_an_heir_takes_over_and_old_issues_keep_the_old_name(bereaved):
    assert news(bereaved, 2)[:2] == [
        ("Imagawa Yoshimoto is killed at Gifu", "Imagawa Ujizane succeeds him."),
        (
            "Takeda Shingen routs Imagawa Yoshimoto at Gifu",
            "Imagawa loses 4 of 12 elements. Takeda loses 1 of 12 elements.",
        ),
    ]
    first, third = (bereaved.spectator.get(f"{bereaved.watch}chronicle/{n}/").text for n in (1, 3))
    assert ("Yoshimoto" in first, "Ujizane" in first) == (True, False)
    assert ("Yoshimoto" in third, "Ujizane" in third) == (False, True)


def test_a_log_that_was_stored_in_english_gives_the_same_headlines(bereaved):
    game = bereaved.campaign.game
    game.log.filter(kind="alliance").delete()  # Its other clan is named only in the sentence.
    before = [news(bereaved, serial) for serial in range(3)]
    for entry in game.log.all():
        game.log.filter(pk=entry.pk).update(message=None, text=entry.message.worded(who="").strip())
    assert [news(bereaved, serial) for serial in range(3)] == before


def test_a_city_that_the_organiser_gives_is_no_conquest(db):
    club = Club().begin()
    club.do(ODA, CorrectCity("Edo", MORI, "A slip"))
    club.march()
    assert titles(club, 1) == ["The realm holds its breath"]


@pytest.mark.parametrize(
    ("fought", "title"),
    [
        (battle(Outcome(ODA), "Kyoto"), "Oda Nobunaga wins the great battle for Kyoto"),
        (battle(Outcome(ODA), sizes=(12, 9)), "Outnumbered, Oda Nobunaga beats Takeda Shingen at Gifu"),
        (battle(Outcome(ODA, ((0, 1, 2), (0, 1, 2)))), "Oda Nobunaga wins a costly victory at Gifu"),
        (battle(Outcome(ODA), owner=ODA, sally=True), "Oda Nobunaga breaks the siege of Gifu"),
        (battle(Outcome(None)), "Takeda Shingen and Oda Nobunaga fight to a standstill at Gifu"),
    ],
)
def test_a_battle_is_told_by_how_it_went(fought, title):
    assert told(("campaign.result.draw", ODA, {}), battles=(fought,)) == [title]


def test_the_club_wars_news_is_in_order_of_importance():
    helped = battle(Outcome(TAKEDA), contingents=(Contingent(IMAGAWA, TAKEDA, "Odawara", ()),))
    assert told(
        ("campaign.ninja.kills", MORI, {"clan": "Oda"}),
        ("campaign.heir.disputed", ODA, {}),
        ("campaign.revolt.declared", MORI, {"lord": "Takeda"}),
        ("campaign.result.win", TAKEDA, {}),
        ("campaign.vassal.made", ODA, {"lord": "Takeda"}),
        battles=(helped,),
        raids=(replace(battle(Outcome(ODA), "Omi"), raid_turn=1),),
    ) == [
        "Oda Nobutada bows to Takeda Shingen",
        "Oda Nobunaga is slain by a ninja",
        "Mori Motonari rises against Takeda Shingen",
        "Takeda Shingen defeats Oda Nobutada at Gifu",
        "Oda Nobutada drives Takeda Shingen’s raiders from Omi",
        "Imagawa Yoshimoto sends men to Takeda Shingen at Gifu",
    ]


def test_every_event_of_vassals_and_revolts_has_a_headline():
    events = {code for code in SENTENCES if code.startswith(("campaign.vassal.", "campaign.revolt."))}
    assert events and events <= set(DEALINGS) <= set(SENTENCES)
    for code, (_, _, field) in DEALINGS.items():
        assert "Mori" in told((code, MORI, {field: "Oda"}))[0]


def test_shipped_houses_have_their_lords_and_no_line_runs_out():
    houses = {house.name for clans in (4, 6, 8, 10, 12) for house in japan_for(clans).houses}
    assert {house.lower().replace("-", " ") for house in houses} <= set(LINES)
    assert str(daimyo("Hōjō", 1)) == "Hōjō Ujimasa"
    for house in "Takeda", "武田":
        assert len({str(daimyo(house, deaths)) for deaths in range(40)}) == 40


def test_a_preview_leads_to_the_spectators_page_and_a_picture_of_that_turn(bereaved, outsider):
    page = bereaved.clients[ODA].get(bereaved.url + "chronicle/").text
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', html.unescape(page)))
    assert tags["url"] == f"http://testserver{bereaved.watch}chronicle/2/"
    assert tags["title"] == "Imagawa Yoshimoto is killed at Gifu"
    assert tags["description"].startswith("Imagawa Ujizane succeeds him. Takeda Shingen routs")
    drawn = outsider.get(tags["image"])
    assert Image.open(io.BytesIO(drawn.content)).format == "PNG"
    assert drawn.content != outsider.get(f"{bereaved.watch}chronicle/0/map.png").content
    assert outsider.get(f"{bereaved.watch}chronicle/4/map.png").status_code == 404


def test_stories_are_for_members_until_the_club_opens_and_never_in_a_preview(bereaved):
    campaign, url = bereaved.campaign, f"{bereaved.watch}chronicle/2/"
    write(Byline(campaign.club.members.first(), campaign.game, 2, 1, TAKEDA, "Gifu", False), "Rain all day")
    assert "Rain all day" in bereaved.clients[ODA].get(url).text
    assert "Rain all day" not in bereaved.spectator.get(url).text
    campaign.club.is_open = True
    campaign.club.save()
    assert bereaved.spectator.get(url).text.count("Rain all day") == 1


def test_any_map_is_drawn_within_one_size_and_names_that_the_font_lacks_are_left_out():
    cities = City("京都", 35, 135.7), City("Ōsaka", 34.7, 135.5), City("🏯", 35.4, 136.7)
    houses = House("織田", "京都", ("京都",)), House("武田", "🏯", ("🏯",))
    for map in Map("日本", "京都", houses, cities, (("京都", "Ōsaka"), ("京都", "🏯"))), europe():
        board = gathering.new_campaign("戦国", map, Settings(), Times(), 0).board
        width, height = Image.open(io.BytesIO(picture.png(scene.public(board), "戦国" * 40, "W" * 80))).size
        assert (width, height <= 1400) == (1400, True)
    assert [picture.latin(city.name) for city in cities] == ["", "Osaka", ""]
