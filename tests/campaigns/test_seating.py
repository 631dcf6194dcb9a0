"""Partners, deputies and stand-ins, through the pages."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.deadlines import Timekeeper
from campaigns.rules.queue import QueueOrder
from campaigns.rules.raids import OfferRaid
from campaigns.rules.state import Order, QueuedOrder, Secrets
from campaigns.seating.models import StandIn
from clubs import members
from core.engine.models import Game
from sengoku.personal.deletion import delete_player
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.conftest import guest_client
from tests.onlookers import said_in
from tests.pregame.table_talk import errors_in
from tests.visitors import undone

BATTLE = "battles/1-1/"


def in_days(days):
    return (timezone.now() + timedelta(days=days)).date().isoformat()


def filled_in(client, url, move, **fields):
    """As the page that this client is shown would send it."""
    form = client.get(url).context["forms"][move]
    return {"move": move, "moment": form.moment, "nonce": form.nonce} | fields


def play(client, url, move, **fields):
    response = client.post(url, filled_in(client, url, move, **fields))
    assert response.status_code == 302, errors_in(response)


def link_of(club, side):
    return f"/campaigns/share/{club.campaign.game.sides[side][0].invitation_key}/"


def partner_for(club, side, name="Gen"):
    partner = guest_client(name)
    assert partner.post(link_of(club, side), {"name": name}).status_code == 302
    return partner


def member_of(club, name="Hana"):
    client = guest_client(name)
    members.join(club.campaign.club, client.player)
    return client


def go_away(club, side, deputy=None):
    to = {"deputy": deputy.player.pk, "trusted": "on"} if deputy else {}
    club.play(side, "away", "club/", back=in_days(30), **to)


def seen_by(client, club):
    return client.get(club.url).context["page"].seen


@pytest.fixture
def club(db):
    return Club().begin({ODA: "Kyoto", MORI: "Fukuyama"})


@pytest.fixture
def battle(club):
    club.march({ODA: "Settsu", MORI: "Settsu"})
    return club


def test_a_partner_joins_once_by_the_players_own_link_and_shares_the_secrets(club, outsider):
    link = link_of(club, MORI)
    shown = {side: link in client.get(club.url + "club/").text for side, client in club.clients.items()}
    assert shown == {ODA: False, MORI: True, TAKEDA: False}
    assert club.clients[ODA].post(link).status_code == 302 and club.board.shared == ()
    partner = partner_for(club, MORI)
    play(partner, club.url, "march", city="Settsu")
    assert seen_by(club.clients[MORI], club).secrets.order.march == "Settsu"
    assert partner.get(club.url).context["page"].players[MORI] == "Ben and Gen"
    assert club.campaign.club.member(partner.player)
    assert outsider.post(link).status_code == 404
    assert outsider.post(link_of(club, MORI), {"name": "Third"}).status_code == 422


def test_a_link_can_be_cancelled(club, outsider):
    link = link_of(club, MORI)
    club.clients[MORI].post(club.url + "seat/", {"do": "new-link"})
    assert outsider.post(link).status_code == 404


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted"])
def test_the_first_player_goes_and_the_partner_keeps_the_clan(club, how):
    first, partner = club.clients[MORI], partner_for(club, MORI)
    club.play(MORI, "march", city="Settsu")
    if how == "leaves":
        club.play(MORI, "leave_partner", "club/")
    elif how == "is removed":
        club.play(ODA, "remove_partner", "organiser/", player=first.player.pk)
    else:
        delete_player(first.player)
    assert first.get(club.url).status_code == 404
    assert seen_by(partner, club).secrets.order.march == "Settsu"
    assert (club.board.shared, club.board.position.clans[MORI].control) == ((), "player")


def test_only_the_first_player_can_stop_sharing_and_the_next_partner_has_another_stream(club):
    partner = partner_for(club, MORI)
    stream = partner.get(club.url).context["page"].stream
    assert partner.post(club.url + "club/", club.filled_in("dismiss_partner")).status_code == 422
    club.play(MORI, "dismiss_partner", "club/")
    assert partner.get(club.url).status_code == 404
    assert partner_for(club, MORI).get(club.url).context["page"].stream != stream


def test_the_organisers_partner_keeps_the_role(club):
    partner = partner_for(club, ODA)
    assert "Gen keeps Oda" in club.clients[ODA].get("/you/delete/").text
    delete_player(club.clients[ODA].player)
    assert seen_by(partner, club).is_organiser


def test_both_change_clan_together_and_both_are_replaced_together(db):
    club = Club()
    partner = partner_for(club, MORI)
    club.play(MORI, "switch", clan=SHIMAZU)
    assert (seen_by(partner, club).side, club.board.shared) == (SHIMAZU, (SHIMAZU,))
    club.play(ODA, "replace", "organiser/", clan=SHIMAZU)
    assert partner.get(club.url).status_code == club.clients[MORI].get(club.url).status_code == 404
    assert [len(side) for side in club.campaign.game.sides] == [1] * 6


def test_a_deputy_needs_plain_consent(club):
    rival = club.clients[TAKEDA]
    refused = club.post(MORI, "away", "club/", back=in_days(30), deputy=rival.player.pk)
    assert "Tick this to let Chen see your secrets" in refused.text and in_days(30) in refused.text
    assert club.board.absences == ()


def test_a_rival_plays_both_clans_and_a_stale_page_never_orders_the_wrong_one(club):
    deputy, owner = club.clients[TAKEDA], club.clients[MORI]
    go_away(club, MORI, deputy)
    own_order = filled_in(deputy, club.url, "order", stance="siege", crossing="ahead")
    deputy.post(club.url + "seat/", {"do": "as-deputy"})
    assert deputy.post(club.url, own_order).status_code == 422
    play(deputy, club.url, "march", city="Settsu")
    assert (club.seen(MORI).secrets.order, club.seen(TAKEDA).secrets.order) == (Order("Settsu"), Order())
    assert club.post(MORI, "march", city="Hiroshima").status_code == 422
    assert "You are away until" in owner.get(club.url).text

    offer = filled_in(deputy, club.url + "clans/", "offer", clan=TAKEDA)
    assert "cannot deal with your own clan" in deputy.post(club.url + "clans/", offer).text
    assert list(deputy.get(club.url + "club/").context["forms"]) == ["stand_down"]
    deputy.post(club.url + "seat/", {"do": "come-back"})
    assert club.board.absence(MORI)

    for _ in range(2):
        assert owner.post(club.url + "seat/", {"do": "come-back"}).status_code == 302
    assert deputy.get(club.url).context["page"].held == [TAKEDA]
    club.play(MORI, "march", city="Hiroshima")


def test_the_organisers_deputy_has_no_powers_and_goes_at_the_date(club, monkeypatch):
    deputy = member_of(club)
    club.play(ODA, "pause", "organiser/", days=60)
    go_away(club, ODA, deputy)
    assert seen_by(deputy, club).side == ODA and not deputy.get(club.url + "organiser/").context["forms"]
    later = timezone.now() + timedelta(days=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    Timekeeper().pass_deadlines()
    assert (club.board.organiser, club.board.absences) == (ODA, ())
    assert not deputy.player.seats.exists()


@pytest.mark.parametrize("who", ["owner", "deputy"])
def test_either_may_delete_their_data(club, who):
    deputy = club.clients[TAKEDA]
    go_away(club, MORI, deputy)
    going = club.clients[MORI] if who == "owner" else deputy
    assert going.get("/you/delete/").status_code == 200
    delete_player(going.player)
    assert club.board.run_by_computer(MORI)
    assert [len(side) for side in club.campaign.game.sides] == [1] * 6


@pytest.mark.parametrize("seated", [False, True])
def test_a_stand_in_reports_one_battle(battle, seated):
    stand_in, url = battle.clients[TAKEDA] if seated else member_of(battle), battle.url + BATTLE
    battle.play(MORI, "stand_in", BATTLE, player=stand_in.player.pk)
    assert url in stand_in.get("/").text
    assert seen_by(stand_in, battle).side == TAKEDA if seated else stand_in.get(battle.url).status_code == 404
    sent = stand_in.post(url, filled_in(stand_in, url, "report", winner=MORI), headers={"HX-Request": "true"})
    assert "<b>Mori reports</b>" in sent.text
    play(battle.clients[ODA], url, "report", winner=MORI)
    assert battle.board.serial == 2 and not StandIn.objects.get().is_open
    assert "is the stand-in for Mori" in stand_in.get(url).text and url not in stand_in.get("/").text


def test_a_stand_in_sees_and_hears_no_secret(battle):
    stand_in, url = member_of(battle), battle.url + BATTLE
    battle.play(MORI, "stand_in", BATTLE, player=stand_in.player.pk)
    page = stand_in.get(url).context["page"]
    assert page.stream == battle.spectator.get(battle.watch).context["page"].stream
    said = said_in(stand_in.get(url))
    with undone():
        battle.do(MORI, QueueOrder(QueuedOrder(2, "Fukuyama")))
        assert battle.seen(MORI).secrets != stand_in.get(url).context["page"].seen.secrets == Secrets()
        assert said_in(stand_in.get(url)) == said
    for tail in "", "export.json", "letters/", "club/":
        assert stand_in.get(battle.url + tail).status_code == 404


def test_the_enemy_is_no_stand_in_and_one_who_steps_down_is_shut_out(battle):
    stand_in, url = member_of(battle), battle.url + BATTLE
    assert battle.post(MORI, "stand_in", BATTLE, player=battle.clients[ODA].player.pk).status_code == 422
    battle.play(MORI, "stand_in", BATTLE, player=stand_in.player.pk)
    assert battle.post(ODA, "stand_in", BATTLE, player=stand_in.player.pk).status_code == 422
    assert "You are standing in" in stand_in.post(link_of(battle, ODA), {"name": "Hana"}).text
    play(stand_in, url, "drop_stand_in")
    assert stand_in.get(url).status_code == 404


def test_a_stand_in_fights_the_pregame(battle):
    stand_in = member_of(battle)
    battle.play(MORI, "stand_in", BATTLE, player=stand_in.player.pk)
    pregame = Game.objects.get(pk=stand_in.post(battle.url + BATTLE + "fight/").url.split("/")[2])
    assert {seat.player for seat in pregame.seated} == {stand_in.player, battle.clients[ODA].player}


def test_a_stand_in_reports_a_raid(db):
    club = Club(house_rules=("raids",)).begin()
    club.do(MORI, OfferRaid(TAKEDA))
    club.do(TAKEDA, OfferRaid(MORI))
    club.march()
    stand_in, raid = member_of(club), "battles/1-101/"
    club.play(MORI, "stand_in", raid, player=stand_in.player.pk)
    play(stand_in, club.url + raid, "report", winner=MORI)
    assert club.board.raids[0].status == "reported"


def test_a_stand_in_who_deletes_their_data_is_dropped(battle):
    stand_in = member_of(battle)
    battle.play(MORI, "stand_in", BATTLE, player=stand_in.player.pk)
    delete_player(stand_in.player)
    assert battle.board.battles[0].stand_ins == ()
