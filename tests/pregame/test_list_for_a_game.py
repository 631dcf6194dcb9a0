"""Building a list for a game, and finding one among many."""

import re

import pytest

from armies.models import ArmyList
from tests.armies.many import FORM_TOKEN, counting_reads, save_many
from tests.pregame.table_talk import TERMS, errors_in


@pytest.fixture
def built(match, owner):
    return owner.post(f"{match.url}build/", {"start": "new-oda"}, follow=True).request["PATH_INFO"]


def test_the_way_back_outlasts_a_fill_and_is_on_each_of_the_lists_pages(match, owner, built):
    take = re.search(r'name="take" value="(\w+)"', owner.get(f"{built}fill/").text)[1]
    filled = owner.post(f"{built}fill/", {"take": take, "revision": 0}, follow=True).text
    assert f'id="play" href="{match.url}"' in filled
    pages = [built + each for each in ("", "fill/", "print/", "share/", "export/", "versions/", "catalogue/")]
    for path in *pages, f"/armies/collection/?list={built.split('/')[2]}", owner.post(f"{built}copy/").url:
        assert f'<a href="{match.url}">Back to the game' in owner.get(path).text, path


def test_it_is_not_shared_and_goes_once_the_lists_are_in(match, owner, stranger, built):
    owner.post(f"{built}share/", {"do": "make"})
    assert match.id not in stranger.get(f"/lists/{ArmyList.objects.get().share_key}/").text
    assert match.id in owner.get(built).text
    match.run_to("allocation")
    assert match.id not in owner.get(built).text


def test_building_one_twice_makes_one(match, owner):
    first, again = (owner.post(f"{match.url}build/", FORM_TOKEN | {"start": "new-oda"}) for _ in range(2))
    assert first.url == again.url == ArmyList.objects.get().get_absolute_url()


def offered(page):
    return set(re.findall(r'name="army" value="([\w-]{20,})"', page.text))


def test_the_muster_reads_a_page_of_lists_and_reaches_all_of_the_players_own(match, owner, opponent):
    ids = save_many(owner.player, 30)
    for path in match.url, "/pregames/new/", f"{match.url}build/", "/armies/":
        with counting_reads() as read:
            owner.get(path)
        assert len(read) <= 25, path
    pages = [match.post(0, "army", lists_page=number) for number in (1, 2, 3)]
    assert set().union(*map(offered, pages)) == set(ids)
    assert match.seen(0).secrets.army is None
    assert offered(match.post(0, "army", lists_page=1, lists_search="host 007")) == {ids[7]}
    assert ids[0] in owner.get(f"{match.url}build/?page=3").text
    (theirs,) = save_many(opponent.player, 1)
    assert errors_in(match.post(0, "army", army=theirs))[""] == "That list is no longer here."
    match.play(0, "army", army=ids[0])
    assert f'value="{ids[0]}" aria-current' in owner.get(match.url).text


def test_hosting_offers_the_old_list_that_was_asked_for_and_turning_a_page_keeps_the_form(owner):
    ids = save_many(owner.player, 30)
    assert f'value="{ids[0]}" aria-current' in owner.get(f"/pregames/new/?list={ids[0]}").text
    page = owner.post("/pregames/new/", TERMS | {"limit": 1234, "lists_page": 3})
    assert offered(page) == set(ids[:6])
    assert 'value="1234"' in page.text


def test_limits_may_be_written_with_thousands(match):
    match.play(0, "terms", **TERMS | {"limit": "1,000", "other_limit": "1.500"})
    assert match.board.terms.limits == (1000, 1500)
