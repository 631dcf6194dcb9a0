"""Each reader is given spoiled files. It may raise its own error, and what it accepts must be usable."""

import contextlib
import copy
import io
import json
import traceback
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from django.utils import timezone

from armies.formats import FORMATS, Unreadable, read_list
from armies.formats.battlescribe.roster import write_ros
from armies.formats.catalogue_file import read_catalogue, write_catalogue
from armies.formats.collection_file import read_collection, write_collection
from armies.formats.reading import verdict_of
from armies.rules.catalogue import standard_catalogue
from armies.rules.holdings import Holdings
from armies.rules.owning import suggested_limit
from battles.companion.deck_file import read_deck, write_deck
from battles.companion.rules.cards import starter_deck
from battles.companion.typed import reader
from campaigns.drawing import scene
from campaigns.map_file import BadMap, read_map
from campaigns.rules.gathering import new_campaign
from campaigns.rules.settings import Settings
from campaigns.rules.times import Times
from core.accounts.models import Player
from core.engine import checking, endings
from core.engine.export import export_of
from core.engine.game import Refused
from core.engine.models import Game
from core.runtime.host import HostError
from pregame.rules.game import PREGAME
from sengoku.hosting.backups import archive, restoring, saving
from tests.fuzz import junk, samples
from tests.fuzz.conftest import LARGE, large_only
from tests.fuzz.fuzzer import short
from tests.pregame.table_talk import Match

TYPED_ARMY = b"Takeda Shingen (9):\n- Hatamoto\nYamagata:\n- 3 Spears (strength 3)\nBaba: Monks, 2 Archers"


@pytest.fixture
def fuzz(rng, counts):
    def fuzz(name, read, own_error, files, times, spoil=junk.spoiled_file):
        """`times` is for CI's run and for the large one."""
        faults, refused = {}, Counter()
        for file in files:
            read(file)
        for _ in range(times[LARGE]):
            data = spoil(rng.choice(files), rng)
            try:
                read(data)
            except own_error as error:
                assert str(error).strip().encode(), short(data)
                refused[name] += 1
            except Exception as fault:
                where = "".join(traceback.format_tb(fault.__traceback__)[-3:])
                faults.setdefault(where, f"{short(data)}\n{where}{short(fault)}")
        counts.update({f"{name}, read": times[LARGE] - refused[name], f"{name}, refused": refused[name]})
        assert not faults, "\n\n".join(faults.values())

    return fuzz


def use_list(data):
    found = read_list(data)
    json.dumps(verdict_of(found), ensure_ascii=False, allow_nan=False).encode()
    for write in FORMATS.values():
        write(found.army, found.catalogue).encode()
    write_ros(found.army, found.catalogue)


def test_lists_and_the_catalogues_in_them(fuzz):
    fuzz("lists", use_list, Unreadable, samples.lists(), (60, 4000))


def spoiled_xml(data, rng):
    """The XML stays well formed, so that the reader behind the parser gets it."""
    elements = list((root := ElementTree.fromstring(data)).iter())
    values = [value for element in elements for value in element.attrib.values()]
    for _ in range(rng.randint(1, 5)):
        element = rng.choice([each for each in elements if each.get("entryId") or each.get("value")] + [root])
        if rng.random() < 0.3:
            element.append(copy.deepcopy(rng.choice(elements[1:])))
        else:
            odd = rng.choice(
                ["", "0", "3", "-1", "1e99", "nan", "9" * 5000, "_x0000_", "٣", "Clan", "Rating 9"]
            )
            element.set(
                rng.choice([*element.attrib, "customName", "customNotes"]),
                rng.choice([odd, rng.choice(values)]),
            )
    return ElementTree.tostring(root)


def test_rosters(fuzz):
    def spoil(data, rng):
        if rng.random() < 0.6:
            return spoiled_xml(data, rng)
        return junk.spoiled_bytes(rng.choice([data, zipped({"a.ros": data})]), rng)

    fuzz("rosters", use_list, Unreadable, samples.rosters(), (60, 4000), spoil)


def test_collections(fuzz):
    def read(data):
        held = Holdings().with_file(read_collection(data))
        suggested_limit(held, standard_catalogue())
        write_collection(held).encode()

    files = [b'{"ronin": 7, "cannon": 1}', write_collection(Holdings().with_boxes(1)).encode()]
    fuzz("collections", read, Unreadable, files, (60, 4000))


def test_catalogues_and_decks(fuzz):
    def catalogue(data):
        assert read_catalogue(write_catalogue(found := read_catalogue(data))) == found

    def deck(data):
        assert read_deck(write_deck(found := read_deck(data))) == found

    fuzz("catalogues", catalogue, Unreadable, [write_catalogue(standard_catalogue())], (40, 3000))
    fuzz("decks", deck, Unreadable, [write_deck(starter_deck())], (40, 3000))


def test_maps(fuzz):
    def read(data):
        with contextlib.suppress(Refused):
            scene.public(new_campaign("Fuzz", read_map(data), Settings(), Times(), 0).board)

    fuzz("maps", read, BadMap, samples.maps(), (20, 600))


def test_typed_armies(fuzz):
    def read(data):
        reader.read_commands(data.decode(errors="replace"))

    fuzz("typed armies", read, reader.Unreadable, [TYPED_ARMY], (40, 1000))


def test_exported_games(fuzz, owner, opponent):
    match = Match(owner, opponent, [])
    for seat, starter in enumerate(("takeda", "tokugawa")):
        match.play(seat, "army", army=f"starter-{starter}")
    Game.objects.get().seats.update(seed="a" * 64)
    endings.abandon(PREGAME, match.id, 0)

    def read(data):
        checking.check(checking.read_export(data))

    exported = export_of(match.game).model_dump_json().encode()
    fuzz("exported games", read, checking.NotAnExport, [exported], (200, 5000))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as new:
        for name, data in members.items():
            new.writestr(name, data)
    return content.getvalue()


def spoiled_member(data, rng):
    """The zip itself stays sound, so that its checksums do not catch it."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        members = {name: old.read(name) for name in old.namelist()}
    name = rng.choice([archive.MANIFEST, rng.choice([name for name in members if members[name]])])
    return zipped(members | {name: junk.spoiled_file(members[name], rng)})


def test_the_file_of_a_backup(fuzz):
    def read(data):
        with archive.read(io.BytesIO(data)) as backup:
            backup.manifest.secret_key.encode()

    def spoil(data, rng):
        return spoiled_member(data, rng) if data == files[0] else junk.spoiled_bytes(data, rng)

    manifest = archive.Manifest(
        made=timezone.now(), secret_key="k", migrations=[("a", "b")], tables={"t": ["id"]}
    )
    members = {archive.MANIFEST: manifest.model_dump_json(), archive.member("t"): "1\n"}
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
    files = [zipped(members, method) for method in methods]
    fuzz("backup files", read, HostError, files, (200, 10_000), spoil)


@large_only  # Each restore runs every migration.
def test_restoring_a_backup(fuzz, transactional_db, owner, opponent, tmp_path, monkeypatch):
    monkeypatch.setenv("SENGOKU_DATA_DIR", str(tmp_path / "data"))
    Match(owner, opponent, [])
    saving.save(tmp_path / "backup.zip")

    def read(data):
        before = list(Player.objects.values())
        try:
            with archive.read(io.BytesIO(data)) as backup:
                restoring.restore(backup, replace=True)
        except HostError:
            assert list(Player.objects.values()) == before
            raise

    fuzz("restores", read, HostError, [(tmp_path / "backup.zip").read_bytes()], (0, 12), spoiled_member)
