"""Two people on one phone stay two people, and nobody is left without a way back in."""

from html import unescape

import pytest
from django.test import Client

from core.accounts.models import Player, User
from core.engine.models import Game
from tests.core.test_guests import link_of, who
from tests.core.test_sign_in import PASSWORD, sign_in, sign_up
from tests.pregame.table_talk import TERMS, Match
from tests.sengoku.belongings import give_a_list_and_a_seat, holders
from tests.visitors import Page

SITE = {"Origin": "http://testserver"}


def give_an_account(client, name):
    client.player.user = User.objects.create_user(name, password=PASSWORD)
    client.player.save()


def come_in(phone, visitor, way):
    """The visitor opens the site on somebody else's phone. Gives the page that then asks about a merge."""
    if way == "link":
        link = link_of(visitor)
        asked = phone.get(link)
        phone.post(link)
        return asked
    give_an_account(visitor, "ben")
    return phone.get(sign_in(phone, "ben").url)


def sign_out(phone):
    phone.post("/you/leave/" if who(phone).is_guest else "/accounts/logout/")


@pytest.mark.parametrize("way", ["link", "password"])
def test_a_visitor_is_kept_apart_and_the_guest_is_back_after_signing_out(owner, opponent, way):
    mine = give_a_list_and_a_seat(owner.player)
    assert 'name="merge"' in come_in(owner, opponent, way).text
    assert (who(owner), holders(mine)) == (opponent.player, {owner.player})
    sign_out(owner)
    assert who(owner) == owner.player


@pytest.mark.parametrize("way", ["link", "password"])
def test_two_who_share_a_game_are_never_merged(owner, opponent, dice, way):
    match, own_link = Match(owner, opponent, dice), link_of(owner)
    assert 'name="merge"' not in come_in(owner, opponent, way).text
    owner.post("/you/merge/", {"merge": owner.player.pk})
    owner.post(own_link, {"merge": "yes"})
    assert [seat.player for seat in match.game.seats.all()] == [owner.player, opponent.player]


def test_a_second_visitor_does_not_push_out_the_phones_own_guest(owner, opponent, outsider):
    come_in(owner, opponent, "link")
    come_in(owner, outsider, "password")
    sign_out(owner)
    assert who(owner) == owner.player


def test_the_guest_is_back_when_the_visitors_session_is_ended_from_elsewhere(owner, opponent):
    come_in(owner, opponent, "password")
    opponent.player.user.set_password("still as a mountain")
    opponent.player.user.save()
    assert who(owner) == owner.player


def test_a_friend_can_make_an_account_on_a_guests_phone_and_take_nothing(owner):
    mine = give_a_list_and_a_seat(owner.player)
    assert "I am not Aiko" in owner.get("/accounts/signup/").text
    owner.post(
        "/accounts/signup/", {"username": "ben", "password1": PASSWORD, "password2": PASSWORD, "apart": "on"}
    )
    assert (who(owner).user.username, who(owner).lists.count()) == ("ben", 0)
    sign_out(owner)
    assert holders(mine) == {who(owner)}


def test_a_lost_answer_to_revoking_or_signing_in_strands_nobody(owner, stranger):
    User.objects.create_user("ben", password=PASSWORD)
    for send in lambda phone: phone.post("/you/revoke/"), lambda phone: sign_in(phone, "ben"):
        owner.get("/you/")
        unanswered = Client()
        unanswered.cookies.load({name: each.value for name, each in owner.cookies.items()})
        send(unanswered)
        assert who(owner) == owner.player

    # Yet a revoked key is never given to the next guest.
    old = link_of(owner)
    stranger.post(old)
    owner.post("/you/revoke/")
    stranger.get("/armies/")
    stranger.post("/armies/starters/takeda/")
    assert who(stranger) not in (None, owner.player)
    assert Client().get(old).status_code == 404


@pytest.mark.parametrize("start", ["/games/new/", "/games/new/battle/", "/sonae/"])
@pytest.mark.parametrize("opponent_is", ["device", "phone"])
def test_a_game_under_another_name_renames_no_earlier_game(owner, start, opponent_is):
    form = TERMS | {"army": "later", "side": 0}
    owner.post(start, form | {"name": "Aiko"})
    owner.post(start, form | {"name": "Eli", "opponent": opponent_is})
    assert who(owner).name == "Aiko"
    owner.post("/you/name/", {"name": "Lady Aiko"})
    assert [str(game.seats.first()) for game in Game.objects.order_by("created")] == ["Aiko", "Eli"]


def test_a_seat_stored_with_no_name_keeps_its_players_through_a_rename_and_a_merge(owner, opponent):
    for client in owner, opponent:
        give_a_list_and_a_seat(client.player)
    owner.post("/you/name/", {"name": "Eli"})
    owner.post(link_of(opponent), {"merge": "yes"})
    assert sorted(map(str, owner.player.seats.all())) == ["Aiko", "Ben"]


def test_a_second_browser_is_told_to_sign_in_once_its_guest_has_an_account(owner, stranger):
    stranger.post(link_of(owner))
    sign_up(owner, "aiko")
    assert '<a href="/accounts/login/?next=/armies/">sign in</a>' in stranger.get("/armies/").text
    stranger.post("/you/leave/")
    assert "was signed out" not in stranger.get("/armies/").text


def test_a_link_followed_while_signed_out_leads_through_signing_in(owner, opponent, stranger, dice):
    match = Match(owner, opponent, dice)
    give_an_account(owner, "aiko")
    page = stranger.get(match.url + "?log")
    [way_in] = [link for link in Page("/", page.text).links if link.startswith("/accounts/login/")]
    assert sign_in(stranger, "aiko", path=way_in).url == match.url + "?log"


def browser(client=None):
    """One that must pass Django's check of the CSRF token."""
    strict = Client(enforce_csrf_checks=True, headers=SITE)
    if client:
        strict.cookies = client.cookies
    return strict


def submit(client, page, **typed):
    """Sends the form of a page, as it stands but for `typed`."""
    token = page.text.rpartition('name="csrfmiddlewaretoken" value="')[2].partition('"')[0]
    form = next(Page(page.wsgi_request.get_full_path(), page.text).forms)
    return client.post(form.url, dict(form.untouched) | typed | {"csrfmiddlewaretoken": token})


def test_an_open_page_outlasts_its_guests_signing_up(owner):
    phone = browser(owner)
    open_page = phone.get("/games/new/battle/")
    submit(phone, phone.get("/accounts/signup/"), username="aiko", password1=PASSWORD, password2=PASSWORD)
    assert submit(phone, open_page).status_code == 302
    assert Game.objects.get().seats.first().player.user.username == "aiko"


def test_an_open_form_is_not_sent_in_the_next_players_name_unasked(owner, opponent):
    phone = browser(owner)
    open_page = phone.get("/games/new/battle/")
    submit(phone, phone.get(link_of(opponent)))
    refusal = submit(phone, open_page, name="Typed & kept")
    assert (refusal.status_code, Game.objects.count()) == (403, 0)
    submit(phone, refusal)
    assert str(Game.objects.get().seats.first()) == "Typed & kept"

    # Another site's form is not offered again.
    for origin in {"Origin": "https://other.example"}, {}:
        forged = Client(enforce_csrf_checks=True, headers=origin).post(
            "/games/new/battle/", {"name": "Forged"}
        )
        assert (forged.status_code, "Forged" in forged.text) == (403, False)


def test_a_form_sent_while_signed_out_is_kept_until_its_player_is_back(owner):
    elsewhere = browser()
    submit(elsewhere, elsewhere.get(link_of(owner)))
    token = elsewhere.cookies["sengoku_csrf"].value
    sign_up(owner, "aiko")
    refusal = elsewhere.post("/you/name/", {"name": "Typed & kept", "csrfmiddlewaretoken": token})
    assert "Sign in first" in unescape(refusal.text)
    submit(elsewhere, elsewhere.get("/accounts/login/"), login="aiko", password=PASSWORD)
    submit(elsewhere, refusal)
    assert Player.objects.get().name == "Typed & kept"


def test_a_guest_in_something_long_is_led_to_their_link_or_an_account(owner):
    page = owner.get("/you/keep/?next=/campaigns/")
    assert link_of(owner) in page.text
    assert {"/accounts/signup/?next=/campaigns/", "/campaigns/"} <= set(Page("/", page.text).links)
    assert "other.example" not in owner.get("/you/keep/?next=//other.example/").text
