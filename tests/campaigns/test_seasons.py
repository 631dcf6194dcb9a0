"""The next season."""

import pytest

from campaigns import services
from campaigns.models import Campaign
from campaigns.notices.topic import topic_of
from campaigns.seasons import next_name
from core.notices.models import Mail, Post, Subscription, Webhook
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.conftest import guest_client


def finished(club):
    club.begin()
    while club.board.step != "over":
        club.pass_deadline()
    return club


@pytest.fixture
def club(db):
    return Club(years=1, house_rules=("raids",))


def tap(club, seat):
    return club.clients[seat].post(club.url + "next-season/")


def following(club):
    return Campaign.objects.exclude(pk=club.id).get()


def seated(campaign):
    return {(seat.side, seat.player, seat.name) for seat in campaign.game.seated if seat.player}


def test_every_tap_leads_to_one_season_with_the_same_members_and_terms(club):
    services.add_partner(club.id, MORI, guest_client("Dara").player, "Old Fox")
    finished(club)
    assert "Start the next season" in club.clients[MORI].get(club.url).text
    urls = {tap(club, seat).url for seat in (MORI, MORI, TAKEDA, ODA)}
    season, old = following(club), club.board
    new = services.board_of(season.game)
    assert urls == {f"/campaigns/{season.pk}/"}
    assert (season.club, seated(season)) == (club.campaign.club, seated(club.campaign))
    assert (new.map, new.settings, new.times, new.organiser) == (old.map, old.settings, old.times, ODA)
    assert (new.name, new.step) == ("The road to Kyoto 2", "gathering")
    assert "Go to the next season" in club.clients[TAKEDA].get(club.url).text
    assert "next season" not in club.spectator.get(club.watch).text


def test_it_waits_for_this_one_to_end(club):
    page = club.clients[ODA].post(club.url + "next-season/", follow=True)
    assert "when this one is over" in page.text
    assert Campaign.objects.count() == 1


def test_whoever_has_left_the_club_is_left_out_and_their_role_passes(club):
    finished(club).campaign.club.members.filter(player=club.clients[ODA].player).delete()
    assert "You have left the club" in club.clients[ODA].get(tap(club, ODA).url).text
    tap(club, TAKEDA)
    board = services.board_of(following(club).game)
    assert (board.organiser, list(board.position.players)) == (TAKEDA, [MORI, TAKEDA])


def test_a_season_that_was_deleted_can_be_started_again(club):
    first = tap(finished(club), MORI).url
    club.clients[ODA].post(first + "delete/")
    assert tap(club, MORI).url == f"/campaigns/{following(club).pk}/" != first


def test_mail_and_discord_carry_over_and_announce_it(club):
    topic = topic_of(finished(club).id)
    for seat, confirmed in (MORI, True), (TAKEDA, False):
        player = club.clients[seat].player
        Subscription.objects.create(topic=topic, player=player, address="a@example.org", confirmed=confirmed)
    Subscription.objects.update(language="ja")
    Webhook.objects.create(topic=topic, path="1/token")
    tap(club, ODA)
    topic = topic_of(following(club).pk)
    assert [(mail.subscription.topic, mail.subscription.player) for mail in Mail.objects.all()] == [
        (topic, club.clients[MORI].player)
    ]
    assert Subscription.objects.get(topic=topic).language == "ja"
    assert Webhook.objects.get(topic=topic).path == "1/token"
    assert "next season is gathering" in str(Post.objects.get(topic=topic).notice.lines[0])


@pytest.mark.parametrize(
    ("name", "then"),
    [("War", "War 2"), ("War 9", "War 10"), ("2027", "2028"), ("W" * 120, "W" * 118 + " 2")],
)
def test_its_name_counts_on(name, then):
    assert next_name(name) == then
