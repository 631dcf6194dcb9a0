"""A new password, by a link that the host makes."""

from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.test import Client

from core.accounts.models import User
from core.runtime.host import HostError
from sengoku.commands.reset_link import link_for
from tests.campaigns.club import MORI, Club
from tests.conftest import guest_client
from tests.sengoku.belongings import give_a_list_and_a_seat, holders

NEW = dict.fromkeys(("new_password1", "new_password2"), "wind forest fire")


@pytest.fixture
def user(db):
    return User.objects.create_user("Aiko", password="forgotten")


def signed_in_as(client):
    return client.get("/you/").wsgi_request.user.get_username()


def test_opening_the_link_changes_nothing(user, stranger):
    link = link_for("aiko", 8000)
    assert link.startswith("http://127.0.0.1:8000/accounts/reset/")
    assert [stranger.head(link).status_code, stranger.get(link).status_code] == [200, 200]
    assert "Aiko" in stranger.get(link).text
    assert not Session.objects.exists()
    assert User.objects.get().check_password("forgotten")


def test_the_link_works_once_and_signs_out_other_browsers(user, owner, stranger):
    elsewhere, made = Client(), give_a_list_and_a_seat(owner.player)
    elsewhere.force_login(user)
    link = link_for("Aiko", 8000)
    assert owner.post(link, NEW).url == "/you/"
    assert (signed_in_as(owner), signed_in_as(elsewhere)) == ("Aiko", "")
    assert holders(made) == {owner.player} != {user.player}
    assert stranger.post(link, dict.fromkeys(NEW, "still as a mountain")).status_code == 410
    assert User.objects.get().check_password("wind forest fire")


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [("password", "password", "too common"), ("wind forest", "wind fire", "match"), ("a\0", "a\0", "Null")],
)
def test_a_bad_password_is_explained_and_spends_nothing(user, stranger, first, second, said):
    link = link_for("Aiko", 8000)
    page = stranger.post(link, {"new_password1": first, "new_password2": second})
    assert (page.status_code, said in page.text) == (422, True)
    assert stranger.post(link, NEW).status_code == 302


def test_the_link_lasts_three_days_and_fits_one_account(user, stranger, monkeypatch):
    link, other, now = link_for("Aiko", 8000), User.objects.create_user("ben"), datetime.now()
    for wrong in link.replace(f"/{user.pk}/", f"/{other.pk}/"), link[:-2] + "/", "/accounts/reset/0/-/":
        assert stranger.post(wrong, NEW).status_code == 410
    for hours, status in (71, 200), (73, 410):
        monkeypatch.setattr(default_token_generator, "_now", lambda h=hours: now + timedelta(hours=h))
        assert stranger.get(link).status_code == status


def test_the_host_is_told_what_is_wrong_with_a_name(user, settings):
    settings.PUBLIC_URL = "https://club.example"
    assert link_for("AIKO", 8000).startswith("https://club.example/accounts/reset/")
    User.objects.create_user("ben", is_active=False)
    for name, said in (
        ("aikp", "Did you mean the account 'Aiko'"),
        ("\udcff", "no account or guest named"),
        ("ben", "switched off"),
    ):
        with pytest.raises(HostError, match=said):
            link_for(name, 8000)


def test_the_host_restores_a_guest_who_lost_the_cookie(owner, opponent, stranger):
    stranger.post(link_for("aiko", 8000))
    assert stranger.get("/you/").context["player"] == owner.player
    assert owner.get("/you/").context["player"] == owner.player


def test_the_host_must_choose_between_namesakes(user, owner):
    namesake = guest_client("Aiko").player
    with pytest.raises(
        HostError, match=f"(?s)--guest NUMBER.*{owner.player.pk}: 'Aiko'.*{namesake.pk}: 'Aiko'"
    ):
        link_for("Aiko", 8000, guest=True)
    assert link_for(str(namesake.pk), 8000, guest=True).endswith(f"/carry-on/{namesake.guest_key}/")
    assert "/accounts/reset/" in link_for("Aiko", 8000)


def test_a_guest_who_gave_no_name_is_found_by_their_campaign(db):
    guest = Club().clients[MORI].player
    with pytest.raises(HostError, match=f"{guest.pk}: .* 1 game; 'Mori' in 'The road to Kyoto'"):
        link_for("the road to kyoto", 8000, guest=True)
