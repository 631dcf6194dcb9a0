"""Backups are taken in every set-up, and no ordinary use destroys the last good one."""

import re
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from core.accounts.models import Player
from core.engine.models import Game
from core.runtime.host import HostError
from sengoku.hosting.backups import automatic, saving
from sengoku.hosting.database.cluster import private_database
from tests.battles.ways import Battle
from tests.campaigns.test_deadlines import database_url
from tests.sengoku.hosting import environment, eventually, new_guests_link, run
from tests.sengoku.test_backup import host, restore, rows, taken  # noqa: F401
from tests.sengoku.test_stored import BACKUP

SUNDAY = datetime(2027, 2, 28, 20, tzinfo=UTC)


@pytest.fixture
def at(host, monkeypatch):  # noqa: F811
    """Sets the clock."""
    return lambda time: monkeypatch.setattr(timezone, "now", lambda: time)


def days_kept():
    return sorted({f"{automatic.time_of(path):%Y-%m-%d}" for path in automatic.folder().iterdir()})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("lost", ["postgres", "postgres/data/PG_VERSION"])
def test_a_lost_database_is_refused_and_the_printed_command_brings_it_back(folder, data, serve, lost):
    link = new_guests_link(data)
    serve().stop()
    good = contents(data / "backups")
    subprocess.run(["rm", "-r", data / lost], check=True)

    for words in ["serve", "--port=0"], ["migrate"], ["serve", "--port=0"]:
        refused = run(folder, *words)
        assert (refused.returncode, "There is no database in" in refused.stderr) == (1, True)
    assert contents(data / "backups") == good
    assert not (data / lost).exists()

    (command,) = re.findall(r"^    (.*at-stop.*)", refused.stderr, re.MULTILINE)
    subprocess.run(["sh", "-c", command], env=environment(folder), check=True)
    assert serve().get(link).status == 200


def test_a_database_from_the_url_is_backed_up_and_missed(transactional_db, folder, data, serve):
    Player.objects.create(name="Aiko")
    served = serve(DATABASE_URL=database_url())
    (daily,) = eventually(lambda: list(data.glob("backups/daily-*.zip")))
    Player.objects.create(name="Ben")
    served.stop()
    (at_stop,) = data.glob("backups/at-stop-*.zip")
    assert len(rows(at_stop)["tables/accounts_player.tsv"]) == 2
    assert not (data / "postgres.backed-up").exists()  # That speaks of the private database.

    # As when Compose's volume of the database is removed. This one has never had any tables.
    compose = {"DATABASE_URL": f"{database_url()} dbname=postgres", "SENGOKU_COMMAND": "docker compose run"}
    for words in ["serve", "--port=0"], ["migrate"]:
        refused = run(folder, *words, **compose)
        assert (refused.returncode, "The database is empty" in refused.stderr) == (1, True)
        assert f"    docker compose run restore {at_stop}\n" in refused.stderr

    done = run(folder, "restore", daily, "--replace", DATABASE_URL=database_url())
    assert done.returncode == 0, done.stderr
    assert Player.objects.get().name == "Aiko"
    (replaced,) = data.glob("backups/before-restore-*.zip")
    assert rows(replaced) == rows(at_stop)


def test_another_django_sites_database_is_neither_shared_nor_replaced(folder, data):
    with private_database(data) as url, psycopg.connect(url, dbname="postgres", autocommit=True) as shop:
        shop.execute(
            "CREATE TABLE django_migrations AS "
            "SELECT 1 AS id, 'shop' AS app, '0001_initial' AS name, now() AS applied;"
            "CREATE TABLE shop_order AS SELECT 7"
        )
        for words in ["restore", BACKUP, "--replace"], ["serve", "--port=0"]:
            refused = run(folder, *words, DATABASE_URL=url.replace("/sengoku?", "/postgres?"))
            assert (refused.returncode, "another Django site" in refused.stderr) == (1, True)
        assert shop.execute("TABLE shop_order").fetchall() == [(7,)]


def test_a_week_of_days_two_months_of_weeks_and_a_year_of_months_are_kept(at):
    for ago in (*range(420, 70, -35), *range(70, 7, -7), *range(7, -1, -1)):
        at(SUNDAY - timedelta(days=ago))
        automatic.daily()
        automatic.daily()
    assert days_kept() == [
        # The last of each of twelve months: none was taken in July.
        *("2026-02-08", "2026-03-15", "2026-04-19", "2026-05-24", "2026-06-28", "2026-08-02"),
        *("2026-09-06", "2026-10-11", "2026-11-15", "2026-12-27"),
        *("2027-01-10", "2027-01-17", "2027-01-24", "2027-01-31", "2027-02-07", "2027-02-14", "2027-02-21"),
        *(f"2027-02-{day}" for day in range(22, 29)),
    ]
    assert len(taken()) == len(days_kept())


def test_restarts_after_a_mishap_do_not_push_out_the_backup_from_before_it(at):
    at(SUNDAY)
    automatic.at_stop()
    good = automatic.newest()
    for minutes in (*range(1, 6), *range(24 * 60, 24 * 60 + 5)):
        at(SUNDAY + timedelta(minutes=minutes))
        automatic.at_stop()
        assert good.exists() == (minutes < 24 * 60)
    assert days_kept() == ["2027-02-28", "2027-03-01"]


@pytest.mark.parametrize("wrong_by", [timedelta(days=730), timedelta(days=-9000)], ids=["fast", "slow"])
def test_a_wrong_clock_costs_no_backups_and_does_not_hide_the_last(at, wrong_by):
    for ago in 3, 2, 1:
        at(SUNDAY - timedelta(days=ago))
        automatic.at_stop()
    before = contents(automatic.folder())
    at(SUNDAY + wrong_by)
    for _ in range(3):
        automatic.at_stop()
    assert automatic.time_of(automatic.newest()) == SUNDAY + wrong_by + timedelta(seconds=2)

    at(SUNDAY)
    automatic.daily()
    assert automatic.newest().name == "daily-2027-02-28T200000Z.zip"
    assert before.items() <= contents(automatic.folder()).items()


def test_a_damaged_backup_is_not_the_one_to_restore(at):
    for ago in 2, 1:
        at(SUNDAY - timedelta(days=ago))
        automatic.daily()
    last = automatic.newest()
    last.write_bytes(last.read_bytes()[:-40])
    assert automatic.newest().name == "daily-2027-02-26T200000Z.zip"


def test_another_database_served_from_the_same_folder_thins_only_its_own(at, settings):
    at(SUNDAY)
    automatic.at_stop()
    private, settings.PRIVATE_DATABASE = automatic.newest(), False
    for hours in 1, 30, 31, 32:
        at(SUNDAY + timedelta(hours=hours))
        automatic.at_stop()
    assert private.exists() and len(taken()) == 5


def test_a_migrate_with_nothing_to_do_leaves_the_way_back_from_each_upgrade(folder, data):
    new_guests_link(data)
    (backups := data / "backups").mkdir()
    for day in 1, 2, 3:
        shutil.copy(BACKUP, backups / f"before-migration-2020-02-0{day}T200000Z.zip")
    before = contents(backups)
    assert run(folder, "migrate").returncode == 0
    assert contents(backups) == before


def test_trying_one_backup_after_another_keeps_what_the_first_replaced(at, folder):
    saving.save(old := folder / "old.zip")
    automatic.folder().mkdir(parents=True, exist_ok=True)
    for day in 1, 2, 3:
        shutil.copy(old, automatic.folder() / f"before-restore-2027-02-0{day}T200000Z.zip")
    at(SUNDAY)
    automatic.daily()
    restore(old)
    automatic.daily()  # Or the last backup would be of what was replaced.
    assert taken() == ["before-restore"] * 4 + ["daily"] * 2


def test_backup_replaces_nothing_but_an_earlier_backup_of_this_site(host, folder, monkeypatch):  # noqa: F811
    (mine := folder / "mylist.txt").write_text("2 Ronin")
    with pytest.raises(HostError, match=r"mylist\.txt is not a backup"):
        saving.save(mine)
    assert mine.read_text() == "2 Ronin"

    (backup := folder / "club.zip").touch()
    saving.save(backup)
    Player.objects.create(name="Ben")
    saving.save(backup)
    assert len(rows(backup)["tables/accounts_player.tsv"]) == 2

    good = backup.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(HostError, match="another site"):
        patch.setenv("SENGOKU_SECRET_KEY", "another site's")
        saving.save(backup)
    Player.objects.all().delete()
    with pytest.raises(HostError, match="This database is empty"):
        saving.save(backup)
    assert backup.read_bytes() == good


def test_a_seed_that_was_revealed_after_the_backup_is_not_live_after_the_restore(
    transactional_db, owner, opponent, folder
):
    battle = Battle.hosted(owner, opponent)
    saving.save(folder / "club.zip")
    revealed = battle.game.seed
    Game.objects.update(seed_revealed=True)

    connection.close()
    done = run(folder, "restore", "club.zip", "--replace", DATABASE_URL=database_url())
    assert done.returncode == 0, done.stderr
    assert battle.game.seed != revealed and not battle.game.seed_revealed
    assert "the dice have a new commitment" in opponent.get(battle.url).text
