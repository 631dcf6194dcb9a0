"""What the `sengoku` command says to a host."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from psycopg.conninfo import make_conninfo

from core.accounts.models import User
from tests.sengoku.hosting import run


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["--help"], 0, "serve"),
        (["serv"], 2, "Did you mean `serve`?"),
        (["help"], 0, "changepassword"),
        (["changepassword", "--help"], 0, "username"),
        (["serve", "--port=70000"], 2, "not a port"),
    ],
)
def test_help_and_typos_make_no_data_folder(folder, words, status, said):
    done = run(folder, *words, SENGOKU_SECRET_KEY="")
    assert done.returncode == status
    assert said in done.stdout + done.stderr
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "variables", "said"),
    [
        ([], {"DATABASE_URL": "mysql://club:hunter2@localhost/club"}, "DATABASE_URL should look like"),
        ([], {"DATABASE_URL": "postgresql://club:hunter2@/club?host={folder}"}, "does not answer"),
        ([], {"SENGOKU_PUBLIC_URL": "club.example"}, "should look like https://club.example"),
        (["--lan"], {"SENGOKU_PUBLIC_URL": "https://club.example"}, "--lan serves plain HTTP"),
        (["--lan", "--host=localhost"], {}, "Leave out --host"),
        ([], {"SENGOKU_DATA_DIR": "{folder}/file/data"}, "Set SENGOKU_DATA_DIR"),
    ],
)
def test_a_bad_setting_is_explained(folder, flags, variables, said):
    (folder / "file").touch()
    variables = {name: value.format(folder=folder) for name, value in variables.items()}
    done = run(folder, "serve", "--port=0", *flags, **variables)
    assert done.returncode == 1
    assert said in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


def test_the_host_sets_a_new_password(folder, transactional_db):
    user = User.objects.create_user("aiko", password="forgotten")
    ours = connection.settings_dict
    url = make_conninfo(dbname=ours["NAME"], user=ours["USER"], host=ours["HOST"], port=ours["PORT"])
    done = run(folder, "changepassword", "aiko", typed="wind forest fire\n" * 2, DATABASE_URL=url)
    assert done.returncode == 0, done.stderr
    user.refresh_from_db()
    assert PBKDF2PasswordHasher().verify("wind forest fire", user.password)


def test_a_command_on_the_wrong_data_folder_says_so(folder):
    done = run(folder, "changepassword", "aiko")
    assert done.returncode == 1
    assert "same settings as the server" in done.stderr
    assert not (folder / "data/postgres/data/postmaster.pid").exists()
