"""Both players use one catalogue."""

import random

import pytest

from armies.models import ArmyList
from core.engine import services
from pregame.rules.game import PREGAME
from pregame.rules.random_player import choose
from tests.armies.building import army_of, unit
from tests.armies.catalogues.keeper import Keeper
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.table_talk import TERMS, errors_in, save_list
from tests.pregame.test_entry import accept, host

NINJA = "club-iga-ninja"


@pytest.fixture
def keeper(owner):
    keeper = Keeper(owner)
    keeper.add()
    keeper.save(name="Leeds", general_=90)
    return keeper


def ninja_list(client, catalogue, faction="oda"):
    return ArmyList.create(client.player, army_of(faction, unit(NINJA, count=3)), catalogue)


def test_the_guest_sees_the_hosts_catalogue_and_what_it_does_to_each_list(keeper, owner, opponent):
    url, invitation = host(owner, army=ninja_list(owner, keeper.catalogue).pk)
    page = opponent.get(invitation).text
    for words in (
        "Leeds, version 3",
        "So-Taisho: 90 points, not 40.",
        "Added Iga Ninja, at 33 points",
        "It costs 807 points, and the limit is 800.",
        "By its own, Sengoku, version 1, it costs 757 points.",
    ):
        assert words in page
    assert "807 points" in errors_in(accept(opponent, invitation, army="starter-takeda"))[""]
    keeper.save(general_=500)
    owner.post(keeper.url + "delete/")
    # At 645 it is over its own limit of 600, which was set for other prices.
    assert accept(opponent, invitation, army="starter-ikko-ikki").url == url
    sides = opponent.get(url).context["page"].board.sides
    assert sides[0].points == 90 + 28 + 40 + 3 * 33
    assert "Leeds, version 3" in opponent.get(url).text


def test_a_guests_own_unit_is_refused_by_name(keeper, owner, opponent):
    _, invitation = host(opponent)
    page = accept(owner, invitation, army=ninja_list(owner, keeper.catalogue).pk)
    assert "Sengoku, version 1, which lacks Iga Ninja" in errors_in(page)[""]


def test_a_change_of_catalogue_hands_lists_back_and_refuses_an_earlier_form(keeper, match, opponent):
    match.play(1, "army", army="starter-ikko-ikki")
    earlier = match.filled_in("army", army="starter-ikko-ikki")
    theirs = Keeper(opponent).club.newest_id
    assert "catalogue" in errors_in(match.post(0, "terms", **TERMS, catalogue=theirs))
    match.play(0, "terms", **TERMS, catalogue=keeper.club.newest_id)
    assert opponent.post(match.url, earlier).status_code == 422
    assert (match.board.catalogue, match.board.awaited) == (keeper.catalogue, (0, 1))


def test_a_guest_builds_a_list_that_fits(keeper, match, opponent, outsider):
    match.play(0, "terms", **TERMS | {"limit": 900}, catalogue=keeper.club.newest_id)
    original, path = save_list(opponent), match.url + "build/"
    assert path in opponent.get(match.url).text
    assert outsider.post(path, {"start": "new-oda"}).status_code == 404
    assert opponent.post(path, {"start": "new-\0"}).status_code == 422
    for start in "new-oda", original.pk:
        made = ArmyList.objects.get(pk=opponent.post(path, {"start": start}).url.split("/")[-2])
        assert (made.catalogue, made.army.limit) == (keeper.catalogue, 900)
    assert made.army.clans == original.army.clans
    match.play(1, "army", army=made.pk)


def test_a_list_that_only_the_games_caps_forbid_is_told_so(keeper, match, opponent):
    keeper.save(general_=40, cap_ronin=0)
    match.play(0, "terms", **TERMS, catalogue=keeper.club.newest_id)
    page = opponent.get(match.url).text
    assert "at most 0 units of Ronin" in page
    assert "By its own, Sengoku, version 1, it is legal." in page


def test_club_units_are_won_sent_to_garrison_and_printed(keeper, match, owner, opponent):
    match.play(0, "terms", **TERMS, catalogue=keeper.club.newest_id)
    match.play(0, "army", army=ninja_list(owner, keeper.catalogue).pk)
    match.play(1, "army", [3, 3, 6, 6], army=ninja_list(opponent, keeper.catalogue).pk)
    match.play(0, "bids", **{"logistics": 100, "dirty-tricks": 100})
    match.play(1, "bids", [3, 4])
    match.play(0, "logistics", type0=NINJA, clan0=match.clan(0, 0).id)
    assert [[each.type for each in match.clan(seat, 0).units] for seat in (0, 1)] == [
        [NINJA] * 4,
        [NINJA] * 2,
    ]
    rng = random.Random(1)
    while (board := match.board).step != "deployment":
        seat = board.awaited[0]
        match.dice[:] = [rng.randint(1, 6) for _ in range(20)]
        services.act(PREGAME, match.id, seat, choose(match.seen(seat), rng))
    sheet = owner.get(match.url + "sheet/").text
    for words in "Iga Ninja", "Shuriken":
        assert words in sheet


def test_a_campaign_battle_can_be_fought_on_a_clubs_catalogue(db):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    oda, mori = club.clients[ODA], club.clients[MORI]
    url, keeper = oda.post(f"{club.url}battles/1-1/fight/").url, Keeper(oda)
    keeper.add()

    def post(client, move, **fields):
        moment = client.get(url).context["forms"][move].moment
        assert client.post(url, {"move": move, "moment": moment} | fields).status_code == 302

    post(oda, "terms", **TERMS, catalogue=keeper.club.newest_id)
    assert mori.post(url + "build/", {"start": "new-oda"}).status_code == 422
    post(oda, "army", army=ninja_list(oda, keeper.catalogue).pk)
    post(mori, "army", army=ninja_list(mori, keeper.catalogue, "mori").pk)
    assert [side.points for side in mori.get(url).context["page"].board.sides] == [40 + 28 + 40 + 3 * 33] * 2
