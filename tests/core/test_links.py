"""The address that other people are given."""

import pytest

from core.ui.links import link_to

LAN = "http://192.168.1.20:8000"


@pytest.mark.parametrize(
    ("public", "lan", "host", "origin", "this_machine_only"),
    [
        ("", "", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("", "", "localhost:8000", "http://localhost:8000", True),
        ("", "", "[::1]:8000", "http://[::1]:8000", True),
        ("", LAN, "127.0.0.1:8000", LAN, False),
        ("", LAN, "laptop.local:8000", "http://laptop.local:8000", False),
        ("https://club.example", "", "127.0.0.1:8000", "https://club.example", False),
    ],
)
def test_a_link_uses_the_address_that_reaches_furthest(
    rf, settings, public, lan, host, origin, this_machine_only
):
    settings.PUBLIC_URL, settings.LAN_URL, settings.ALLOWED_HOSTS = public, lan, ["*"]
    link = link_to(rf.get("/", headers={"Host": host}), "/join/")
    assert (link.url, link.this_machine_only) == (f"{origin}/join/", this_machine_only)
