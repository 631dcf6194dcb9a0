"""What is left to somebody who has gone from a club, a clan or a battle, and to those who stay."""

from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns import services
from campaigns.notices import outbox
from campaigns.rules.absences import ComeBack
from campaigns.rules.gathering import new_campaign
from clubs import meetings, members
from clubs.letters.models import Copy, Letter
from core.engine.models import Game
from core.engine.seats import locked_game
from sengoku.personal.deletion import delete_player
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_deadlines import in_thread, others
from tests.campaigns.test_letters import draft, tab, write
from tests.campaigns.test_seasons import finished
from tests.campaigns.test_seating import BATTLE, filled_in, go_away, member_of, partner_for, play
from tests.clubs.hall import Hall
from tests.sengoku.hosting import eventually


@pytest.fixture
def hall(db):
    return Hall()


@pytest.fixture
def battle(db):
    club = Club().begin({ODA: "Kyoto", MORI: "Fukuyama"})
    club.march({ODA: "Settsu", MORI: "Settsu"})
    return club


def open_pregame(club, client):
    return Game.objects.get(pk=client.post(club.url + BATTLE + "fight/").url.split("/")[2])


def test_a_removed_member_neither_reads_nor_writes_letters_in_a_finished_campaign(db):
    hall = Hall(years=1)
    war = finished(hall.war)
    write(war, ODA, MORI, "Well fought")
    stale = draft(war, hall.ben, "all")
    hall.aiko.post(hall.page_of(hall.ben), {"do": "remove"})
    write(war, ODA, "all", "He is gone")
    assert "He is gone" not in hall.ben.get(tab(war, "all")).text
    assert hall.ben.post(tab(war, "all"), stale).status_code == 404
    assert hall.aiko.post(tab(war, MORI), draft(war, hall.aiko, MORI)).status_code == 422
    assert not Copy.objects.filter(player=hall.ben.player).exists()


def test_a_player_who_leaves_takes_the_letters_of_their_earlier_clan_too(hall):
    write(hall.war, MORI, "all")
    hall.war.play(MORI, "switch", clan=SHIMAZU)
    play(hall.ben, hall.war.url + "club/", "leave")
    assert not Letter.objects.exists()


def test_a_closed_clubs_meetings_are_only_in_its_members_feeds(hall):
    meetings.add(hall.club, timezone.now().date() + timedelta(days=2), time(19))
    public, own = hall.war.watch + "calendar.ics", hall.ben.get(hall.war.url + "notices/").context["link"].url

    def feeds_with_it():
        return [url for url in (public, own) if ": meeting" in hall.war.spectator.get(url).text]

    assert feeds_with_it() == [own] != [public]
    hall.aiko.post(hall.page_of(hall.ben), {"do": "remove"})
    assert feeds_with_it() == []
    hall.set(is_open=True)
    assert feeds_with_it() == [public, own]


def test_an_organiser_is_told_that_a_member_has_already_gone(hall):
    page = hall.page_of(hall.ben)
    hall.ben.post(page, {"do": "leave"})
    assert "no longer a member" in hall.aiko.post(page, {"do": "remove"}, follow=True).text


@pytest.mark.parametrize("who", ["deputy", "stand-in"])
def test_a_pregame_closes_when_one_of_its_players_no_longer_fights_the_battle(battle, who):
    other = member_of(battle)
    if who == "deputy":
        go_away(battle, MORI, other)
    else:
        battle.play(MORI, "stand_in", BATTLE, player=other.player.pk)
    pregame = open_pregame(battle, other)
    if who == "deputy":
        battle.do(MORI, ComeBack())
    else:
        battle.play(MORI, "drop_stand_in", BATTLE)
    pregame.refresh_from_db()
    assert "so this game is closed" in str(pregame.closed_because)


@pytest.mark.parametrize("how", ["is dismissed", "is deleted"])
def test_a_pregame_goes_on_without_a_former_partner(battle, how, django_capture_on_commit_callbacks):
    partner = partner_for(battle, MORI)
    pregame = open_pregame(battle, partner)
    with django_capture_on_commit_callbacks(execute=True):
        if how == "is dismissed":
            battle.play(MORI, "dismiss_partner", "club/")
        else:
            delete_player(partner.player)
    assert {seat.player for seat in pregame.seats.exclude(player=None)} == {
        battle.clients[side].player for side in (ODA, MORI)
    }
    assert open_pregame(battle, battle.clients[MORI]) == pregame


def test_a_merge_never_leaves_a_player_standing_in_against_themselves(
    battle, django_capture_on_commit_callbacks
):
    guest, oda = member_of(battle), battle.clients[ODA]
    battle.play(MORI, "stand_in", BATTLE, player=guest.player.pk)
    with django_capture_on_commit_callbacks(execute=True):
        assert oda.player.take_over(guest.player)
    assert battle.board.battles[0].stand_ins == ()
    assert oda.get(battle.url + BATTLE).context["page"].side == ODA


@pytest.mark.parametrize("asked", ["deletion", "pings"])
def test_a_members_request_and_their_removal_do_not_deadlock(transactional_db, asked):
    hall = Hall()
    dara, board = hall.newcomer(), hall.war.board
    state = new_campaign("The second", board.map, board.settings, board.times, TAKEDA)
    second, member = services.start(state, hall.chen.player, club=hall.club), hall.member(dara)
    services.join(second, MORI, dara.player)
    if asked == "pings":
        services.join(hall.war.campaign, SHIMAZU, dara.player)
    work = {"deletion": lambda: delete_player(dara.player), "pings": lambda: outbox.set_ping(member, "1")}
    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            locked_game(hall.war.id)  # The first of the club's locks.
            request = in_thread(pool, work[asked])
            eventually(lambda: others("wait_event_type = 'Lock'"))
            members.remove(member)
        request.result()
    assert hall.member(dara) is None


def test_a_form_that_outlasts_turns_never_acts_for_a_former_deputys_own_clan(db):
    club = Club(house_rules=("raids",), seats=(ODA, MORI, TAKEDA, SHIMAZU)).begin()
    deputy = club.clients[TAKEDA]
    go_away(club, MORI, deputy)
    deputy.post(club.url + "seat/", {"do": "as-deputy"})
    stale = filled_in(deputy, club.url, "raid", clan=ODA)
    club.do(MORI, ComeBack())
    assert (deputy.post(club.url, stale).status_code, club.board.raid_offers) == (422, ())
    play(deputy, club.url, "raid", clan=ODA)
    assert club.board.raid_offers == ((TAKEDA, ODA),)


def test_a_stale_page_dismisses_no_later_partner(battle):
    first, url = partner_for(battle, MORI), battle.url + "club/"
    stale = filled_in(battle.clients[MORI], url, "dismiss_partner")
    play(first, url, "leave_partner")
    partner_for(battle, MORI, "Hana")
    assert (battle.clients[MORI].post(url, stale).status_code, battle.board.shared) == (422, (MORI,))
