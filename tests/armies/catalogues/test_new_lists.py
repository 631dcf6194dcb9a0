"""Which catalogue a new list is built on, and what the page of armies says of each list's."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import ArmyList
from armies.rules.catalogue import Catalogue
from armies.rules.edits import new_army
from clubs.models import Club
from tests.armies.building import CATALOGUE
from tests.armies.catalogues.keeper import Keeper


def with_date(catalogue):
    """The next version, in which the Date are a faction and the Imagawa are not."""
    factions = [each for each in catalogue.factions if each.id != "imagawa"]
    factions.append({"id": "club-date", "name": "Date"})
    changed = {"factions": factions, "version": catalogue.version + 1}
    return Catalogue.model_validate(catalogue.model_dump() | changed)


def join(client, keeper):
    keeper.share()
    club = Club.objects.create(name="Ashford", catalogue_key=keeper.club.share_key)
    club.members.create(player=client.player)


@pytest.fixture
def member(keeper, opponent):
    keeper.club.publish(with_date(keeper.catalogue))
    join(opponent, keeper)
    return opponent


def offered(page):
    """The catalogues' keys, the one selected, and the factions."""
    select = page.text.partition('<select name="catalogue"')[2].partition("</select>")[0]
    chosen = re.search(r'value="([^"]*)" selected', select)
    factions = re.findall(r'name="faction" value="([^"]*)"', page.text)
    return re.findall(r'value="([^"]*)"', select), chosen and chosen[1], factions


def made(response):
    return ArmyList.objects.get(id=response.url.split("/")[-2])


def test_only_one_who_knows_another_catalogue_is_asked(keeper, outsider, stranger):
    for client in outsider, stranger:
        assert offered(client.get("/armies/")) == ([], None, list(CATALOGUE.faction))
    assert offered(keeper.client.get("/armies/"))[:2] == (["standard", keeper.club.newest_id], "standard")


def test_a_member_begins_on_the_clubs_catalogue_with_its_factions(keeper, member):
    Keeper(member)
    keys, chosen, factions = offered(member.get("/armies/"))
    assert (len(keys), chosen) == (3, keeper.club.newest_id)
    assert "club-date" in factions and "imagawa" not in factions
    army_list = made(member.post("/armies/new/", {"catalogue": chosen, "faction": "club-date"}))
    assert (army_list.catalogue, army_list.army.faction) == (keeper.catalogue, "club-date")
    standard = made(member.post("/armies/new/", {"catalogue": "standard", "faction": "imagawa"}))
    assert standard.built_on.standard


def test_the_club_joined_last_gives_the_default(member, outsider):
    join(member, other := Keeper(outsider))
    assert offered(member.get("/armies/"))[1] == other.club.newest_id


def test_another_catalogues_factions_are_shown_without_losing_what_was_typed(member):
    typed = {"catalogue": "standard", "faction": "mori", "limit": "65o"}
    shown = member.post("/armies/new/", typed | {"show": ""})
    refused = member.post("/armies/new/", typed | {"faction": "club-date"})
    assert 'value="mori" required checked' in shown.text and "errorlist" not in shown.text
    assert "Choose one of these factions" in refused.text
    for page in shown, refused:
        assert offered(page)[1:] == ("standard", list(CATALOGUE.faction)) and 'value="65o"' in page.text
    assert not ArmyList.objects.exists()


def test_a_stale_page_gets_the_newest_version_but_no_other_catalogue(keeper, member, outsider):
    sent = {"catalogue": keeper.club.newest_id, "faction": "oda"}
    keeper.club.publish(Catalogue.model_validate(keeper.catalogue.model_dump() | {"version": 3}))
    assert outsider.post("/armies/new/", sent).status_code == 422
    assert made(member.post("/armies/new/", sent)).catalogue.version == 3
    ArmyList.objects.all().delete()
    keeper.client.post(keeper.url + "share/", {"do": "stop"})
    assert "no longer shared with you" in member.post("/armies/new/", sent).text
    assert not ArmyList.objects.exists()


def test_a_tile_names_its_catalogue_and_leads_to_a_newer_one(keeper, opponent):
    join(opponent, keeper)
    old = keeper.catalogue
    army_list = ArmyList.create(opponent.player, new_army("oda", 500, old), old)
    page = opponent.get("/armies/").text
    assert "Catalogue: Aiko&#39;s catalogue<" in page and "is out" not in page

    keeper.club.publish(with_date(old))
    page = opponent.get("/armies/")
    assert offered(page)[0] == [keeper.club.newest_id, "standard"]
    link = re.search(r'href="([^"]*)">Version 2 is out', page.text)[1]
    changes = opponent.get(link).text.partition("<details open>")[2]
    assert "Date" in changes and "Imagawa" in changes
    opponent.post(link, {"to": keeper.club.newest_id, "revision": army_list.revision})
    assert ArmyList.objects.get().catalogue.version == 2 and "is out" not in opponent.get("/armies/").text


def test_more_tiles_cost_no_more_queries(keeper, member):
    def queries_with_one_more():
        catalogue = keeper.catalogue
        ArmyList.create(member.player, new_army("oda", 500, catalogue), catalogue)
        later = catalogue.model_dump() | {"version": catalogue.version + 1}
        keeper.club.publish(Catalogue.model_validate(later))
        with CaptureQueriesContext(connection) as queries:
            assert member.get("/armies/").text.count("is out") == ArmyList.objects.count()
        return len(queries)

    assert len({queries_with_one_more() for _ in range(3)}) == 1
