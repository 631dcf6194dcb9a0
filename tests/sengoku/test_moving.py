"""Making way for a new private database, and what its host is told."""

import shutil

import pytest

from core.runtime.host import HostError
from sengoku.hosting.backups.advice import version_change_advice
from sengoku.hosting.database import BACKED_UP
from sengoku.hosting.database.cluster import private_database, set_aside
from sengoku.hosting.database.programs import OtherVersion
from tests.sengoku.test_stored import BACKUP


def test_a_backup_is_said_to_hold_everything_only_until_the_database_is_used(folder, monkeypatch):
    monkeypatch.setenv("SENGOKU_DATA_DIR", str(folder))
    (folder / "backups").mkdir()
    for name in "at-stop-2027-03-01T220000Z.zip", "before-migration-2027-03-02T093000Z.zip":
        shutil.copy(BACKUP, folder / "backups" / name)
    (folder / BACKED_UP).write_text("at-stop-2027-03-01T220000Z.zip")
    assert "at-stop-2027-03-01T220000Z.zip --new-database" in version_change_advice(OtherVersion(15, 17))

    with private_database(folder), pytest.raises(HostError, match="Stop it"), set_aside(folder):
        pass
    said = version_change_advice(OtherVersion(15, 17))
    assert "holds everything" not in said and "install PostgreSQL 15 again" in said
    assert "played after 2027-03-02 09:30 UTC" in said
    assert "before-migration-2027-03-02T093000Z.zip --new-database" in said


def test_the_old_database_is_put_back_if_the_restore_fails(folder):
    (data := folder / "postgres/data").mkdir(parents=True)
    (data / "PG_VERSION").write_text("old")
    with pytest.raises(HostError), set_aside(folder):
        data.mkdir()
        raise HostError
    assert [path.name for path in data.parent.rglob("*")] == ["data", "PG_VERSION"]
