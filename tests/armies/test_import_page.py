"""Bringing a list in."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from markupsafe import escape

from armies.rules.catalogue import Catalogue
from armies.rules.points import total_points
from core.accounts.models import Player
from tests.armies.building import CATALOGUE, EXAMPLES, TAKEDA_TEXT, example


def test_a_list_is_imported_by_paste_or_file(owner):
    assert "Katsuyori\n  Mounted Hatamoto" in unescape(owner.get("/armies/import/").text)
    owner.post("/armies/import/", {"text": TAKEDA_TEXT.replace("\n", "\r\n")})
    with (EXAMPLES / "illegal.json").open("rb") as file:
        owner.post("/armies/import/", {"file": file})
    assert [total_points(each.army, CATALOGUE) for each in owner.player.lists.all()] == [417, 757]


@pytest.mark.parametrize(
    ("text", "file", "field", "reason"),
    [
        ("Faction: Oda\nClan: (7)\n501x Ronin", None, "text", "Line 3: A list holds at most 500"),
        ("", None, "text", "Paste a list here"),
        ("a\0b", None, "text", "Null characters"),
        ("x" * 300_000, None, "text", "256 kB"),
        ("Faction: Oda", b"Faction: Oda", "text", "one at a time"),
        ("", b"", "file", "empty"),
        ("", b"\x89PNG\x81", "file", "not a text, CSV or JSON file"),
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


def test_a_preview_tells_all_and_saves_nothing(stranger):
    text = TAKEDA_TEXT.replace("Ronin", '3x Ronin "<b>x</b>" - 100 pts') + "Total: 757"
    page = stranger.post("/armies/import/", {"text": text, "preview": "1"}, follow=True).text
    assert 'id="total">831<' in page and "at most 2 units of Ronin" in page
    assert "3x Ronin comes to 111 points, not 100." in page
    assert "The total comes to 831 points, not 757." in page
    assert "<b>x" not in page and f"{escape(text)}</textarea>" in page
    assert Player.objects.count() == 0


def test_a_files_text_can_be_mended_or_replaced_by_another_file(stranger):
    bad = SimpleUploadedFile("list", "Faction,Ōdda\r\n".encode("utf-16"))
    page = stranger.post("/armies/import/", {"file": bad, "preview": "1"}, follow=True).text
    assert "Unknown faction" in page and "Faction,Ōdda\n</textarea>" in page
    sent = {"text": "Faction,Ōdda\r\n", "loaded": re.search(r'name="loaded" value="(\w+)"', page)[1]}
    with (EXAMPLES / "takeda.csv").open("rb") as file:
        assert (
            'id="total">757<'
            in stranger.post("/armies/import/", sent | {"file": file, "preview": "1"}, follow=True).text
        )


def test_a_clubs_text_is_read_only_by_a_player_who_has_its_catalogue(save, owner, outsider):
    club = Catalogue.model_validate(CATALOGUE.model_dump() | {"name": "Club", "general_points": 50})
    text = owner.get(f"{save(example('takeda.json'), club).url}export/?download=1").text
    assert "only JSON carries" in outsider.post("/armies/import/", {"text": text}).text
    owner.post("/armies/import/", {"text": text})
    assert [total_points(each.army, each.catalogue) for each in owner.player.lists.all()] == [767, 767]
