"""What one address may make and ask for: a club never meets the limits, and a flood does."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.test import Client

from armies.catalogues.models import ClubCatalogue
from armies.models import ArmyList
from core.accounts.models import Player
from core.engine.models import Game
from core.limits import cpu_time
from core.limits.addresses import network_of
from core.limits.models import Tally
from core.limits.quotas import GUESTS
from sengoku.limits import HOURLY_QUOTAS, SLOW_ROUTES
from tests.battles.banzai.test_pages import CLASH
from tests.campaigns.test_entry import SETUP
from tests.pregame.table_talk import TERMS
from tests.routes import named_routes

LIST = ("/armies/new/", {"faction": "oda"})
PREGAME = ("/games/new/", TERMS | {"army": "later"})
BANZAI = ("/banzai/", CLASH | {"nonce": ""})
CAMPAIGN = ("/campaigns/new/", SETUP)
CATALOGUE = ("/armies/catalogues/", {})
DECK = ("/decks/", {"name": "Ours"})
TAKEDA = (Path(__file__).parents[1] / "examples/takeda.json").read_text()


@pytest.fixture
def only_one(settings, monkeypatch):
    """Lowers the quota for a model to one an hour."""
    settings.PLAYERS_PER_ADDRESS = 1
    return lambda model: monkeypatch.setitem(HOURLY_QUOTAS, model, (1, HOURLY_QUOTAS[model][1]))


def test_thirty_people_on_one_wifi_have_a_busy_night(stranger):
    others = [PREGAME, BANZAI, PREGAME, DECK, BANZAI] * 5 + [CATALOGUE] * 3 + [CAMPAIGN] * 2
    for other in others:
        stranger.cookies.clear()
        made = stranger.post(*LIST)
        answers = [made, stranger.post(f"{made.url}copy/"), stranger.post(*other)]
        stranger.cookies.clear()  # And on a phone.
        answers.append(stranger.post(f"/carry-on/{Player.objects.latest('pk').guest_key}/"))
        assert [answer.status_code for answer in answers] == [302] * 4
    assert (Player.objects.count(), ArmyList.objects.count(), Game.objects.count()) == (30, 60, 22)


def test_a_flood_of_guests_is_stopped_until_the_hour_is_up(stranger, settings):
    settings.PLAYERS_PER_ADDRESS = 1

    def arrive(address, **options):
        stranger.cookies.clear()
        return stranger.post(*LIST, REMOTE_ADDR=address, **options)

    assert {arrive(f"2001:db8::{n}").status_code for n in range(GUESTS.each)} == {302}
    Tally.objects.update(expires=F("expires") - timedelta(minutes=40))
    refused = arrive("2001:db8::ffff:1", headers={"X-Forwarded-For": "192.0.2.9"})
    assert refused.status_code == 429
    assert "10 guest sign-ins an hour" in refused.text and "Wait 20 minutes" in refused.text
    assert 19 * 60 < int(refused["Retry-After"]) <= 20 * 60
    assert Player.objects.count() == ArmyList.objects.count() == 10
    assert arrive("2001:db8:0:1::1").status_code == 302
    Tally.objects.update(expires=F("expires") - timedelta(minutes=20))
    assert arrive("2001:db8::1").status_code == 302
    assert Tally.objects.count() == 4  # Two guests and their lists. What had expired is gone.


@pytest.mark.parametrize(
    ("model", "making"),
    [
        ("armies.ArmyList", ("/armies/import/", {"text": TAKEDA})),
        ("play.Game", PREGAME),
        ("play.Game", BANZAI),
        ("campaigns.Campaign", CAMPAIGN),
        ("clubs.ClubCatalogue", CATALOGUE),
        ("clubs.Edition", CATALOGUE),
        ("honour.FormationDeck", DECK),
    ],
)
def test_one_too_many_is_refused_by_name_and_leaves_nothing_behind(owner, only_one, model, making):
    only_one(model)
    assert owner.post(*making).status_code == 302
    kinds = [*map(apps.get_model, HOURLY_QUOTAS), Tally]
    before = [kind.objects.count() for kind in kinds]
    refused = owner.post(*making)
    assert refused.status_code == 429
    assert HOURLY_QUOTAS[model][1] % {"limit": 1} in refused.text
    assert [kind.objects.count() for kind in kinds] == before


def test_a_refused_copy_is_not_announced_and_the_list_can_still_be_changed(owner, only_one):
    only_one("armies.ArmyList")
    url = owner.post(*LIST).url
    assert owner.post(f"{url}copy/").status_code == 429
    queries = []
    with connection.execute_wrapper(lambda execute, sql, *rest: queries.append(sql) or execute(sql, *rest)):
        assert "This is the copy" not in owner.get(url).text
        assert owner.post(f"{url}delete/").status_code == 302
    assert queries and not [query for query in queries if Tally._meta.db_table in query]


def test_a_guest_who_is_rolled_back_with_the_refusal_still_gets_its_page(owner, stranger, only_one):
    only_one("clubs.ClubCatalogue")
    owner.post(*CATALOGUE)
    ClubCatalogue.objects.update(share_key="key")
    assert stranger.post("/armies/catalogues/shared/key/", {"do": "copy"}).status_code == 429


def test_every_table_is_limited_or_is_part_of_something_that_is():
    bounded = {
        "play.OfferSalt": "one row, made by a restore",
        "accounts.Player": "one for each guest sign-in or account",
        "armies.Collection": "one for each player",
        "club.Club": "one for each campaign, at most",
        "guards.Tally": "one for each thing counted",
        "notices.ConfirmationRequest": "five a day for each player",
        "notices.Post": "one for each action in a topic with a webhook, until it is sent",
        "notices.Subscription": "one for each player and topic",
        "notices.Webhook": "one for each topic",
        "play.SpentOffer": "one for each game",
    }
    ours = [model for model in apps.get_models() if not model.__module__.startswith(("django.", "allauth."))]
    standing_alone = {
        model._meta.label
        for model in ours
        if {field.related_model for field in model._meta.fields} <= {None, Player}
    }
    assert "play.Game" in standing_alone
    assert standing_alone - {*HOURLY_QUOTAS, *bounded} == set()


def test_the_manual_gives_every_quota():
    manual = (Path(__file__).parents[2] / "docs/hosting/security.md").read_text()
    for each, refusal in ((GUESTS.each, GUESTS.refusal), *HOURLY_QUOTAS.values()):
        quota = refusal.removeprefix("One network may have ").removesuffix(" an hour.")
        assert quota % {"limit": f"{30 * each:,}"} in manual


def test_hard_work_is_shared_out_by_the_time_that_it_takes(db, monkeypatch):
    assert set(named_routes()) >= SLOW_ROUTES
    now, worked = [1000.0], iter(range(0, 1000, 15))
    clocks = {"monotonic": lambda: now[0], "thread_time": lambda: next(worked)}
    monkeypatch.setattr(cpu_time, "time", type("Clocks", (), clocks))
    client = Client()

    def validate(address="192.0.2.1"):
        return client.post("/api/v1/validate", TAKEDA, "application/json", REMOTE_ADDR=address)

    assert [validate().status_code for _ in range(2)] == [200, 200]
    now[0] += 45
    refused = validate()
    assert (refused.status_code, refused["Retry-After"]) == (429, "15")
    assert "30 seconds of the server's time a minute" in refused.json()["error"]
    assert client.get("/credits/", REMOTE_ADDR="192.0.2.1").status_code == 200
    assert validate("192.0.2.2").status_code == 200
    now[0] += 15
    assert validate().status_code == 200


def test_an_ipv4_address_is_itself_on_a_socket_that_takes_both_kinds():
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1" != network_of("::ffff:192.0.2.2")
