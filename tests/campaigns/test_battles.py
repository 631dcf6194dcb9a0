"""A battle's page, and its pregame."""

import random
import re
from dataclasses import replace
from datetime import UTC, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from campaigns.fights import in_proportion
from campaigns.models import Fight
from campaigns.rules.organiser import CorrectArmy, CorrectCity
from campaigns.rules.times import Times
from core.engine import services
from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.random_player import choose
from pregame.rules.state import Result
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.table_talk import errors_in, save_list

PAGE = "battles/1-1/"


@pytest.fixture
def club(db):
    """Mori, with 12, attacks Oda's 14 at Settsu. Takeda organises."""
    club = Club(seats=(TAKEDA, ODA, MORI), times=Times(zone="Asia/Tokyo")).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    return club


def test_the_page_has_both_armies_the_table_and_the_stakes(club):
    page = club.spectator.get(club.watch + PAGE).text
    for words in (
        "14 elements",
        "12 elements",
        "The table is 2 feet long",
        "Mori takes Settsu",
        "In a draw, Mori retreats",
    ):
        assert words in page
    assert "<form" not in page
    for missing in "battles/1-2/", "battles/2-1/", "battles/0-1/", f"battles/{'9' * 30}-1/":
        assert club.spectator.get(club.watch + missing).status_code == 404


def test_a_date_is_proposed_and_agreed_in_the_clubs_zone(club):
    day = (club.board.battles[0].due - timedelta(days=3)).date()
    for seat in ODA, MORI:
        club.play(seat, "date", PAGE, date=f"{day}T19:00")
    battle = club.board.battles[0]
    assert battle.date.astimezone(UTC).time() == time(10)
    assert battle.date.astimezone(ZoneInfo("Asia/Tokyo")).date() == day
    assert "To be fought on" in club.clients[TAKEDA].get(club.url).text


@pytest.mark.parametrize("date", ["soon", "9999-12-31T23:59", "0001-01-01T00:00", "2020-01-01T10:00"])
def test_a_bad_date_is_explained(club, date):
    assert errors_in(club.post(ODA, "date", PAGE, date=date))["date"]
    assert club.board.battles[0].date is None


def test_more_losses_than_an_army_has_are_refused(club):
    assert errors_in(club.post(ODA, "report", PAGE, winner=ODA, lost1_3=5)) == {"lost1_3": "Enter 4 or less."}


def test_a_confirmed_report_moves_the_campaign_on_and_keeps_its_page(club):
    club.play(MORI, "report", PAGE, winner=MORI, lost0_3=2)
    assert "has been changed" in errors_in(club.post(ODA, "confirm", PAGE, shown="something else"))[""]
    club.play(
        ODA,
        "confirm",
        PAGE,
        shown=re.search(r'name="shown" value="(\w+)"', club.clients[ODA].get(club.url + PAGE).text)[1],
    )
    assert (club.board.serial, club.board.position.owners["Settsu"]) == (2, MORI)
    assert "a win for Mori; Oda loses 2 AX" in club.spectator.get(club.watch + PAGE).text


def test_the_organiser_settles_a_dispute_in_the_open(club):
    club.play(MORI, "report", PAGE, winner=MORI)
    club.play(ODA, "report", PAGE, winner="draw")
    club.play(TAKEDA, "settle", PAGE, winner="report0")
    assert club.board.position.armies[MORI].city == "Fukuyama"
    assert "settles the battle of Settsu: a draw" in club.spectator.get(club.watch + "organiser/").text


def test_dice_need_both_sides(club):
    club.play(MORI, "dice", PAGE, offered="yes")
    assert club.board.step == "battles"
    club.play(ODA, "dice", PAGE, offered="yes")
    assert "Die showing" in club.spectator.get(club.watch + PAGE).text


def test_one_tap_opens_one_pregame_with_their_factions_and_limits(club):
    opened = {club.clients[seat].post(f"{club.url}{PAGE}fight/").url for seat in (MORI, ODA, MORI)}
    assert opened == {f"/games/{Fight.objects.get().pregame_id}/"}
    page = club.clients[MORI].get(opened.pop())
    terms = page.context["page"].board.terms
    assert (terms.limits, terms.occasion.factions) == ((14 * 50, 12 * 50), ("oda", "mori"))
    assert "This battle calls for the faction Mori." in page.text
    assert club.clients[TAKEDA].post(f"{club.url}{PAGE}fight/").url == club.url + PAGE


def test_a_small_army_still_has_200_points(db):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.do(TAKEDA, CorrectArmy(MORI, "Fukuyama", ("CV", "AX", "AX"), "CV", "A remnant"))
    club.march({MORI: "Settsu"})
    assert "Mori has 200 points" in club.clients[MORI].get(club.url + PAGE).text


def test_a_pregames_result_comes_back_as_a_report(club):
    url = club.clients[ODA].post(f"{club.url}{PAGE}fight/").url
    game, rng = Fight.objects.get().pregame, random.Random(3)

    def seen(viewer=None):
        game.refresh_from_db()
        return services.view_of(PREGAME, game, viewer)

    def post(seat, move, **fields):
        data = {"move": move, "moment": PREGAME.moment(seen())} | fields
        assert club.clients[seat].post(url, data).status_code == 302

    for seat, faction in (ODA, "oda"), (MORI, "mori"):
        army = save_list(club.clients[seat], "tokugawa").army
        # The hatamoto and Honda's five units, with no options.
        clan = replace(army.clans[1], units=tuple(replace(unit, options=()) for unit in army.clans[1].units))
        post(seat, "army", army=save_list(club.clients[seat], "tokugawa", faction=faction, clans=(clan,)).pk)

    for seat in 0, 1:
        services.act(PREGAME, game.pk, seat, SealBids({}))
    while (board := seen().board).step != "battle":
        services.act(PREGAME, game.pk, board.awaited[0], choose(seen(board.awaited[0]), rng))
    for seat in MORI, ODA:
        post(seat, "report", winner=1, lost0=3, lost1=1, killed0="on")

    report = club.board.battles[0].reports[1]
    assert (report.winner, report.leader_died) == (MORI, (True, False))
    assert [len(lost) for lost in report.lost] == [14 * 3 // 6, 12 * 1 // 6]
    assert "Confirm the report" in club.clients[ODA].get(club.url + PAGE).text

    wiped = in_proportion(
        club.board.battles[0], replace(seen().board, result=Result(0, (6, 6), (False, False)))
    )
    assert [len(lost) for lost in wiped.lost] == [13, 12]


def test_a_player_is_warned_of_what_winter_would_starve(db):
    club = Club().begin()
    assert club.clients[MORI].get(club.url).context["warnings"] == []
    club.do(ODA, CorrectCity("Hiroshima", None, "To cut the supply"))
    assert list(map(str, club.clients[MORI].get(club.url).context["warnings"])) == [
        "Winter comes in 7 turns. Where it stands, your army has supply for 8 elements, "
        "and 3 AX and 1 PS would starve."
    ]
