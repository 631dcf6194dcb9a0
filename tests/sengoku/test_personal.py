"""Downloading and deleting all that is a player's."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from django.apps import apps
from django.core import serializers
from django.db.models import CASCADE
from django.test import Client
from django.utils import timezone

from armies import history
from armies.catalogues.models import ClubCatalogue
from armies.formats.reading import read_list
from armies.models import ArmyList, StoredCatalogue
from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList
from battles.sonae.rules.game import SONAE
from campaigns.models import Fight
from campaigns.notices.topic import topic_of
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.orders import GiveOrder
from campaigns.rules.organiser import ProposeOrganiser
from campaigns.rules.reports import OfferDice
from campaigns.rules.state import Order, Secrets
from campaigns.rules.victory import CastBallot
from clubs.models import Result, Title
from core.accounts.models import Player, User
from core.engine import checking, services
from core.engine.game import Refused
from core.engine.models import Game, Seat
from core.engine.seats import take_seat
from core.fields import keys_to
from core.notices.models import ConfirmationRequest, Subscription
from pregame.models import Record
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.terms import Terms
from sengoku.personal import download
from tests.armies.catalogues.keeper import Keeper
from tests.armies.collecting import set_owned
from tests.battles.banzai.test_pages import CLASH
from tests.battles.sonae.test_pages import duel
from tests.battles.ways import Battle, deployed
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, UESUGI, Club
from tests.pregame.table_talk import save_list

FORMER = "A former player"


def files_of(client):
    response = client.get("/you/everything.zip")
    assert response["Content-Disposition"].startswith("attachment")
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name).decode() for name in archive.namelist()}


def go(client):
    assert client.post("/you/delete/", {"sure": "on"}).url == "/"
    assert not Player.objects.filter(pk=client.player.pk).exists()


def all_stored():
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models())


def mustering(first, second, **manner):
    """A pregame in which the first player's list, with its note, is in and is still secret."""
    game = services.start(PREGAME, new_pregame(Terms(), standard_catalogue()), [first, second], **manner)
    army = replace(starters()["takeda"], notes="Saijoyama")
    services.act(PREGAME, game.pk, 0, BringArmy(army, standard_catalogue()))
    return Game.objects.get(pk=game.pk)


def furnish(client):
    """One of each thing that a player has alone."""
    keeper = Keeper(client)
    keeper.save(name="Saigawa")
    army = replace(starters()["takeda"], name="Kawanakajima")
    kept = ArmyList.create(client.player, army, keeper.catalogue)
    history.change(kept, replace(army, limit=900))
    ArmyList.objects.filter(pk=kept.pk).update(deleted=timezone.now())
    set_owned(client.player, {army.units[0].type: 9})
    client.post("/decks/", {"name": "Hachimanbara"})
    client.post("/banzai/", CLASH | {"oda_1_name": "Zenkoji"})
    ConfirmationRequest.objects.create(player=client.player, mailbox="digest")
    return army, keeper


def test_every_model_that_points_at_a_player_is_downloaded_and_deleted():
    """A new one needs a writer, in download.py or its game's Participation, and a line on the page."""
    pointing = {key.model: key.remote_field for key in keys_to(Player)}
    assert len(pointing) == len(keys_to(Player))
    assert set(pointing) == set(download.writers())
    assert {pointing[model].on_delete for model in set(pointing) - {Seat, Result, Title}} == {CASCADE}
    # What hangs on the account and not on the player would be missed by both.
    ours = [each.related_model for each in User._meta.related_objects]
    assert [model for model in ours if not model.__module__.startswith("allauth")] == [Player]


def test_the_download_has_everything_and_its_lists_import(owner, opponent):
    army, keeper = furnish(owner)
    theirs = Keeper(opponent)
    theirs.save(name="Followed")
    theirs.club.followers.create(player=owner.player)
    files = files_of(owner)
    stem = "lists/deleted/001-kawanakajima"
    for name, limit in (f"{stem}.json", 900), (f"{stem}/version-1.json", army.limit):
        read = read_list(files[name].encode())
        assert (read.army, read.catalogue) == (replace(army, limit=limit), keeper.catalogue)
    assert json.loads(files["profile.json"])["name"] == "Aiko"
    assert json.loads(files["collection.json"]) == {army.units[0].type: 9}
    assert json.loads(files["catalogues/001-saigawa/version-2.json"])["name"] == "Saigawa"
    assert json.loads(files["catalogues/followed.json"]) == ["Followed"]
    assert json.loads(files["decks/001-hachimanbara.json"])["cards"]
    assert "Zenkoji" in files[f"games/001-banzai-{timezone.now():%Y-%m-%d}/view.json"]
    assert all(name.split("/")[0] in files["README.txt"] for name in files if name != "README.txt")
    assert owner.player.guest_key not in str(files)


def test_any_name_makes_a_safe_file_name(owner):
    names = ["../../etc/passwd", "CON", "con", "武田 Ōtomo ?/\\&:#%*", "...", "𠮷" * 120, "a\u202eb"]
    for name in names:
        save_list(owner, name=name)
    files = {name: text for name, text in files_of(owner).items() if name.startswith("lists/")}
    assert sorted(json.loads(text)["name"] for text in files.values()) == sorted(names)
    assert all(re.fullmatch(r"lists/\d{3}[\w-]*\.json", name) and len(name.encode()) < 255 for name in files)


def test_a_game_is_downloaded_with_ones_own_secrets_and_no_others(owner, opponent, outsider):
    pregame, battle = mustering(owner.player, opponent.player), Battle.hosted(owner, opponent)
    battle.do(0, BringList(replace(starters()["takeda"], name="Kaizu"), standard_catalogue()))
    services.start(SONAE, duel(), [owner.player, opponent.player])
    mustering(outsider.player, outsider.player, one_device=True)
    mine, theirs, passed = files_of(owner), files_of(opponent), files_of(outsider)
    for secret in "Saijoyama", "Kaizu":
        assert [secret in str(files) for files in (mine, theirs, passed)] == [True, False, False]
    for hidden in pregame.seed, battle.game.seed, *Seat.objects.values_list("invitation_key", flat=True):
        assert hidden not in str(mine)
    dice = next(text for name, text in mine.items() if re.fullmatch("games/001-pregame.*/dice.json", name))
    assert checking.Export.model_validate_json(dice).commitment == pregame.commitment


def test_a_campaign_is_downloaded_as_its_page_exports_it(db):
    club = Club().begin()
    club.do(MORI, GiveOrder(Order("Settsu"), ready=True))
    mori = club.clients[MORI]
    mail = Subscription.objects.create(
        topic=topic_of(club.id), player=mori.player, address="ben@example.invalid"
    )
    mine, theirs = files_of(mori), files_of(club.clients[ODA])
    view = "campaigns/001-the-road-to-kyoto/view.json"
    assert json.loads(mine[view]) == mori.get(club.url + "export.json").json()
    assert [json.loads(each[view])["secrets"]["order"]["march"] for each in (mine, theirs)] == [
        "Settsu",
        None,
    ]
    assert "Oda begins the campaign." in mine["campaigns/001-the-road-to-kyoto/log.txt"]
    assert [mail.address in str(each) for each in (mine, theirs)] == [True, False]
    assert mail.key not in str(mine)


def test_nothing_is_left_of_a_player_who_played_alone(owner, stranger):
    furnish(owner)
    mustering(owner.player, None)
    deployed(owner, None)
    stranger.post(f"/carry-on/{owner.player.guest_key}/")
    page = owner.get("/you/delete/").text
    assert all(said in page for said in ("1 army list,", "Saigawa", "1 deck", "3 games", "Your collection"))
    assert owner.post("/you/delete/").status_code == 422
    go(owner)
    assert [client.get("/you/").context["player"] for client in (owner, stranger)] == [None, None]
    assert not Game.objects.exists()
    assert not re.search("Aiko|Saigawa|Kawanakajima|Hachimanbara|Zenkoji|Saijoyama", all_stored())


def test_an_account_gives_its_password(db):
    user, here, elsewhere = User.objects.create_user("aiko", password="wind forest"), Client(), Client()
    here.force_login(user)
    elsewhere.force_login(user)
    assert user.password not in str(files_of(here))
    for wrong in {"sure": "on"}, {"password": "fire"}, {"password": "\0"}:
        assert here.post("/you/delete/", wrong).status_code == 422
    assert here.post("/you/delete/", {"password": "wind forest"}).url == "/"
    assert [client.get("/you/").context["player"] for client in (here, elsewhere)] == [None, None]
    assert not User.objects.exists()
    assert not Player.objects.exists()


def test_the_password_cannot_be_guessed_at_leisure(db):
    here = Client()
    here.force_login(User.objects.create_user("aiko", password="wind forest"))
    for guess in [*range(10), "wind forest"]:
        page = here.post("/you/delete/", {"password": guess})
    assert "Too many" in page.text
    assert User.objects.exists()


def test_lists_on_a_departed_keepers_catalogue_keep_their_version(owner, opponent):
    keeper = Keeper(owner)
    used = keeper.save(name="Saigawa")
    theirs = ArmyList.create(opponent.player, starters()["takeda"], used)
    keeper.save(name="Unused")
    link = keeper.share()
    go(owner)
    assert not ClubCatalogue.objects.exists()
    assert [each.catalogue for each in StoredCatalogue.objects.filter(standard=False)] == [used]
    assert opponent.get(link).status_code == 404
    assert opponent.get(theirs.get_absolute_url()).status_code == 200


def test_a_game_under_way_is_abandoned_and_its_seat_is_closed(owner, opponent, outsider):
    games = {
        "pregames": mustering(owner.player, opponent.player),
        "battles": Battle.hosted(owner, opponent).game,
        "sonae": services.start(SONAE, duel(), [owner.player, opponent.player]),
    }
    old = {kind: game.seats.get(number=0).invitation_key for kind, game in games.items()}
    assert owner.get("/you/delete/").text.count("will be abandoned") == 3
    go(owner)
    for kind, game in games.items():
        assert f"{FORMER} abandoned" in opponent.get(f"/{kind}/{game.pk}/").text
        seat = game.seats.get(number=0)
        for key in old[kind], seat.invitation_key:
            assert outsider.post(f"/{kind}/join/{key}/", {"army": "later"}).status_code == 410
        with pytest.raises(Refused):
            take_seat(seat, outsider.player)
    assert not re.search("Aiko|Saijoyama", all_stored())
    go(opponent)
    assert not Game.objects.exists()


def test_a_finished_game_is_still_read_with_no_name(owner, opponent, outsider):
    owner.player.rename("Aiko (the bold)")
    pregame = deployed(owner, opponent, lists=(save_list(owner).pk, save_list(opponent).pk))
    battle = Battle.after(pregame, owner, opponent)
    battle.end(winner=1)
    record, url = Record.objects.get(army_list__owner=opponent.player), f"/games/{pregame.pk}/"
    assert "2 finished games" in owner.get("/you/delete/").text
    go(owner)
    for page in url, url + "sheet/", battle.url, battle.url + "report/", f"/dice/{pregame.spectator_key}/":
        assert FORMER in opponent.get(page).text, page
    assert "Aiko" not in all_stored()
    assert [(each.outcome, each.against) for each in Record.objects.all()] == [
        ("won", record.against.replace("Aiko (the bold)", FORMER))
    ]
    assert not Game.objects.exclude(abandoned_by=None).exists()
    key = pregame.seats.get(number=0).invitation_key
    assert outsider.post(f"/games/join/{key}/", {"army": "later"}).status_code == 410
    assert opponent.post(url + "rematch/").url == url


def test_a_battle_goes_on_without_its_referee(owner, opponent, outsider):
    battle = Battle.hosted(owner, opponent)
    take_seat(battle.game.seats.get(number=2), outsider.player)
    before, old = services.view_of(BATTLE, battle.game, 0), battle.invitation(2)
    assert "another referee" in outsider.get("/you/delete/").text
    go(outsider)
    assert (battle.game.abandoned_by, services.view_of(BATTLE, battle.game, 0)) == (None, before)
    assert battle.game.seats.get(number=2).is_free
    assert battle.invitation(2) != old


def test_a_campaign_goes_on_without_its_organiser(outsider):
    club = Club(seats=(ODA, SHIMAZU, MORI, TAKEDA)).begin()
    club.do(MORI, ProposeOrganiser(TAKEDA))
    club.do(ODA, GiveOrder(Order("Kyoto"), ready=True))
    oda = club.clients.pop(ODA)
    Subscription.objects.create(topic=topic_of(club.id), player=oda.player, address="aiko@example.invalid")
    assert "Dara, of Takeda, becomes the organiser" in oda.get("/you/delete/").text
    go(oda)
    assert (club.board.organiser, club.board.position.clans[ODA].control) == (TAKEDA, "computer")
    assert "aiko" not in all_stored().lower()
    outsider.post(f"/campaigns/join/{club.campaign.invitation_key}/", {"name": "Emil", "clan": ODA})
    assert outsider.player.seats.get().number == ODA
    assert club.seen(ODA).secrets == Secrets()
    club.clients[ODA] = outsider
    club.march()
    assert club.board.serial == 2


def test_a_campaigns_battle_is_settled_without_a_departed_player(db):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    club.clients[ODA].post(club.url + "battles/1-1/fight/")
    go(club.clients[MORI])
    assert Fight.objects.get().pregame.abandoned_by is not None
    assert club.clients[ODA].get(club.url + "battles/1-1/").status_code == 200
    club.do(ODA, OfferDice(1))
    assert not club.board.open_battles


def test_a_gathering_campaign_passes_on_until_nobody_is_left(db):
    club = Club(seats=(ODA, MORI))
    go(club.clients[ODA])
    assert (club.board.organiser, club.board.position.clans[ODA].control) == (MORI, "open")
    assert club.campaign.due is None
    go(club.clients[MORI])
    assert not Game.objects.exists()


def test_a_ballot_does_not_wait_for_a_departed_player_or_lose_their_votes(db):
    club = Club(seats=(ODA, MORI, UESUGI)).begin()
    state = CAMPAIGN.load(club.campaign.game.state, CAMPAIGN.format)
    voting = replace(state, board=replace(state.board, step="ballot", shogun=(MORI,)))
    Game.objects.filter(pk=club.id).update(state=CAMPAIGN.dump(voting))
    club.do(MORI, CastBallot(ODA))
    go(club.clients[ODA])
    club.do(UESUGI, CastBallot(ODA))
    assert (club.board.step, club.board.spirit) == ("over", (ODA,))
    go(club.clients[MORI])
    assert club.seen(MORI).secrets == Secrets()
    assert FORMER in club.clients[UESUGI].get(club.url).text
    assert not re.search("Aiko|Ben", club.spectator.get(club.watch + "clans/").text)
