"""A visitor's form never acts on the guest whose phone it is."""

import pytest
from django.test import Client

from core.accounts.models import Player
from tests.armies.collecting import owned_by
from tests.core.test_guests import link_of, who
from tests.core.test_identity import browser, come_in, submit
from tests.core.test_sign_in import PASSWORD, sign_up
from tests.visitors import Page


def form_for(client, page, action):
    form = next(form for form in Page(page, client.get(page).text).forms if form.url == action)
    return dict(form.untouched) | {"sure": "on"}


@pytest.mark.parametrize(("page", "action"), [("/you/", "/you/leave/"), ("/you/delete/", "/you/delete/")])
def test_a_visitors_double_tap_leaves_the_phones_guest_alone(owner, opponent, page, action):
    come_in(owner, opponent, "link")
    sent, unanswered = form_for(owner, page, action), Client()
    unanswered.cookies.load({name: each.value for name, each in owner.cookies.items()})
    unanswered.post(action, sent)
    owner.post(action, sent)
    assert who(owner) == owner.player


def test_a_visitor_who_was_signed_out_from_elsewhere_cannot_revoke_the_guests_link(owner, opponent):
    link = link_of(owner)
    come_in(owner, opponent, "link")
    sent = form_for(owner, "/you/", "/you/revoke/")
    opponent.post("/you/revoke/")
    owner.post("/you/revoke/", sent)
    assert link_of(owner) == link


def test_a_stale_deletion_is_not_sent_again_for_the_next_player(owner, opponent):
    phone = browser(owner)
    open_page = phone.get("/you/delete/")
    submit(phone, phone.get(link_of(opponent)))
    refusal = submit(phone, open_page, sure="on")
    assert "Send it again as Ben" in refusal.text
    submit(phone, refusal)
    assert Player.objects.count() == 2


def test_a_stale_dismissal_signs_nobody_out(owner, stranger):
    stranger.post(link_of(owner))
    owner.post("/you/revoke/")
    sent = form_for(stranger, "/armies/", "/you/leave/")
    stranger.post(link_of(owner))
    stranger.post("/you/leave/", sent)
    assert who(stranger) == owner.player


def test_a_visitor_is_not_promised_that_they_will_be_back(owner, opponent, outsider):
    assert "is back when you sign out" in come_in(owner, opponent, "link").text
    assert "will be signed out" in owner.get(link_of(outsider)).text


def test_signing_up_names_the_guest_whose_things_it_takes(owner):
    assert "Create an account for Aiko" in owner.get("/accounts/signup/").text


def test_a_guest_whose_saved_link_ends_in_a_merge_is_led_to_the_new_one(owner, opponent):
    assert link_of(owner) in owner.post(link_of(opponent), {"merge": "yes"}, follow=True).text


@pytest.mark.parametrize(
    ("address", "heading"),
    [
        ("/armies/gone/", "Sign in to see this"),
        ("/lists/gone/", "Nothing here for you"),
        ("/mistyped/", "Nothing here for you"),
        ("/carry-on/gone/", "This private link has ended"),
    ],
)
def test_a_stranger_is_told_to_sign_in_only_where_that_can_help(stranger, address, heading):
    assert f"<h1>{heading}</h1>" in stranger.get(address).text


@pytest.mark.parametrize("signs_in", [True, False])
def test_a_page_left_open_makes_no_new_guest_of_one_who_now_has_an_account(owner, signs_in):
    laptop = browser()
    submit(laptop, laptop.get(link_of(owner)))
    open_page = laptop.get("/armies/collection/")
    sign_up(owner, "aiko")
    refusal = submit(laptop, open_page, **{"owned-ronin": "3"})
    assert ("Sign in first" in refusal.text, Player.objects.count()) == (True, 1)
    if signs_in:
        submit(laptop, laptop.get("/accounts/login/"), login="aiko", password=PASSWORD)
    submit(laptop, refusal)
    assert (who(laptop) == owner.player, owned_by(who(laptop).pk)) == (signs_in, {"ronin": 3})


def test_a_second_tap_on_delete_is_not_told_that_nothing_was_changed(owner):
    sent = form_for(owner, "/you/delete/", "/you/delete/")
    owner.post("/you/delete/", sent)
    assert "<h1>You are signed out</h1>" in owner.post("/you/delete/", sent).text


def test_a_private_link_names_whoever_is_in_the_browser_already(owner, opponent, stranger):
    link = f"/carry-on/{owner.player.guest_key}/"
    assert "in use by <b>Ben</b>, who is kept apart" in opponent.get(link).text
    assert "in use by" not in stranger.get(link).text
