"""Accounts: optional, with no mail, and heir to what the guest made if they are the same person."""

import pytest
from django.test import Client

from core.accounts.models import Player, User
from tests.sengoku.belongings import give_a_list_and_a_seat, holders

PASSWORD = "wind forest fire"


def sign_up(client, name, again=PASSWORD):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": again})


def sign_in(client, name, password=PASSWORD, path="/accounts/login/", **options):
    return client.post(path, {"login": name, "password": password}, **options)


def who(client):
    return client.get("/you/").context["player"]


@pytest.fixture
def aiko(db):
    return User.objects.create_user("aiko", password=PASSWORD)


def test_signing_up_takes_over_the_guest_with_no_mail(owner, outsider, mailoutbox):
    mine, theirs = give_a_list_and_a_seat(owner.player), give_a_list_and_a_seat(outsider.player)
    link = f"/carry-on/{owner.player.guest_key}/"
    assert sign_up(owner, "aiko").url == "/"
    account = who(owner)
    assert (account.user.username, account.name) == ("aiko", "Aiko")
    assert (holders(mine), holders(theirs)) == ({account}, {outsider.player})
    assert mailoutbox == []
    elsewhere = Client()
    assert elsewhere.post(link).url == "/accounts/login/"
    assert who(elsewhere) is None


def test_an_account_that_says_so_gets_the_guests_things(aiko, owner):
    account = Player.objects.create(user=aiko, name="Lady Aiko")
    older, newer = give_a_list_and_a_seat(account), give_a_list_and_a_seat(owner.player)
    sign_in(owner, "aiko", "wrong")
    assert holders(newer) == {owner.player}
    question = sign_in(owner, "AIKO", path="/accounts/login/?next=/rules/").url
    assert "<b>Aiko</b> has 1 list and 1 game" in owner.get(question).text
    assert holders(newer) == {owner.player}
    for _ in range(2):
        assert owner.post(question, {"merge": owner.player.pk}).url == "/rules/"
    assert holders(older) == holders(newer) == {who(owner)} == {account}
    assert who(owner).name == "Lady Aiko"
    owner.post("/accounts/logout/")
    assert who(owner) is None


def test_a_new_password_signs_out_other_browsers(aiko):
    here, there = Client(), Client()
    sign_in(here, "aiko"), sign_in(there, "aiko")
    new = "still as a mountain"
    changed = here.post("/accounts/password/", {"oldpassword": PASSWORD, "password1": new, "password2": new})
    assert changed.url == "/you/"
    assert (who(here).user, who(there)) == (aiko, None)


def test_signing_in_leads_to_no_other_site(aiko, stranger, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert sign_in(stranger, "aiko", path="/accounts/login/?next=https://other.example/").url == "/"


def test_thirty_people_on_one_wifi_fumble_and_all_get_in(db):
    for number in range(30):
        laptop, phone, name = Client(), Client(), f"player{number}"
        assert sign_up(laptop, name, again="mistyped").status_code == 200
        assert sign_up(laptop, name).status_code == 302
        assert sign_in(phone, name, "mistyped").status_code == 200
        assert sign_in(phone, name).status_code == 302


def test_guessing_a_password_is_stopped_whatever_host_is_named(aiko, stranger, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for number in range(10):
        guess = sign_in(stranger, "aiko", f"guess {number}", headers={"Host": f"name{number}.local"})
        assert "Too many" not in guess.text
    assert "Too many failed" in sign_in(stranger, "Aiko").text
    assert who(stranger) is None


def test_a_flood_of_sign_ups_gets_our_page(stranger, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(stranger, "aiko", again="mistyped")
    page = stranger.post("/accounts/signup/", headers={"X-Forwarded-For": "192.0.2.9"})
    assert (page.status_code, page["Retry-After"]) == (429, "60")
    assert "sign up 120 times a minute" in page.text


@pytest.mark.parametrize("text", ["a\0b", "x" * 100_000, "", "<b>"], ids=["nul", "huge", "empty", "markup"])
def test_bad_input_is_explained_on_the_form(stranger, text):
    for page in (sign_up(stranger, text), sign_in(stranger, text), sign_in(stranger, "aiko", text)):
        assert page.status_code == 200
        assert page.context["form"].errors


def test_the_password_rules_are_a_list_and_signing_in_and_out_is_announced(stranger):
    assert "<li>Your password must contain" in stranger.get("/accounts/signup/").text
    form = {"username": "aiko", "password1": "wind forest fire", "password2": "wind forest fire"}
    assert "Successfully signed in as aiko." in stranger.post("/accounts/signup/", form, follow=True).text
    assert "You have signed out." in stranger.post("/accounts/logout/", follow=True).text
