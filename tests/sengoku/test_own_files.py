"""Catalogues and decks as files: out of one site and into another, and into the wrong import."""

import io
import json
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.catalogues.models import ClubCatalogue
from armies.formats import FORMATS, Unreadable, write_json
from armies.formats.catalogue_file import read_catalogue, write_catalogue
from armies.formats.collection_file import write_collection
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.holdings import Holdings
from armies.starters import starters
from battles.companion.deck_file import read_deck, write_deck
from battles.companion.models import FormationDeck
from battles.companion.rules.cards import Card, Deck, starter_deck
from battles.companion.views import decks
from core.accounts.models import Player
from sengoku.limits import HOURLY_QUOTAS
from sengoku.personal.download import write_zip
from tests.armies.many import FORM_TOKEN

CATALOGUES, DECKS, STANDARD = "/armies/catalogues/", "/decks/", standard_catalogue()
NAME = "武田 Ōtomo ?/\\&:#%* <b>x</b>"
BOX = Holdings().with_boxes(1)
TAKEDA = starters()["takeda"]
CARD = Card("車懸", "attack", "+1 <i>die</i>", diagram="yoke", least_units=3, turns=2, then="hold", pips=1)
DECK = Deck(NAME, (CARD, *starter_deck().cards))


def catalogue_with(**changed):
    return Catalogue.model_validate(STANDARD.model_dump() | changed)


CLUB = catalogue_with(
    name=NAME,
    version=7,
    general_points=55,
    factions=[*STANDARD.factions, {"id": "club-iga", "name": "Iga", "daimyo": False}],
    rules=[{"name": "Stealthy", "text": "Is never a clear target."}],
    figures=STANDARD.figures.model_dump() | {"bow_range": 20},
)
FILES = {CATALOGUES: write_catalogue(CLUB), DECKS: write_deck(DECK)}


def send(client, path, data, **more):
    return client.post(path, {"import": "", "file": SimpleUploadedFile("a.json", data), **more})


def kept(client):
    catalogues = [each.catalogue for each in ClubCatalogue.objects.filter(keeper=client.player)]
    return catalogues + [each.deck for each in FormationDeck.objects.filter(owner=client.player)]


def zipped(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return content.getvalue()


@pytest.mark.parametrize(("path", "thing"), [(CATALOGUES, CLUB), (DECKS, DECK)])
def test_a_download_imports_exactly(owner, opponent, outsider, path, thing):
    page = send(owner, path, FILES[path]).url
    assert "?download" in owner.get(page).text and "<b>x" not in owner.get(page).text
    file = owner.get(page, {"download": "json"})
    assert "attachment" in file["Content-Disposition"]
    assert outsider.get(page, {"download": "json"}).status_code == 404
    again = send(opponent, path, file.content).url
    assert kept(opponent) == [thing]
    assert opponent.get(again, {"download": "json"}).content == file.content

    write_zip(owner.player, everything := io.BytesIO())
    with zipfile.ZipFile(everything) as archive:
        [name] = [name for name in archive.namelist() if name.startswith(("catalogues/", "decks/"))]
        send(outsider, path, archive.read(name))
    assert kept(outsider) == [thing]


def test_the_first_releases_download_of_everything_imports():
    with zipfile.ZipFile(Path(__file__).parent / "stored/first-release/everything.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    catalogues = [
        data for name, data in files.items() if name.startswith("catalogues/") and "version" in name
    ]
    old_decks = [data for name, data in files.items() if name.startswith("decks/")]
    assert catalogues and old_decks
    for data in catalogues:
        assert read_catalogue(data).model_dump(mode="json") == json.loads(data)
    for data in old_decks:
        assert list(asdict(read_deck(data))["cards"]) == json.loads(data)["cards"]


@pytest.mark.parametrize("path", FILES)
def test_a_file_sent_again_makes_one_thing(owner, path):
    answers = [send(owner, path, FILES[path], **token) for token in (FORM_TOKEN, FORM_TOKEN, {})]
    assert len({answer.url for answer in answers}) == len(kept(owner)) == 1


@pytest.mark.parametrize(
    ("path", "model"), [(CATALOGUES, "clubs.ClubCatalogue"), (DECKS, "honour.FormationDeck")]
)
def test_an_import_counts_against_the_quota(owner, opponent, settings, monkeypatch, path, model):
    settings.PLAYERS_PER_ADDRESS = 1
    monkeypatch.setitem(HOURLY_QUOTAS, model, (1, HOURLY_QUOTAS[model][1]))
    assert [send(each, path, FILES[path]).status_code for each in (owner, opponent)] == [302, 429]


def test_a_player_with_the_most_decks_imports_no_more(owner, monkeypatch):
    monkeypatch.setattr(decks, "MOST_DECKS", 1)
    owner.post(DECKS, {"name": "Ours"})
    assert "Delete one first" in send(owner, DECKS, FILES[DECKS]).text and len(kept(owner)) == 1


def test_a_catalogue_whose_name_is_in_use_comes_as_a_copy(owner):
    for each in CLUB, catalogue_with(name=NAME, version=7), catalogue_with(general_points=1):
        send(owner, CATALOGUES, write_catalogue(each))
    found = {(each.name, each.version, each.general_points) for each in kept(owner)}
    assert found == {(NAME, 7, 55), (f"{NAME} (copy)", 1, 40), ("Sengoku (copy)", 1, 1)}


def test_the_standard_catalogue_and_a_shared_one_download_for_anybody(owner, stranger):
    owner.post(send(owner, CATALOGUES, FILES[CATALOGUES]).url + "share/")
    for path, catalogue in (CATALOGUES, STANDARD), (ClubCatalogue.objects.get().shared_path, CLUB):
        assert read_catalogue(stranger.get(path, {"download": "json"}).content) == catalogue
        with zipfile.ZipFile(io.BytesIO(stranger.get(path, {"download": "battlescribe"}).content)) as archive:
            assert len(archive.namelist()) == 2 + len(catalogue.factions)
        assert stranger.get(path, {"download": "pdf"}).status_code == 404


def test_a_list_gives_up_the_catalogue_that_it_carries():
    assert read_catalogue(write_json(TAKEDA, CLUB)) == CLUB


def test_a_changed_card_loses_its_credit_and_an_empty_deck_is_a_deck():
    yoke = starter_deck().cards[0]
    forged = Deck("Ours", (replace(yoke, bonus="Win."),))
    assert yoke.source != "club" and read_deck(write_deck(forged)).cards[0].source == "club"
    assert read_deck(write_deck(Deck("Ours", ()))) == Deck("Ours", ())


def test_a_file_of_another_kind_is_named_and_sent_to_its_own_import(stranger):
    lists = [
        FORMATS[each](TAKEDA, STANDARD).encode() for each in ("json", "text", "markdown", "bbcode", "csv")
    ]
    kinds = {
        "/armies/import/": ("an army list", [*lists, zipped("Takeda.ros"), b'<roster name="x"/>']),
        CATALOGUES: ("a catalogue", [FILES[CATALOGUES], CLUB.model_dump_json().encode()]),
        "/armies/collection/": ("a collection", [b'{"ronin": 2}', write_collection(BOX).encode()]),
        DECKS: ("a deck", [FILES[DECKS], json.dumps(asdict(DECK)).encode()]),
    }
    for home, (name, files) in kinds.items():
        for path in kinds.keys() - {home}:
            for data in files:
                fault = send(stranger, path, data).text.partition('class="errorlist')[2].partition("</ul>")[0]
                assert f"This is {name}" in fault and f'href="{home}' in fault, (path, data[:40])
    assert not Player.objects.exists()


@pytest.mark.parametrize("read", [read_catalogue, read_deck])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "The file is empty"),
        (b" " * (2**20 + 1), "at most 1 MB"),
        (b"%PDF-1.7", "not a JSON file"),
        (b"Dear Aiko,", "from Sengoku"),
        (b'{"name": "left-pad", "version": "1.0"}', "from Sengoku"),
        (b'["Our club"]', "from Sengoku"),
        (zipped("README.txt"), "unpack it"),
        (b'<?xml version="1.0"?><catalogue name="Orks"/>', "BattleScribe data file"),
        (b'{\n"name": "x",\n}', "Line 2: The JSON has a comma"),
        (b'{"cards":[' + b"{}," * 2001 + b"{}]}", "far more entries"),
        (b'{"cards":[' + b"1," * 50_001 + b"1]}", "far more entries"),
        (b'// Ours\n{"format": "sengoku-deck/1"}', "Line 1: JSON cannot hold a comment"),
        (b'{"cards":' + b"[" * 5000, "The file may have at most 10 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_broken_file_is_refused_by_its_cause(read, data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("path", "good", "bad", "cause"),
    [
        (CATALOGUES, "catalogue/1", "catalogue/2", "later release"),
        (CATALOGUES, '"general_points": 55', '"general_points": -1', "“general_points” must be 0 or more"),
        (CATALOGUES, '"general_points"', '"general_pts"', "Unknown key “general_pts”"),
        (CATALOGUES, '"bow_range": 20', '"bow_range": 0', "“bow_range” must be 1 or more"),
        (CATALOGUES, '"club-iga"', '"Club Iga"', "“id” may hold only"),
        (CATALOGUES, '"name": "Iga"', '"name": "I\\tga"', "“name” cannot hold a tab"),
        (DECKS, '"order": "attack"', '"order": "flee"', "“order” must be 'attack', "),
        (DECKS, '"least_units": 3', '"least_units": 21', "“least_units” of card 1 .* from 0 to 20"),
        (DECKS, '"least_units"', '"most_units"', "Unknown key “most_units”"),
        (DECKS, '"diagram": "yoke"', '"diagram": "blob"', "A diagram is yoke, "),
        (DECKS, '"name": "Yoke"', '"name": "車懸"', "of card 2 .* Another card in this deck has that name"),
        (DECKS, "武田", "田" * 60, "1 to 60 characters"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(path, good, bad, cause):
    text, read = FILES[path].decode(), {CATALOGUES: read_catalogue, DECKS: read_deck}[path]
    with pytest.raises(Unreadable, match=cause) as refused:
        read(text.replace(good, bad, 1).encode())
    assert refused.value.line == text.partition(good)[0].count("\n") + 1


def test_what_could_not_be_used_is_refused():
    with pytest.raises(Unreadable, match="at most 30 cards, and this one has 31"):
        read_deck(write_deck(Deck("Ours", tuple(replace(CARD, name=str(n)) for n in range(31)))))
    with pytest.raises(Unreadable, match=r"cannot be used: .*ronin"):
        read_catalogue(FILES[CATALOGUES].replace(b'"id": "ronin"', b'"id": "rogues"'))
    rules = [{"name": str(n), "text": "侍" * 1000} for n in range(100)]
    with pytest.raises(Unreadable, match="too large to build on"):
        read_catalogue(write_catalogue(catalogue_with(rules=rules)))
