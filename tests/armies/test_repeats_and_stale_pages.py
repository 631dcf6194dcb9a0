"""A form that comes twice has one effect, and one from an old page undoes nothing."""

import re

import pytest

from armies.catalogues.models import ClubCatalogue
from armies.catalogues.services import take_copy
from armies.collection import owned_by, set_owned
from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from tests.armies.many import FORM_TOKEN

COLLECTION = "/armies/collection/"
START = {"do": "start", "faction": "oda"}


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/armies/new/", {"faction": "oda"}),
        ("/armies/starters/takeda/", {}),
        ("/armies/{list}/copy/", {}),
        ("/lists/shared/copy/", {}),
        ("/armies/catalogues/", {}),
        *(
            (f"/armies/catalogues/{page}/", fields)
            for page in ("{club}", "shared/shared", "versions/{version}")
            for fields in (START, {"do": "copy"})
        ),
    ],
)
def test_a_form_sent_twice_makes_one_thing(owner, takeda, path, fields):
    club = take_copy(owner.player, standard_catalogue())
    for model in ArmyList, ClubCatalogue:
        model.objects.update(share_key="shared")
    path = path.format(list=takeda.id, club=club.id, version=club.newest_id)
    first, again = (owner.post(path, FORM_TOKEN | fields) for _ in range(2))
    assert first.url == again.url
    assert ArmyList.objects.count() + ClubCatalogue.objects.count() == 3


def as_shown(page):
    inputs = re.findall(r'<input [^>]*?name="((?:owned|was)-[\w-]+)"(?: value="([^"]*)")?', page.text)
    return dict(inputs)


def test_an_old_collection_page_changes_only_what_was_typed_on_it(owner):
    set_owned(owner.player, {"cannon": 2, "monks": 1})
    old = as_shown(owner.get(COLLECTION))
    set_owned(owner.player, {"ronin": 4, "monks": 5})
    owner.post(COLLECTION, old | {"owned-samurai-yari": "3", "owned-cannon": ""})
    assert owned_by(owner.player.pk) == {"ronin": 4, "monks": 5, "samurai-yari": 3}


def test_a_number_changed_on_both_pages_is_asked_about(owner):
    old = as_shown(owner.get(COLLECTION))
    set_owned(owner.player, {"ronin": 4, "monks": 5})
    asked = owner.post(COLLECTION, old | {"owned-ronin": "2", "owned-cannon": "1"})
    assert "changed to 4 on another page" in asked.text
    assert owned_by(owner.player.pk) == {"ronin": 4, "monks": 5}
    owner.post(COLLECTION, as_shown(asked))
    assert owned_by(owner.player.pk) == {"ronin": 2, "monks": 5, "cannon": 1}


def test_seeing_them_all_keeps_the_numbers_and_the_way_back(owner, takeda):
    url = f"{COLLECTION}?list={takeda.id}&then=list"
    assert re.search(r'<button[^>]* name="all">[^<]*see them all', owner.get(url).text)
    whole = owner.post(url, {"owned-ronin": "3", "all": ""}, follow=True)
    shown = as_shown(whole)
    assert (shown["owned-ronin"], shown["owned-peasants"]) == ("3", "")
    assert owner.post(whole.redirect_chain[-1][0], shown).url == takeda.url


def test_notes_in_conflict_are_both_shown_whole(takeda):
    theirs = "Hold the ridge. " * 30 + "Then charge."
    takeda.do("set notes", value=theirs, was="")
    page = takeda.do("set notes", value="Go round by the ford.", was="")
    assert re.findall(r"<textarea[^>]*>\n([^<]*)", page) == ["Go round by the ford.", theirs]
    assert "data-refused" not in takeda.do("keep notes")
    assert takeda.army.notes == theirs


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000"])
def test_a_limit_may_be_written_with_thousands(owner, takeda, typed):
    takeda.do("set limit", value=typed, was="800")
    owner.post("/armies/new/", {"faction": "oda", "limit": typed})
    club = take_copy(owner.player, standard_catalogue())
    owner.post(club.get_absolute_url(), START | {"limit": typed})
    to_fill = owner.post("/armies/starters/takeda/").url
    owner.post(f"{to_fill}fill/", {"limit": typed, "revision": 0})
    assert [each.army.limit for each in ArmyList.objects.all()] == [1000] * 4
