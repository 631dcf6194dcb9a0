"""Going away, deputies and stand-ins, as the rules see them."""

from datetime import UTC, date, datetime

import pytest

from campaigns.rules import reports
from campaigns.rules.absences import ComeBack, GoAway, StandDown
from campaigns.rules.clock import next_tick
from campaigns.rules.elements import element_list
from campaigns.rules.orders import GiveOrder
from campaigns.rules.organiser import HandOver, ProposeOrganiser
from campaigns.rules.queue import QueueOrder
from campaigns.rules.raids import OfferRaid, rivals
from campaigns.rules.seats import Leave, PartWays, ReplacePlayer, TakeClan, TakePartner, free_clans
from campaigns.rules.stand_ins import DropStandIn, NameStandIn
from campaigns.rules.state import Order, Outcome, Preferences, QueuedOrder, Secrets, WinterPlan
from campaigns.rules.times import Times
from campaigns.rules.turn import awaited
from campaigns.rules.winter import PlanWinter
from core.engine.dice import RandomDice
from tests.campaigns.rules.playing import IMAGAWA, MORI, ODA, SHIMAZU, TAKEDA, UESUGI, at_war, refused

BACK = date(2030, 4, 1)
SOMEBODY = 77


def war(times=None, **given):
    club = at_war({"armies": {"Mori": "Fukuyama", "Oda": "Kyoto", "Takeda": "Gifu"}} | given, times)
    club.dice = RandomDice()
    return club


def at_settsu():
    club = war()
    club.march(Mori="Settsu", Oda="Settsu")
    return club


def test_the_computer_plays_and_nobody_waits_or_takes_the_clan():
    club = war()
    club.do(MORI, GoAway(BACK))
    assert (awaited(club.board), free_clans(club.board)) == ([ODA, TAKEDA], [])
    assert not club.may(MORI, TakeClan) and not club.may(MORI, GiveOrder)
    club.march()
    assert club.board.serial == 2 or club.board.step == "battles"


def test_they_are_back_as_the_day_begins_in_the_clubs_zone_with_their_secrets():
    club = war(Times(zone="Asia/Tokyo"), ninja={"Mori": 1}, reserve={"Mori": 1})
    secrets = club.view(MORI).secrets
    club.do(MORI, GoAway(date(2030, 3, 5)))
    assert next_tick(club.board) == datetime(2030, 3, 4, 15, tzinfo=UTC)
    club.wait(hours=2, minutes=59)
    assert MORI not in awaited(club.board)
    club.wait(minutes=1)
    assert MORI in awaited(club.board) and club.view(MORI).secrets == secrets


def test_going_and_coming_back_gains_no_time():
    club = war()
    due = club.board.due
    club.now = due.replace(minute=0, hour=due.hour - 1)
    club.do(MORI, GoAway(BACK))
    club.do(MORI, ComeBack())
    assert (club.board.due, club.board.absences) == (due, ())


@pytest.mark.parametrize("day", [date(2030, 3, 4), date(2030, 7, 3), date.max, date.min])
def test_the_day_is_from_tomorrow_to_120_days_ahead(day):
    with refused("bad-day-back"):
        war().do(MORI, GoAway(day))


def test_final_orders_queued_orders_and_preferences_are_kept():
    club, wishes = war(), Preferences(heir="BD")
    club.do(MORI, GiveOrder(Order("Settsu"), wishes, ready=True))
    club.do(MORI, QueueOrder(QueuedOrder(2, "Fukuyama")))
    club.do(MORI, GoAway(BACK))
    club.do(ODA, GiveOrder(Order(), ready=True))
    club.do(TAKEDA, GiveOrder(Order(), ready=True))
    assert club.board.position.armies[MORI].city == "Settsu" and club.board.run_by_computer(MORI)
    club.march()
    assert club.board.position.armies[MORI].city == "Fukuyama"
    assert club.view(MORI).secrets.preferences == wishes


def test_the_organisers_role_is_minded_and_comes_back():
    club = war()
    club.do(SHIMAZU, GoAway(BACK, SOMEBODY))
    assert club.board.organiser == MORI
    club.do(MORI, GoAway(BACK))
    assert club.board.organiser == ODA
    club.do(MORI, ComeBack())
    assert club.board.organiser == ODA
    club.do(SHIMAZU, ComeBack())
    assert club.board.organiser == SHIMAZU


def test_a_role_that_was_handed_on_meanwhile_does_not_come_back():
    club = war()
    club.do(SHIMAZU, GoAway(BACK))
    club.do(MORI, HandOver(ODA))
    club.do(SHIMAZU, ComeBack())
    assert club.board.organiser == ODA


def test_an_absent_clan_has_no_vote_and_the_last_player_stays():
    club = war()
    club.do(MORI, ProposeOrganiser(ODA))
    for side in MORI, TAKEDA, IMAGAWA, UESUGI:
        club.do(side, GoAway(BACK, SOMEBODY))
    assert (club.board.organiser_votes, club.board.majority) == ((), 2)
    club.do(ODA, GoAway(BACK, SOMEBODY))
    with refused("everybody-away"):
        club.do(SHIMAZU, GoAway(BACK))


def test_the_computer_fights_a_deputys_own_clan_and_then_gives_the_clan_back():
    club = war()
    club.do(MORI, GoAway(BACK, SOMEBODY, ODA))
    club.march(Mori="Settsu", Oda="Settsu")
    assert club.board.run_by_computer(MORI) and awaited(club.board) == [ODA]
    club.do(ODA, reports.Report(1, Outcome(None)))
    club.do(TAKEDA, reports.Confirm(1, Outcome(None)))
    assert club.board.serial == 2 and not club.board.run_by_computer(MORI)


def test_todays_enemy_is_no_deputy():
    with refused("deputy-is-the-enemy"):
        at_settsu().do(MORI, GoAway(BACK, SOMEBODY, ODA))


@pytest.mark.parametrize(("side", "action"), [(MORI, StandDown()), (ODA, Leave()), (ODA, GoAway(BACK))])
def test_the_computer_takes_over_from_a_deputy_who_goes(side, action):
    club = war()
    club.do(MORI, GoAway(BACK, SOMEBODY, ODA))
    club.do(side, action)
    assert club.board.run_by_computer(MORI) and not club.board.absence(MORI).deputy


def test_an_absent_player_can_be_replaced():
    club = war(ninja={"Mori": 1}, reserve={"Mori": 1})
    club.do(MORI, GoAway(BACK, SOMEBODY))
    club.do(SHIMAZU, ReplacePlayer(MORI))
    assert (club.board.absences, free_clans(club.board), club.view(MORI).secrets) == ((), [MORI], Secrets())


def test_an_absent_player_stands_in_the_ballot_but_is_not_awaited():
    club = war(turn=8, settings={"years": 1})
    club.do(MORI, GoAway(BACK))
    club.deadline()
    assert club.board.step == "ballot"
    assert MORI in club.board.position.players and MORI not in awaited(club.board)


def test_a_shared_clan_is_left_by_one_at_a_time():
    club = war()
    club.do(MORI, TakePartner())
    club.do(MORI, GiveOrder(Order("Settsu"), ready=True))
    assert not club.may(MORI, Leave) and not club.may(MORI, TakePartner)
    club.do(MORI, PartWays(SOMEBODY))
    assert club.view(MORI).secrets.order == Order("Settsu") and club.board.ready == (MORI,)
    assert club.may(MORI, Leave)


def test_a_stand_in_keeps_an_absent_players_battle_from_the_computer():
    club = at_settsu()
    club.do(MORI, NameStandIn(1, SOMEBODY))
    club.do(MORI, GoAway(BACK))
    assert not club.board.run_by_computer(MORI)
    club.do(MORI, DropStandIn(1))
    assert club.board.run_by_computer(MORI)


def test_nobody_stands_in_against_their_own_clan_or_for_both_sides():
    club = at_settsu()
    with refused("stand-in-not-free"):
        club.do(MORI, NameStandIn(1, SOMEBODY, ODA))
    club.do(MORI, NameStandIn(1, SOMEBODY, TAKEDA))
    with refused("stand-in-not-free"):
        club.do(ODA, NameStandIn(1, SOMEBODY, TAKEDA))


def test_a_deputy_does_not_judge_the_battle_that_they_fought():
    club = at_settsu()
    club.do(MORI, GoAway(BACK, SOMEBODY, SHIMAZU))
    club.do(MORI, reports.Report(1, Outcome(MORI)))
    club.do(ODA, reports.Report(1, Outcome(ODA)))
    assert awaited(club.board) == [TAKEDA, IMAGAWA, UESUGI] and not club.may(SHIMAZU, reports.Settle)


def test_neither_a_stand_in_nor_a_deputy_judges():
    club = at_settsu()
    club.do(MORI, NameStandIn(1, SOMEBODY, SHIMAZU))
    club.do(UESUGI, GoAway(BACK, SOMEBODY, ODA))
    club.do(MORI, reports.Report(1, Outcome(MORI)))
    club.do(ODA, reports.Report(1, Outcome(ODA)))
    assert awaited(club.board) == [TAKEDA, IMAGAWA]
    assert not club.may(SHIMAZU, reports.Settle) and not club.may(MORI, DropStandIn)


def test_what_was_saved_but_not_made_final_is_carried_out_too():
    club = war(turn=7, reserve={"Mori": 2})
    club.do(MORI, GiveOrder(Order("Hiroshima", "siege")))
    club.do(MORI, GoAway(BACK))
    club.deadline()
    assert club.board.position.armies[MORI].city == "Hiroshima"
    club.do(MORI, ComeBack())
    club.do(MORI, PlanWinter(WinterPlan(("KN",), "Matsuyama")))
    club.do(MORI, GoAway(BACK))
    club.deadline()
    assert club.logged("bought", MORI) == [{"elements": element_list(["KN"])}]
    assert club.board.position.armies[MORI].city == "Matsuyama"


def test_the_computer_offers_no_absent_players_clan_as_a_vassal():
    far = {"armies": {"Mori": "Mito", "Oda": "Kyoto"}, "cities": {"Oda": ["Fukuyama"]}, "clocks": {"Mori": 2}}
    club = war(settings={"house_rules": ["vassals"]}, **far)
    club.do(MORI, GoAway(BACK))
    club.deadline()
    assert club.board.serial == 2 and not club.logged("fealty.offered")


def test_a_deputy_does_not_raid_the_clan_that_they_mind():
    club = war(settings={"house_rules": ["raids"]})
    club.do(MORI, OfferRaid(ODA))
    club.do(MORI, GoAway(BACK, SOMEBODY, ODA))
    assert MORI not in rivals(club.board, ODA) and ODA not in rivals(club.board, MORI)
    with refused("deputy-own-clan"):
        club.do(ODA, OfferRaid(MORI))


def test_a_raids_stand_in_goes_with_the_deputy_and_not_at_somebodys_secret_order():
    club = war(settings={"house_rules": ["raids"]})
    club.do(MORI, OfferRaid(TAKEDA))
    club.do(TAKEDA, OfferRaid(MORI))
    club.do(MORI, NameStandIn(club.board.raids[0].number, SOMEBODY))
    club.do(MORI, GoAway(BACK, SOMEBODY, ODA))
    club.do(ODA, Leave())
    assert club.board.raids[0].stand_ins == ()
    assert club.do(TAKEDA, GiveOrder(Order("Odawara"))) == []
