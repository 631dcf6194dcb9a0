"""Adjudication cases for raids (R105)."""

from datetime import timedelta

import pytest

from campaigns.rules import clock, raids
from campaigns.rules.meetings import CopyMeetings
from campaigns.rules.nights import Attendee, Meeting
from campaigns.rules.orders import GiveOrder
from campaigns.rules.raids import CallOffRaid, DeclineRaid, OfferRaid
from campaigns.rules.reports import BackReport, Confirm, OfferDice, Reopen, Report, Settle
from campaigns.rules.seats import Leave, ReplacePlayer
from campaigns.rules.state import CLOCK, Order, Outcome
from campaigns.rules.turn import awaited
from core.engine.dice import GivenDice
from tests.campaigns.rules.invariants import check_state
from tests.campaigns.rules.playing import (
    IMAGAWA,
    MORI,
    ODA,
    SHIMAZU,
    TAKEDA,
    UESUGI,
    at_war,
    refused,
    reloaded,
)
from tests.campaigns.rules.raiding import check_raids
from tests.campaigns.rules.test_cases import Script

ARMIES = {"Shimazu": "Kagoshima", "Mori": "Fukuyama", "Oda": "Settsu", "Takeda": "Gifu", "Uesugi": "Izawa"}


def war(rules=("raids",), years=5, **given):
    return at_war({"armies": ARMIES, "settings": {"house_rules": rules, "years": years}} | given)


def agree(club, raider=MORI, raided=TAKEDA):
    club.do(raider, OfferRaid(raided))
    club.do(raided, OfferRaid(raider))
    club.state = reloaded(club.state)
    return club.board.raids[-1].number


def fight(club, winner, raider=MORI, raided=TAKEDA):
    number = agree(club, raider, raided)
    for side in raider, raided:
        club.do(side, Report(number, Outcome(winner)))
    return number


def earned(club, side):
    check_state(club.state)
    check_raids(club.board)
    clan = club.board.position.clans[side]
    return clan.honour, clan.reserve


def run_out(club):
    club.now = club.board.open_raids[0].due
    club.do(CLOCK, clock.Tick())


def test_as_written_there_are_no_raids():
    with refused("engine.not-now"):
        war(rules=()).do(MORI, OfferRaid(TAKEDA))


def test_every_win_earns_honour_every_second_a_replacement_and_every_second_loss_honour():
    club = war()
    for winner, loser in ((1, 0), (0, 0)), ((2, 1), (1, 0)), ((3, 1), (1, 0)), ((4, 2), (2, 0)):
        fight(club, MORI)
        club.march()
        assert (earned(club, MORI), earned(club, TAKEDA)) == (winner, loser)
    fight(club, None)
    club.march()
    assert (earned(club, MORI), earned(club, TAKEDA)) == ((4, 2), (2, 0))


def test_nothing_is_lost_whatever_is_reported():
    club = war()
    before, number = club.board.position, agree(club)
    club.do(MORI, Report(number, Outcome(MORI, ((1,), tuple(range(12))), (True, True))))
    club.do(TAKEDA, Report(number, Outcome(MORI)))
    club.march()
    assert (club.board.position.armies, club.board.position.owners) == (before.armies, before.owners)
    assert earned(club, MORI) == (1, 0)


def test_a_raid_outlasts_turns_which_do_not_wait_for_it():
    club = war()
    number = agree(club)
    club.march()
    club.march()
    club.do(TAKEDA, Report(number, Outcome(TAKEDA)))
    club.do(MORI, Confirm(number, Outcome(TAKEDA)))
    club.march()
    assert (club.board.serial, club.board.raids, earned(club, TAKEDA)) == (4, (), (1, 0))
    assert [(raid.raid_turn, raid.number, raid.applied) for raid in club.board.last.raids] == [(1, 101, True)]


def test_a_clan_raids_once_a_turn_and_has_two_unfinished_at_most():
    club = war()
    agree(club)
    for side, other in (MORI, ODA), (ODA, TAKEDA):
        with refused("campaign.raid.once-a-turn"):
            club.do(side, OfferRaid(other))
    club.march()
    with refused("campaign.raid.already-agreed"):
        club.do(MORI, OfferRaid(TAKEDA))
    agree(club, MORI, ODA)
    club.march()
    with refused("campaign.raid.too-many", clan="Mori"):
        club.do(UESUGI, OfferRaid(MORI))


def test_offers_stand_until_answered_and_a_clan_has_one_out():
    club = war()
    for other in ODA, TAKEDA, TAKEDA:
        club.do(MORI, OfferRaid(other))
    club.do(UESUGI, OfferRaid(ODA))
    club.march()
    assert club.board.raid_offers == ((MORI, TAKEDA), (UESUGI, ODA))
    assert len(club.logged("raid-offer.made", MORI)) == 2
    club.do(ODA, DeclineRaid(UESUGI))
    club.do(SHIMAZU, OfferRaid(TAKEDA))
    club.do(TAKEDA, OfferRaid(MORI))
    assert (club.board.raid_offers, club.board.raids[0].sides) == ((), (MORI, TAKEDA))
    for other in MORI, 17:
        with refused("campaign.raid.pick-a-clan"):
            club.do(MORI, OfferRaid(other))


def test_a_raider_who_gets_a_battle_keeps_the_raid_but_agrees_no_other():
    club = war()
    number = agree(club)
    club.march(Mori="Settsu")
    assert awaited(club.board) == [MORI, ODA]
    for side, other in (ODA, UESUGI), (UESUGI, ODA):
        with refused("campaign.raid.has-battle", clan="Oda"):
            club.do(side, OfferRaid(other))
    for side in MORI, TAKEDA:
        club.do(side, Report(number, Outcome(MORI)))
    assert club.board.step == "battles"
    for side in MORI, ODA:
        club.do(side, Report(1, Outcome(ODA, ((), (1, 2)))))
    assert (earned(club, MORI), len(club.board.position.armies[MORI].elements)) == ((1, 0), 10)


def test_a_turn_that_waits_a_week_for_a_battle_allows_another_raid():
    club = war()
    club.march(Mori="Settsu")
    fight(club, TAKEDA, UESUGI, TAKEDA)
    club.wait(days=5)
    with refused("campaign.raid.once-a-turn"):
        club.do(UESUGI, OfferRaid(TAKEDA))
    club.wait(days=1)
    fight(club, TAKEDA, UESUGI, TAKEDA)
    for side in MORI, ODA:
        club.do(side, Report(1, Outcome(ODA)))
    assert (earned(club, TAKEDA), earned(club, UESUGI)) == ((2, 1), (1, 0))


def test_a_battle_that_is_put_off_to_a_later_meeting_is_no_bar():
    club = war()
    nights = {2: (MORI, TAKEDA), 23: (MORI, ODA)}
    meetings = (
        Meeting(club.now + timedelta(days=days), tuple(Attendee(side, (side,)) for side in sides))
        for days, sides in nights.items()
    )
    club.do(CLOCK, CopyMeetings(tuple(meetings)))
    club.march(Mori="Settsu")
    agree(club)
    assert club.board.raids[0].booking.meeting == club.now + timedelta(days=2)


def test_an_unfought_raid_lapses_and_an_unanswered_report_stands():
    club = war()
    agree(club)
    club.do(ODA, Report(agree(club, ODA, UESUGI), Outcome(ODA)))
    club.wait(days=3)
    assert [raid.outcome for raid in club.board.raids] == [None, Outcome(ODA)]
    club.deadline()
    club.deadline()
    run_out(club)
    assert (club.board.raids, earned(club, ODA)) == ((), (1, 0))
    assert earned(club, MORI) == earned(club, TAKEDA) == (0, 0)


def test_an_outage_gives_a_raid_one_day_of_grace_and_a_pause_its_whole_length():
    club = war()
    due = club.now + timedelta(days=14)
    agree(club)
    club.do(SHIMAZU, clock.Pause(30))
    club.wait(days=20)
    club.do(SHIMAZU, clock.Resume())
    assert club.board.raids[0].due == due + timedelta(days=20)
    club.do(MORI, Report(101, Outcome(MORI)))
    club.wait(days=3, hours=1)
    assert club.board.open_raids[0].due == club.now + timedelta(days=1)
    club.wait(days=1, hours=1)
    assert club.board.raids[0].outcome == Outcome(MORI)


def test_a_secret_order_passes_no_deadline_of_a_raid():
    club = war()
    agree(club)
    club.now += timedelta(days=15)
    assert club.do(ODA, GiveOrder(Order("Fukuyama"))) == []


def test_either_side_calls_it_off_until_it_is_reported():
    club = war()
    first = agree(club)
    club.do(TAKEDA, CallOffRaid(first))
    second = agree(club)
    with refused("not-in-this-battle"):
        club.do(TAKEDA, CallOffRaid(first))
    club.do(MORI, Report(second, Outcome(MORI)))
    assert not club.may(TAKEDA, CallOffRaid)


def test_dice_settle_a_raid_with_no_roll_for_elements_or_the_leader():
    club = war()
    number = agree(club)
    # A tie, then four rounds lost. By the last the winner leads by three elements, and adds 1.
    club.dice = GivenDice([3, 3, 2, 5, 2, 5, 2, 5, 4, 4])
    for side in MORI, TAKEDA:
        club.do(side, OfferDice(number))
    assert (club.board.raids[0].outcome, club.dice.left) == (Outcome(TAKEDA), [])


def test_the_organiser_corrects_a_raid_until_the_turn_ends():
    club = war()
    number = fight(club, MORI)
    club.do(SHIMAZU, Reopen(number))
    club.do(MORI, Report(number, Outcome(MORI)))
    club.do(SHIMAZU, Settle(number, Outcome(TAKEDA)))
    club.march()
    assert (earned(club, MORI), earned(club, TAKEDA)) == ((0, 0), (1, 0))
    assert not club.may(SHIMAZU, Settle)


def test_the_other_players_judge_the_organisers_own_raid():
    club = war()
    number = agree(club, SHIMAZU, MORI)
    for side in SHIMAZU, MORI:
        club.do(side, Report(number, Outcome(side)))
    for juror in ODA, TAKEDA, UESUGI:
        club.do(juror, BackReport(number, MORI))
    assert club.board.raids[0].outcome == Outcome(MORI)


def test_a_player_who_leaves_mid_raid_leaves_it_to_the_computer_and_takes_their_offers():
    club = war()
    number = agree(club)
    club.do(TAKEDA, OfferDice(number))
    club.do(ODA, OfferRaid(UESUGI))
    for side in TAKEDA, ODA:
        club.do(side, Leave())
    assert (club.board.raid_offers, club.board.raids[0].dice_offered_by) == ((), ())
    club.do(MORI, Report(number, Outcome(MORI)))
    club.do(UESUGI, Confirm(number, Outcome(MORI)))
    assert club.board.raids[0].outcome == Outcome(MORI)


@pytest.mark.parametrize(("rules", "open_raids"), [(("raids",), 0), (("raids", "vassals"), 1)])
def test_a_raid_stands_if_a_clan_becomes_a_vassal_and_lapses_if_it_goes_out(rules, open_raids):
    club = war(rules, cities={"Mori": ["Takasaki"]}, clocks={"Takeda": 1}, armies={"Mori": "Fukuyama"})
    agree(club)
    club.march()
    assert len(club.board.open_raids) == open_raids
    check_raids(club.board)


def test_a_clan_with_no_army_raids_with_the_usual_twelve():
    club = war()
    agree(club, IMAGAWA, TAKEDA)
    assert len(club.board.raids[0].armies[0]) == 12


def test_the_last_turns_plunder_is_there_to_spend_in_winter_which_has_raids_too():
    club = war(turn=6)
    for _ in range(2):
        fight(club, MORI)
        club.march()
    assert (club.board.step, club.view(MORI).replacements) == ("winter", 2)
    fight(club, TAKEDA)
    club.deadline()
    assert earned(club, TAKEDA) == (2, 1)


def test_at_the_campaigns_end_a_report_stands_before_the_ballot_and_the_rest_lapse():
    club = war(years=1, turn=8)
    club.now = club.board.due - timedelta(hours=1)
    club.do(MORI, Report(agree(club), Outcome(MORI)))
    agree(club, ODA, UESUGI)
    club.do(SHIMAZU, OfferRaid(IMAGAWA))
    club.deadline()
    assert (club.board.step, earned(club, MORI), earned(club, ODA)) == ("ballot", (1, 0), (0, 0))
    assert [raid.sides for raid in club.board.last.raids] == [(MORI, TAKEDA)]
    assert not club.may(ODA, OfferRaid)


def test_the_computer_accepts_at_once_and_offers_a_raid_to_a_player_who_has_none():
    club = war(control={"Imagawa": "computer"}, clans=["Shimazu", "Mori", "Imagawa"], armies={})
    club.dice = Script(())
    club.do(SHIMAZU, OfferRaid(IMAGAWA))
    assert club.board.raids[0].sides == (SHIMAZU, IMAGAWA)
    club.march()
    assert club.board.raid_offers == ((IMAGAWA, MORI),)
    club.do(MORI, OfferRaid(IMAGAWA))
    assert club.board.raids[1].sides == (IMAGAWA, MORI)


def test_two_idle_computers_raid_each_other_by_dice():
    control = {"Imagawa": "computer", "Uesugi": "computer"}
    club = war(control=control, armies={"Mori": "Fukuyama"})
    club.dice = Script([6, 1] * 4)
    club.march()
    (raid,) = club.board.last.raids
    assert (set(raid.sides), raid.by_dice) == ({IMAGAWA, UESUGI}, True)
    assert earned(club, raid.sides[0]) == (1, 0)


def test_a_person_an_enemy_and_a_fair_match_are_suggested_first():
    armies = ARMIES | {"Oda": "Settsu CV! AX*20"}
    club = war(armies=armies, allies=[("Mori", "Shimazu")], control={"Imagawa": "computer"})
    assert raids.rivals(club.board, MORI)[2:] == [ODA, SHIMAZU, IMAGAWA]


def test_an_organiser_cannot_remove_the_enemy_in_a_raid_that_they_have_reported():
    club = war()
    number = agree(club, SHIMAZU, MORI)
    assert club.may(SHIMAZU, ReplacePlayer)
    club.do(SHIMAZU, Report(number, Outcome(SHIMAZU)))
    assert not club.may(SHIMAZU, ReplacePlayer)
