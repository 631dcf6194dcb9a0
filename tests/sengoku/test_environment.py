"""The settings that a host gives, and the secret key."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.runtime.host import HostError, secret_key
from sengoku.hosting.environment import database_settings, players_per_address, public_url, trusted_proxies
from tests.sengoku.hosting import CHECKOUT, run


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Club.Example/ ", "https://club.example"),
        ("https://club.example:443", "https://club.example"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000"),
        ("https://münchen.example", "https://xn--mnchen-3ya.example"),
    ],
)
def test_the_public_url_is_written_as_a_browser_writes_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("SENGOKU_PUBLIC_URL", given)
    assert public_url() == origin


@pytest.mark.parametrize(
    "given",
    [
        "club.example",
        "ftp://club.example",
        "https://",
        "https://club.example/sengoku",
        "https://club.example?a=1",
        "https://club.example:port",
        "https://me@club.example",
        "https://my club.example",
        "https://[",
    ],
)
def test_any_other_public_url_is_refused(monkeypatch, given):
    monkeypatch.setenv("SENGOKU_PUBLIC_URL", given)
    with pytest.raises(HostError, match="SENGOKU_PUBLIC_URL"):
        public_url()


def test_proxies_are_addresses_or_networks(monkeypatch):
    assert trusted_proxies() == []
    monkeypatch.setenv("SENGOKU_TRUSTED_PROXIES", " ::1, 172.16.0.0/12")
    assert trusted_proxies() == ["::1/128", "172.16.0.0/12", "::ffff:172.16.0.0/108"]


@pytest.mark.parametrize(
    ("read", "values"),
    [
        (trusted_proxies, ["*", "localhost", "127.0.0.1:80", "10.0.0.1/8", "0.0.0.0/0", "::/0"]),
        (players_per_address, ["0", "-1", "many", "2.5", "²"]),
    ],
)
def test_a_bad_value_is_quoted_with_its_setting(monkeypatch, read, values):
    name = f"SENGOKU_{read.__name__.upper()}"
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(HostError, match=f"{name} .*{re.escape(repr(value))}"):
            read()


def test_djangos_deployment_check_is_clean_with_an_https_address(folder):
    words = ("check", "--deploy", "--tag=security", "--fail-level=WARNING")
    checked = run(folder, *words, SENGOKU_PUBLIC_URL="https://club.example", SENGOKU_SECRET_KEY="")
    # The one is HSTS preloading: settings.py says why.
    assert (checked.stdout, checked.stderr) == ("System check identified no issues (1 silenced).\n", "")


def test_the_manual_and_compose_have_every_setting():
    packages = ("sengoku", "core", "armies", "pregame", "battles", "campaigns")
    source = "".join(file.read_text() for name in packages for file in (CHECKOUT / name).rglob("*.py"))
    read = set(re.findall(r"""os\.(?:environ(?:\.get\(|\[)|getenv\()f?["'](\w+)""", source))
    read |= set(re.findall(r"\bSENGOKU_[A-Z_]+", source))
    read.remove("DJANGO_SETTINGS_MODULE")  # Only ever set.
    assert {"DATABASE_URL", "SENGOKU_MAIL_FROM"} <= read
    manual = (CHECKOUT / "docs/hosting/hosting.md").read_text()
    assert read - set(re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE)) == set()
    passed_on = re.findall(r"^ +(\w+):", (CHECKOUT / "docker-compose.yml").read_text(), re.MULTILINE)
    assert read - set(passed_on) == {"SENGOKU_DATA_DIR"}  # The image sets that.


def test_every_part_of_the_database_url_is_used():
    found = database_settings("postgres://club:p%40ss@db.example:6543/wars?sslmode=require")
    parts = [found[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["club", "p@ss", "db.example", "6543", "wars"]
    assert found["OPTIONS"]["sslmode"] == "require"


def test_racing_starts_agree_on_one_private_secret_key(tmp_path, monkeypatch):
    monkeypatch.delenv("SENGOKU_SECRET_KEY", raising=False)
    monkeypatch.setenv("SENGOKU_DATA_DIR", str(tmp_path / "new/data"))
    with ThreadPoolExecutor(8) as threads:
        (key,) = set(threads.map(lambda _: secret_key(), range(8)))
    (file,) = (tmp_path / "new/data").iterdir()
    assert len(key) >= 50
    assert file.stat().st_mode & 0o077 == 0

    file.write_text("")
    with pytest.raises(HostError, match="is empty"):
        secret_key()
