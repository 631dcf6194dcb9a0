"""What the list pages show, and to whom."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.test import Client

from armies.models import ArmyList, StoredCatalogue
from core.accounts.models import Player
from tests.armies.building import CATALOGUE, TAKEDA_TEXT, army_of, example, unit
from tests.routes import routes

LIST_ROUTES = [route for route in routes() if route.startswith("/armies/<slug:id>/")]


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def part(page, id):
    """From a unit's or command's start to the next one's."""
    return words(re.split(r'id="part-', page.partition(f'id="part-{id}"')[2])[0])


def repriced(**prices):
    units = tuple(
        each.model_copy(update={"points": prices.get(each.id, each.points)}) for each in CATALOGUE.units
    )
    return type(CATALOGUE).model_validate(CATALOGUE.model_dump() | {"units": units})


@pytest.mark.parametrize("route", LIST_ROUTES)
def test_nobody_else_can_tell_that_a_list_exists(takeda, outsider, stranger, route):
    takeda.do("count 13 more")
    takeda.do("undo")
    url = re.sub(r"<.*?>", "1", route.replace("<slug:id>", takeda.id))
    for client in (outsider, stranger):
        statuses = {client.get(url).status_code, client.post(url, {"do": "remove-unit 1"}).status_code}
        assert statuses - {405} == {404}
        assert takeda.id not in client.get("/armies/").text
    assert [each.army for each in ArmyList.objects.all()] == [example("takeda.json")]


@pytest.mark.parametrize("url", ["/armies/new/", "/armies/import/", "/armies/starters/takeda/"])
def test_a_post_from_another_site_makes_nothing(db, url):
    response = Client(enforce_csrf_checks=True).post(url, {"faction": "oda", "text": TAKEDA_TEXT})
    assert (response.status_code, ArmyList.objects.count()) == (403, 0)


def test_a_stranger_becomes_a_guest_only_on_making_a_list(stranger):
    assert "You have no lists yet" in stranger.get("/armies/").text
    refused = stranger.post("/armies/new/", {"faction": "oda", "limit": "8oo"})
    assert refused.status_code == 422
    assert 'value="8oo"' in refused.text and 'value="oda" required checked' in refused.text
    assert stranger.post("/armies/starters/atlantis/").status_code == 404
    assert Player.objects.count() == 0
    page = stranger.post("/armies/starters/ikko-ikki/", follow=True).text
    assert f"/games/new/?list={Player.objects.get().lists.get().id}" in page


def test_an_illegal_list_says_why_beside_each_cause_and_cannot_be_played(save, owner):
    page, index = save(example("illegal.json")).page(), owner.get("/armies/").text
    assert "needs one unit of hatamoto" in part(page, 0)
    assert "at most 2 units of Monks" in part(page, 2)
    assert "at most 2 units of Ronin" in part(page, 3)
    assert "open only to Takeda" in part(page, 4)
    assert "cannot field Peasants" in part(page, 5)
    assert "17 over its limit" in index
    assert "/games/new/" not in page + index


def test_only_what_the_faction_may_take_is_offered(save):
    def offered(faction):
        page = save(army_of(faction, unit("ashigaru-teppo"))).page()
        return set(
            re.findall(r'value="(?:add-unit|change-unit|option) \d+ ([\w-]+)[ onf]*"(?![^>]* disabled)', page)
        )

    # The general is offered the kind of hatamoto that he does not have.
    assert offered("oda") - offered("ikko-ikki") == {"hatamoto-mounted", "superbly-drilled"}
    assert offered("ikko-ikki") - offered("oda") == {"peasants", "peasants-teppo"}
    assert offered("tokugawa") == offered("oda")


def test_first_fire_is_fixed_until_the_house_rule_frees_it(save):
    builder = save(army_of("tokugawa", unit("ashigaru-teppo")))
    assert "First Fire +1, always" in words(builder.page())
    assert 'first-fire on"' in builder.do("house-rule first-fire-optional on")
    assert "First Fire +1, always" in words(builder.do("house-rule first-fire-optional off"))


def test_every_ruling_is_linked_where_it_applies(save):
    armies = (army_of("shimazu", unit("mounted-samurai"), unit("samurai-yari")), example("ikko-ikki.json"))
    links = {link for army in armies for link in re.findall(r"/rules/#(R\d+)", save(army).page())}
    assert links == {f"R{number}" for number in range(1, 10)}


def test_a_copy_costs_the_same_everywhere_and_is_independent(save, owner):
    original = save(replace(example("tokugawa.json"), name="x" * 120))
    copy = owner.post(f"{original.url}copy/").url
    original.do("stratagem guides more")
    assert 'id="total">767<' in owner.get(copy).text
    assert re.findall(r'"cost"><b>(\d+)', owner.get("/armies/").text)[:2] == ["792", "767"]
    exported = owner.get(f"{copy}export.json").content
    assert owner.post("/api/v1/validate", exported, "application/json").json()["points"] == 767


def test_a_list_is_deleted_only_on_confirming(takeda, owner):
    assert "Delete this list?" in owner.get(f"{takeda.url}delete/").text
    assert ArmyList.objects.count() == 1
    owner.post(f"{takeda.url}delete/")
    assert owner.get(takeda.url).status_code == 404


@pytest.mark.parametrize("name", ["武田 Ōtomo ?/\\&:#%*", '"><b>x</b>', "=1+1", ".."])
def test_any_name_stays_text(save, owner, name):
    army = army_of("other", house=name, notes=name)
    clan = replace(army.clans[0], leader=name, units=(replace(unit("ronin"), name=name),))
    builder = save(replace(army, name=name, clans=(clan, replace(clan, id=10**6, units=()))))
    pages = [owner.get(url).text for url in (builder.url, "/armies/", f"{builder.url}delete/")]
    for page in (*pages, owner.post(f"{builder.url}delete/", follow=True).text):
        assert name in words(page) and "<b>x" not in page


def test_a_saved_list_shows_the_prices_that_changed(takeda, owner):
    old = repriced(**{"ashigaru-yari": 25, "cannon": 10})
    stored = StoredCatalogue.objects.create(id="old", standard=True, content=old.model_dump(mode="json"))
    ArmyList.objects.update(built_on=stored)
    assert "Prices have changed" in owner.get("/armies/").text
    shown = words(takeda.do("move-unit 13 up"))
    assert f"cost {757 - 4 * 4} points, and now costs 757. Ashigaru with Yari: was 25, now 29 Noted" in shown
    assert "Prices have changed" not in takeda.do("accept-prices")


def test_a_list_with_a_catalogue_of_its_own_keeps_it(save, owner):
    builder = save(example("takeda.json"), repriced(ronin=30))
    assert 'id="total">780<' in builder.do("count 13 more")
    assert 'id="total">780<' in owner.post(f"{builder.url}copy/", follow=True).text
