"""Raids and contingents through the site's pages, their pregames and their notices."""

import pytest

from campaigns.notices.waits import waits
from campaigns.presenters.outlook import destinations
from campaigns.rules.alliances import OfferAlliance
from campaigns.rules.contingents import SendContingent
from campaigns.rules.raids import OfferRaid
from campaigns.rules.reports import OfferDice
from campaigns.rules.state import Outcome
from tests.battles.test_ways_in import hidden_in
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_tied_games import War
from tests.pregame.table_talk import errors_in

RULES = ("raids", "contingents")
RAID, BATTLE = "battles/1-101/", "battles/2-1/"


def raiders():
    club = Club(seats=(TAKEDA, ODA, MORI), house_rules=RULES).begin()
    club.play(ODA, "raid", clan=MORI)
    return club


def allies():
    """Mori is about to attack Oda at Osaka, one road from its ally Shimazu at Kagoshima."""
    club = Club(seats=(TAKEDA, ODA, MORI, SHIMAZU), house_rules=RULES)
    club.begin({MORI: "Matsuyama", SHIMAZU: "Kagoshima"})
    club.do(MORI, OfferAlliance(SHIMAZU))
    club.do(SHIMAZU, OfferAlliance(MORI))
    club.march()
    return club


class Raid(War):
    def __init__(self):
        Club.__init__(self, seats=(TAKEDA, ODA, MORI), house_rules=RULES)
        self.begin()
        self.do(ODA, OfferRaid(MORI))
        self.do(MORI, OfferRaid(ODA))
        self.oda, self.mori = self.clients[ODA], self.clients[MORI]
        self.page = self.oda.post(f"{self.url}{RAID}fight/").url


def text(club, seat, path=""):
    response = club.clients[seat].get(club.url + path)
    assert response.status_code == 200
    return response.text


def tasks(club, seat):
    return " ".join(str(wait.task) for wait in waits(club.board, [seat]))


def test_a_raid_is_agreed_reported_turns_later_and_still_read_after_that(db):
    club = raiders()
    assert "Oda offers you a raid." in text(club, MORI)
    assert "Oda, which offers you a raid" in tasks(club, MORI)
    club.play(MORI, "raid", clan=ODA)
    assert "Raid: Oda against Mori" in club.spectator.get(club.watch).text
    assert "If Oda wins, it gains 1 honour." in text(club, ODA, RAID)
    stale = club.filled_in("report", winner=MORI)
    club.march()
    assert club.clients[MORI].post(club.url + RAID, stale).status_code == 302
    assert "The result of the raid on Matsuyama waits for you." in text(club, ODA)
    assert "dispute the report from Matsuyama" in tasks(club, ODA)
    club.play(ODA, "confirm", RAID, **hidden_in(club.clients[ODA].get(club.url + RAID), "shown"))
    assert "When the turn ends, Mori gains 1 honour." in text(club, ODA, RAID)
    for _ in range(3):
        club.march()
    read = club.spectator.get(club.watch + RAID).text
    assert "Settled: a win for Mori." in read and "gains 1 honour at Matsuyama" in read
    assert club.spectator.get(club.watch + "battles/1-102/").status_code == 404


def test_a_stale_offer_is_refused_with_its_reason(db):
    club = raiders()
    club.play(TAKEDA, "raid", clan=MORI)
    club.play(MORI, "raid", clan=TAKEDA)
    assert "Mori has had its raid for this turn." in club.post(ODA, "raid", clan=MORI).text


def test_a_raid_by_dice_shows_its_rounds_and_one_by_the_organiser_needs_no_losses(db):
    club = raiders()
    club.play(MORI, "raid", clan=ODA)
    club.play(ODA, "report", RAID, winner="draw")
    assert "Elements that" not in text(club, TAKEDA, RAID)
    club.play(TAKEDA, "settle", RAID, winner=ODA)
    assert club.board.raids[0].outcome == Outcome(ODA)
    club.play(TAKEDA, "reopen", RAID)
    for seat in ODA, MORI:
        club.do(seat, OfferDice(101))
    assert "In the raid on Matsuyama: Oda" in text(club, MORI, RAID)


def test_a_raids_pregame_outlasts_the_turn_and_reports_to_it(db):
    club = Raid()
    club.march()
    club.deploy().finish(winner=1)
    assert Outcome(MORI) in club.board.raids[0].reports


def test_calling_off_a_raid_closes_its_pregame_and_leaves_its_page_a_word(db):
    club = Raid()
    club.play(MORI, "call_off", RAID)
    assert "The raid has been called off" in str(club.pregame.ending)
    assert "The raid is off" in text(club, ODA, RAID)


def test_a_contingent_is_forecast_sent_named_and_shares_the_losses(db):
    club = allies()
    assert "Shimazu could send you a contingent against Oda." in map(
        str, destinations(club.seen(MORI))["Osaka"]
    )
    club.march({MORI: "Osaka"})
    assert "Send a contingent" in text(club, SHIMAZU) and "a contingent at Osaka" in tasks(club, SHIMAZU)
    assert "at most 3 elements" in errors_in(club.post(SHIMAZU, "contingent", BATTLE, AX=4))[""]
    club.play(SHIMAZU, "contingent", BATTLE, AX=2, BW=1)
    page = text(club, ODA, BATTLE)
    for words in "The contingent of Shimazu", "3 elements, led by Dara", "Mori has 750 points", "3 in 15":
        assert words in page
    assert "Shimazu sends a contingent from Kagoshima to Osaka" in text(club, ODA)
    club.play(MORI, "report", BATTLE, winner=ODA, lost1_3=5)
    assert "Mori loses 4 AX; the contingent of Shimazu loses 1 AX" in text(club, ODA, BATTLE)


@pytest.mark.parametrize("sent", [(), ("AX",)])
def test_the_armies_are_fixed_once_the_pregame_is_open(db, sent):
    club = allies()
    club.march({MORI: "Osaka"})
    if sent:
        club.do(SHIMAZU, SendContingent(1, sent))
    club.clients[ODA].post(f"{club.url}{BATTLE}fight/")
    fields = {"recall": "yes"} if sent else {"AX": 1}
    assert "The pregame has begun" in club.post(SHIMAZU, "contingent", BATTLE, **fields).text
    assert len(club.board.battles[0].armies[1]) == 12 + len(sent)
