"""Who may see and edit a catalogue, and the lists that are built on it."""

import pytest

from armies.catalogues.models import ClubCatalogue
from armies.catalogues.services import available_catalogues, newer_version
from armies.formats.battlescribe.ids import system_id
from armies.models import ArmyList
from armies.rules.points import total_points
from core.accounts.models import Player
from tests.armies.building import CATALOGUE, army_of, example, unit
from tests.armies.catalogues.keeper import Keeper


def start(client, path):
    url = client.post(path, {"do": "start", "faction": "oda", "limit": 500}).url
    return ArmyList.objects.get(id=url.split("/")[-2])


def fresh(army_list):
    return ArmyList.objects.select_related("built_on").get(id=army_list.id)


def card(client, army_list):
    page = client.get(army_list.get_absolute_url()).text
    return page.partition('id="catalogue"')[2].partition("</section>")[0]


def move(client, army_list, to):
    return client.post(f"/armies/{army_list.id}/catalogue/", {"to": to, "revision": army_list.revision})


def test_only_the_keeper_edits(keeper, outsider, stranger):
    start(outsider, keeper.share())
    before = keeper.catalogue
    for client in outsider, stranger:
        for path in "", "prices/", "new-unit/", "units/ronin/", "share/", "delete/":
            assert client.post(keeper.url + path, {"do": "stop"}).status_code == 404
            assert client.get(keeper.url + path).status_code in (404, 405)
        assert keeper.id not in client.get(keeper.club.shared_path).text
    assert keeper.catalogue == before


def test_a_version_and_a_lists_page_are_closed_to_others(keeper, owner, outsider):
    own = start(owner, keeper.url)
    for path in f"/armies/catalogues/versions/{own.built_on_id}/", f"/armies/{own.id}/catalogue/":
        assert (owner.get(path).status_code, outsider.get(path).status_code) == (200, 404)
    theirs = ArmyList.create(outsider.player, example("takeda.json"))
    assert move(outsider, theirs, own.built_on_id).status_code == 422
    assert fresh(theirs).catalogue == CATALOGUE


def test_a_stranger_reads_it_builds_on_it_and_takes_a_copy(keeper, stranger):
    keeper.save(unit_ronin=40)
    path = keeper.share()
    assert "Ronin: 40 points, not 37." in stranger.get(path).text
    for bad in {"do": "start", "faction": "\0"}, {"do": "move", "list": "\0"}, {}:
        assert stranger.post(path, bad).status_code == 422
    assert Player.objects.count() == 1
    made = start(stranger, path)
    assert (made.catalogue, made.army.limit) == (keeper.catalogue, 500)
    stranger.post(path, {"do": "copy"})
    copy = made.owner.catalogues.get().catalogue
    assert (copy.name, copy.version, copy.unit["ronin"].points) == ("Aiko's catalogue (copy)", 1, 40)


def test_a_price_change_reaches_a_list_only_when_its_owner_moves_it(keeper, opponent):
    saved = ArmyList.create(opponent.player, example("takeda.json"))
    preview = opponent.post(keeper.share(), {"do": "move", "list": saved.id}, follow=True)
    assert "still cost 757 points" in preview.text
    assert fresh(saved).catalogue == CATALOGUE
    move(opponent, saved, preview.context["target"].key)
    keeper.save(general_=90)
    saved = fresh(saved)
    assert total_points(saved.army, saved.catalogue) == 757
    outcome = "cost 807 points, not 757, and would no longer be legal"
    assert outcome in card(opponent, saved)
    preview = opponent.get(f"/armies/{saved.id}/catalogue/")
    assert outcome in preview.text
    assert "7 over its limit" in preview.text
    move(opponent, saved, preview.context["target"].key)
    saved = fresh(saved)
    assert (total_points(saved.army, saved.catalogue), "is out" in card(opponent, saved)) == (807, False)
    assert str(saved.versions.first().change) == "Moved to Aiko's catalogue, version 2"
    move(opponent, fresh(saved), "standard")
    assert fresh(saved).built_on.standard


def test_a_move_is_only_ever_the_one_that_was_shown(keeper, owner):
    saved, shown = ArmyList.create(owner.player, example("takeda.json")), keeper.club.newest_id
    keeper.save(unit_ronin=99)
    assert "no longer on offer" in move(owner, saved, shown).text
    owner.post(saved.get_absolute_url(), {"do": "add-clan"})
    assert "has changed since you looked" in move(owner, saved, keeper.club.newest_id).text
    assert fresh(saved).catalogue == CATALOGUE


def test_a_list_cannot_move_to_a_catalogue_that_lacks_its_unit(keeper, owner):
    id = keeper.add().id
    saved = ArmyList.create(owner.player, army_of("oda", unit(id)), keeper.catalogue)
    keeper.save(f"units/{id}/", do="remove")
    assert "It lacks Iga Ninja" in card(owner, saved)
    for to in keeper.club.newest_id, "standard":
        assert "cannot move there whole. It lacks Iga Ninja" in move(owner, saved, to).text
    assert (fresh(saved).army, fresh(saved).catalogue.version) == (saved.army, 2)


@pytest.mark.parametrize("ending", ["share/", "delete/"])
def test_revoking_or_deleting_ends_the_link_and_breaks_no_list(keeper, opponent, ending):
    keeper.add()
    path = keeper.share()
    saved = start(opponent, path)
    keeper.save(unit_ronin=1)
    keeper.client.post(keeper.url + ending, {"do": "stop"})
    if ending == "share/":
        assert keeper.share() != path
    assert opponent.get(path).status_code == 404
    assert "is out" not in card(opponent, saved)
    assert "Iga Ninja" in opponent.get(saved.get_absolute_url()).text
    assert start(opponent, available_catalogues(opponent.player)[0].path).catalogue == saved.catalogue


def test_a_twin_of_ones_catalogue_tells_nothing_of_its_keepers_changes(keeper, outsider):
    twin = ClubCatalogue(keeper=outsider.player)
    twin.publish(keeper.catalogue)
    saved = start(outsider, twin.get_absolute_url())
    keeper.save(unit_ronin=1)
    assert "is out" not in card(outsider, saved)


def test_two_clubs_of_one_name_are_two_games_to_new_recruit(keeper, outsider):
    outsider.player.rename("Aiko")
    other = Keeper(outsider).catalogue
    assert other.name == keeper.catalogue.name
    assert system_id(other) != system_id(keeper.catalogue)


def test_signing_in_brings_a_guests_catalogues_along(keeper, opponent, outsider):
    path, own = keeper.share(), Keeper(outsider)
    for client in opponent, outsider:
        start(client, path)
    opponent.player.take_over(outsider.player)
    assert sorted(each.id for each in ClubCatalogue.known_to(opponent.player.pk)) == sorted(
        [keeper.id, own.id]
    )
    opponent.post(path, {"do": "forget"})
    assert [each.id for each in ClubCatalogue.known_to(opponent.player.pk)] == [own.id]


def test_finding_a_newer_version_costs_one_query_at_most(keeper, owner, django_assert_num_queries):
    standard = fresh(ArmyList.create(owner.player, example("takeda.json")))
    clubs = fresh(start(owner, keeper.url))
    keeper.save(unit_ronin=1)
    with django_assert_num_queries(0):
        assert newer_version(standard) is None
    with django_assert_num_queries(1):
        assert newer_version(clubs).catalogue.version == 2
