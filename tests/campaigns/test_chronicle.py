import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.drawing.chart import cities_held
from campaigns.rules.map import japan
from campaigns.rules.orders import GiveOrder
from campaigns.rules.state import Order, Preferences
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_map import at_war, fight_at_gifu, win_at_gifu

pytestmark = pytest.mark.django_db
PAGES = ["chronicle/", "chronicle/0/", "poster/", "export.json"]


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def test_every_page_opens_from_the_gathering_to_the_end():
    club, steps = Club((ODA, MORI), years=1), []

    def read():
        steps.append(club.board.step)
        for page in [*PAGES, f"chronicle/{club.board.serial}/"]:
            assert club.spectator.get(club.watch + page).status_code == 200

    read()
    club.begin()
    while club.board.step != "over":
        if club.board.step not in steps:
            read()
        club.pass_deadline()
    read()
    assert steps == ["gathering", "orders", "winter", "ballot", "over"]
    assert "Oda Nobunaga is Shogun" in words(club.spectator.get(club.watch + "chronicle/"))
    assert "Oda Nobunaga is Shogun" not in words(club.spectator.get(club.watch + "chronicle/3/"))


def test_a_past_turn_has_its_own_position_report_and_dice(dice):
    club = at_war(dice)
    muster, first = (club.clients[ODA].get(f"{club.url}chronicle/{serial}/") for serial in (0, 1))
    assert "<title>Osaka, Oda</title>" in muster.text
    assert "<title>Osaka, Shimazu." in first.text
    assert "Shimazu takes Osaka by siege" in words(first)
    assert re.findall(r"die face-(\d)", first.text) == ["6", "2"]
    assert [(row.place, row.side) for row in first.context["standings"][:2]] == [(1, SHIMAZU), (2, ODA)]
    assert [row.place for row in first.context["standings"][2:]] == [3, 3, 3, 6]


def test_a_battle_is_linked_and_its_honour_is_in_the_ledger(dice):
    club = at_war(dice)
    fight_at_gifu(club)
    link = f'href="{club.watch}battles/2-1/"'
    assert link in club.spectator.get(club.watch + "chronicle/2/").text
    win_at_gifu(club)
    page = club.spectator.get(club.watch + "chronicle/")
    assert link in page.text
    assert "The honour ledger Year 1, turn 2 Takeda gains 1 honour at Gifu" in words(page)


def test_no_future_turn_and_no_outsider(outsider):
    club = Club().begin()
    for serial in (2, 10**30):
        assert club.clients[ODA].get(f"{club.url}chronicle/{serial}/").status_code == 404
    assert {outsider.get(club.url + page).status_code for page in PAGES} == {404}


def test_an_order_changes_no_page_but_its_own_players_export():
    club = Club().begin()

    def read(seat):
        return {page: club.clients[seat].get(club.url + page).text for page in [*PAGES, "chronicle/1/"]}

    before = {seat: read(seat) for seat in (ODA, TAKEDA)}
    club.do(TAKEDA, GiveOrder(Order("Edo", stance="siege"), Preferences(retreat="Gifu")))
    assert read(ODA) == before[ODA]
    assert [page for page, text in read(TAKEDA).items() if text != before[TAKEDA][page]] == ["export.json"]


def test_queries_do_not_grow_with_the_turns():
    club, counts = Club((ODA, MORI)).begin(), []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            club.spectator.get(club.watch + "chronicle/")
        counts.append(len(queries))
        club.march()
        club.march()
    assert counts[0] == counts[1]


def test_a_chart_of_fifty_years_draws_only_the_changes():
    map = replace(japan(), houses=japan().houses[:3])
    chart = cities_held(map, [{"Udo": 0, "Omi": 1}] * 200 + [{"Udo": 1, "Omi": 1}] * 201)
    assert [(strip.steps, strip.held[-1]) for strip in chart.strips] == [
        ("M0 -1H200V0H401", 0),
        ("M0 -1H200V-2H401", 2),
    ]
    assert [year for year, *_ in chart.years] == [1, 10, 20, 30, 40, 50]
