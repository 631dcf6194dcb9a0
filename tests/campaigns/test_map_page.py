"""The map page stays short, however much goes on."""

import re
from datetime import time, timedelta

from django.utils import timezone

from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.raids import OfferRaid
from clubs import meetings
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.campaigns.test_meetings import meeting_club


def text_of(club, side, path=""):
    return club.clients[side].get(club.url + path).text


def test_the_news_of_other_clans_is_folded_but_not_for_a_spectator(db):
    club = Club().begin()
    own, _, others = text_of(club, MORI).partition('id="last-turn"')[2].partition("<details")
    assert "<b>Mori</b> musters" in own and "<b>Oda</b> musters" not in own
    assert "<b>Oda</b> musters" in others and "<b>Mori</b> musters" not in others
    assert 'id="more-of-last-turn"' not in club.spectator.get(club.watch).text


def test_offers_take_one_notice_of_each_kind(db):
    club = Club(house_rules=("raids",)).begin()
    for side in ODA, TAKEDA:
        club.do(side, OfferAlliance(MORI))
        club.do(side, OfferRaid(MORI))
    above, _, below = text_of(club, MORI).partition('id="theatre"')
    assert "Oda and Takeda offer you alliances." in above
    assert above.count("offers you a raid") == 1
    assert "Accept the raid of Oda" in below and "Accept the raid of Takeda" in below


def test_no_page_in_play_shows_a_ruling_number(db):
    club = meeting_club(timezone.now().date() + timedelta(days=3))
    for path in "", "clans/", "club/", "battles/1-1/":
        text = text_of(club, MORI, path)
        assert re.search(r'href="/rules/#R\d+\w?"[^>]*>Why\?</a>', text), path
        assert not re.search(r">R\d+\w?<", text), path


def test_a_new_organiser_is_asked_when_the_club_meets_until_it_has_a_meeting(db):
    club = Club()
    assert "Say when you meet" in text_of(club, ODA) and "Say when you meet" not in text_of(club, MORI)
    meetings.add(club.campaign.club, timezone.now().date() + timedelta(days=3), time(19), "weekly")
    assert "Say when you meet" not in text_of(club, ODA)
