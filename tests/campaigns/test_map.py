import re
from dataclasses import replace

import pytest
from django.template import engines

from campaigns.drawing import scene
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.orders import GiveOrder, OrderMarch
from campaigns.rules.position import Army
from campaigns.rules.reports import Report
from campaigns.rules.state import Order, Outcome
from tests.campaigns.club import IMAGAWA, MORI, ODA, SHIMAZU, TAKEDA, UESUGI, Club
from tests.campaigns.test_map_layout import club_map

pytestmark = pytest.mark.django_db


def at_war(dice):
    """Turn 2. Oda is shut up in Kyoto and has lost Osaka, and the two clans of the west are allies."""
    club = Club((ODA, MORI, TAKEDA, SHIMAZU, IMAGAWA, UESUGI))
    club.begin({ODA: "Kyoto", UESUGI: "Komatsu", TAKEDA: "Gifu", IMAGAWA: "Edo", SHIMAZU: "Kagoshima"})
    club.do(MORI, OfferAlliance(SHIMAZU))
    club.do(SHIMAZU, OfferAlliance(MORI))
    dice += [6, 2]
    marches = {UESUGI: "Kyoto", SHIMAZU: "Osaka", MORI: "Settsu", IMAGAWA: "Odawara"}
    for seat in club.clients:
        club.do(
            seat, GiveOrder(Order(marches.get(seat), stance="siege" if seat == ODA else "battle"), ready=True)
        )
    return club


def fight_at_gifu(club):
    club.march({IMAGAWA: "Gifu", MORI: "Osaka"})


def win_at_gifu(club):
    outcome = Outcome(TAKEDA, ((5,), (4, 5, 6)))
    club.do(TAKEDA, Report(1, outcome))
    club.do(IMAGAWA, Report(1, outcome))


def drawn(club, viewer=None, parts=("figure", "table")):
    macros = engines["jinja2"].env.get_template("campaigns/map/macros.html").module
    return "".join(getattr(macros, part)(scene.live(club.seen(viewer))) for part in parts)


def tappable(html):
    return set(re.findall(r'data-city="([^"]+)"', html))


def test_it_draws_before_there_are_armies():
    html = drawn(Club(), ODA)
    assert html.count('class="city"') == 19
    assert 'id="map-coast"' in html and 'id="sign-flag"' in html
    assert "<title>Osaka, Oda</title>" in html
    assert not tappable(html)


@pytest.mark.parametrize("part", ["figure", "table"])
def test_the_map_and_the_table_tell_the_same_facts(dice, part):
    html = drawn(at_war(dice), parts=[part])
    for fact in (
        "inside the walls",
        "Besieged by Uesugi for 1 turn",
        "Surrenders in 2 turns",
        "Oda has 2 turns to retake it",
        "Shimazu and Mori are allies",
        "Imagawa marches from Edo to Odawara",
    ):
        assert fact in html


def test_only_open_marches_can_be_tapped(dice):
    club = at_war(dice)
    assert tappable(drawn(club, TAKEDA)) == {"Gifu", "Sekigahara", "Takasaki", "Odawara"}
    assert tappable(drawn(club, ODA)) == {"Kyoto"}
    assert not tappable(drawn(club))
    fight_at_gifu(club)
    assert not tappable(drawn(club, TAKEDA))


def test_an_order_is_drawn_for_its_player_alone(dice):
    club = at_war(dice)
    others = [drawn(club, viewer) for viewer in (ODA, MORI, None)]
    club.do(TAKEDA, OrderMarch("Odawara"))
    assert "Your secret order: Takeda marches from Gifu to Odawara" in drawn(club, TAKEDA)
    assert [drawn(club, viewer) for viewer in (ODA, MORI, None)] == others


def test_marches_are_bold_during_battles_and_faint_afterwards(dice):
    club = at_war(dice)
    fight_at_gifu(club)
    during = drawn(club)
    assert "Battle: Takeda against Imagawa" in during
    assert 'class="earlier"' not in during
    win_at_gifu(club)
    assert "Last turn: Imagawa retreats from Gifu to Odawara" in drawn(club)
    assert 'class="earlier"' in drawn(club)


def test_the_supply_line_is_the_viewers(dice):
    club = at_war(dice)
    assert set(scene.live(club.seen(TAKEDA)).sources) == {"Gifu", "Sekigahara", "Takasaki"}
    assert scene.live(club.seen(TAKEDA)).supply.count("M") == 2
    assert scene.live(club.seen()).supply == ""


def test_twenty_armies_in_one_city_each_have_a_place():
    board = Club((0, 1), map=club_map([(35 + n / 5, 137) for n in range(20)], clans=20)).board
    clans = tuple(replace(clan, army=Army("City 0", ())) for clan in board.position.clans)
    banners = scene.public(replace(board, position=replace(board.position, clans=clans))).towns[0].banners
    assert len({banner.at for banner in banners}) == 20


def test_names_stay_text():
    map = club_map([(35, 135), (36, 137)], name='<b x="{}">&'.format)
    map = replace(
        map, name="<b>", houses=tuple(replace(each, name=f"<b x>{each.name}") for each in map.houses)
    )
    club = Club((0, 1), map=map).begin()
    club.do(0, OrderMarch(map.kyoto))
    pages = [club.clients[0].get(club.url + page).text for page in ("chronicle/", "poster/")]
    for html in (drawn(club, 0), *pages):
        assert "<b x" not in html
        assert "&lt;b x=&#34;0&#34;&gt;&amp;" in html


def test_the_page_takes_six_queries(dice, django_assert_num_queries):
    """The session, the player, the game, its seats, its log and the unread letters."""
    club = at_war(dice)
    with django_assert_num_queries(6):
        assert 'id="map"' in club.clients[TAKEDA].get(club.url).text


def test_the_table_is_drawn_only_when_it_is_asked_for():
    club = Club().begin()
    plain, asked = (club.clients[ODA].get(club.url + query).text for query in ("", "?table"))
    assert 'id="position-table"' not in plain and 'href="?table#position"' in plain
    assert 'id="position-table"' in asked
