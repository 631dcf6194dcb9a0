"""The pages for filling a list and for the collection."""

import re
from dataclasses import replace
from html import unescape

import pytest

from armies.collection import owned_by, set_owned
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue
from armies.rules.edits import new_army
from armies.rules.restrictions import judge
from core.accounts.models import Player
from tests.armies.building import CATALOGUE, army_of, unit

COLLECTION = "/armies/collection/"
FOOT = {"hatamoto-foot": 1, "samurai-yari": 6, "ashigaru-yari": 9, "ashigaru-teppo": 8}


@pytest.fixture
def blank(save):
    return save(new_army("oda", 800, CATALOGUE))


def shown(builder, query=""):
    """The page, and what its first proposal's button would post."""
    page = builder.client.get(f"{builder.url}fill/{query}").text
    found = {name: re.search(f'name="{name}" value="([^"]*)"', page) for name in ("revision", "take")}
    return unescape(page), {name: match[1] for name, match in found.items() if match}


def post(builder, data, query=""):
    return builder.client.post(f"{builder.url}fill/{query}", data)


def test_taking_a_proposal_fills_the_list_once(blank):
    ArmyList.objects.update(last_id=70)
    _, form = shown(blank)
    assert [post(blank, form).url for _ in range(2)] == [blank.url] * 2
    verdict = judge(blank.army, CATALOGUE)
    assert (verdict.points, verdict.legal) == (800, True)
    assert [version.change.code for version in ArmyList.objects.get().versions.all()] == [
        "army.change.filled"
    ]
    assert all(line.id > 70 for clan in blank.army.clans for line in clan.units)


def test_a_proposal_for_a_list_that_has_changed_is_not_taken(blank):
    _, form = shown(blank)
    blank.do("add-unit 2 ronin")
    response = post(blank, form)
    assert (response.status_code, blank.army.unit_count) == (409, 2)
    assert "The list has changed" in response.text
    assert response.text.count('name="take"') == 3


def test_a_proposal_from_before_the_collection_changed_is_not_taken(blank, owner):
    _, form = shown(blank)
    set_owned(owner.player, FOOT)
    response = post(blank, form)
    assert (response.status_code, blank.army.unit_count) == (409, 1)
    assert "collection or the prices have changed" in response.text


def test_it_keeps_to_the_collection_unless_switched_off(blank, owner):
    set_owned(owner.player, FOOT)
    assert "Mounted Samurai" not in re.sub("<[^>]*>", "", shown(blank)[0].partition("</main>")[0])
    page, form = shown(blank, "?figures=any")
    assert "more Mounted Samurai" in page
    post(blank, form, "?figures=any")
    assert "mounted-samurai" in {line.type for line in blank.army.units}


def test_hatamoto_that_are_not_owned_can_be_swapped(blank, owner):
    set_owned(owner.player, FOOT)
    assert "Use my Foot Hatamoto instead" in shown(blank)[0]
    assert post(blank, {"revision": 0, "swap": "ronin"}).status_code == 409
    post(blank, {"revision": 0, "swap": "hatamoto-foot"})
    post(blank, shown(blank)[1])
    assert {line.type for line in blank.army.units} <= set(FOOT)
    assert judge(blank.army, CATALOGUE).points == 800


def test_a_list_with_no_limit_is_asked_for_one(save):
    builder = save(new_army("oda", None, CATALOGUE))
    assert "Set the limit" in shown(builder)[0]
    for typed, fault in ("lots", "Enter a whole number."), ("", "Enter a number."), ("-1", "0 or more"):
        response = post(builder, {"revision": 0, "limit": typed})
        assert (response.status_code, fault in response.text) == (422, True)
    post(builder, {"revision": 0, "limit": "500"})
    assert "500 of 500 pts" in shown(builder)[0]


def test_nobody_else_reaches_a_list_or_a_collection(blank, owner, outsider, stranger):
    set_owned(owner.player, {"ronin": 777})
    for client in outsider, stranger:
        for url in f"{blank.url}fill/", f"{COLLECTION}?list={blank.id}", f"{COLLECTION}?list=%00":
            assert [client.get(url).status_code, client.post(url).status_code] == [404, 404]
        assert 'value="777"' not in client.get(COLLECTION).text
    assert 'value="777"' in owner.get(COLLECTION).text


def test_a_stranger_becomes_a_guest_by_saving(stranger):
    stranger.get(COLLECTION)
    response = stranger.post(COLLECTION, {"owned-ronin": "two", "owned-monks": "3", "owned-cannon": "1000"})
    assert (response.status_code, Player.objects.count()) == (422, 0)
    assert all(text in response.text for text in ('value="two"', 'value="3"', "Enter 999 or less."))
    stranger.post(COLLECTION, {"owned-ronin": "2", "owned-monks": ""})
    assert owned_by(Player.objects.get().pk) == {"ronin": 2}


def test_saving_for_one_list_keeps_the_other_figures(blank, owner):
    set_owned(owner.player, {"peasants": 4, "ronin": 2, "monks": 1})
    url = f"{COLLECTION}?list={blank.id}"
    assert "owned-peasants" not in owner.get(url).text
    assert owner.post(url, {"owned-ronin": "", "owned-cannon": "1"}).url == f"{blank.url}fill/"
    assert owned_by(owner.player.pk) == {"peasants": 4, "monks": 1, "cannon": 1}


def test_a_clubs_own_units_can_be_owned(save, owner, outsider):
    ninja = CATALOGUE.unit["ronin"].model_dump() | {"id": "ninja", "name": "<b>Ninja</b>"}
    club = Catalogue.model_validate(CATALOGUE.model_dump() | {"units": [*CATALOGUE.units, ninja]})
    builder = save(new_army("oda", 800, club), club)
    assert "owned-ninja" not in outsider.get(COLLECTION).text
    owner.post(COLLECTION, {"owned-ninja": "3"})
    assert owned_by(owner.player.pk) == {"ninja": 3}
    for url in COLLECTION, f"{builder.url}fill/":
        assert "&lt;b&gt;" in owner.get(url).text
        assert not re.search("<b>(<[^>]*>)?Ninja", owner.get(url).text)


def test_signing_in_joins_two_collections(owner, opponent):
    set_owned(owner.player, {"ronin": 2, "monks": 1})
    set_owned(opponent.player, {"ronin": 1, "monks": 3, "cannon": 1})
    owner.player.take_over(opponent.player)
    assert owned_by(owner.player.pk) == {"ronin": 2, "monks": 3, "cannon": 1}
    set_owned(owner.player, {"monks": 1})
    assert owned_by(owner.player.pk) == {"ronin": 2, "monks": 1, "cannon": 1}


def test_a_list_says_what_it_lacks(owner):
    army = army_of("oda", unit("ashigaru-yari", count=3), unit("ashigaru-yari", "superbly-drilled"))
    army_list = ArmyList.create(owner.player, replace(army, limit=800))

    def panel():
        return (
            owner.get(army_list.get_absolute_url())
            .text.partition('id="collection"')[2]
            .partition("</section>")[0]
        )

    assert "Enter my collection" in panel()
    set_owned(owner.player, {"hatamoto-foot": 1, "ashigaru-yari": 2})
    assert re.findall("<li>(.*?)</li>", panel()) == ["2 more Ashigaru with Yari"]
    set_owned(owner.player, {"ashigaru-yari": 4})
    assert "You own every unit" in panel()
