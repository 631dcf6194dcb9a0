"""Bringing a list in."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armies.rules.points import total_points
from sengoku.accounts.models import Player
from tests.armies.building import CATALOGUE, EXAMPLES, TAKEDA_TEXT


def test_a_list_is_imported_by_paste_or_file(owner):
    owner.post("/armies/import/", {"text": TAKEDA_TEXT.replace("\n", "\r\n")})
    with (EXAMPLES / "illegal.json").open("rb") as file:
        owner.post("/armies/import/", {"file": file})
    assert [total_points(each.army, CATALOGUE) for each in owner.player.lists.all()] == [417, 757]


@pytest.mark.parametrize(
    ("text", "file", "field", "reason"),
    [
        ("Faction: Takedo", None, "text", "Line 1: Unknown faction “Takedo”"),
        ("", None, "text", "Paste a list here"),
        ("a\0b", None, "text", "Null characters"),
        ("x" * 300_000, None, "text", "256 kB"),
        ("Faction: Oda", b"Faction: Oda", "text", "one at a time"),
        ("", b"", "file", "empty"),
        ("", b"\x89PNG\x81", "file", "not a text or JSON file"),
        ("", b"x" * (3 << 20), "file", "256 kB"),
    ],
    ids=range(8),
)
def test_a_bad_import_is_explained_beside_its_field(stranger, text, file, field, reason):
    upload = {} if file is None else {"file": SimpleUploadedFile("list", file)}
    response = stranger.post("/armies/import/", {"text": text} | upload)
    assert response.status_code == 422
    assert reason in response.text.partition(f'id="id_{field}_error"')[2][:200]
    assert f"{text}</textarea>" in response.text
    assert Player.objects.count() == 0


def test_a_paste_too_large_for_django_is_still_explained(db):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/armies/import/")
    response = browser.post("/armies/import/", {"text": "x" * (3 << 20)})
    assert response.status_code == 422
    assert "256 kB" in response.text.partition('id="id_text_error"')[2][:200]
