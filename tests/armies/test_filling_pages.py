"""The pages for filling a list."""

import re
from html import unescape

import pytest

from armies.models import ArmyList
from armies.rules.edits import new_army
from armies.rules.restrictions import judge
from tests.armies.building import CATALOGUE
from tests.armies.collecting import set_owned

COLLECTION = "/armies/collection/"
FOOT = {"hatamoto-foot": 1, "samurai-yari": 6, "ashigaru-yari": 9, "ashigaru-teppo": 8}


@pytest.fixture
def blank(save):
    return save(new_army("oda", 800, CATALOGUE))


def shown(builder, query="", button="take"):
    """The page, and what the first button of that name would post."""
    page = builder.client.get(f"{builder.url}fill/{query}").text
    found = {name: re.search(f'name="{name}" value="([^"]*)"', page) for name in ("revision", button)}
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
    assert re.search("You would need to buy [^.]*Mounted Samurai", page)
    post(blank, form, "?figures=any")
    assert "mounted-samurai" in {line.type for line in blank.army.units}


def test_hatamoto_that_are_not_owned_can_be_swapped(blank, owner):
    set_owned(owner.player, FOOT)
    assert "Use my Foot Hatamoto instead" in shown(blank)[0]
    post(blank, shown(blank, button="drop")[1])
    post(blank, shown(blank)[1])
    assert {line.type for line in blank.army.units} <= set(FOOT)
    assert judge(blank.army, CATALOGUE).points == 800


def test_what_is_not_owned_is_dropped_once_and_only_as_it_was_shown(takeda, owner):
    before = takeda.army
    set_owned(owner.player, FOOT | {"ronin": 1})
    _, stale = shown(takeda, button="drop")
    set_owned(owner.player, {"ronin": 0})
    assert (post(takeda, stale).status_code, takeda.army) == (409, before)
    page, form = shown(takeda, button="drop")
    assert re.search(r"That takes out [^.]*1\s×\sRonin", page)
    assert [post(takeda, form).status_code for _ in range(2)] == [302, 302]
    assert {line.type for line in takeda.army.units} <= set(FOOT)
    assert 'id="lacking"' not in shown(takeda)[0]
    takeda.do("undo")
    assert takeda.army == before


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
