"""A campaign that follows its club's meetings: dates, the map page, mail and the calendar."""

# ruff: noqa: F811

from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.rules.absences import GoAway
from campaigns.rules.meetings import night_of
from campaigns.rules.queue import QueueOrder
from campaigns.rules.raids import OfferRaid
from campaigns.rules.settings import CLUB_WAR
from campaigns.rules.stand_ins import NameStandIn
from campaigns.rules.state import QueuedOrder
from campaigns.rules.times import Times
from clubs import meetings, members
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_deadlines import clock  # noqa: F401
from tests.campaigns.test_notices_mail import _sends_mail, sent, subscribe  # noqa: F401
from tests.conftest import guest_client

# It is Monday 15 March. London's clocks go forward on the 28th.
FIRST, SECOND = datetime(2027, 3, 18, 19, tzinfo=UTC), datetime(2027, 3, 25, 19, tzinfo=UTC)
THIRD = datetime(2027, 4, 1, 18, tzinfo=UTC)


def meeting_club(first=date(2027, 3, 18)):
    """Oda attacks Mori at Fukuyama. Takeda and Shimazu have no battle."""
    club = Club((ODA, MORI, TAKEDA, SHIMAZU), times=Times("Europe/London"), house_rules=CLUB_WAR)
    club.begin({ODA: "Settsu", MORI: "Fukuyama"})
    meetings.add(club.campaign.club, first, time(19), "weekly")
    club.march({ODA: "Fukuyama"})
    return club


@pytest.fixture
def club(db, clock):
    return meeting_club()


def answer(club, side, start, coming):
    own = club.campaign.club
    meetings.reply(own.member(club.clients[side].player), own.meetings.get(starts=start), coming)


def night(club):
    return night_of(club.board.battles[0])


def agenda_of(club, side):
    return club.clients[side].get(club.url).text.partition('id="agenda"')[2].partition("</section>")[0]


def test_the_date_follows_answers_into_the_mail_the_calendar_and_the_clock(club, sent):
    subscribe(club, sent)
    assert night(club) == FIRST
    answer(club, ODA, FIRST, False)
    answer(club, MORI, SECOND, False)
    (mail,) = sent()
    assert "at the meeting on Thu 1 Apr 2027, 19:00" in mail.body
    assert club.campaign.due == THIRD + timedelta(days=3, hours=4)
    calendar = club.spectator.get(club.clients[ODA].get(club.url + "notices/").context["link"].url).text
    assert calendar.count("DTSTART:20270401T180000Z") == 2  # The meeting, and the battle.
    assert "Mori against Oda at Fukuyama" in calendar


def test_each_member_is_told_their_game_or_how_to_get_one(club):
    assert "Thu 18 Mar, 19:00" in agenda_of(club, ODA)
    assert "The battle of Fukuyama, as Oda against Mori" in agenda_of(club, ODA)
    assert "Offer a raid to Shimazu." in agenda_of(club, TAKEDA)
    assert 'id="agenda"' not in club.spectator.get(club.watch).text
    club.do(TAKEDA, OfferRaid(SHIMAZU))
    club.do(SHIMAZU, OfferRaid(TAKEDA))
    assert "as Takeda against Shimazu" in agenda_of(club, TAKEDA)
    assert "Takeda raids Shimazu" in club.spectator.get(club.watch + "calendar.ics").text

    answer(club, MORI, FIRST, False)
    assert "Thu 25 Mar, 19:00" in agenda_of(club, MORI)
    assert "Your battle of Fukuyama is on Thu 25 Mar" in agenda_of(club, ODA)


def test_a_player_whose_battle_waits_for_a_later_meeting_raids_meanwhile(club):
    answer(club, MORI, FIRST, False)
    assert "Offer a raid to" in agenda_of(club, ODA)
    club.do(ODA, OfferRaid(TAKEDA))
    club.do(TAKEDA, OfferRaid(ODA))
    assert (night_of(club.board.raids[0]), night(club)) == (FIRST, SECOND)


def test_a_stand_in_keeps_the_night_even_if_named_on_the_day(club, clock):
    clock.at = FIRST - timedelta(hours=2)
    friend = guest_client("Gen").player
    members.join(club.campaign.club, friend)
    club.do(MORI, NameStandIn(1, friend.pk))
    answer(club, MORI, FIRST, False)
    assert night(club) == FIRST
    meetings.reply(club.campaign.club.member(friend), club.campaign.club.meetings.get(starts=FIRST), False)
    assert night(club) == SECOND


def test_a_deputy_counts_until_the_player_is_back(club):
    club.do(MORI, GoAway(date(2027, 3, 27), club.clients[TAKEDA].player.pk, TAKEDA))
    answer(club, MORI, FIRST, False)
    assert night(club) == FIRST
    assert "as Mori against Oda" in agenda_of(club, TAKEDA)
    for start in FIRST, SECOND, THIRD:
        answer(club, TAKEDA, start, False)
    assert night(club) == THIRD


def test_a_secret_act_never_refreshes_the_copy_and_the_page_reads_only_that(club, clock):
    before, clock.at = club.board, FIRST + timedelta(days=1)
    club.do(TAKEDA, QueueOrder(QueuedOrder(2)))
    assert club.board == before
    with CaptureQueriesContext(connection) as queries:
        assert "Thu 25 Mar" in agenda_of(club, TAKEDA)
    assert not any("club_meeting" in query["sql"] for query in queries)
