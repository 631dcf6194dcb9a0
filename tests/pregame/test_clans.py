"""A team's clans through the pages: at the muster, in the battle, and in the records."""

import re
from dataclasses import replace

import pytest

from battles.companion.rules.turns import Begin, EndTurn
from core.engine import partners, services
from core.engine.models import Game, WaitingRoll
from pregame.game_type import PREGAME_TYPE
from pregame.models import Record
from pregame.personal import RecordedParticipation
from pregame.rules.game import PREGAME
from pregame.rules.state import BroughtClans
from tests.battles.ways import Battle, deployed
from tests.clubs.hall import Hall
from tests.clubs.test_records import records
from tests.conftest import guest_client
from tests.pregame.table_talk import Match, errors_in, save_list

DICE = [5, 2, 6, 6]


@pytest.fixture
def partner(db):
    return guest_client("Chie")


@pytest.fixture
def match(owner, opponent, partner, dice):
    """Both armies are in, and the host's partner, in seat 2, has yet to choose."""
    match = Match(owner, opponent, dice)
    match.clients = owner, opponent, partner
    partners.seat_partner(match.game, 0, partner.player, "Chie")
    match.play(0, "army", army="starter-takeda")
    match.play(1, "army", army="starter-tokugawa")
    return match


def ticks(saved, *places):
    return {"list": saved.pk, f"clans-{saved.pk}": [saved.army.clans[place].id for place in places]}


def status(client, url):
    return re.search(r'id="status"[^>]*>([^<]*)', client.get(url).text)[1]


def test_only_the_partner_is_awaited_and_one_tap_deals_them_in(match, owner, partner):
    assert status(owner, match.url) == "Waiting for Chie to take clans."
    assert status(partner, match.url) == "Your move: take or bring clans."
    match.play(2, "share", DICE)
    first = match.clan(0, 0).id
    assert match.board.teams[0].commanders[first] == 0
    match.play(2, "hand_over", tap=f"{first} 2")
    assert match.board.teams[0].commanders[first] == 2
    match.play(0, "hand_over", tap=f"{first} 2")
    (line,) = match.game.log.filter(kind="handed-over")
    assert line.message.params == {"leader": match.clan(0, 0).leader}
    assert match.post(1, "hand_over", tap=f"{first} 0").status_code == 422
    assert '<span class="badge">Chie</span>' in partner.get(match.watch).text


def test_the_muster_closes_when_the_partner_that_it_waited_for_leaves(match, partner, dice):
    dice.extend(DICE)
    partners.unseat_partner(match.game, partner.player)
    assert match.board.step == "allocation"


def test_leaving_is_no_way_to_throw_the_real_dice_again(match, owner, opponent, partner):
    Game.objects.update(real_dice=True, seed="")
    match.play(2, "share")
    for number, face in enumerate([5, 2, 1, 6]):
        if number == 3:
            partners.unseat_partner(match.game, partner.player)
        roller, other = (opponent, owner) if number % 2 else (owner, opponent)
        for client, answer in (roller, {"face0": face}), (other, {"verdict": "confirm"}):
            client.post(match.url, answer | {"roll_asked": WaitingRoll.objects.get().asked})
    assert (match.board.step, [force.chest for force in match.board.sides]) == ("allocation", [100, 600])


def test_a_partner_brings_only_their_own_clans_and_a_rematch_has_them_again(match, owner, opponent, partner):
    saved, hosts = save_list(partner, "tokugawa"), save_list(owner)
    assert errors_in(match.post(2, "clans", **ticks(hosts, 0))) == {"": "That list is no longer here."}
    assert errors_in(match.post(2, "clans", **ticks(saved))) == {"": "Tick at least one clan."}
    match.play(2, "clans", DICE, **ticks(saved, 1))
    brought = match.clan(0, -1)
    assert (brought.leader, match.board.teams[0].commanders[brought.id]) == (saved.army.clans[1].leader, 2)

    owner.post(match.url + "abandon/", {"abandon": "yes"})
    armies = match.board.sides[0].army
    for client in opponent, owner:
        match.id = client.post(match.url + "rematch/").url.split("/")[-2]
    assert match.board.step == "muster"
    match.dice.extend(DICE)
    partner.post(match.url + "rematch/")
    assert (match.board.sides[0].army, match.board.teams[0].commanders[brought.id]) == (armies, 2)


@pytest.fixture
def battle(owner, opponent, partner):
    """The host has the general and A. Chie has B and C."""
    pregame = deployed(owner, opponent)
    partners.seat_partner(pregame, 0, partner.player, "Chie")
    battle = Battle.after(pregame, owner, opponent, partner)
    battle.play(0, "honour_switch", tap="on")
    battle.do(0, Begin(1))
    return battle


def test_in_the_battle_ones_own_clans_come_first_and_a_partners_after(battle, owner, opponent, partner):
    def shown(client):
        ids = {str(each.id): letter for each, letter in zip(battle.board.commands, "GABC", strict=False)}
        found = re.findall(
            r'<section class="(clan|clan partners)" id="command-(\d+)"', client.get(battle.url).text
        )
        return "".join(ids[id] if kind == "clan" else ids[id].lower() for kind, id in found if id in ids)

    assert (shown(owner), shown(partner), shown(opponent)) == ("GAbc", "BCga", "GABC")
    assert re.findall(r'id="honour-of-(\d)"', partner.get(battle.url).text) == ["0"]
    battle.play(2, "hand-over", tap=f"{battle.board.clans(0)[0].id} 2")
    assert (shown(owner), shown(partner)) == ("Gabc", "ABCg")


def test_marks_from_pages_of_the_same_instant_all_stand_though_the_turn_has_passed(battle, dice):
    first, second = battle.board.units[1:3]
    posts = {
        0: battle.filled_in(0, "casualties", tap=f"{first.id} 2"),
        2: battle.filled_in(0, "mark", tap=f"{second.id} shaken on"),
    }
    dice.extend([6, 5])
    battle.play(1, "owed")
    battle.do(1, EndTurn())
    assert [battle.clients[seat].post(battle.url, data).status_code for seat, data in posts.items()] == [
        302
    ] * 2
    assert (battle.board.unit(first.id).casualties, battle.board.unit(second.id).shaken) == (2, True)


def test_a_partners_list_has_the_result_in_its_record_and_a_deleted_partner_is_not_named(
    owner, opponent, partner
):
    own, theirs = save_list(partner), save_list(opponent)

    def with_clans(state):
        secrets = state.secrets[0]
        return state.with_secrets(0, replace(secrets, partners=(BroughtClans(2, (), own.pk),)))

    pregame = deployed(owner, opponent, ("", theirs.pk), with_clans)
    partners.seat_partner(pregame, 0, partner.player, "Chie")
    Battle.after(pregame, owner, opponent).end(winner=0)
    assert services.view_of(PREGAME, Game.objects.get(pk=pregame.pk), None).board.step == "over"
    host, guest = owner.player.name, opponent.player.name
    records = Record.objects.values_list("army_list", "outcome", "opponent")
    assert set(records) == {(own.pk, "won", guest), (theirs.pk, "lost", f"{host} and Chie")}
    RecordedParticipation(
        PREGAME_TYPE.present(Game.objects.get(pk=pregame.pk), None), partner.player
    ).anonymise()
    assert set(records.all()) == {(own.pk, "won", guest), (theirs.pk, "lost", host)}


def test_a_battle_with_no_pregame_deals_its_clans_and_takes_a_partners(owner, opponent, partner):
    battle = Battle.hosted(owner, opponent)
    partners.seat_partner(battle.game, 0, partner.player, "Chie")
    battle.type_in(0, "Shingen (9):\nBaba: 2 Archers\nNaito: Monks")
    battle.type_in(1, "Kenshin (9):\nKakizaki: Monks")
    assert "Take over Baba" in partner.get(battle.url, {"pick": battle.board.clans(0)[0].id}).text
    saved = save_list(partner, "tokugawa")
    assert partner.post(battle.url, battle.filled_in(0, "clans", **ticks(saved, 0))).status_code == 302
    assert battle.board.clans(0)[-1].leader == saved.army.clans[0].leader
    battle.end(winner=1)
    assert Record.objects.get(army_list=saved).outcome == "lost"


def test_a_clubs_records_count_a_team_game_once_for_each_of_its_players(db):
    hall = Hall(years=1)
    pregame = deployed(hall.aiko, hall.ben)
    partners.seat_partner(pregame, 0, hall.chen.player, "Chen")
    Battle.after(pregame, hall.aiko, hall.ben).end(winner=0)
    assert records(hall.club) == {"Aiko": {"won": 1}, "Chen": {"won": 1}, "Ben": {"lost": 1}}
    assert "Aiko and Chen beat Ben" in hall.ben.get(hall.url).text
