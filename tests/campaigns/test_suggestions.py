"""Set-up asks for the players and the months, and suggests the rest."""

from dataclasses import replace
from datetime import time

import pytest
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.rules.map import japan, japan_for
from campaigns.rules.settings import CLUB_WAR
from campaigns.rules.suggestions import Pace, suggested_length
from clubs import meetings, members
from clubs.models import Club
from tests.campaigns.test_entry import SETUP
from tests.campaigns.test_setting_up import NEW, file_of, started
from tests.conftest import guest_client

# What the page sends if nothing in it is touched.
UNTOUCHED = SETUP | {"preset": "club-war", "parts": CLUB_WAR, "house_rules": [], "weekdays": []}
UNTOUCHED |= dict.fromkeys(["years", "battle_days", "cities_to_win", "size"], "")
ESTIMATE = NEW + "estimate/"


def test_the_page_opens_on_the_club_war(stranger):
    form = stranger.get(NEW).context["form"]
    assert (form["preset"].value(), form["parts"].value()) == ("club-war", CLUB_WAR)
    assert form.plan().settings.house_rules == CLUB_WAR


def test_nine_players_and_a_year_get_ten_clans_and_three_years(owner):
    owner.post(NEW, UNTOUCHED | {"players": 9, "clan": "Date"})
    board = started(owner)
    assert (board.map, board.clan_name(board.organiser)) == (japan_for(10), "Date")
    assert (board.settings.house_rules, board.settings.years, board.cities_to_win) == (CLUB_WAR, 3, 10)
    assert (board.times.weekdays, board.times.battle_days) == ((6,), 7)


@pytest.mark.parametrize(
    ("fields", "map", "rules"),
    [
        ({"preset": "as-written", "players": 4}, japan(), ()),
        ({"preset": "as-written", "players": 7}, japan_for(8), ()),
        ({"size": "published", "parts": ["raids"]}, japan(), ("raids",)),
        (
            {"size": "8", "players": 9, "parts": ["rally"], "house_rules": ["one-skirmisher"]},
            japan_for(8),
            ("rally", "one-skirmisher"),
        ),
    ],
)
def test_each_part_and_the_map_can_be_chosen(owner, fields, map, rules):
    owner.post(NEW, UNTOUCHED | fields)
    assert (started(owner).map, started(owner).settings.house_rules) == (map, rules)


def test_an_uploaded_map_is_won_with_more_than_half_of_its_cities(owner):
    owner.post(NEW, UNTOUCHED | {"players": 12, "map": file_of(replace(japan_for(12), name="Ours"))})
    assert (started(owner).map.name, started(owner).cities_to_win) == (
        "Ours",
        len(japan_for(12).cities) // 2 + 1,
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"players": 9}, "The computer plays 1 clan."),
        ({"players": 9, "size": "8"}, "Two players share 1 clan."),
        ({"players": 15}, "3 clans have two players each."),
        ({"players": 9, "size": "4"}, "room for only 8 players"),
        ({"players": 3, "unplayed": "neutral"}, "1 clan stays neutral."),
        ({"months": 4}, "<b>1 game year</b>"),
        ({"years": 2, "weekdays": [1]}, "every Tuesday at 19:30 (Europe/Berlin), and 14 days"),
        ({"players": "nine"}, "Give 2 to 24 players"),
    ],
)
def test_the_suggestion_follows_the_form(stranger, fields, words):
    assert words in stranger.get(ESTIMATE, UNTOUCHED | fields).text


def test_a_slip_in_the_players_does_not_lose_the_clan(owner):
    page = owner.post(NEW, UNTOUCHED | {"players": "x", "clan": "Date"})
    assert list(page.context["form"].errors) == ["players"]
    assert '<option value="Date" selected>' in page.text


def test_a_year_of_weekly_orders_and_battles_is_seven_fortnights_and_a_week():
    assert Pace((6,), 7).days_a_year() == 7 * 14 + 7


def test_the_suggested_war_fits_the_months_and_fills_half_of_them():
    for months in range(1, 37):
        years, pace = suggested_length(months)
        assert months * 365 / 24 <= years * pace.days_a_year() <= months * 365 / 12, months


def test_a_member_starts_a_campaign_for_the_club(owner):
    club = members.found("Thursday club", "Asia/Tokyo", guest_client("Ben").player)
    members.join(club, owner.player, "Old Fox")
    form = owner.get(NEW, {"club": club.pk}).context["form"]
    assert [form[name].value() for name in ("players", "name", "zone")] == [2, "Old Fox", "Asia/Tokyo"]
    owner.post(f"{NEW}?club={club.pk}", UNTOUCHED)
    assert Campaign.objects.get().club == club


def test_a_club_in_use_is_offered_unasked_and_can_be_declined(owner):
    club = members.found("Thursday club", "UTC", owner.player)
    assert 'action="?club="' in owner.get(NEW).text
    Club.objects.update(is_silent=False)
    assert f'action="?club={club.pk}"' in owner.get(NEW).text
    owner.post(NEW + "?club=", UNTOUCHED)
    assert Campaign.objects.get().club != club


def test_a_club_that_meets_monthly_is_suggested_a_shorter_war(owner):
    club = members.found("Thursday club", "UTC", owner.player)
    meetings.add(club, timezone.now().date(), time(19), "monthly")
    page = owner.get(ESTIMATE, UNTOUCHED | {"club": club.pk})
    assert "<b>1 game year</b>" in page.text
    assert "meetings" in page.text


def test_nobody_else_starts_one_for_it(owner, stranger):
    club = members.found("Thursday club", "UTC", guest_client("Ben").player)
    for client in owner, stranger:
        for id in club.pk, "%00":
            assert client.get(f"{ESTIMATE}?club={id}").status_code == 404
            assert client.post(f"{NEW}?club={id}", UNTOUCHED).status_code == 404
    assert not Campaign.objects.exists()
