"""A page says how things stand, and what comes next."""

import pytest

from campaigns.drawing import scene
from campaigns.presenters.status import progress
from campaigns.rules import clock, gathering, reports
from campaigns.rules.orders import GiveOrder
from campaigns.rules.organiser import CorrectArmy, ProposeOrganiser
from campaigns.rules.seats import Leave, ReplacePlayer
from campaigns.rules.state import Order
from core.text.messages import Message
from tests.campaigns.club import IMAGAWA, MORI, ODA, TAKEDA, Club

PAGE = "battles/1-1/"


@pytest.fixture
def club(db):
    """Mori attacks Oda at Settsu, and Imagawa attacks Takeda, who organises, at Gifu."""
    club = Club(seats=(TAKEDA, ODA, MORI, IMAGAWA))
    club.begin({ODA: "Settsu", TAKEDA: "Gifu", IMAGAWA: "Odawara"}).march({MORI: "Settsu", IMAGAWA: "Gifu"})
    return club


def page(club, seat, path=""):
    return club.clients[seat].get(club.url + path)


def test_a_battle_names_the_player_to_meet(club):
    assert "12 elements, led by Chen" in page(club, ODA, PAGE).text


def test_a_paused_battle_threatens_no_deadline(club):
    club.do(TAKEDA, clock.Pause(30))
    shown = page(club, ODA, PAGE)
    assert shown.context["status"] == Message("campaign.paused.open")
    assert "Your move" not in shown.text
    assert "Paused until" in page(club, TAKEDA, "organiser/").text


def test_a_settled_battle_says_what_it_waits_for(club):
    for seat in ODA, MORI:
        club.play(seat, "report", PAGE, winner=MORI)
    text = page(club, ODA, PAGE).text
    assert "when the other results are in. Waiting for Takeda and Imagawa to settle a battle." in text
    assert "Back to the map" in text
    assert "If Mori loses" not in text


def test_a_correction_starts_from_the_result_and_an_amendment_from_ones_own_report(club):
    def filled_in(seat, form):
        fields = page(club, seat, PAGE).context["forms"][form].fields
        return {name: field.initial for name, field in fields.items() if field.initial}

    account = {"winner": str(MORI), "lost0_3": 2, "died1": True}
    club.play(MORI, "report", PAGE, **account)
    assert filled_in(ODA, "report") == {}
    club.play(ODA, "report", PAGE, winner="draw")
    assert (filled_in(MORI, "report"), filled_in(ODA, "report")) == (account, {"winner": "draw"})
    club.play(TAKEDA, "settle", PAGE, winner="report1")
    assert filled_in(TAKEDA, "settle") == account


def test_a_dispute_between_the_only_two_players_promises_no_judge(db):
    club = Club(seats=(ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    for seat in ODA, MORI:
        club.play(seat, "report", PAGE, winner=seat)
    assert "Disputed, with no third player to judge." in page(club, MORI, PAGE).text


def test_the_winner_at_kyoto_is_sent_on_to_the_spoils(db):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Kyoto"})
    club.do(TAKEDA, CorrectArmy(MORI, "Settsu", ("CV", "AX"), "CV", "A raid"))
    club.march({MORI: "Kyoto"})
    for seat in ODA, MORI:
        club.play(seat, "report", PAGE, winner=MORI)
    assert "Your move: pick the spoils of Kyoto." in page(club, MORI, PAGE).text
    assert page(club, ODA).context["warnings"] == [Message("campaign.warning.out")]


def test_two_battles_in_one_city_each_show_their_own_dice_and_the_leaders_flight(db, dice):
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.do(TAKEDA, CorrectArmy(MORI, "Fukuyama", ("CV", "AX"), "CV", "A raid"))
    club.do(TAKEDA, CorrectArmy(TAKEDA, "Osaka", ("CV", "AX"), "CV", "A raid"))
    dice += [6, 1]
    club.march({MORI: "Settsu", TAKEDA: "Settsu"})
    for number, raider in enumerate((MORI, TAKEDA), 1):
        dice[:] = [6, 1, 4, 6, 1, 2]  # The round and the flight; at the end, the retreats and an heir.
        for seat in ODA, raider:
            club.do(seat, reports.OfferDice(number))
    for number, name in enumerate(("Mori", "Takeda"), 1):
        lines = page(club, ODA, f"battles/1-{number}/").context["rounds"]
        assert [(line.who, line.text) for line in lines] == [
            ("", f"At Settsu: Oda 10, {name} 1. {name} loses 1 AX."),
            (name, "is beaten, and its leader escapes."),
        ]


def test_both_sides_of_a_siege_are_told_what_it_may_cost(db, dice):
    club = Club(seats=(ODA, MORI)).begin({MORI: "Matsuyama"})
    dice += [2]
    club.do(ODA, GiveOrder(Order(None, "siege"), ready=True))
    club.do(MORI, GiveOrder(Order("Osaka"), ready=True))
    assert (
        Message("campaign.warning.besieged", clan="Mori", city="Osaka") in page(club, ODA).context["warnings"]
    )
    hold = page(club, MORI).context["destinations"]["Osaka"]
    assert (
        " ".join(map(str, hold)) == "Held by Oda, and its capital. Oda is inside with 14. A siege needs 5+."
    )
    assert "Otherwise it stays inside, whatever you pick below." in page(club, ODA).text
    dice += [2]
    club.do(ODA, GiveOrder(Order(None, "battle"), ready=True))
    club.do(MORI, GiveOrder(Order(None), ready=True))
    assert (club.board.serial, club.board.position.armies[ODA].inside) == (3, True)


def test_a_full_gathering_waits_for_armies_and_not_for_more_players(db):
    club = Club(seats=range(6))
    for seat in set(range(6)) - {ODA}:
        club.do(seat, gathering.SealMuster(gathering.usual_muster(club.board, seat)))
    assert {progress(club.seen(seat)).text for seat in (0, MORI, None)} == {
        Message("campaign.waiting.muster", clans=("Oda",), kyoto="Kyoto")
    }


def test_a_vote_for_an_organiser_says_how_many_it_takes(club):
    club.do(MORI, ProposeOrganiser(ODA))
    assert "It takes 3 votes for the same player." in page(club, ODA, "organiser/").text


def test_the_open_page_of_a_replaced_player_is_sent_away_with_a_reason(club):
    club.do(TAKEDA, ReplacePlayer(MORI))
    refresh = club.clients[MORI].get(club.url, headers={"HX-Request": "true"})
    assert (refresh.status_code, refresh["HX-Redirect"]) == (404, "/campaigns/")
    assert "You no longer have a clan in that campaign." in club.clients[MORI].get("/campaigns/").text


def test_a_free_clan_is_offered_with_its_strength(db):
    club = Club(seats=(ODA, MORI))
    assert "Takeda: 3 cities</option>" in page(club, MORI).text


def test_the_chronicle_gives_a_deadline_only_for_the_turn_under_way(db):
    club = Club().begin()
    club.march()
    assert ["is open until" in page(club, ODA, f"chronicle/{n}/").text for n in (1, 2)] == [False, True]


def test_the_ballot_names_players_as_well_as_clans(db):
    club = Club(years=1).begin()
    while club.board.step != "ballot":
        club.pass_deadline()
    text = page(club, ODA).text
    assert "<b>Ben</b><small>Mori, with 0 honour</small>" in text
    assert text.count('type="radio" name="clan"') == 2


def test_a_move_draws_the_map_once(db, monkeypatch):
    club, drawn, live = Club(seats=(ODA, MORI)).begin(), [], scene.live
    monkeypatch.setattr(
        scene, "live", lambda seen, layout: drawn.append(seen.board.ready) or live(seen, layout)
    )
    club.do(ODA, GiveOrder(Order(None), ready=True))
    form = club.filled_in("order", stance="battle", crossing="ahead", ready="no")
    assert club.clients[ODA].post(club.url, form, headers={"HX-Request": "true"}).status_code == 200
    assert [list(ready) for ready in drawn] == [[]]


def test_a_date_is_agreed_with_a_player_and_simply_set_against_the_computer(club):
    assert "Agree a date" in page(club, ODA, PAGE).text
    club.do(MORI, Leave())
    text = page(club, ODA, PAGE).text
    assert "Set this date" in text
    assert "Agree a date" not in text


def test_each_player_is_led_past_the_map_to_the_muster(db):
    club, link = Club(), '<a href="#muster">'
    assert link in page(club, ODA).text
    assert link in page(club, MORI).text
    club.do(ODA, gathering.SealMuster(gathering.usual_muster(club.board, ODA)))
    assert link not in page(club, ODA).text
