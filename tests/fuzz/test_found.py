"""What the fuzzer has found, kept where no seed can miss it."""

import pytest

from core.accounts.models import Player
from tests.campaigns.test_entry import SETUP
from tests.fuzz import junk
from tests.visitors import Visitor

ENDINGS = [f"; charset={each}" for each in junk.CHARSETS] + ["; charset*=x''%41", "; charset*=utf-8''%00"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_request_is_read_as_utf8_whatever_it_says(owner, ending):
    visitor, name = Visitor.like(owner), "Ōta +2AA- \\ud800"
    headers = {"Content-Type": junk.MULTIPART + ending}
    assert visitor.send("POST", "/you/name/", junk.multipart([("name", name)]), headers).status == 302
    assert Player.objects.get().name == name
    assert visitor.get(f"/accounts/login/?{junk.urlencoded([('next', '/' + name)])}", headers).status == 200


def test_a_file_field_ignores_a_request_to_clear_it(owner):
    assert "Paste a list here" in owner.post("/armies/import/", {"file-clear": "on"}).text
    assert owner.post("/campaigns/new/", SETUP | {"name": "Aiko", "map-clear": "on"}).status_code == 302
    assert owner.get("/campaigns/new/estimate/", SETUP | {"map-clear": "on"}).status_code == 200
