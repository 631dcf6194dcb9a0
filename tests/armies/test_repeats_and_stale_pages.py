"""A form that comes twice has one effect, and one from an old page undoes nothing."""

import re

import pytest

from armies.catalogues.models import ClubCatalogue
from armies.catalogues.services import take_copy
from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from tests.armies.many import FORM_TOKEN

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
