"""Backups: the round trip, refusals that lose nothing, and those taken unasked."""

import io
import json
import random
import re
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from battles.companion.rules import random_player
from battles.companion.rules.game import BATTLE
from campaigns.rules.reports import OfferDice
from clubs.stories.models import Photo
from core.accounts.models import Player
from core.engine import seeds, services
from core.engine.models import Game
from core.runtime.host import HostError, secret_key
from sengoku.commands import site
from sengoku.hosting import schema
from sengoku.hosting.backups import archive, automatic, restoring, saving
from sengoku.hosting.database.cluster import private_database
from tests.campaigns.club import MORI, ODA, Club
from tests.campaigns.test_deadlines import database_url, in_thread
from tests.clubs.stories.pictures import sideways, upload
from tests.clubs.stories.test_stories import at_battle, tell
from tests.drill.tables import Battles, Campaigns, Lists
from tests.sengoku.belongings import give_a_list_and_a_seat
from tests.sengoku.hosting import SENGOKU, environment, eventually, run


@pytest.fixture
def host(transactional_db, folder, monkeypatch, settings):
    """The tests' database as a host's private one, with a data folder of its own."""
    monkeypatch.setenv("SENGOKU_DATA_DIR", str(folder / "own"))
    settings.PRIVATE_DATABASE = True
    return Player.objects.create(name="Aiko")


def rows(content):
    with zipfile.ZipFile(content) as members:
        return {
            name: sorted(members.read(name).splitlines())
            for name in members.namelist()
            if name != archive.MANIFEST
        }


def lasting(tables):
    """A restore gives every session a fresh year, and every unfinished game a new seed."""
    sessions = [row.rpartition(b"\t")[0] for row in tables[archive.member("django_session")]]
    return tables | {archive.member("django_session"): sessions, archive.member("play_offersalt"): []}


def restore(path, replace=True):
    with path.open("rb") as file, archive.read(file) as backup:
        restoring.restore(backup, replace)


def altered(path, tables=None, **changes):
    with zipfile.ZipFile(path) as members, zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        manifest = json.dumps(json.loads(members.read(archive.MANIFEST)) | changes)
        for name in members.namelist():
            new.writestr(name, {archive.MANIFEST: manifest, **(tables or {})}.get(name, members.read(name)))
    return content.getvalue()


def taken():
    return sorted(re.sub(r"-\d{4}.*", "", path.name) for path in automatic.folder().iterdir())


def test_a_round_trip_into_an_empty_data_folder(transactional_db, folder, serve):
    club = at_battle()
    tell(club, photos=[upload(sideways())])
    for side in ODA, MORI:
        club.do(side, OfferDice(1))
    player = club.clients[ODA].player
    give_a_list_and_a_seat(player)
    Player.objects.create(name="武田\t\\N\r\n\\.")
    (old := folder / "old").mkdir()
    done = run(old, "backup", folder / "first.zip", DATABASE_URL=database_url())
    assert done.returncode == 0, done.stderr
    assert (folder / "first.zip").stat().st_mode & 0o777 == 0o600
    stored = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    assert set(rows(folder / "first.zip")) == set(map(archive.member, stored))

    piped = (folder / "first.zip").read_bytes()
    settings = environment(folder, SENGOKU_SECRET_KEY="")
    done = subprocess.run([*SENGOKU, "restore", "-"], input=piped, env=settings, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    served = serve(SENGOKU_SECRET_KEY="")
    (daily,) = eventually(lambda: list(served.data.glob("backups/daily-*.zip")))
    assert lasting(rows(daily)) == lasting(rows(folder / "first.zip"))

    cookie = {"Cookie": f"sengoku_session={club.clients[ODA].cookies['sengoku_session'].value}"}
    page = served.get(f"{club.url}notices/", headers=cookie)
    assert (page.status, "Year 1, turn 2" in page.text) == (200, True)
    assert served.get(f"{club.watch}calendar.ics").status == 200
    photo = Photo.objects.get()
    assert served.get(photo.url, headers=cookie).text == bytes(photo.full).decode(errors="replace")
    assert served.get(f"/carry-on/{player.guest_key}/").status == 200
    with private_database(served.data) as url, psycopg.connect(url) as database:
        new = "INSERT INTO accounts_player (name, guest_key, created) VALUES ('', 'k', now()) RETURNING id"
        assert database.execute(new).fetchone()[0] > Player.objects.latest("pk").pk

    done = run(folder, "restore", "first.zip", "--replace")
    assert (done.returncode, "Stop it, and then restore" in done.stderr) == (1, True)


def test_a_backup_taken_during_play_is_of_one_instant(host, folder, monkeypatch):
    club = Club().begin()
    saving.save(folder / "before.zip")

    def play_between_tables(table):
        if table == "play_game":
            with ThreadPoolExecutor(1) as pool:
                in_thread(pool, club.march).result()
        return archive.member(table)

    monkeypatch.setattr(saving, "member", play_between_tables)
    saving.save(folder / "during.zip")
    assert club.board.serial == 2
    assert rows(folder / "during.zip") == rows(folder / "before.zip")


def test_a_backup_taken_while_people_play_restores_each_game_as_some_move_left_it(host, folder, monkeypatch):
    rng, stop = random.Random(1), threading.Event()
    battle, campaign, edited = tables = [kind(rng) for kind in (Battles, Campaigns, Lists)]
    histories = [[] for _ in tables]

    def fight():
        seat = rng.randrange(2)
        seen = services.view_of(BATTLE, Game.objects.get(pk=battle.id), seat)
        if action := random_player.choose(seen, rng):
            services.act(BATTLE, battle.id, seat, action)

    def edit():
        edited.clients[0].post(edited.url, {"do": "add-clan" if len(histories[2]) % 2 == 0 else "undo"})

    def play(table, move, history):
        while not stop.is_set() and len(history) < 200:
            move()
            history.append(table.rows())

    def pass_a_turn():
        if campaign.club.campaign.due:
            campaign.club.pass_deadline()

    with ThreadPoolExecutor(len(tables)) as pool:
        work = zip(tables, (fight, pass_a_turn, edit), histories, strict=True)
        players = [in_thread(pool, partial(play, *each)) for each in work]
        try:
            eventually(lambda: all(histories))
            saving.save(folder / "during.zip")
        finally:
            stop.set()
    for player in players:
        player.result()

    monkeypatch.setattr(seeds, "reseed_unfinished_games", lambda: 0)  # It would add to each game's log.
    restore(folder / "during.zip")
    for table, history in zip(tables, histories, strict=True):
        assert table.rows() in history
    before = edited.rows()
    edited.clients[0].post(edited.url, {"do": "add-clan"})
    assert edited.rows() != before


def test_a_failed_backup_leaves_the_last_one_whole(host, folder, monkeypatch):
    saving.save(path := folder / "backup.zip")
    before = path.read_bytes()

    def full(table):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(saving, "member", full)
    for target, said in [(path, "No space left"), (folder, "not a plain file"), (path / "x", "Cannot write")]:
        with pytest.raises(HostError, match=said):
            saving.save(target)
    assert path.read_bytes() == before
    assert not list(folder.glob(".*"))


def test_a_backup_that_was_unpacked_and_zipped_again_in_its_folder_restores(host, folder):
    saving.save(good := folder / "good.zip")
    with zipfile.ZipFile(good) as members, zipfile.ZipFile(again := folder / "again.zip", "w") as new:
        for name in members.namelist():
            new.writestr(f"club/{name}", members.read(name))
        new.writestr("__MACOSX/club/._manifest.json", b"\0\5\x16\7")
    Player.objects.all().delete()
    restore(again)
    assert Player.objects.get().name == "Aiko"


def test_a_refused_restore_loses_nothing(host, folder):
    saving.save(good := folder / "good.zip")
    with pytest.raises(HostError, match="add --replace"):
        restore(good, replace=False)
    Player.objects.create(name="Ben")
    whole, key = good.read_bytes(), secret_key()
    later = [*schema.applied_migrations(), ("play", "9999_later")]
    for content, said in [
        (b"", "not a Sengoku backup"),
        (whole[:-40], "cut short"),
        (altered(good).replace(b"Aiko", b"Eiko"), "damaged"),
        (altered(good, format="other/1"), "not a Sengoku backup"),
        (altered(good, format="sengoku-backup/2"), "later release"),
        (altered(good, migrations=later), "later release"),
        (altered(good, {archive.member("play_seat"): "x\n"}, secret_key="other"), "is as it was"),
    ]:
        (bad := folder / "bad.zip").write_bytes(content)
        with pytest.raises(HostError, match=said):
            restore(bad)
        assert (Player.objects.count(), secret_key()) == (2, key)
    assert taken() == []


def test_an_older_database_is_backed_up_before_it_is_migrated_and_that_backup_opens(host, folder):
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {schema.quoted(*schema.tables(), 'django_migrations')} CASCADE")
    try:
        old = MigrationExecutor(connection).migrate([("play", "0001_initial")]).apps.get_model
        game = old("play.Game").objects.create(kind="test", format=1, state={})
        game.seats.create(number=0, player=old("accounts.Player").objects.create(name="Aiko"))
    finally:
        site.migrate()
    site.migrate()
    (older,) = automatic.folder().iterdir()
    assert archive.member("campaigns_campaign") not in rows(older)

    Player.objects.create(name="Ben")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE play_of_a_later_release (n int); CREATE TABLE ledger (n int)")
        restore(older)
        cursor.execute("DROP TABLE ledger")  # The host's own, which was left alone.
    assert "play_of_a_later_release" not in schema.tables()
    assert schema.pending_migrations() == []
    assert list(Game.objects.get().seats.values_list("player__name", "tenure")) == [("Aiko", 0)]
    assert Player.objects.count() == 1
    assert taken() == ["before-migration", "before-restore"]


def test_a_file_that_is_no_backup_makes_no_data_folder(folder):
    for name, said in [("missing.zip", "Cannot read missing.zip"), ("-", "not a Sengoku backup")]:
        done = run(folder, "restore", name, typed="a shopping list")
        assert (done.returncode, said in done.stderr) == (1, True)
    assert list(folder.iterdir()) == []
