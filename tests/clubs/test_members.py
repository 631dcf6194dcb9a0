import json
from datetime import time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from armies.catalogues.models import ClubCatalogue
from campaigns import services
from campaigns.models import Campaign
from campaigns.rules.gathering import new_campaign
from campaigns.rules.map import japan
from campaigns.rules.seats import ReplacePlayer
from campaigns.rules.settings import Settings
from campaigns.rules.times import Times
from clubs import meetings
from clubs.models import Club, Member
from sengoku.personal.deletion import delete_player
from tests.armies.catalogues.keeper import Keeper
from tests.campaigns.club import MORI, ODA, TAKEDA, UESUGI
from tests.clubs.hall import Hall
from tests.sengoku.test_personal import files_of


@pytest.fixture
def hall(db):
    return Hall()


def test_a_campaign_founds_its_club_and_its_players_join_it(hall):
    assert hall.club.name == "The road to Kyoto"
    assert [(each.name, each.is_organiser) for each in hall.club.members.all()] == [
        ("Aiko", True),
        ("Ben", False),
        ("Chen", False),
    ]
    assert len({each.crest for each in hall.club.members.all()}) == 3
    for page in "/", "/campaigns/", hall.war.url + "club/":
        assert hall.url in hall.ben.get(page).text
    assert hall.id not in Client().get(hall.war.watch + "club/").text


def test_a_lone_player_is_not_told_of_their_club(db):
    hall = Hall(seats=(ODA,))
    assert hall.url not in hall.aiko.get("/").text + hall.aiko.get("/campaigns/").text


@pytest.mark.parametrize("used", [False, True])
def test_a_deleted_gathering_takes_its_club_unless_that_was_used(hall, used):
    if used:
        hall.set(name="Tuesday Knights")
    hall.aiko.post(hall.war.url + "delete/")
    assert (Campaign.objects.count(), Club.objects.count()) == (0, used)


def test_the_invitation_makes_a_member_and_leads_on_to_a_free_clan(hall):
    assert "Join the club" in Client().get(hall.invitation).text
    nameless = Client().post(hall.invitation, {"name": " ", "comes": "monthly"})
    assert nameless.status_code == 422 and "Enter the name" in nameless.text
    dara = hall.newcomer("Dara <b>", "monthly")
    assert dara.sent_to == f"/campaigns/join/{hall.war.campaign.invitation_key}/"
    assert dara.post(hall.invitation, {"name": "Again", "comes": "always"}).url == dara.sent_to
    dara.post(dara.sent_to, {"name": "Dara", "clan": UESUGI})
    assert UESUGI in hall.war.board.position.players
    assert [(each.name, each.comes) for each in hall.club.members.all()[3:]] == [("Dara <b>", "monthly")]
    assert dara.get(hall.invitation).url == hall.url
    assert "Dara &lt;b&gt;" in hall.ben.get(hall.url).text


def test_a_member_changes_their_own_name_and_crest_and_nobody_elses(hall):
    profile = {"name": "Benkei", "crest": "pine", "comes": "seldom"}
    assert hall.chen.post(hall.page_of(hall.ben), profile).status_code == 404
    hall.aiko.post(hall.page_of(hall.ben), profile)
    assert hall.member(hall.ben).name == "Ben"
    hall.ben.post(hall.page_of(hall.ben), profile)
    assert Member.objects.get(**profile).player == hall.ben.player


def test_a_club_has_several_organisers_but_never_none(hall):
    own = hall.page_of(hall.aiko)
    assert "A club needs an organiser" in hall.aiko.post(own, {"do": "demote"}, follow=True).text
    hall.ben.post(hall.page_of(hall.ben), {"do": "promote"})
    assert hall.organisers() == ["Aiko"]
    hall.aiko.post(hall.page_of(hall.chen), {"do": "promote"})
    assert hall.organisers() == ["Aiko", "Chen"]
    hall.aiko.post(own, {"do": "demote"})
    assert "Aiko becomes the club" in hall.chen.get(hall.page_of(hall.chen)).text
    hall.chen.post(hall.page_of(hall.chen), {"do": "leave"})
    assert hall.organisers() == ["Aiko"]
    delete_player(hall.aiko.player)
    assert hall.organisers() == ["Ben"]
    delete_player(hall.ben.player)
    assert not Club.objects.exists()


def test_an_organiser_who_leaves_gives_up_their_clan_and_both_roles(hall):
    hall.war.begin()
    assert "Oda is given up" in hall.aiko.get(hall.page_of(hall.aiko)).text
    hall.aiko.post(hall.page_of(hall.aiko), {"do": "leave"})
    board = hall.war.board
    assert (board.position.players, board.organiser, hall.organisers()) == ([MORI, TAKEDA], MORI, ["Ben"])
    assert {hall.aiko.get(page).status_code for page in (hall.url, hall.war.url)} == {404}


def test_the_last_to_leave_ends_the_club_and_its_campaign(db):
    hall = Hall(seats=(ODA,))
    hall.set(name="Tuesday Knights")
    hall.aiko.post(hall.page_of(hall.aiko), {"do": "leave"})
    assert not Club.objects.exists() and not Campaign.objects.exists()


def test_a_removed_member_has_no_way_back(hall):
    links = (hall.invitation, f"/campaigns/join/{hall.war.campaign.invitation_key}/", hall.url)
    assert hall.chen.post(hall.page_of(hall.ben), {"do": "remove"}).status_code == 404
    hall.aiko.post(hall.page_of(hall.ben), {"do": "remove"})
    assert hall.war.board.position.players == [ODA, TAKEDA]
    assert {hall.ben.get(link).status_code for link in links} == {404}


def test_a_replaced_player_stays_a_member_but_is_offered_no_clan(hall):
    old = hall.invitation
    hall.war.begin().do(ODA, ReplacePlayer(MORI))
    page = hall.ben.get(hall.url).text
    assert hall.war.watch in page and hall.war.campaign.invitation_key not in page
    assert hall.club.invitation_key not in page
    assert (Client().get(old).status_code, hall.ben.get(hall.invitation).url) == (404, hall.url)


def test_an_open_page_shows_no_link_and_nobodys_plans(hall, outsider):
    meetings.add(hall.club, timezone.now().date() + timedelta(days=2), time(19))
    assert outsider.get(hall.url).status_code == 404
    stale = hall.settings_tab()
    hall.set(is_open=True)
    for visitor in outsider, Client():
        page, game = visitor.get(hall.url).text, hall.war.campaign.game
        assert "Ben" in page and "19:00" in page and "Clans taken: 3 of 6" in page
        keys = (game.pk, game.spectator_key, hall.war.campaign.invitation_key, hall.club.invitation_key)
        assert not [each for each in (*keys, "expected", "/members/") if each in page]
    stale(name="Tuesday Knights")
    assert (hall.club.name, hall.club.is_open) == ("Tuesday Knights", True)
    hall.set(is_open=False)
    assert outsider.get(hall.url).status_code == 404


def test_members_know_the_clubs_catalogue_while_it_is_shared(hall, outsider):
    keeper, foreign = Keeper(hall.aiko), Keeper(outsider)
    assert hall.set(catalogue=foreign.id).status_code == 422
    hall.set(catalogue=keeper.id)

    def knowers():
        everyone = (hall.ben, hall.chen, outsider)
        return [each for each in everyone if keeper.club in ClubCatalogue.known_to(each.player.pk)]

    assert knowers() == [hall.ben, hall.chen]
    assert keeper.club.shared_path in hall.ben.get(hall.url).text
    hall.chen.post(hall.page_of(hall.chen), {"do": "leave"})
    assert knowers() == [hall.ben]
    hall.aiko.post(keeper.url + "share/", {"do": "stop"})
    keeper.share()
    assert (knowers(), hall.club.catalogue) == ([], None)


def test_a_merge_leaves_one_membership_with_the_best_of_both(hall):
    guest = hall.newcomer()
    hall.aiko.post(hall.page_of(guest), {"do": "promote"})
    meetings.add(hall.club, timezone.now().date() + timedelta(days=2), time(19), "weekly")
    first, second = hall.club.meetings.all()[:2]
    for client, meeting, coming in (hall.ben, first, True), (guest, first, False), (guest, second, False):
        meetings.reply(hall.member(client), meeting, coming)
    assert hall.ben.player.take_over(guest.player)
    assert (hall.organisers(), hall.club.members.count()) == (["Aiko", "Ben"], 3)
    files = files_of(hall.ben)
    [membership] = json.loads(files["clubs/memberships.json"])
    assert [reply["coming"] for reply in membership["replies"]] == [True, False]
    assert hall.member(hall.ben).calendar_key not in "".join(files.values())


def test_a_second_campaign_is_listed_and_outlasts_the_first(hall):
    state = new_campaign("Again", japan(), Settings(), Times(), ODA)
    second = services.start(state, hall.aiko.player, club=hall.club)
    hall.aiko.post(hall.war.url + "delete/")
    assert f"/campaigns/join/{second.invitation_key}/" in hall.ben.get(hall.url).text


def test_a_campaigns_battle_begins_with_the_clubs_catalogue(hall):
    keeper = Keeper(hall.aiko)
    hall.set(catalogue=keeper.id)
    hall.war.begin({ODA: "Settsu"}).march({MORI: "Settsu"})
    pregame = hall.ben.post(hall.war.url + "battles/1-1/fight/", follow=True)
    assert pregame.context["page"].board.catalogue == keeper.catalogue
